//! A line is indented too much or too little.

use std::ops::ControlFlow::Continue;

use super::super::reading::ERROR;
use super::super::text::{margin_before, width};
use super::{Search, Sort, Splice, Step};

/// How many lines above the error may be the one at fault, besides the headers around it.
const LINES: usize = 3;

/// How unusual a margin is.
fn oddity(width: usize) -> isize {
    isize::from(!width.is_multiple_of(4)) + 7 * isize::from(!width.is_multiple_of(2))
}

impl Search<'_, '_> {
    /// Whether the line of the error is back at the margin of a block around the line before it.
    pub(super) fn ends_blocks(&self) -> bool {
        let (before, rest) = self.scene.words.split_at(self.scene.at);
        let last = before.iter().rfind(|word| word.follows_layout);
        rest.first()
            .zip(last)
            .is_some_and(|(own, last)| own.kind != ERROR && own.margin + 1 < last.margin)
    }

    /// Whether the statement's margin is a little off that of the line that starts at an offset.
    pub(super) fn has_odd_margin(&self, offset: usize) -> bool {
        let scene = self.scene;
        let own = scene.words[..scene.words.len().min(scene.focus + 1)]
            .iter()
            .rfind(|it| it.follows_layout);
        let other =
            margin_before(scene.text, offset).filter(|_| offset < scene.text.len()).map(width);
        own.zip(other).is_some_and(|(own, other)| {
            own.margin.abs_diff(other) == 1 && oddity(own.margin) > oddity(other)
        })
    }

    /// Moves the line of the error, or one above it, to the margin of another. If only `likely` moves
    /// are tried, one that leads to another error on the same line is taken too.
    pub(super) fn move_lines(&mut self, likely: bool) -> Step {
        let scene = self.scene;
        if !scene.vocabulary.has_layout() || scene.at == scene.words.len() {
            return Continue(());
        }
        let margin = |word: usize| margin_before(scene.text, scene.words[word].start);
        let (mut narrowest, mut count) = (usize::MAX, 0);
        let above =
            (0..scene.at).rev().filter(|&word| scene.words[word].follows_layout).filter(|&word| {
                let is_header = scene.words[word].margin < narrowest;
                (narrowest, count) = (narrowest.min(scene.words[word].margin), count + 1);
                is_header || count <= LINES
            });
        let lines: Vec<_> = [scene.at]
            .into_iter()
            .chain(above)
            .filter_map(|word| Some((word, margin(word)?)))
            .collect();
        let below =
            (scene.at + 1..scene.words.len()).find(|&word| scene.words[word].follows_layout);
        let deeper = lines
            .get(1)
            .map(|(_, last)| format!("{last}{}", if last.contains('\t') { "\t" } else { "    " }));
        let mut margins: Vec<&str> =
            lines.iter().map(|line| line.1).chain(below.and_then(margin)).chain([""]).collect();
        margins.extend(deeper.as_deref());
        margins.sort_unstable();
        margins.dedup();

        let mut moves = Vec::new();
        for (index, &(word, old)) in lines.iter().enumerate() {
            // A line above can only be meant to be in line with that of the error.
            let fits = |new: &&&str| **new != old && (index == 0 || **new == lines[0].1);
            for &new in margins.iter().filter(fits) {
                let distance = width(old).abs_diff(width(new)) as isize;
                let cost = oddity(width(new)) - oddity(width(old))
                    + distance.min(8)
                    + isize::from(index > 0);
                moves.push((cost, word, old, new));
            }
        }
        moves.sort_by_key(|it| it.0);
        let sort = std::mem::replace(&mut self.sort, Sort::Margin);
        let mut unfinished = None;
        for (_, word, old, new) in moves.into_iter().take(if likely { 4 } else { 16 }) {
            let start = scene.words[word].start;
            let splice = Splice { place: start - old.len()..start, text: new.to_owned() };
            let verdict = self.trial(splice.clone())?;
            let is_past_margin = (verdict.reach, !verdict.is_at_layout) > (scene.offset, false);
            if likely
                && is_past_margin
                && oddity(width(old)) > oddity(width(new))
                && self.target == scene.offset
            {
                unfinished = Some(splice);
                break;
            }
        }
        if let Some(splice) = unfinished {
            return self.take(splice);
        }
        self.sort = sort;
        Continue(())
    }
}
