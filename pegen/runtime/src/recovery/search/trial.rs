//! Tries one change, by parsing the changed text.

use std::ops::ControlFlow;

use super::super::excerpt::Splice;
use super::super::text::{has_break, margin_before, next_line};
use super::super::{Care, Moment, Reading, scene, suspects};
use super::{FEW_TRIALS, Found, Search, Sort, Step};

/// What a reading costs besides its bytes.
const OVERHEAD: usize = 64;
/// About how much longer a reading takes that the quick parser cannot make.
const SLOWDOWN: usize = 8;
/// How many more trials are made after one that is settled, but leaves doubts.
const SECOND_THOUGHTS: usize = 60;

/// A language's parser, and an account of how much more it may read.
pub(in super::super) struct Reader<'r> {
    read: &'r mut dyn FnMut(&str, Care) -> Reading,
    /// In bytes.
    pub credit: isize,
    buffer: String,
}

impl<'r> Reader<'r> {
    pub fn new(read: &'r mut dyn FnMut(&str, Care) -> Reading, credit: isize) -> Self {
        Reader { read, credit, buffer: String::new() }
    }

    pub fn read(&mut self, text: &str, care: Care) -> Reading {
        let reading = (self.read)(text, care);
        self.credit -=
            ((text.len() + OVERHEAD) * if reading.was_slow { SLOWDOWN } else { 1 }) as isize;
        reading
    }

    /// How many texts of a length the credit is good for.
    pub fn trials_of(&self, length: usize) -> usize {
        self.credit.max(0) as usize / (length + OVERHEAD)
    }
}

/// What speaks against a repair after which the parse goes on, the worst first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Doubts {
    /// The number of brackets that do not fit.
    brackets: usize,
    /// The bytes in view that are after the next error.
    unread: usize,
}

/// How a parse goes after a change.
#[derive(Clone, Copy)]
pub(in super::super) struct Verdict {
    /// Whether it goes on so well that no other change need be tried.
    pub is_settled: bool,
    /// Whether it gets past the change itself.
    pub takes_change: bool,
    /// Where it is stuck, as an offset in the text without the change.
    pub reach: usize,
    pub is_at_layout: bool,
    /// Whether it has taken the end of a logical line after both the change and the old error.
    pub ends_line: bool,
    /// The number of tokens that it has taken after both the change and the old error.
    pub passed: usize,
}

impl Search<'_, '_> {
    /// Tries a change, and ends the search if that will do.
    pub(super) fn attempt(&mut self, splice: Splice) -> Step {
        self.trial(splice).map_continue(drop)
    }

    pub(super) fn trial(&mut self, splice: Splice) -> ControlFlow<(), Verdict> {
        if let Some((_, verdict)) = self.tried.iter().find(|(it, _)| *it == splice) {
            return ControlFlow::Continue(*verdict);
        }
        let Some(trials) = self.trials.checked_sub(1) else { return ControlFlow::Break(()) };
        self.trials = trials;
        let verdict = self.judge(&splice);
        // Lines of garbage follow each other, so it is enough that a skip gets to the next.
        let skips_line =
            self.sort == Sort::Skip && verdict.reach > self.goal && !verdict.is_at_layout;
        // What is left to repair is the margin of this line, which has lost its first word.
        let is_up_to_margin = verdict.reach > self.target
            && verdict.ends_line
            && verdict.is_at_layout
            && self.has_odd_margin(verdict.reach);
        // A line was added, and the block around its own lacks one too.
        let is_whole_line =
            splice.text.starts_with('\n')
                && verdict.ends_line
                && verdict.is_at_layout
                && self.scene.vocabulary.filler().is_some_and(|it| {
                    splice.text.trim() != it.text && splice.text.ends_with(it.text)
                });
        if verdict.is_settled && self.sort == Sort::Tokens && !self.scene.vocabulary.has_layout() {
            self.confirm(splice.clone())?;
        } else if verdict.is_settled || skips_line || is_up_to_margin || is_whole_line {
            return self.take(splice);
        }
        let rank = |it: &Verdict| (it.ends_line, it.reach, !it.is_at_layout);
        let is_best = self.best.as_ref().is_none_or(|(_, best)| rank(&verdict) > rank(best));
        if is_best
            && verdict.takes_change
            && verdict.reach > self.target
            && !self.unbalances(&splice)
        {
            self.best = Some((Found { splice: splice.clone(), sort: self.sort }, verdict));
        }
        self.tried.push((splice, verdict));
        ControlFlow::Continue(verdict)
    }

    /// Without layout tokens a wrong repair often shows only further on, or only in the indentation.
    /// So one is taken at once only if all that is in view is then in order.
    fn confirm(&mut self, splice: Splice) -> Step {
        let (changed, reading, is_stuck) = self.read_view(&splice);
        let words = scene::words(&reading, &changed, self.scene.vocabulary, 0..reading.kinds.len());
        let suspects = suspects::find(&words, 0, words.len(), false);
        let doubts = Doubts {
            brackets: suspects.strays.len() + suspects.unclosed.len(),
            unread: if is_stuck { changed.len() - reading.offset() + 1 } else { 0 },
        };
        if doubts == Doubts::default() {
            return self.take(splice);
        }
        if self.doubtful.is_none() {
            self.trials = self.trials.min(SECOND_THOUGHTS);
        }
        if self.doubtful.as_ref().is_none_or(|(_, least)| doubts < *least) {
            self.doubtful = Some((Found { splice, sort: self.sort }, doubts));
        }
        ControlFlow::Continue(())
    }

    /// Reads all that is in view with a change, and tells whether that has an error.
    pub(super) fn read_view(&mut self, Splice { place, text }: &Splice) -> (String, Reading, bool) {
        let changed =
            [&self.scene.text[..place.start], text, &self.scene.text[place.end..]].concat();
        let reading = self.reader.read(&changed, Care::Quick);
        let is_stuck = !reading.is_valid && (reading.is_final(changed.len()) || self.is_whole);
        (changed, reading, is_stuck)
    }

    pub(super) fn take<T>(&mut self, splice: Splice) -> ControlFlow<(), T> {
        self.taken = Some(Found { splice, sort: self.sort });
        ControlFlow::Break(())
    }

    /// Reads ever more of the changed text, until the parse is stuck or has begun another statement.
    pub(super) fn judge(&mut self, splice: &Splice) -> Verdict {
        let (text, place) = (self.scene.text, &splice.place);
        let mut horizon = match place.end > self.target {
            true => self.horizon.max(self.scene.through_next_line(place.end)),
            false => self.horizon,
        };
        loop {
            let mut changed = std::mem::take(&mut self.reader.buffer);
            changed.clear();
            changed.extend([&text[..place.start], &splice.text, &text[place.end..horizon]]);
            let reading = self.reader.read(&changed, Care::Quick);
            let verdict = self.verdict(splice, &changed, &reading, horizon == text.len());
            self.reader.buffer = changed;
            if let Some(verdict) = verdict {
                return verdict;
            }
            let more = 2 * horizon.saturating_sub(self.target) + 32;
            horizon = next_line(text, text.ceil_char_boundary(horizon + more));
        }
    }

    /// There is none if more of the text has to be read, unless it `is_all` read.
    fn verdict(
        &self,
        splice: &Splice,
        changed: &str,
        reading: &Reading,
        is_all: bool,
    ) -> Option<Verdict> {
        let (place, layout) = (&splice.place, &self.scene.vocabulary.layout);
        let inserted_end = place.start + splice.text.len();
        let moved = |offset: usize| offset.max(place.end) - place.end + inserted_end;
        let (offset, target, goal) = (reading.offset(), moved(self.target), moved(self.goal));
        let is_stuck =
            !reading.is_valid && (reading.is_final(changed.len()) || is_all && self.is_whole);

        let items = reading.marks.iter().filter(|it| it.recovers && it.moment == Moment::Item);
        let is_begun = |token: &usize| {
            (*token < reading.stuck || *token == reading.stuck && !is_stuck)
                && !layout.contains(reading.kinds[*token].into())
        };
        let last_item = items.map(|mark| mark.pos as usize).filter(is_begun).max();
        let has_item_from =
            |from: usize| last_item.is_some_and(|it| reading.spans[it].start as usize >= from);
        if !is_stuck && !has_item_from(goal) && !is_all {
            return None;
        }

        let kinds_from = |from: usize| {
            let first = reading.spans.partition_point(|span| (span.start as usize) < from);
            reading.kinds.get(first..reading.stuck).unwrap_or_default()
        };
        let passed_from =
            |from| kinds_from(from).iter().filter(|&&kind| !layout.contains(kind.into())).count();
        let passed = passed_from(target);
        let takes_change = reading.is_valid || offset >= inserted_end;
        let is_at_layout = reading.is_at_layout(layout);
        let needed = if self.trials < FEW_TRIALS && passed >= 2 { 0 } else { 2 };
        let is_settled = if !is_stuck {
            reading.is_valid || offset >= goal && takes_change
        } else if offset == changed.len() && self.lacks_block_end() {
            // That is a mistake of its own, which only the end of the text shows.
            offset > target && takes_change
        } else if has_item_from(goal) {
            !(is_at_layout && margin_before(changed, offset).is_some())
        } else if self.has_sound_brackets(splice)
            && !is_at_layout
            && passed_from(goal) >= needed
            && offset > goal
        {
            // It is a long statement, with another mistake on a later line.
            true
        } else {
            // The line before the error is complete now, and the error's own line has another.
            let is_line_before =
                place.end < self.target && has_break(&self.scene.text[place.end..self.target]);
            is_line_before && has_item_from(target) && passed >= 2 && !is_at_layout
        };
        Some(Verdict {
            reach: match takes_change {
                true => offset.max(inserted_end) - inserted_end + place.end,
                false => offset.min(place.start),
            },
            ends_line: passed < kinds_from(target).len(),
            is_settled,
            takes_change,
            is_at_layout,
            passed,
        })
    }
}
