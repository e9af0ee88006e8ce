//! The tokenizer's faults, in the words and at the places that Python's `tokenize` gives them.

use pegasp_tokenizer::Fault;

use super::{TokenType, Tokens};
use crate::{Class, Finding, LineIndex, Span, SyntaxError};

#[cold]
pub(super) fn explain(fault: Fault, tokens: &Tokens) -> SyntaxError {
    let source = tokens.source();
    let lines = LineIndex::new(source);
    let character = |at: usize| {
        let at = at.min(source.len().saturating_sub(1));
        Span::new(source.floor_char_boundary(at), source.ceil_char_boundary(at + 1))
    };
    let (class, msg, span) = match &fault {
        Fault::After(at, msg) if msg.starts_with("unterminated triple-quoted string") => {
            (Class::SyntaxError, "EOF in multi-line string", character(at - 1))
        }
        Fault::After(at, msg) => (Class::SyntaxError, &**msg, character(at - 1)),
        Fault::Over(span, msg) => (Class::SyntaxError, &**msg, *span),
        Fault::UnexpectedEnd => {
            (Class::SyntaxError, "unexpected EOF in multi-line statement", character(source.len()))
        }
        &Fault::Continuation(at) => {
            let msg = "unexpected character after line continuation character";
            (Class::SyntaxError, msg, character(at))
        }
        &Fault::Dedent(at) => {
            let msg = "unindent does not match any outer indentation level";
            (Class::IndentationError, msg, character(at))
        }
        &Fault::Tabs(at) => {
            (Class::TabError, "inconsistent use of tabs and spaces in indentation", character(at))
        }
        &Fault::TooDeep(at) => {
            (Class::IndentationError, "too many levels of indentation", character(at))
        }
    };

    let (line, column) = lines.line_and_column(span.start);
    let before = source[span.start as usize - column..span.start as usize].chars().count();
    // Python counts the rest from the first of the lines that it holds, to the end of the last.
    let held = |first: usize| (first..=line).map(|it| lines.line(source, it));
    let offset = match fault {
        Fault::After(at, _) => before + 1 + usize::from(at > source.len()),
        Fault::Over(..) => before + 1,
        Fault::UnexpectedEnd => {
            first_held_line(tokens).map_or(0, |first| held(first).map(|it| it.len() + 1).sum())
        }
        _ => held(first_held_line(tokens).unwrap_or(line)).map(|it| it.chars().count() + 1).sum(),
    };
    SyntaxError::from(Finding {
        class,
        msg: msg.to_owned(),
        lineno: Some(line as i32),
        offset: Some(offset as i32),
        end_lineno: None,
        end_offset: None,
        span,
        text: Some(lines.line(source, line).to_owned()),
    })
}

/// The line of the first token after the last line ending that is not inside an f-string.
fn first_held_line(tokens: &Tokens) -> Option<usize> {
    let (mut first, mut open_strings) = (None, 0);
    for token in tokens {
        first.get_or_insert(token.start.0 as usize);
        match token.kind {
            TokenType::FstringStart | TokenType::TstringStart => open_strings += 1,
            TokenType::FstringEnd | TokenType::TstringEnd => open_strings -= 1,
            TokenType::Encoding | TokenType::Newline | TokenType::Nl if open_strings == 0 => {
                first = None;
            }
            _ => {}
        }
    }
    first
}
