//! Reads through a source, and repairs each error that it meets.
//!
//! A parser cannot be started in the middle of a text, so it is given a *sketch*: the text without the
//! items of lists that it has got past. What is left of all before an error is the headers around it,
//! so each repair can be tried at a cost that does not depend on the size of the source.

mod causes;
mod second_thoughts;
mod window;

use super::excerpt::{Edit, Excerpt, Splice};
use super::mended::{Mended, Mistake, Repair};
use super::scene::Scene;
use super::search::{Found, Reader, Search, Sort};
use super::text::{has_break, line_start, next_line};
use super::{Care, Reading, Vocabulary};
use crate::Span;

/// The bytes that trials may read: so many at once, and so many more for each byte that is passed.
const CREDIT: isize = 1 << 20;
const CREDIT_PER_BYTE: isize = 96;
/// And for each error that is further on than the last.
const CREDIT_PER_ERROR: isize = 2048;
/// The debt, likewise, at which the rest of the source is skipped.
const DEBT: isize = 4 << 20;
const DEBT_PER_BYTE: isize = 64;
/// How often the whole text is gone through, if it turns out not to parse as its sketches did.
const ROUNDS: usize = 8;
/// Each skips twice as much as the last, so more would be of no use.
const MOST_FAILURES_AT_END: u32 = 64;

/// Repairs `source` until `build` makes something of it, or until it is clear that nothing will do.
///
/// `read` lexes and parses a text. `build` does so for real, and fails with an offset in the source.
/// `first_error` is about where the first error is, or 0.
pub fn mend<'s, T>(
    source: &'s str,
    first_error: usize,
    vocabulary: &Vocabulary,
    read: &mut dyn FnMut(&str, Care) -> Reading,
    mut build: impl FnMut(&Mended<'s>) -> Result<T, usize>,
) -> (Option<T>, Mended<'s>) {
    let mut mender = Mender::new(source, vocabulary, read);
    mender.sketch.extend(first_error);
    for _ in 0..ROUNDS {
        let is_done = mender.run();
        let mended = mender.finish();
        match is_done.then(|| build(&mended)) {
            Some(Ok(value)) => return (Some(value), mended),
            Some(Err(offset)) => mender.reopen(mended, offset),
            None => return (None, mended),
        }
    }
    (None, mender.finish())
}

struct Mender<'s, 'r> {
    vocabulary: &'r Vocabulary<'r>,
    reader: Reader<'r>,
    sketch: Excerpt<'s>,
    /// The repairs in what the sketch has left out.
    edits: Vec<Edit>,
    mistakes: Vec<Mistake<'s>>,
    last: Option<Last>,
    /// The offset up to which the source has brought its credit.
    credited: usize,
    /// The errors since one was further on than all before, and the skips at the end of the source.
    stalls: u32,
    failures_at_end: u32,
    gave_up: Option<usize>,
}

/// The latest repair.
struct Last {
    sort: Sort,
    /// Where in the source the parse went on after it.
    resumed: usize,
    /// The margin that a line had, and the one that it got.
    moved: Option<(String, String)>,
}

impl<'s, 'r> Mender<'s, 'r> {
    fn new(
        source: &'s str,
        vocabulary: &'r Vocabulary<'r>,
        read: &'r mut dyn FnMut(&str, Care) -> Reading,
    ) -> Self {
        let sketch = Excerpt::new(source);
        let (reader, edits, mistakes) = (Reader::new(read, CREDIT), Vec::new(), Vec::new());
        Mender {
            vocabulary,
            reader,
            sketch,
            edits,
            mistakes,
            last: None,
            credited: 0,
            stalls: 0,
            failures_at_end: 0,
            gave_up: None,
        }
    }

    /// Tells whether it has got to the end.
    fn run(&mut self) -> bool {
        let debt = DEBT + DEBT_PER_BYTE * self.sketch.source.len() as isize;
        while let Some(reading) = self.next_error() {
            let offset = self.sketch.origin(reading.offset());
            self.reader.credit += CREDIT_PER_BYTE * offset.saturating_sub(self.credited) as isize;
            self.reader.credit += CREDIT_PER_ERROR * isize::from(offset > self.credited);
            self.stalls = if offset > self.credited { 0 } else { self.stalls + 1 };
            self.credited = self.credited.max(offset);
            let (sketch, is_bankrupt) = (self.sketch.clone(), self.reader.credit < -debt);
            let scene = Scene::new(sketch.text(), &reading, self.vocabulary);
            if is_bankrupt && scene.at < scene.words.len() {
                self.gave_up.get_or_insert(offset);
                self.sketch.push_source(sketch.source.len(), []);
                let splice =
                    Splice { place: scene.offset..self.sketch.text.len(), text: String::new() };
                self.apply(&scene, Found { splice, sort: Sort::Skip });
            } else if self.stalls > 2 || !self.move_like_last(&scene) && !self.reconsider(&scene) {
                let search = Search::new(&scene, &mut self.reader, sketch.is_whole(), scene.offset);
                let Some(found) = search
                    .find(self.stalls, self.failures_at_end)
                    .filter(|_| self.failures_at_end < MOST_FAILURES_AT_END)
                else {
                    let splice = Splice { place: scene.offset..scene.offset, text: String::new() };
                    self.apply(&scene, Found { splice, sort: Sort::Skip });
                    return false;
                };
                self.failures_at_end +=
                    u32::from(scene.at == scene.words.len() && found.sort == Sort::Skip);
                self.apply(&scene, found);
            }
            if self.reader.credit < -2 * debt {
                return false;
            }
        }
        true
    }

    fn finish(&mut self) -> Mended<'s> {
        let mut edits = std::mem::take(&mut self.edits);
        edits.extend(self.sketch.edits());
        Mended::new(self.sketch.source, edits, std::mem::take(&mut self.mistakes), self.gave_up)
    }

    /// Starts again with all of a text that fails at an offset.
    fn reopen(&mut self, mended: Mended<'s>, offset: usize) {
        (self.sketch, self.mistakes, self.last) = (mended.whole, mended.mistakes, None);
        (self.credited, self.stalls) = (offset, 0);
        let reading = self.reader.read(self.sketch.text(), Care::Quick);
        if reading.is_valid {
            // It is the empty text of a hole that an action will not have.
            let text = self.sketch.text();
            let offset = self.sketch.offset_of(offset);
            let place = line_start(text, offset)..next_line(text, offset);
            let mistake = self.mistakes.len().saturating_sub(1) as u32;
            self.sketch.splice(&Splice { place, text: String::new() }, mistake);
        }
    }

    fn apply(&mut self, scene: &Scene, found: Found) {
        let Found { splice, sort } = &found;
        let place = self.sketch.origin_of(Span::new(splice.place.start, splice.place.end));
        let word = scene.words.get(scene.at).filter(|word| word.start == scene.offset);
        let stuck =
            self.sketch.origin_of(Span::new(scene.offset, word.map_or(scene.offset, |it| it.end)));
        let index = self.cause(scene, &found).unwrap_or_else(|| {
            let mut context = self.sketch.clone();
            context.end_at(stuck.start as usize);
            context.text.shrink_to_fit();
            self.mistakes.push(Mistake {
                repair: Repair::new(self.sketch.source, place, &splice.text),
                extent: Span { start: place.start.min(stuck.start), end: stuck.end },
                seen: self.sketch.covered(),
                index: self.mistakes.len() as u32,
                stuck,
                context,
            });
            self.mistakes.len() - 1
        });
        let moved = (*sort == Sort::Margin)
            .then(|| (scene.text[splice.place.clone()].to_owned(), splice.text.clone()));
        let is_line_before = scene.text.get(splice.place.end..scene.offset).is_some_and(has_break);
        let resumed = if is_line_before { place.end } else { place.end.max(stuck.start) };
        self.last = Some(Last { sort: *sort, resumed: resumed as usize, moved });
        self.follow_up(index, place.end.max(stuck.end) as usize, splice);
    }

    fn follow_up(&mut self, mistake: usize, end: usize, splice: &Splice) {
        let extent = &mut self.mistakes[mistake].extent;
        extent.end = extent.end.max(end as u32);
        self.sketch.splice(splice, mistake as u32);
    }
}
