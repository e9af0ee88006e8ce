//! Moves the sketch along the source, and keeps it short.

use super::super::excerpt::{Edit, Excerpt};
use super::super::text::{line_start, margin_of, next_line, width};
use super::super::{Care, Reading, lists, scene, suspects};
use super::Mender;

/// How much more of the source is read at a time, at first and at most.
const STRIDES: (usize, usize) = (768, 16 << 10);
/// With more tokens than this before the error, all lists are shortened.
const MANY_TOKENS: usize = 160;
/// The most bytes after an error that its repair is judged by.
const VIEW: usize = 2048;

impl<'s> Mender<'s, '_> {
    /// Whether the mistakes are so close together that the next is likely to be close too.
    fn is_crowded(&self) -> bool {
        let ninth_last = self.mistakes.iter().rev().nth(8);
        ninth_last.is_some_and(|it| self.credited < it.stuck.start as usize + STRIDES.0)
            || self.reader.credit < 0
    }

    /// Reads on to the next error, and makes the sketch as short as it can be for that.
    pub(super) fn next_error(&mut self) -> Option<Reading> {
        let mut stride = if self.is_crowded() { 32 } else { STRIDES.0 };
        loop {
            self.sketch.extend(stride);
            let reading = self.reader.read(self.sketch.text(), Care::Quick);
            if self.sketch.is_whole() && reading.is_valid {
                return None;
            } else if self.sketch.is_whole() || reading.is_final(self.sketch.text.len()) {
                return Some(self.close_in(reading));
            }
            let (before, tokens) = (self.sketch.text.len(), reading.stuck);
            let (shorter, edits) = self.shortened(&reading, Care::Quick);
            self.adopt(shorter, edits);
            if tokens * self.sketch.text.len() > MANY_TOKENS * before {
                let reading = self.reader.read(self.sketch.text(), Care::Thorough);
                let (shorter, edits) = self.shortened(&reading, Care::Thorough);
                self.adopt(shorter, edits);
            }
            stride = (stride + stride / 2).min(STRIDES.1).max(self.sketch.text.len());
        }
    }

    fn adopt(&mut self, sketch: Excerpt<'s>, edits: Vec<Edit>) {
        self.sketch = sketch;
        self.edits.extend(edits);
    }

    /// The sketch without what a reading of it has got past, but for the brackets in doubt.
    fn shortened(&mut self, reading: &Reading, care: Care) -> (Excerpt<'s>, Vec<Edit>) {
        let (text, vocabulary) = (self.sketch.text(), self.vocabulary);
        let mut pins = Vec::new();
        if !vocabulary.has_layout() || care == Care::Thorough {
            let words = scene::words(
                reading,
                text,
                vocabulary,
                0..reading.kinds.len().min(reading.stuck + 1),
            );
            let first = words.iter().rposition(|word| word.follows_layout).unwrap_or(0);
            let suspects = suspects::find(&words, first, words.len(), vocabulary.has_layout());
            pins.extend(suspects.pins(&words).into_iter().map(|word| words[word].token));
            pins.extend(
                lists::outdented(reading, text).into_iter().take(4).flat_map(|it| [it - 1, it]),
            );
            pins.sort_unstable();
        }
        let ranges = lists::spare(reading, text, care, &pins);
        self.sketch.without(&ranges)
    }

    /// Shortens the sketch around an error, unless that changes the error.
    fn close_in(&mut self, mut reading: Reading) -> Reading {
        let stuck = self.sketch.origin(reading.offset());
        let end = self.end_of_view(&reading);
        for care in [Care::Quick, Care::Thorough] {
            if care == Care::Thorough
                && reading.stuck <= if self.is_crowded() { MANY_TOKENS / 2 } else { MANY_TOKENS }
            {
                break;
            }
            let thorough =
                (care == Care::Thorough).then(|| self.reader.read(self.sketch.text(), care));
            let (mut shorter, edits) = self.shortened(thorough.as_ref().unwrap_or(&reading), care);
            shorter.end_at(end);
            let again = self.reader.read(shorter.text(), Care::Quick);
            if !again.is_valid && shorter.origin(again.offset()) == stuck {
                self.adopt(shorter, edits);
                reading = again;
            }
        }
        reading
    }

    /// The offset in the source after the statement of an error, as its indentation tells, and a
    /// little more.
    fn end_of_view(&self, reading: &Reading) -> usize {
        let (source, text) = (self.sketch.source, self.sketch.text());
        let anchor = reading.spans[lists::anchor(reading)].start as usize;
        let margin = margin_of(&text[line_start(text, anchor)..]).map_or(0, width);
        let stuck = self.sketch.origin_of(reading.spans[reading.stuck]).end as usize;
        let view = if self.is_crowded() { VIEW / 16 } else { VIEW };
        let (mut end, mut lines_outside) = (next_line(source, stuck), 0);
        while lines_outside < 2 && end < source.len().min(stuck + view) {
            if let Some(own) = margin_of(&source[end..]) {
                // A line that starts with a sign may be a comment.
                let is_code = source[end + own.len()..]
                    .starts_with(|c: char| c.is_alphanumeric() || ")]}@_\"'".contains(c));
                lines_outside +=
                    usize::from(is_code && (lines_outside > 0 || width(own) <= margin));
            }
            end = next_line(source, end);
        }
        end
    }
}
