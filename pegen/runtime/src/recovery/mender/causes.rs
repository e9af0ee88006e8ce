//! Tells a new mistake from an error that only follows from an earlier one.

use super::super::excerpt::Author;
use super::super::scene::{self, Scene};
use super::super::search::{Found, Sort};
use super::super::text::{has_break, line_end, line_start};
use super::Mender;

/// The bytes within which all on one line is taken to follow from a skip or a moved margin.
const LINE: usize = 120;

impl Mender<'_, '_> {
    /// The index of the mistake that an error only follows from.
    pub(super) fn cause(&self, scene: &Scene, found: &Found) -> Option<usize> {
        let author = self.on_same_line(scene, found).or_else(|| self.in_header(scene, found));
        author.map(|it| it.mistake as usize).or_else(|| self.just_before(scene, found))
    }

    /// It is repaired on a line that has been repaired before, but it showed only further on.
    fn on_same_line(&self, scene: &Scene, found: &Found) -> Option<Author> {
        let (text, place) = (scene.text, &found.splice.place);
        let end = place.end.min(text.len());
        let line = line_start(text, end)..=line_end(text, end);
        let same_line = self
            .sketch
            .pieces
            .iter()
            .rev()
            .filter(|it| line.contains(&it.place.end))
            .find_map(|it| it.author);
        same_line.filter(|_| self.vocabulary.has_layout() && scene.offset > *line.end())
    }

    /// A header has got the wrong keyword for the clause that follows its block, or is missing.
    fn in_header(&self, scene: &Scene, found: &Found) -> Option<Author> {
        let place = &found.splice.place;
        let next = scene.words.get(scene.at);
        let is_keyword = |word: &scene::Lexeme| {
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
            return headers.find_map(|word| self.author_at(word.start));
        }
        None
    }

    /// The parse has hardly got anywhere since the last repair.
    fn just_before(&self, scene: &Scene, found: &Found) -> Option<usize> {
        let place = &found.splice.place;
        let (last, latest) = (self.last.as_ref()?, self.mistakes.len() - 1);
        if last.sort == Sort::Skip
            && scene.at == scene.words.len()
            && self.failures_at_end > 0
            && self.stalls > 0
        {
            return Some(latest);
        }
        let above = self.sketch.origin(place.end)..self.mistakes[latest].extent.start as usize;
        if self.sketch.source.get(above).is_some_and(has_break) && found.sort != Sort::Skip {
            return None;
        }
        let between = self.sketch.source.get(last.resumed..self.sketch.origin(scene.offset));
        let is_passed = |word: &&scene::Lexeme| {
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
                passed < 5 && is_in_statement || last.sort != Sort::Tokens && text.len() < LINE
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
}
