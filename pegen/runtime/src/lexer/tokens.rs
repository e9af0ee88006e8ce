//! Tokens, and the buffer that holds them.

use std::fmt::Debug;
use std::sync::Arc;

use super::patterns::Patterns;
use super::{FastPath, Scanner};
use crate::{Error, LineIndex, Span, Spanned};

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
    #[doc(hidden)]
    const FAST_PATH: Option<&'static FastPath<Self>> = None;
    /// What is tried before the tables.
    #[doc(hidden)]
    const SCANNER: Option<Scanner<Self>> = None;
    /// Whether the grammar has contextual tokens, so that the parser drives the lexer.
    #[doc(hidden)]
    const IS_CONTEXTUAL: bool = false;

    /// A small number that identifies the kind.
    fn index(self) -> usize;

    /// The kind as the grammar writes it: `NAME`, `'+'` or `'if'`.
    fn name(self) -> &'static str;

    /// Whether it is declared `(skip)`.
    fn is_skipped(self) -> bool;

    /// Whether it is declared `(layout)`.
    fn is_layout(self) -> bool;

    /// What messages call it, if the grammar gives it a label.
    fn label(self) -> Option<&'static str>;

    /// Whether it is a word in double quotes, which the token for words matches too.
    fn is_soft_keyword(self) -> bool;

    /// Whether it needs no more than to be stored or skipped.
    #[doc(hidden)]
    fn is_plain(self) -> bool {
        false
    }

    /// 1 for `(`, `[`, `{` and the likes of `${`, -1 for their closers, and otherwise 0.
    fn nesting(self) -> i32;

    /// The keyword, hard or soft, that is spelt `word`.
    fn keyword(word: &str) -> Option<Self>;

    /// The definition of the tokens.
    #[doc(hidden)]
    fn patterns() -> &'static Patterns<'static, Self>;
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

    #[inline]
    fn token_index(&self) -> Option<usize> {
        Some(self.index)
    }
}

/// What a rule can ask of the text between two tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// There is none.
    Touching,
    /// It has no line break.
    SameLine,
    /// It has one: LF, CR, or Unicode's separator of lines or of paragraphs.
    LineBreak,
}

/// The tokens of a source. Kinds are stored apart, since the parser mostly reads only those.
#[derive(Clone, Debug)]
pub struct Tokens<K> {
    // Both vectors run past `len` with filler, so that the fast path can write without checks.
    pub(crate) kinds: Vec<K>,
    pub(crate) spans: Vec<Span>,
    pub(super) len: usize,
    pub(crate) comments: Vec<Span>,
    /// Why the last token is an `ERRORTOKEN`, unless it is just a stray character.
    pub(crate) error: Option<Box<Error>>,
    pub(crate) repaired: Option<Box<Repaired>>,
}

/// What the tokens of a repaired text have besides.
#[derive(Clone, Debug, Default)]
pub(crate) struct Repaired {
    /// By rising index, the tokens whose text is not that of their span.
    texts: Vec<(usize, String)>,
    /// Those of the source, so that each of many errors does not count them anew.
    lines: Option<Arc<LineIndex>>,
}

impl<K> Default for Tokens<K> {
    #[inline]
    fn default() -> Self {
        let (kinds, spans, comments) = Default::default();
        Tokens { kinds, spans, len: 0, comments, error: None, repaired: None }
    }
}

impl<K: TokenKind> Tokens<K> {
    /// An empty buffer with room for about `capacity` tokens.
    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        let capacity = capacity + 96;
        let (kinds, spans) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        Tokens { kinds, spans, ..Tokens::default() }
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

    pub(crate) fn patch(&mut self, index: usize, text: &str) {
        self.repaired.get_or_insert_default().texts.push((index, text.to_owned()));
    }

    /// The text of a token that recovery has inserted or changed.
    #[cold]
    pub fn patched(&self, index: usize) -> Option<&str> {
        let texts = &self.repaired.as_ref()?.texts;
        Some(&texts[texts.binary_search_by_key(&index, |it| it.0).ok()?].1)
    }

    pub(crate) fn share_lines(&mut self, lines: &Arc<LineIndex>) {
        self.repaired.get_or_insert_default().lines = Some(lines.clone());
    }

    pub(crate) fn locate(&self, error: Error, source: &str) -> Error {
        match self.repaired.as_ref().and_then(|it| it.lines.as_deref()) {
            Some(lines) => error.locate_by(lines, source),
            None => error.locate(source),
        }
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

    /// The span of each token that is declared `(comment)`, in order.
    pub fn comments(&self) -> &[Span] {
        &self.comments
    }

    /// The same, in place of the tokens.
    pub fn into_comments(self) -> Vec<Span> {
        self.comments
    }

    /// Whether what lies between the token at `index` and the one before it is such a gap.
    #[doc(hidden)]
    #[inline]
    pub fn has_gap(&self, source: &str, index: usize, gap: Gap) -> bool {
        let Some(next) = self.spans().get(index) else { return gap == Gap::SameLine };
        // The first token starts a line.
        let Some(last) = self.spans.get(index.wrapping_sub(1)) else {
            return gap == Gap::LineBreak;
        };
        let between = source.as_bytes().get(last.end as usize..next.start as usize);
        let between = between.unwrap_or_default();
        let breaks_line = |at: usize| {
            matches!(between[at..], [b'\n' | b'\r', ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..])
        };
        match gap {
            Gap::Touching => between.is_empty(),
            Gap::LineBreak => (0..between.len()).any(breaks_line),
            Gap::SameLine => !(0..between.len()).any(breaks_line),
        }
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
        Tokens { len: kinds.len(), kinds, spans, ..Tokens::default() }
    }
}
