//! What the generated `fold` methods do with each shape of field. `changed` is set if the new
//! value is not the very same as the old one.

use super::Node;
use crate::Arena;

#[inline]
pub fn one<'a, T: Node<'a>>(old: T, changed: &mut bool, transform: impl FnOnce(T) -> T) -> T {
    let new = transform(old);
    *changed |= new.node_id() != old.node_id();
    new
}

#[inline]
pub fn optional<'a, T: Node<'a>>(
    old: Option<T>,
    changed: &mut bool,
    transform: impl FnOnce(T) -> T,
) -> Option<T> {
    old.map(|old| one(old, changed, transform))
}

pub fn list<'a, T: Node<'a>>(
    arena: &'a Arena,
    old: &'a [T],
    changed: &mut bool,
    mut splice: impl FnMut(T, &mut Vec<T>),
) -> &'a [T] {
    let mut new = Vec::with_capacity(old.len());
    old.iter().for_each(|&item| splice(item, &mut new));
    if new.iter().map(|item| item.node_id()).eq(old.iter().map(|item| item.node_id())) {
        return old;
    }
    *changed = true;
    arena.alloc_slice_copy(&new)
}

pub fn list_of_optional<'a, T: Node<'a>>(
    arena: &'a Arena,
    old: &'a [Option<T>],
    changed: &mut bool,
    mut transform: impl FnMut(T) -> T,
) -> &'a [Option<T>] {
    let mut differs = false;
    let new: Vec<_> =
        old.iter().map(|&item| optional(item, &mut differs, &mut transform)).collect();
    *changed |= differs;
    if differs { arena.alloc_slice_copy(&new) } else { old }
}
