//! Ranges of source text.

use std::ops::Range;

/// A range of bytes in the source text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// The longest source, in bytes. Larger offsets are free to mark spans that no parse made.
    pub const MAX_SOURCE_LEN: usize = i32::MAX as usize;

    /// The span of a node that was built by hand and has no place yet.
    pub const NONE: Span = Span { start: u32::MAX, end: u32::MAX };

    /// The span from byte `start` up to byte `end`.
    #[inline]
    pub const fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    /// The span from the start of this one to the end of `last`.
    #[inline]
    pub const fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// Whether both ends are byte offsets, as they are in a node that a parse made.
    #[inline]
    pub const fn is_in_source(self) -> bool {
        (self.start | self.end) as usize <= Span::MAX_SOURCE_LEN
    }

    /// The text that it covers in `source`. A node that was built, moved or read from JSON has none.
    #[inline]
    pub fn text(self, source: &str) -> Option<&str> {
        source.get(self.range()).filter(|_| self.is_in_source())
    }

    /// The bytes as a range. It indexes the source only if [`is_in_source`](Span::is_in_source).
    #[inline]
    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Anything that has a place in the source: a token or a node.
pub trait Spanned {
    /// The bytes that it covers.
    fn span(&self) -> Span;

    /// The index of a token, whose text may not be that of its span.
    #[doc(hidden)]
    #[inline]
    fn token_index(&self) -> Option<usize> {
        None
    }
}

impl Spanned for Span {
    #[inline]
    fn span(&self) -> Span {
        *self
    }
}

impl<T: Spanned> Spanned for &T {
    #[inline]
    fn span(&self) -> Span {
        T::span(self)
    }

    #[inline]
    fn token_index(&self) -> Option<usize> {
        T::token_index(self)
    }
}
