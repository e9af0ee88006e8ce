//! Where the nodes of a tree live.

use std::ops::Deref;

use bumpalo::Bump;

/// Holds the nodes of a tree, and frees them all at once without visiting them.
///
/// It has the methods of a [`Bump`], such as `alloc`, `alloc_str` and `alloc_slice_copy`.
#[derive(Debug, Default)]
pub struct Arena {
    bump: Bump,
    #[cfg(feature = "tree")]
    pub(crate) outsized: crate::point::Claims,
}

impl Arena {
    /// An empty arena, which takes no memory until it is used.
    #[inline]
    pub fn new() -> Arena {
        Arena::default()
    }

    /// An arena with room for this many bytes to begin with.
    #[inline]
    pub fn with_capacity(bytes: usize) -> Arena {
        let mut arena = Arena::new();
        arena.bump = Bump::with_capacity(bytes);
        arena
    }

    /// Frees all that it holds, and keeps its largest piece of memory for the next tree.
    pub fn reset(&mut self) {
        self.bump.reset();
        #[cfg(feature = "tree")]
        drop(std::mem::take(&mut self.outsized));
    }

    /// `span`, made to hold its position for as long as this arena lives, whichever made it.
    #[inline]
    pub(crate) fn adopt(&self, span: crate::Span) -> crate::Span {
        #[cfg(feature = "tree")]
        if !span.is_in_source() {
            return crate::point::adopt(&self.outsized, span);
        }
        span
    }
}

impl Deref for Arena {
    type Target = Bump;

    #[inline]
    fn deref(&self) -> &Bump {
        &self.bump
    }
}
