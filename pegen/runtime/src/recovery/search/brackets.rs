//! A bracket, or the end of a block, is missing or extra. The indentation tells where.

use std::ops::ControlFlow::Continue;

use super::super::suspects::{Opener, header_end};
use super::super::vocabulary::Role;
use super::{Search, Splice, Step};

/// How many suspects of each sort are looked into.
const FEW: usize = 3;

impl<'t> Search<'t, '_> {
    fn bracket(&self, sort: i8) -> &'t str {
        self.scene.vocabulary.bracket(sort).map_or("", |word| word.text)
    }

    /// The openers before the error that seem to lack a closer.
    fn unclosed(&self) -> impl Iterator<Item = &'t Opener> + use<'t> {
        let scene = self.scene;
        scene.suspects.unclosed.iter().filter(|opener| opener.word < scene.at)
    }

    /// Whether a bracket may be unclosed only because the view ends inside it.
    fn is_long(&self, opener: &Opener) -> bool {
        opener.outside.is_none() && opener.has_body && !self.is_whole
    }

    /// Whether a change leaves a bracket over that nothing else seems to need.
    pub(super) fn unbalances(&self, splice: &Splice) -> bool {
        let open = |text: &str| {
            text.matches(['(', '[', '{']).count() as isize
                - text.matches([')', ']', '}']).count() as isize
        };
        match open(&splice.text) - open(&self.scene.text[splice.place.clone()]) {
            0 => false,
            ..0 => {
                self.unclosed().all(|it| self.is_long(it)) && self.scene.at < self.scene.words.len()
            }
            1.. => self.scene.suspects.strays.is_empty(),
        }
    }

    /// Whether no bracket is in doubt, before a change or after it.
    pub(super) fn has_sound_brackets(&self, splice: &Splice) -> bool {
        let has_bracket = |text: &str| text.contains(['(', '[', '{', ')', ']', '}']);
        self.scene.suspects.strays.is_empty()
            && self.unclosed().all(|it| self.is_long(it))
            && !has_bracket(&splice.text)
            && !has_bracket(&self.scene.text[splice.place.clone()])
    }

    /// Whether the indentation shows that a block before the statement has not been ended.
    pub(super) fn lacks_block_end(&self) -> bool {
        let scene = self.scene;
        let is_over =
            |it: &Opener| it.has_body && it.outside.is_some_and(|word| word <= scene.anchor);
        !scene.vocabulary.has_layout()
            && (self.unclosed().any(is_over) || !scene.outdented.is_empty())
    }

    /// Without layout tokens, a block that lacks its end or its start is noticed only much later.
    pub(super) fn follow_indentation(&mut self) -> Step {
        let scene = self.scene;
        if scene.vocabulary.has_layout() {
            return Continue(());
        }
        for opener in self.unclosed().filter(|it| it.has_body).take(FEW) {
            let Some(outside) = opener.outside.filter(|&word| word <= scene.at) else { continue };
            let alike = self.unclosed().filter(|it| it.outside == opener.outside);
            let closers: String = alike.map(|it| self.bracket(-it.sort)).collect();
            self.attempt_far(scene.append(outside, &closers))?;
        }
        for &closer in scene.suspects.early.iter().filter(|&&it| it <= scene.at).take(FEW) {
            self.attempt_far(scene.replace(closer..closer + 1, ""))?;
        }
        for &stray in scene.suspects.strays.iter().filter(|&&it| it <= scene.at).rev().take(FEW) {
            if let Some(end) = header_end(&scene.words, stray) {
                self.attempt(scene.append(end, self.bracket(-scene.words[stray].bracket)))?;
            }
            if stray < scene.at {
                self.delete(stray)?;
            }
        }
        let count = if self.unclosed().next().is_none() { FEW } else { 0 };
        for &item in scene.outdented.iter().take(count) {
            let kinds = scene.kinds_before(item, false);
            for word in scene.vocabulary.words.iter().filter(|word| word.role == Role::Needed) {
                let is_keyword = word.text.starts_with(char::is_alphabetic);
                if is_keyword
                    && kinds.contains(word.kind.into())
                    && scene.can_precede(word.kind, item, false)
                {
                    self.attempt_far(scene.append(item, word.text))?;
                }
            }
        }
        Continue(())
    }

    /// Several blocks may lack their ends, so at the end of the text it is enough to get there again.
    fn attempt_far(&mut self, splice: Splice) -> Step {
        let verdict = self.trial(splice.clone())?;
        let is_at_end = self.scene.at == self.scene.words.len()
            && splice.place.end < self.scene.end_before(self.scene.at);
        if is_at_end && verdict.reach >= self.target { self.take(splice) } else { Continue(()) }
    }

    /// Completes the lines, before the error, at which a bracket should have been closed.
    pub(super) fn close_at_line_ends(&mut self) -> Step {
        let scene = self.scene;
        let is_near = |opener: &&Opener| opener.word >= scene.anchor;
        let Some(opener) = self.unclosed().find(is_near) else { return self.close_all() };
        let outside = opener.outside.filter(|&word| word <= scene.at);
        let earlier = (opener.word + 1..=scene.at).filter(|&word| scene.starts_line(word));
        outside
            .into_iter()
            .chain(earlier.take(FEW))
            .try_for_each(|word| self.complete_line(word, 8))?;
        self.close_all()
    }

    /// At the end of the text, all that is open is closed at once.
    fn close_all(&mut self) -> Step {
        let scene = self.scene;
        if scene.at < scene.words.len() {
            return Continue(());
        }
        let mut open = Vec::new();
        for word in scene.words.iter().filter(|word| word.bracket != 0) {
            if word.bracket > 0 { open.push(word.bracket) } else { _ = open.pop() }
        }
        let closers: String = open.iter().rev().map(|&sort| self.bracket(-sort)).collect();
        let fillers = [Some(""), scene.vocabulary.filler().map(|word| word.text)];
        let mut fillers = fillers.into_iter().flatten().filter(|_| !open.is_empty());
        fillers.try_for_each(|filler| {
            self.attempt(scene.append(scene.at, &[filler, &closers].concat()))
        })
    }

    /// Closes a bracket anywhere before the error, or does without it.
    pub(super) fn close_anywhere(&mut self) -> Step {
        let scene = self.scene;
        for opener in self.unclosed().filter(|it| it.word >= scene.anchor).take(FEW) {
            let (closer, inside) = (self.bracket(-opener.sort), opener.word + 1..scene.at + 1);
            // A line's last word is often the colon or the comma that the closer belongs before.
            let ends = inside
                .clone()
                .filter(|&word| word < scene.words.len() && scene.starts_line(word + 1));
            for word in ends.take(2 * FEW) {
                self.attempt(scene.append(word, closer))?;
                self.attempt(scene.replace(word..word + 1, closer))?;
                if word > inside.start {
                    self.attempt(scene.replace(word - 1..word, closer))?;
                }
            }
            self.delete(opener.word)?;
            inside
                .clone()
                .rev()
                .take(12)
                .try_for_each(|word| self.attempt(scene.append(word, closer)))?;
            let ends = inside.filter(|&word| scene.starts_line(word));
            let ends =
                opener.outside.filter(|&word| word <= scene.at).into_iter().chain(ends.take(FEW));
            ends.into_iter().try_for_each(|word| self.complete_line(word, 40))?;
            for sort in (1..=3).filter(|&sort| sort != opener.sort) {
                self.attempt(scene.replace(opener.word..opener.word + 1, self.bracket(sort)))?;
            }
        }
        Continue(())
    }

    /// Gives a closer its opener, at one of the `places` before the error, or does without it.
    pub(super) fn open_for_strays(&mut self, places: usize) -> Step {
        let scene = self.scene;
        let Some(&stray) = scene.suspects.strays.iter().find(|&&stray| stray >= scene.anchor)
        else {
            return Continue(());
        };
        scene.suspects.early.iter().take(1).try_for_each(|&closer| self.delete(closer))?;
        if stray == scene.at {
            if let Some(opener) = self.unclosed().next() {
                self.attempt(scene.append(stray, self.bracket(-opener.sort)))?;
                self.attempt(scene.replace(stray..stray + 1, self.bracket(-opener.sort)))?;
            }
            self.delete(stray)?;
        }
        let opener = self.bracket(-scene.words[stray].bracket);
        let last = scene.at.min(stray);
        for word in (scene.anchor..=last).rev().take(places) {
            self.attempt(scene.append(word, opener))?;
            if scene.starts_line(word) {
                self.attempt(scene.prepend(word, opener))?;
            }
            if places > 1 && word < stray {
                self.attempt(scene.replace(word..word + 1, opener))?;
            }
            if let Some(hole) = scene.vocabulary.hole().filter(|_| places > 1 && word + 2 > last) {
                self.attempt(scene.append(word, &[opener, hole.text].concat()))?;
            }
        }
        if let Some(end) = header_end(&scene.words, stray).filter(|&end| end <= last) {
            self.attempt(scene.append(end, opener))?;
            // `f([` has lost both, and `def f(` its name too.
            let next = scene
                .suspects
                .strays
                .iter()
                .filter(|&&it| it > stray && scene.words[it].line == scene.words[stray].line);
            let all = next
                .rev()
                .map(|&it| self.bracket(-scene.words[it].bracket))
                .chain([opener])
                .collect::<String>();
            let filler = scene.vocabulary.filler().map_or("", |word| word.text);
            let starts = scene.vocabulary.words.iter().filter(|word| word.role == Role::Needed);
            let starts = starts.filter(|word| {
                places > 1 && scene.kinds_before(end, false).contains(word.kind.into())
            });
            for start in ["", filler].into_iter().chain(starts.map(|word| word.text)) {
                self.attempt(scene.append(end, format!("{start} {all}").trim_start()))?;
            }
        }
        self.delete(stray)
    }
}
