//! What `(memo)` rules remember.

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

    /// Forgets the result at `start`.
    pub fn clear(&mut self, start: usize) {
        if let Some(slot) = self.slots.get_mut(start) {
            *slot = 0;
        }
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
