//! The rare points that do not fit in one end of a span, which then holds a key to them.
//!
//! Arenas own these points: one goes when the last arena that claims it does. But a span is eight
//! bytes that are read with no arena at hand, so the keys of all arenas are looked up in one place.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Point;

/// Keys are below this. The last number of their 28 bits means a missing point.
const KEYS: u32 = (1 << 28) - 1;

struct Directory {
    /// By key, each point and the number of claims on it.
    points: BTreeMap<u32, (Point, usize)>,
    keys: BTreeMap<Point, u32>,
    /// Keys go round, so that a span which outlives its point reads as missing, not as another.
    last_key: u32,
}

fn directory() -> MutexGuard<'static, Directory> {
    static DIRECTORY: Mutex<Directory> =
        Mutex::new(Directory { points: BTreeMap::new(), keys: BTreeMap::new(), last_key: 0 });
    DIRECTORY.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn point(key: u32) -> Option<Point> {
    directory().points.get(&key).map(|&(point, _)| point)
}

/// The keys of the points that one arena keeps alive.
#[derive(Debug, Default)]
pub(crate) struct Claims(RefCell<BTreeSet<u32>>);

/// The key of a point. With no `owner`, nothing tells when its span is last read, so it stays.
pub(super) fn claim(point: Point, owner: Option<&Claims>) -> u32 {
    let Directory { points, keys, last_key } = &mut *directory();
    let key = *keys.entry(point).or_insert_with(|| {
        let mut next_keys = (1..=KEYS).map(|step| (*last_key + step) % KEYS);
        *last_key = next_keys.find(|key| !points.contains_key(key)).expect("a key is free");
        *last_key
    });
    let is_new = owner.is_none_or(|claims| claims.0.borrow_mut().insert(key));
    points.entry(key).or_insert((point, 0)).1 += usize::from(is_new);
    key
}

impl Claims {
    #[cold]
    fn release(&mut self) {
        let Directory { points, keys, .. } = &mut *directory();
        for key in self.0.get_mut().iter() {
            let Some((point, claims)) = points.get_mut(key) else { continue };
            *claims -= 1;
            if *claims == 0 {
                keys.remove(point);
                points.remove(key);
            }
        }
    }
}

impl Drop for Claims {
    #[inline]
    fn drop(&mut self) {
        if !self.0.get_mut().is_empty() {
            self.release();
        }
    }
}
