//! What the generated constructors of nodes are called on.

use crate::{Arena, Span};

/// Knows where new nodes are stored and which span they get.
pub trait Builder<'a> {
    /// The arena that holds the nodes.
    fn arena(&self) -> &'a Arena;

    /// The span of the nodes that are built.
    fn span(&self) -> Span;

    /// A builder of nodes with another span.
    #[inline]
    fn at(&self, span: Span) -> At<'a> {
        At { arena: self.arena(), span }
    }

    /// Copies items into the arena, as a node's list.
    #[inline]
    fn list<T: Copy>(&self, items: &[T]) -> &'a [T] {
        store(self.arena(), items)
    }
}

/// Copies items into the arena. Most lists are so short that a call of `memcpy` would dominate.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn store<'a, T: Copy>(arena: &'a Arena, items: &[T]) -> &'a [T] {
    match *items {
        [] => &[],
        // Large items gain nothing by the cases below, and the branch is often missed.
        _ if size_of::<T>() > 16 => arena.alloc_slice_copy(items),
        [only] => arena.alloc([only]),
        [first, second] => arena.alloc([first, second]),
        _ => arena.alloc_slice_copy(items),
    }
}

/// A [`Builder`] of nodes with one given span.
#[derive(Clone, Copy)]
pub struct At<'a> {
    arena: &'a Arena,
    span: Span,
}

impl<'a> Builder<'a> for At<'a> {
    #[inline]
    fn arena(&self) -> &'a Arena {
        self.arena
    }

    #[inline]
    fn span(&self) -> Span {
        self.span
    }

    #[inline]
    fn at(&self, span: Span) -> At<'a> {
        At { arena: self.arena(), span: self.arena().adopt(span) }
    }
}

/// Builds nodes that have no place yet.
impl<'a> Builder<'a> for &'a Arena {
    #[inline]
    fn arena(&self) -> &'a Arena {
        self
    }

    #[inline]
    fn span(&self) -> Span {
        Span::NONE
    }

    #[inline]
    fn at(&self, span: Span) -> At<'a> {
        At { arena: self.arena(), span: self.arena().adopt(span) }
    }
}
