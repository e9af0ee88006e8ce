//! From text to a buffer of tokens.

mod fast_path;
mod scanner;
mod tokens;

pub use fast_path::FastPath;
pub use scanner::{Scanner, after_run};
pub use tokens::{Token, TokenKind, Tokens};

use crate::Span;

/// A position in the source, and the tokens before it.
///
/// [`lex`] drives one for a grammar that declares all its tokens. A lexer written by hand calls
/// [`take_simple_tokens`](Lexer::take_simple_tokens), and then deals with what that stopped at.
pub struct Lexer<'s, K> {
    /// The whole text.
    pub source: &'s str,
    /// The offset of the first byte that is not lexed yet.
    pub at: usize,
    /// The tokens so far.
    pub tokens: Tokens<K>,
    /// How many of `(`, `[` and `{` are open.
    pub nesting: i32,
    /// An upper bound on the greatest `nesting` so far, at most 64 above it.
    pub nesting_bound: i32,
}

impl<'s, K: TokenKind> Lexer<'s, K> {
    /// Starts at the top of `source`, which must not be longer than [`Span::MAX_SOURCE_LEN`].
    #[inline]
    pub fn new(source: &'s str) -> Self {
        let tokens = Tokens::with_capacity(source.len() / 3);
        Lexer { source, at: 0, tokens, nesting: 0, nesting_bound: 0 }
    }

    /// Adds a token that runs from the current position to `end`, and moves there.
    #[inline]
    pub fn take(&mut self, kind: K, end: usize) {
        self.tokens.push(kind, Span::new(self.at, end));
        self.at = end;
        self.nesting += kind.nesting();
        self.nesting_bound = self.nesting_bound.max(self.nesting);
    }

    /// The kind and the end of the longest declared token at the current position.
    #[inline]
    pub fn scan(&self) -> Option<(K, usize)> {
        K::scan(&self.source[self.at..]).map(|(kind, len)| (kind, self.at + len))
    }
}

/// Lexes `source` by the grammar's declarations.
///
/// The tokens end with `ENDMARKER`, or with an `ERRORTOKEN` on the first character that starts no
/// token, so that an earlier syntax error is still found first. A source longer than
/// [`Span::MAX_SOURCE_LEN`] gives only an empty `ERRORTOKEN`.
pub fn lex<K: TokenKind>(source: &str) -> Tokens<K> {
    match K::SCANNER {
        Some(_) => lex_with(source, Lexer::take_scanned_tokens),
        None => lex_with(source, Lexer::take_simple_tokens),
    }
}

/// The same as [`lex`], by logos alone: the definition that the fast path must agree with.
pub fn lex_without_fast_path<K: TokenKind>(source: &str) -> Tokens<K> {
    lex_with(source, |_| {})
}

#[inline]
fn lex_with<'s, K: TokenKind>(source: &'s str, shortcut: impl Fn(&mut Lexer<'s, K>)) -> Tokens<K> {
    if source.len() > Span::MAX_SOURCE_LEN {
        return [(K::ERROR, Span::new(0, 0))].into_iter().collect();
    }
    let mut lexer = Lexer::new(source);
    loop {
        shortcut(&mut lexer);
        match lexer.scan() {
            Some((kind, end)) if kind.is_skipped() => lexer.at = end,
            Some((kind, end)) => lexer.take(kind, end),
            None => break,
        }
    }
    match source[lexer.at..].chars().next() {
        Some(stray) => lexer.take(K::ERROR, lexer.at + stray.len_utf8()),
        None => lexer.take(K::END, lexer.at),
    }
    lexer.tokens
}
