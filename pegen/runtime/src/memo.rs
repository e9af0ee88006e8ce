//! What rules remember.

use std::collections::HashMap;

/// Every result of one rule, by the position at which it was tried.
pub struct Memo<T> {
    /// By position, 0 or one more than an index into `results`.
    slots: Vec<u32>,
    results: Vec<(Option<T>, u32)>,
}

impl<T> Default for Memo<T> {
    #[inline]
    fn default() -> Self {
        Memo { slots: Vec::new(), results: Vec::new() }
    }
}

impl<T: Copy> Memo<T> {
    /// The result at `start` and the position after it, if the rule was tried there.
    #[inline]
    pub fn get(&self, start: usize) -> Option<(Option<T>, usize)> {
        let slot = *self.slots.get(start)? as usize;
        self.results.get(slot.wrapping_sub(1)).map(|&(result, end)| (result, end as usize))
    }

    /// Records the result at `start`.
    #[inline]
    pub fn set(&mut self, start: usize, result: Option<T>, end: usize) {
        if start >= self.slots.len() {
            self.slots.resize(start + 1 + start.min(1024), 0);
        }
        self.results.push((result, end as u32));
        self.slots[start] = self.results.len() as u32;
    }
}

/// A rule's result is worth remembering if it took more calls and repetitions than this.
pub const COSTLY: usize = 32;

/// The results of a rule without `(memo)` that were [costly](COSTLY).
///
/// A remembered call counts as one, so that few are stored, and no other costs more than a constant.
/// That is what keeps every parser from taking exponential time.
pub struct Costly<T>(Option<Box<Results<T>>>);

/// By position, and by whether the `invalid_` rules were on.
struct Results<T>(HashMap<(usize, bool), (Option<T>, usize)>);

impl<T> Default for Costly<T> {
    #[inline]
    fn default() -> Self {
        Costly(None)
    }
}

impl<T: Copy> Costly<T> {
    /// The result at `start` and the position after it, if they were recorded.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get(&self, start: usize, diagnosing: bool) -> Option<(Option<T>, usize)> {
        self.0.as_ref()?.get(start, diagnosing)
    }

    /// Records the result at `start`.
    #[cold]
    #[inline(never)]
    pub fn set(&mut self, start: usize, diagnosing: bool, result: Option<T>, end: usize) {
        let results = self.0.get_or_insert_with(|| Box::new(Results(HashMap::new())));
        results.0.insert((start, diagnosing), (result, end));
    }
}

impl<T: Copy> Results<T> {
    #[cold]
    #[inline(never)]
    fn get(&self, start: usize, diagnosing: bool) -> Option<(Option<T>, usize)> {
        self.0.get(&(start, diagnosing)).copied()
    }
}

/// The latest result of one rule: enough for alternatives that start alike, and nearly free.
pub struct LastMatch<T> {
    start: usize,
    value: Option<T>,
    end: usize,
}

impl<T: Copy> LastMatch<T> {
    /// The result at `start` and the position after it, if the rule was last tried there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get(&self, start: usize) -> Option<(Option<T>, usize)> {
        (self.start == start).then_some((self.value, self.end))
    }

    /// Records the result at `start`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set(&mut self, start: usize, value: Option<T>, end: usize) {
        *self = LastMatch { start, value, end };
    }
}

impl<T> Default for LastMatch<T> {
    #[inline]
    fn default() -> Self {
        LastMatch { start: usize::MAX, value: None, end: 0 }
    }
}
