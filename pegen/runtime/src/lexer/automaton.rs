//! The tables that define a grammar's tokens, and the search for the longest match in them.

use std::collections::HashSet;

/// A state of an [`Automaton`].
pub type StateId = u16;

/// The state from which nothing matches.
pub const DEAD: StateId = 0;
/// The winner of a state in which no match ends.
pub const NO_MATCH: u16 = u16::MAX;

/// A deterministic automaton over characters. Those that no pattern tells apart share a class.
#[derive(Clone, Copy, Debug)]
pub struct Automaton<'t> {
    /// By ASCII character, its class.
    pub ascii: &'t [u16],
    /// The other characters, in order: where each range starts, and its class.
    pub wide: &'t [(u32, u16)],
    /// The number of classes.
    pub classes: usize,
    /// By state and then by class, the next state.
    pub edges: &'t [StateId],
    /// By state, the index of the kind whose match ends there.
    pub winners: &'t [u16],
}

impl Automaton<'_> {
    #[inline]
    pub fn next(&self, state: StateId, c: char) -> StateId {
        let class = self.ascii.get(c as usize).copied().unwrap_or_else(|| {
            self.wide[self.wide.partition_point(|&(start, _)| start <= c as u32) - 1].1
        });
        self.edges[usize::from(state) * self.classes + usize::from(class)]
    }

    #[inline]
    pub fn winner(&self, state: StateId) -> Option<usize> {
        Some(self.winners[usize::from(state)]).filter(|&it| it != NO_MATCH).map(usize::from)
    }

    /// The length of each start of `text` that matches, shortest first.
    pub fn lengths(&self, mut state: StateId, text: &str) -> Vec<usize> {
        let mut lengths = Vec::from_iter(self.winner(state).map(|_| 0));
        for (at, c) in text.char_indices() {
            state = self.next(state, c);
            if state == DEAD {
                break;
            }
            lengths.extend(self.winner(state).map(|_| at + c.len_utf8()));
        }
        lengths
    }

    /// The kind and the end of the longest match that starts at an offset.
    pub(super) fn longest(
        &self,
        mut state: StateId,
        source: &str,
        from: usize,
        dead_ends: &mut DeadEnds,
    ) -> Option<(usize, usize)> {
        let (mut longest, mut trail) = (None, Vec::new());
        for (offset, c) in source[from..].char_indices() {
            let (start, end) = (from + offset, from + offset + c.len_utf8());
            state = self.next(state, c);
            if state == DEAD {
                break;
            } else if let Some(kind) = self.winner(state) {
                longest = Some((kind, end));
                trail.clear();
            } else if start / DeadEnds::STRIDE != end / DeadEnds::STRIDE {
                if dead_ends.contains(end, state) {
                    break;
                }
                trail.push((end, state));
            }
        }
        if let Some(&(end, _)) = trail.last() {
            dead_ends.reach = dead_ends.reach.max(end);
            dead_ends.known.get_or_insert_default().extend(trail);
        }
        longest
    }
}

/// The offsets and states from which a search has found no match.
///
/// With many openers that never close, each would else be followed to the end of the text.
#[derive(Default)]
pub(super) struct DeadEnds {
    known: Option<HashSet<(usize, StateId)>>,
    /// The greatest offset among them.
    pub reach: usize,
}

impl DeadEnds {
    /// One is kept in this many bytes, so a search is never much longer than it has to be.
    pub const STRIDE: usize = 32;

    fn contains(&self, offset: usize, state: StateId) -> bool {
        offset <= self.reach && self.known.as_ref().is_some_and(|it| it.contains(&(offset, state)))
    }
}
