//! Lists in the arena, made of the lists that the parser lends.

use pegasp_runtime::Builder;

use crate::P;

/// `first`, and then `rest`.
#[inline]
pub fn prepend<'a, T: Copy>(p: P<'_, 'a>, first: T, rest: &[T]) -> &'a [T] {
    match *rest {
        [second] => p.arena().alloc([first, second]),
        _ => p.arena().alloc_slice_fill_with(rest.len() + 1, |index| {
            rest.get(index.wrapping_sub(1)).copied().unwrap_or(first)
        }),
    }
}

/// `first`, and then `second`.
#[inline]
pub fn join<'a, T: Copy>(p: P<'_, 'a>, first: &[T], second: &[T]) -> &'a [T] {
    p.arena().alloc_slice_fill_with(first.len() + second.len(), |index| {
        first.get(index).copied().unwrap_or_else(|| second[index - first.len()])
    })
}

/// `items`, and then those of `more` that are there.
pub fn chain<'a, T: Copy, const N: usize>(
    p: P<'_, 'a>,
    items: &[T],
    more: [Option<T>; N],
) -> &'a [T] {
    join(p, items, &more.into_iter().flatten().collect::<Vec<_>>())
}

/// The first halves of pairs, and the second halves.
#[inline]
pub fn unzip<'a, A: Copy, B: Copy>(p: P<'_, 'a>, pairs: &[(A, B)]) -> (&'a [A], &'a [B]) {
    let arena = p.arena();
    match *pairs {
        [] => (&[], &[]),
        [(first, second)] => (arena.alloc([first]), arena.alloc([second])),
        _ => (
            arena.alloc_slice_fill_with(pairs.len(), |index| pairs[index].0),
            arena.alloc_slice_fill_with(pairs.len(), |index| pairs[index].1),
        ),
    }
}
