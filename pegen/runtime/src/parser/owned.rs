//! A tree that owns its source and its nodes.

use crate::Arena;

/// What the nodes of an owned tree borrow from.
pub struct Storage {
    pub text: String,
    pub arena: Arena,
}

impl Storage {
    pub fn new(text: String) -> Storage {
        Storage { arena: Arena::with_capacity(text.len().min(1 << 30)), text }
    }
}
