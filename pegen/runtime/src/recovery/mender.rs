//! Reads through a source, and repairs each error that it meets.
//!
//! A parser cannot be started in the middle of a text, so it is given a *sketch*: the text without the
//! items of lists that it has got past. What is left of all before an error is the headers around it,
//! so each repair can be tried at a cost that does not depend on the size of the source.

use super::excerpt::{Author, Edit, Excerpt, Piece, Splice};
use super::mended::{Mended, Mistake, Repair};
use super::reading::{ERROR, Reading};
use super::scene::{self, Scene};
use super::search::{Found, Reader, Search, Sort};
use super::text::{has_break, line_end, line_start, margin_before, margin_of, next_line, width};
use super::{Care, Vocabulary, lists, suspects};
use crate::Span;

/// The bytes that trials may read: so many at once, and so many more for each byte that is passed.
const CREDIT: isize = 1 << 20;
const CREDIT_PER_BYTE: isize = 96;
/// And for each error that is further on than the last.
const CREDIT_PER_ERROR: isize = 2048;
/// The debt, likewise, at which the rest of the source is skipped.
const DEBT: isize = 4 << 20;
const DEBT_PER_BYTE: isize = 64;
/// How much more of the source is read at a time, at first and at most.
const STRIDES: (usize, usize) = (768, 16 << 10);
/// With more tokens than this before the error, all lists are shortened.
const MANY_TOKENS: usize = 160;
/// The most bytes after an error that its repair is judged by.
const VIEW: usize = 2048;
/// How often the whole text is gone through, if it turns out not to parse as its sketches did.
const ROUNDS: usize = 8;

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
    mender.sketch.extend(first_error.saturating_sub(STRIDES.0 / 2));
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
                self.sketch.push_source(sketch.source.len(), []);
                let splice =
                    Splice { place: scene.offset..self.sketch.text.len(), text: String::new() };
                self.apply(&scene, Found { splice, sort: Sort::Skip });
            } else if self.stalls > 2 || !self.move_like_last(&scene) && !self.reconsider(&scene) {
                let search = Search::new(&scene, &mut self.reader, sketch.is_whole(), scene.offset);
                let Some(found) = search
                    .find(self.stalls, self.failures_at_end)
                    .filter(|_| self.failures_at_end < 64)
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
        Mended::new(self.sketch.source, edits, std::mem::take(&mut self.mistakes))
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

    /// Whether the mistakes are so close together that the next is likely to be close too.
    fn is_crowded(&self) -> bool {
        let eighth_last = self.mistakes.iter().rev().nth(8);
        eighth_last.is_some_and(|it| self.credited < it.stuck.start as usize + STRIDES.0)
            || self.reader.credit < 0
    }

    /// Reads on to the next error, and makes the sketch as short as it can be for that.
    fn next_error(&mut self) -> Option<Reading> {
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
                let is_code = source[end + own.len()..].starts_with(|c: char| c != '#' && c != '/');
                lines_outside +=
                    usize::from(is_code && (lines_outside > 0 || width(own) <= margin));
            }
            end = next_line(source, end);
        }
        end
    }

    /// Moves a line as the last was moved, if both are part of one block.
    fn move_like_last(&mut self, scene: &Scene) -> bool {
        let Some(Last { moved: Some((old, new)), resumed, .. }) = &mut self.last else {
            return false;
        };
        let margin = margin_before(scene.text, scene.offset)
            .filter(|it| it == old && scene.focus == scene.at);
        let offset = self.sketch.origin(scene.offset);
        let (Some(margin), Some(between)) = (margin, self.sketch.source.get(*resumed..offset))
        else {
            return false;
        };
        let mut margins = between.split(['\n', '\r']).skip(1).filter_map(margin_of);
        let splice = Splice { place: scene.offset - margin.len()..scene.offset, text: new.clone() };
        let search = Search::new(scene, &mut self.reader, self.sketch.is_whole(), scene.offset);
        if !margins.all(|it| it.starts_with(margin) && it != new)
            || !search.is_settled_by(splice.clone())
        {
            return false;
        }
        *resumed = offset;
        self.follow_up(self.mistakes.len() - 1, offset, &splice);
        true
    }

    /// Looks for a better repair of an earlier error in the statement, if this one may follow from it.
    fn reconsider(&mut self, scene: &Scene) -> bool {
        let word = scene.words.get(scene.at);
        let is_telling = word.is_none_or(|it| {
            it.bracket < 0
                || it.starts_line
                    && scene.focus == scene.at
                    && (it.kind != ERROR || scene.is_at_layout)
        });
        let start = scene.words.get(scene.anchor).map_or(usize::MAX, |word| word.start);
        let is_in_statement = |piece: &Piece| {
            piece.author.is_some() && (start..=scene.offset).contains(&piece.place.end)
        };
        let is_due = is_telling
            && self.reader.credit > CREDIT / 2
            && self.last.as_ref().is_some_and(|it| it.sort == Sort::Tokens);
        let Some(index) = self.sketch.pieces.iter().rposition(is_in_statement).filter(|_| is_due)
        else {
            return false;
        };
        let (mut undone, author) = (self.sketch.undone(index), self.sketch.pieces[index].author);
        let target = scene.offset + undone.text.len() - self.sketch.text.len();
        let reading = self.reader.read(undone.text(), Care::Quick);
        let earlier = Scene::new(undone.text(), &reading, self.vocabulary);
        let search = Search::new(&earlier, &mut self.reader, undone.is_whole(), target);
        let found =
            (!reading.is_valid && earlier.offset < target).then(|| search.settled(120)).flatten();
        let (Some(found), Some(author)) = (found, author) else { return false };
        undone.splice(&found.splice, author.mistake);
        (self.sketch, self.last) = (undone, None);
        true
    }

    /// The index of the mistake that an error only follows from.
    fn cause(&self, scene: &Scene, found: &Found) -> Option<usize> {
        let (text, place) = (scene.text, &found.splice.place);
        // It is repaired on a line that has been repaired before, but it showed only further on.
        let end = place.end.min(text.len());
        let line = line_start(text, end)..=line_end(text, end);
        let same_line = self
            .sketch
            .pieces
            .iter()
            .rev()
            .filter(|it| line.contains(&it.place.end))
            .find_map(|it| it.author);
        if let Some(author) =
            same_line.filter(|_| self.vocabulary.has_layout() && scene.offset > *line.end())
        {
            return Some(author.mistake as usize);
        }
        // A header has got the wrong keyword for the clause that follows its block, or is missing.
        let next = scene.words.get(scene.at);
        let is_keyword = |word: &scene::Word| {
            self.vocabulary.words.iter().any(|it| it.kind == word.kind && !it.awaits.is_empty())
        };
        if found.splice.text.starts_with('\n')
            || next.is_some_and(|it| it.starts_line && it.start == place.start && is_keyword(it))
        {
            let margin = next.map_or(0, |word| word.margin);
            let headers = scene.words[..scene.at]
                .iter()
                .rev()
                .filter(|it| it.follows_layout && it.margin >= margin && is_keyword(it));
            let mut headers = headers
                .filter(|it| next.is_none() || it.margin == margin)
                .take(if next.is_none() { 8 } else { 1 });
            if let Some(author) = headers.find_map(|word| self.author_at(word.start)) {
                return Some(author.mistake as usize);
            }
        }
        let (last, latest) = (self.last.as_ref()?, self.mistakes.len() - 1);
        let above = self.sketch.origin(place.end)..self.mistakes[latest].extent.start as usize;
        if self.sketch.source.get(above).is_some_and(has_break) && found.sort != Sort::Skip {
            return None;
        }
        let between = self.sketch.source.get(last.resumed..self.sketch.origin(scene.offset));
        let is_passed = |word: &&scene::Word| {
            self.sketch.origin(word.start) >= last.resumed && self.author_at(word.start).is_none()
        };
        let passed = scene.words[..scene.at].iter().rev().take(5).take_while(is_passed).count();
        let is_in_statement = scene
            .words
            .get(scene.anchor)
            .is_some_and(|it| self.sketch.origin(it.start) <= last.resumed);
        let starts_statement =
            scene.starts_line(scene.at) && scene.focus == scene.at && !scene.is_at_layout;
        let follows = match between {
            None => self.sketch.origin(scene.offset) >= self.mistakes[latest].extent.start as usize,
            Some(text) if !has_break(text) => {
                passed < 5 && is_in_statement || last.sort != Sort::Tokens && text.len() < 120
            }
            Some(_) => {
                passed < 2
                    && is_in_statement
                    && (!starts_statement
                        || found.sort == Sort::Skip && found.splice.text.trim().is_empty())
            }
        };
        follows.then_some(latest)
    }

    fn author_at(&self, offset: usize) -> Option<Author> {
        self.sketch.pieces.iter().find(|piece| piece.place.contains(&offset))?.author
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
