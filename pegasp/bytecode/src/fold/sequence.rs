//! Joining, repeating and indexing strings, bytes and tuples.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::number::Number;
use crate::pool::{Id, Object, Pool, characters};

/// The most that a repetition may give.
const MOST_CHARACTERS: usize = 4096;
const MOST_ITEMS: usize = 256;
const MOST_NESTED_ITEMS: usize = 1024;

pub(super) fn concatenate(pool: &mut Pool, left: Id, right: Id) -> Option<Id> {
    let joined = |pool: &Pool| [pool.bytes_of(left), pool.bytes_of(right)].concat();
    match (pool.get(left), pool.get(right)) {
        (Object::Str(_), Object::Str(_)) => Some(pool.string(&joined(pool))),
        (Object::Bytes(_), Object::Bytes(_)) => Some(pool.byte_string(&joined(pool))),
        (Object::Tuple(a), Object::Tuple(b)) => {
            Some(pool.tuple(&[pool.items(a), pool.items(b)].concat()))
        }
        _ => None,
    }
}

pub(super) fn repeat(pool: &mut Pool, sequence: Id, count: &BigInt) -> Option<Id> {
    let count = count.to_i64()?;
    let within = |length: usize, most: usize| match length {
        0 => Some(0),
        _ => usize::try_from(count).ok().filter(|&count| count <= most / length),
    };
    match pool.get(sequence) {
        Object::Str(run) => {
            let count = within(characters(pool.bytes(run)).count(), MOST_CHARACTERS)?;
            Some(pool.string(&pool.bytes(run).repeat(count)))
        }
        Object::Bytes(run) => {
            let count = within(pool.bytes(run).len(), MOST_CHARACTERS)?;
            Some(pool.byte_string(&pool.bytes(run).repeat(count)))
        }
        Object::Tuple(run) => {
            let count = within(pool.items(run).len(), MOST_ITEMS)?;
            if let Some(room) = MOST_NESTED_ITEMS.checked_div(count) {
                room_after(pool, sequence, room)?;
            }
            Some(pool.tuple(&pool.items(run).repeat(count)))
        }
        _ => None,
    }
}

/// What is left of `room` once each item of a tuple, at any depth, has taken one.
fn room_after(pool: &Pool, id: Id, room: usize) -> Option<usize> {
    let Object::Tuple(run) = pool.get(id) else { return Some(room) };
    let items = pool.items(run);
    items
        .iter()
        .try_fold(room.checked_sub(items.len())?, |room, &item| room_after(pool, item, room))
}

pub(super) fn subscript(pool: &mut Pool, sequence: Id, index: Id) -> Option<Id> {
    let is_slice = matches!(pool.get(index), Object::Slice(_));
    match pool.get(sequence) {
        Object::Str(run) => {
            let all: Vec<&[u8]> = characters(pool.bytes(run)).collect();
            let text = select(pool, &all, index)?.concat();
            Some(pool.string(&text))
        }
        Object::Bytes(run) => {
            let bytes = select(pool, pool.bytes(run), index)?;
            Some(if is_slice { pool.byte_string(&bytes) } else { pool.int(bytes[0].into()) })
        }
        Object::Tuple(run) => {
            let items = select(pool, pool.items(run), index)?;
            Some(if is_slice { pool.tuple(&items) } else { items[0] })
        }
        _ => None,
    }
}

/// The items that an index or a slice picks.
fn select<T: Copy>(pool: &Pool, items: &[T], index: Id) -> Option<Vec<T>> {
    let length = items.len() as i64;
    let integer = |id: Id| match Number::of(pool, id)? {
        Number::Int(it) => {
            Some(it.to_i64().unwrap_or(if it.is_negative() { -i64::MAX } else { i64::MAX }))
        }
        _ => None,
    };
    let from_start = |at: i64| if at < 0 { at + length } else { at };
    let Object::Slice([start, stop, step]) = pool.get(index) else {
        return Some(vec![*items.get(usize::try_from(from_start(integer(index)?)).ok()?)?]);
    };
    let step = if step == Id::NONE { 1 } else { integer(step).filter(|&step| step != 0)? };
    let (first, last) = if step > 0 { (0, length) } else { (length - 1, -1) };
    let bound = |id: Id, default: i64| match id {
        Id::NONE => Some(default),
        _ => Some(from_start(integer(id)?).clamp(first.min(last), first.max(last))),
    };
    let (start, stop) = (bound(start, first)?, bound(stop, last)?);
    let places = std::iter::successors(Some(start), |at| at.checked_add(step));
    let places = places.take_while(|&at| if step > 0 { at < stop } else { at > stop });
    Some(places.map(|at| items[at as usize]).collect())
}
