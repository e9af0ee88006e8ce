//! No small repair fits, so text is skipped: as little as will do.

use std::ops::ControlFlow::Continue;

use super::super::reading::ERROR;
use super::super::text::{has_break, line_end, margin_before};
use super::completion::Site;
use super::{Found, Search, Sort, Splice, Step};

/// The most words that are skipped as the rest of a line.
const LINE: usize = 64;

impl Search<'_, '_> {
    /// The offset after the last word of the line of the error.
    fn end_of_line(&self) -> usize {
        let scene = self.scene;
        let last = scene.words[scene.line_of(scene.focus).end.min(scene.focus + LINE) - 1];
        // The lexer may have given up there.
        match last.kind == ERROR && last.token == scene.words[scene.words.len() - 1].token {
            true => scene.text[..line_end(scene.text, last.end)].trim_end().len().max(last.end),
            false => last.end,
        }
    }

    pub(super) fn skip(&mut self) -> Step {
        let scene = self.scene;
        if scene.focus >= scene.words.len() {
            return Continue(());
        }
        let (focus, line, end) = (scene.focus, scene.line_of(scene.focus), self.end_of_line());
        let filler = scene.vocabulary.filler().map_or("", |word| word.text);
        let first = line.start.max(focus.saturating_sub(LINE));
        let whole_line = |text| scene.put(scene.words[first].start..end, text);
        if self.trials < super::FEW_TRIALS {
            self.attempt(whole_line(filler))?;
        }
        for (before, after) in [(0, 2), (1, 1), (0, 3), (1, 2), (2, 1), (0, 4)] {
            if focus >= first + before && focus + after < line.end {
                self.attempt(scene.replace(focus - before..focus + after, filler))?;
                self.attempt(scene.replace(focus - before..focus + after, ""))?;
            }
        }
        for cut in (first + 1..=focus).rev().take(3).chain((first + 1 < focus).then_some(first + 1))
        {
            let place = scene.words[cut].start..end;
            self.attempt(scene.put(place.clone(), filler))?;
            self.attempt(scene.put(place.clone(), ""))?;
            self.complete(
                Site {
                    place,
                    word: cut,
                    text: String::new(),
                    kinds: scene.kinds_before(cut, false),
                },
                16,
            )?;
        }
        let statement = scene.words[..=first]
            .iter()
            .rposition(|word| word.follows_layout)
            .unwrap_or(0)
            .max(scene.anchor);
        for start in [first]
            .into_iter()
            .chain((first.saturating_sub(LINE)..first).find(|&it| it == statement))
        {
            let place = scene.words[start].start..end;
            self.attempt(scene.put(place.clone(), filler))?;
            self.attempt(scene.put(place.clone(), ""))?;
            // A block that follows needs a header, and any will do.
            let next = scene.words.get(line.end);
            if next.is_some_and(|it| it.margin > scene.words[start].margin) {
                for word in self.keywords().take(12) {
                    let (text, kinds) = (word.text.to_owned(), *scene.vocabulary.after(word.kind));
                    self.complete(Site { place: place.clone(), word: start, text, kinds }, 6)?;
                }
            }
            if start == first && self.best.as_ref().is_some_and(|(_, it)| it.reach > self.goal) {
                self.taken = self.best.take().map(|(found, _)| found);
                return Step::Break(());
            }
        }
        Continue(())
    }

    /// Skips something whatever comes of it, so that recovery ends.
    pub(super) fn last_resort(&mut self, failures_at_end: u32) -> Option<Found> {
        let scene = self.scene;
        let last = scene.words.len().checked_sub(1)?;
        let place = if scene.at > last {
            // Each failure doubles what is given up.
            let first = scene.words.len().saturating_sub(1 << failures_at_end.min(30));
            scene.words[first].start..scene.text.len()
        } else if scene.is_at_layout && scene.focus < scene.at {
            scene.words[scene.line_of(scene.focus).start].start..scene.words[scene.at].start
        } else {
            let start = scene.words[scene.focus].start;
            let is_own_line = scene.vocabulary.has_layout() && scene.starts_line(scene.focus);
            match margin_before(scene.text, start).filter(|_| is_own_line) {
                Some(margin) => start - margin.len()..self.end_of_line(),
                None if scene.vocabulary.has_layout() => start..self.end_of_line(),
                None => start..scene.words[scene.focus].end,
            }
        };
        let keeps_break = !scene.vocabulary.has_layout() && has_break(&scene.text[place.clone()]);
        let splice = match keeps_break {
            true => Splice { place, text: "\n".to_owned() },
            false => scene.put(place, ""),
        };
        Some(Found { splice, sort: Sort::Skip })
    }
}
