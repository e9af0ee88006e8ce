//! The items of a repetition while it is being parsed.

use std::ops::Deref;

use smallvec::SmallVec;

use crate::Arena;

/// Collects items, on the stack while they are few.
pub struct List<T>(SmallVec<[T; 16]>);

impl<T: Copy> List<T> {
    /// An empty list.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    pub fn new() -> Self {
        List(SmallVec::new())
    }

    /// Adds an item.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push(&mut self, item: T) {
        self.0.push(item);
    }

    /// Copies the items into the arena.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store<'a>(&self, arena: &'a Arena) -> &'a [T] {
        crate::builder::store(arena, self)
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deref(&self) -> &[T] {
        &self.0
    }
}
