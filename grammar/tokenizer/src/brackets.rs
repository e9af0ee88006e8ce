//! Matches brackets, after the fact: a parse that succeeds has matched them already.

use std::mem::take;

use pegasp_runtime::{LineIndex, Span, TokenKind, Tokens};
use pegasp_tokens::Token;

use super::{FindingKind, Kind, Step, Tokenized, fail};

/// The most brackets that can be open at once.
pub(super) const MAX_OPEN: usize = 200;

/// What is open where the tokens end.
#[derive(Default)]
pub struct Brackets {
    /// The brackets, outermost first.
    pub open: Vec<Span>,
    /// The number of f-strings and t-strings.
    pub strings: usize,
}

impl Tokenized {
    /// Ends the tokens at the first bracket that is at fault, if one is.
    #[cold]
    pub fn check_brackets(&mut self, text: &str, lax: bool) -> Brackets {
        let mut brackets = Brackets::default();
        let first = self
            .tokens
            .iter()
            .find_map(|token| Some((token, brackets.add(token, text, lax).err()?)));
        if let Some((token, error)) = first {
            self.tokens.truncate(token.index);
            self.tokens.push(Kind::Errortoken, Span { end: token.span.start, ..token.span });
            self.error = Some(error);
        }
        brackets
    }
}

impl Brackets {
    #[inline]
    fn add(&mut self, token: Token, text: &str, lax: bool) -> Step {
        match (token.kind, token.kind.nesting()) {
            (Kind::FstringStart | Kind::TstringStart, _) => self.strings += 1,
            (Kind::FstringEnd | Kind::TstringEnd, _) => self.strings -= 1,
            (_, 0) => {}
            (_, 1) if self.open.len() == MAX_OPEN => {
                return fail(
                    FindingKind::TooDeep,
                    token.span.end as usize,
                    "too many nested parentheses",
                );
            }
            (_, 1) => self.open.push(token.span),
            _ => {
                let opener = self.open.pop();
                if !lax && let Some(message) = mismatch(opener, token.span, text) {
                    return fail(FindingKind::UnmatchedBracket, token.span.end as usize, message);
                }
            }
        }
        Ok(())
    }
}

/// The brace of the innermost of the `fields` that are open in the string where the tokens end.
///
/// CPython counts back in its stack of brackets. After a stray one it finds another there, or none.
pub(super) fn opener_of_field(tokens: &Tokens<Kind>, fields: usize) -> Option<Span> {
    let (mut stack, mut level) = ([None; MAX_OPEN], 0_usize);
    // How many brackets each open string has open.
    let (mut depth, mut outer_depths) = (0_usize, Vec::new());
    for token in tokens.iter() {
        match (token.kind, token.kind.nesting()) {
            (Kind::FstringStart | Kind::TstringStart, _) => outer_depths.push(take(&mut depth)),
            (Kind::FstringEnd | Kind::TstringEnd, _) => depth = outer_depths.pop()?,
            (_, 0) => {}
            (_, 1) => {
                *stack.get_mut(level)? = Some(token.span);
                (level, depth) = (level + 1, depth + 1);
            }
            _ => (level, depth) = (level.saturating_sub(1), depth.saturating_sub(1)),
        }
    }
    *stack.get((level + fields).checked_sub(depth + 1)?)?
}

fn mismatch(opener: Option<Span>, closer: Span, text: &str) -> Option<String> {
    let character = |span: Span| char::from(text.as_bytes()[span.start as usize]);
    let closing = character(closer);
    let Some(opener) = opener else { return Some(format!("unmatched '{closing}'")) };
    let opening = character(opener);
    if matches!((opening, closing), ('(', ')') | ('[', ']') | ('{', '}')) {
        return None;
    }
    let lines = LineIndex::new(text);
    let [line, end_line] = [opener.start, closer.end].map(|at| lines.line_and_column(at).0);
    let on_line = match line == end_line {
        true => String::new(),
        false => format!(" on line {line}"),
    };
    Some(format!(
        "closing parenthesis '{closing}' does not match opening parenthesis '{opening}'{on_line}"
    ))
}
