//! How much of the source after a mistake has a say in its error.

use std::cell::OnceCell;

use pegasp_runtime::TokenKind as _;
use pegasp_tokens::TokenKind as Kind;

use crate::tokens::Buffer;

/// The most tokens after a mistake that have a say in its error, and the fewest.
const MOST_TOKENS: usize = 512;
const FEWEST_TOKENS: usize = 16;

/// The repaired tokens of a source.
pub(super) struct Extents<'e> {
    tokens: &'e Buffer,
    source: &'e str,
    /// By token, the index of the innermost bracket or f-string that it is in.
    openers: OnceCell<Vec<Option<u32>>>,
}

impl<'e> Extents<'e> {
    pub fn new(tokens: &'e Buffer, source: &'e str) -> Self {
        Extents { tokens, source, openers: OnceCell::new() }
    }

    /// The offset after the logical line that follows the one at `offset`. If that is far, it is an
    /// earlier one, with the closers of the brackets that are open there.
    pub fn after(&self, offset: u32) -> (usize, String) {
        let (kinds, spans) = (self.tokens.kinds(), self.tokens.spans());
        let first = spans.partition_point(|span| span.end < offset);
        let ahead = first..kinds.len().min(first + MOST_TOKENS);
        let mut ends = ahead.clone().filter(|&index| kinds[index] == Kind::Newline);
        let is_last = ahead.end == kinds.len();
        match (ends.next(), ends.next()) {
            (_, None) if is_last => (self.source.len(), String::new()),
            (_, Some(newline)) | (Some(newline), None) => {
                let end = spans[newline].end as usize;
                (end + usize::from(self.source[end..].starts_with(['\n', '\r'])), String::new())
            }
            (None, None) => {
                let commas =
                    ahead.clone().skip(FEWEST_TOKENS).filter(|&index| kinds[index] == Kind::Comma);
                let closed = commas
                    .filter_map(|comma| Some((spans[comma].end as usize, self.closers(comma)?)))
                    .next();
                closed.unwrap_or((spans[ahead.end - 1].end as usize, String::new()))
            }
        }
    }

    /// There are none inside an f-string.
    fn closers(&self, token: usize) -> Option<String> {
        let kinds = self.tokens.kinds();
        let openers = self.openers.get_or_init(|| {
            let mut open = Vec::new();
            let opener = |(index, kind): (u32, &Kind)| {
                let innermost = open.last().copied();
                match (kind, kind.nesting()) {
                    (Kind::FstringStart | Kind::TstringStart, _) | (_, 1) => open.push(index),
                    (Kind::FstringEnd | Kind::TstringEnd, _) | (_, -1) => _ = open.pop(),
                    _ => {}
                }
                innermost
            };
            (0..).zip(kinds).map(opener).collect()
        });
        let around = std::iter::successors(openers[token], |&opener| openers[opener as usize]);
        let closer = |opener: u32| match kinds[opener as usize] {
            Kind::LeftParen => Some(')'),
            Kind::LeftBracket => Some(']'),
            Kind::LeftBrace => Some('}'),
            _ => None,
        };
        around.map(closer).collect()
    }
}
