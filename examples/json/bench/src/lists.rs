//! Gives the peers lists in the arena, so that they need no `Vec` for each.

use json::{Arena, Member, Value};

/// The items of the arrays and objects that are still open.
pub struct Lists<'a> {
    pub arena: &'a Arena,
    pub items: Vec<Value<'a>>,
    pub members: Vec<Member<'a>>,
}

impl<'a> Lists<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        Lists { arena, items: Vec::with_capacity(64), members: Vec::with_capacity(64) }
    }

    /// Makes an array of the last `count` items.
    pub fn array(&mut self, count: usize) -> &'a [Value<'a>] {
        move_last(count, &mut self.items, self.arena)
    }

    /// Makes an object of the last `count` members.
    pub fn object(&mut self, count: usize) -> &'a [Member<'a>] {
        move_last(count, &mut self.members, self.arena)
    }
}

fn move_last<'a, T: Copy>(count: usize, stack: &mut Vec<T>, arena: &'a Arena) -> &'a [T] {
    let start = stack.len() - count;
    let list = arena.alloc_slice_copy(&stack[start..]);
    stack.truncate(start);
    list
}
