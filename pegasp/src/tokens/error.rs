//! The tokenizer's errors, in the words and at the places that Python's `tokenize` gives them.

use pegasp_tokenizer::Stop;

use super::{TokenType, Tokens};
use crate::error::{Draft, Finding, FindingKind, SyntaxError};
use crate::{LineIndex, Span};

#[cold]
pub(super) fn explain(mut error: Draft<Stop>, tokens: &Tokens) -> SyntaxError {
    let source = tokens.source();
    let lines = LineIndex::new(source);
    let character = |at: usize| {
        let at = at.min(source.len().saturating_sub(1));
        Span::new(source.floor_char_boundary(at), source.ceil_char_boundary(at + 1))
    };
    match error.kind {
        FindingKind::UnterminatedTripleString => error.message = "EOF in multi-line string".into(),
        FindingKind::UnexpectedEnd => {
            error.message = "unexpected EOF in multi-line statement".into()
        }
        _ => {}
    }
    let span = match error.place {
        Stop::After(at) => character(at - 1),
        Stop::Over(span) => span,
        Stop::End => character(source.len()),
        Stop::Continuation(at) | Stop::LineEnd(at) | Stop::LineStart(at) => character(at),
    };

    let (line, column) = lines.line_and_column(span.start);
    let before = source[span.start as usize - column..span.start as usize].chars().count();
    // Python counts the rest from the first of the lines that it holds, to the end of the last.
    let held = |first: usize| (first..=line).map(|it| lines.line(source, it));
    let offset = match error.place {
        Stop::After(at) => before + 1 + usize::from(at > source.len()),
        Stop::Over(_) => before + 1,
        Stop::End => {
            first_held_line(tokens).map_or(0, |first| held(first).map(|it| it.len() + 1).sum())
        }
        _ => held(first_held_line(tokens).unwrap_or(line)).map(|it| it.chars().count() + 1).sum(),
    };
    SyntaxError::from(Finding {
        lineno: Some(line as i32),
        offset: Some(offset as i32),
        text: Some(lines.line(source, line).to_owned()),
        ..Finding::unplaced(error, span)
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
