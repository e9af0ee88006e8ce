//! An error may show that the last repair has to be carried on, or was wrong.

use super::super::Care;
use super::super::excerpt::{Piece, Splice};
use super::super::reading::ERROR;
use super::super::scene::Scene;
use super::super::search::{Search, Sort};
use super::super::text::{margin_before, margin_of};
use super::{CREDIT, Last, Mender};

/// The most trials for a better repair of an earlier error.
const TRIALS: usize = 120;

impl Mender<'_, '_> {
    /// Moves a line as the last was moved, if both are part of one block.
    pub(super) fn move_like_last(&mut self, scene: &Scene) -> bool {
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
        if !margins.all(|it| it.starts_with(margin) && it != new) || !search.accepts(splice.clone())
        {
            return false;
        }
        *resumed = offset;
        self.follow_up(self.mistakes.len() - 1, offset, &splice);
        true
    }

    /// Looks for a better repair of an earlier error in the statement, if this one may follow from it.
    pub(super) fn reconsider(&mut self, scene: &Scene) -> bool {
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
        let found = (!reading.is_valid && earlier.offset < target)
            .then(|| search.settled(TRIALS))
            .flatten();
        let (Some(found), Some(author)) = (found, author) else { return false };
        undone.splice(&found.splice, author.mistake);
        (self.sketch, self.last) = (undone, None);
        true
    }
}
