//! Tokens, and the buffer that holds them.

use std::fmt::Debug;

use super::{FastPath, Scanner};
use crate::{Span, Spanned};

/// The kinds of token of one grammar. The generator implements it.
pub trait TokenKind: Copy + Eq + Debug + 'static {
    /// `ENDMARKER`, the last token of a buffer.
    const END: Self;
    /// `ERRORTOKEN`, the last token of a buffer where the lexer gave up.
    const ERROR: Self;
    /// What the parser sees past the last token. No grammar matches it.
    const NOTHING: Self;
    /// Every kind, in the order of [`index`](TokenKind::index).
    const ALL: &'static [Self];
    /// The tables of the lexer's fast path, unless the tokens do not suit it.
    const FAST_PATH: Option<&'static FastPath<Self>>;
    /// What [`lex`](crate::lex) tries before logos, in place of the fast path.
    const SCANNER: Option<Scanner<Self>> = None;

    /// A small number that identifies the kind.
    fn index(self) -> usize;

    /// The kind as the grammar writes it: `NAME`, `'+'` or `'if'`.
    fn name(self) -> &'static str;

    /// Whether it is declared `(skip)`.
    fn is_skipped(self) -> bool;

    /// Whether it is declared `(layout)`.
    fn is_layout(self) -> bool;

    /// Whether it is a word in double quotes, which `NAME` matches too.
    fn is_soft_keyword(self) -> bool {
        false
    }

    /// 1 for `(`, `[` and `{`, -1 for their closers, and otherwise 0.
    fn nesting(self) -> i32;

    /// The keyword, hard or soft, that is spelt `word`.
    fn keyword(word: &str) -> Option<Self>;

    /// The kind and the length of the longest declared token that `text` starts with.
    fn scan(text: &str) -> Option<(Self, usize)>;
}

/// A token, as an action sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<K> {
    /// What it is.
    pub kind: K,
    /// Where it stands.
    pub span: Span,
    /// Its position in the buffer.
    pub index: usize,
}

impl<K> Spanned for Token<K> {
    #[inline]
    fn span(&self) -> Span {
        self.span
    }
}

/// The tokens of a source. Kinds are stored apart, since the parser mostly reads only those.
#[derive(Clone, Debug)]
pub struct Tokens<K> {
    // Both vectors run past `len` with filler, so that the fast path can write without checks.
    pub(super) kinds: Vec<K>,
    pub(super) spans: Vec<Span>,
    pub(super) len: usize,
}

impl<K: TokenKind> Tokens<K> {
    /// An empty buffer with room for about `capacity` tokens.
    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        let capacity = capacity + 96;
        Tokens { kinds: Vec::with_capacity(capacity), spans: Vec::with_capacity(capacity), len: 0 }
    }

    /// Adds a token.
    #[inline]
    pub fn push(&mut self, kind: K, span: Span) {
        self.make_room(1);
        self.kinds[self.len] = kind;
        self.spans[self.len] = span;
        self.len += 1;
    }

    #[inline]
    pub(super) fn make_room(&mut self, count: usize) {
        if self.len + count > self.kinds.len() {
            self.add_filler();
        }
    }

    #[inline(never)]
    fn add_filler(&mut self) {
        let filled = self.len + 96 + self.len.min(1024);
        self.kinds.resize(filled, K::NOTHING);
        self.spans.resize(filled, Span::new(0, 0));
    }

    /// Drops all but the first `len` tokens.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// The kind of each token.
    #[inline]
    pub fn kinds(&self) -> &[K] {
        &self.kinds[..self.len]
    }

    /// The span of each token.
    #[inline]
    pub fn spans(&self) -> &[Span] {
        &self.spans[..self.len]
    }

    /// The token at `index`.
    ///
    /// # Panics
    /// If there are not that many.
    pub fn at(&self, index: usize) -> Token<K> {
        Token { kind: self.kinds()[index], span: self.spans()[index], index }
    }

    /// The tokens in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Token<K>> + ExactSizeIterator {
        (0..self.len).map(|index| self.at(index))
    }
}

impl<K: TokenKind> FromIterator<(K, Span)> for Tokens<K> {
    fn from_iter<I: IntoIterator<Item = (K, Span)>>(tokens: I) -> Self {
        let (kinds, spans): (Vec<K>, Vec<Span>) = tokens.into_iter().unzip();
        Tokens { len: kinds.len(), kinds, spans }
    }
}
