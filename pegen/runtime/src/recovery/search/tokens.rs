//! One token is missing, extra or wrong.

use std::cmp::Reverse;
use std::ops::ControlFlow::Continue;

use super::super::reading::ERROR;
use super::super::scene;
use super::super::text::QUOTES;
use super::super::vocabulary::{Role, Word};
use super::{Search, Step};

/// How many of the grammar's words count as common.
const COMMON: usize = 6;
/// How many words on each side of an error show what is usual there.
const CONTEXT: usize = 200;
/// How many words before an error may be its cause.
const FAR: usize = 40;

/// Whether one letter more, less or other, or two that change places, make `typed` of `meant`.
fn is_misspelling(typed: &[u8], meant: &[u8]) -> bool {
    let same = typed.iter().zip(meant).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let is_same_after =
        |(a, b)| typed.get(same + a..).is_some_and(|it| Some(it) == meant.get(same + b..));
    let is_swap =
        matches!((&typed[same..], &meant[same..]), ([a, b, ..], [c, d, ..]) if (a, b) == (d, c));
    typed != meant
        && (same > 0 || typed.len() > 2)
        && ([(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().any(is_same_after)
            || is_swap && is_same_after((2, 2)))
}

impl<'t> Search<'t, '_> {
    /// The first `count` of the grammar's words, and those that stand after words like the one before
    /// this one elsewhere in the text. The latter come first, the most frequent before the others.
    fn words(&self, at: usize, count: usize) -> impl Iterator<Item = &'t Word<'t>> + use<'t> {
        let (scene, vocabulary) = (self.scene, self.scene.vocabulary);
        let context = |word: &scene::Lexeme| (word.kind, word.starts_line);
        let own = scene.words[..at.min(scene.words.len())].last().map(context);
        let mut seen = vec![0_u16; vocabulary.follows.len()];
        let pairs =
            scene.words.windows(2).enumerate().skip(at.saturating_sub(CONTEXT)).take(2 * CONTEXT);
        for (_, pair) in
            pairs.filter(|(index, pair)| index + 1 != at && Some(context(&pair[0])) == own)
        {
            seen[usize::from(pair[1].kind)] += 1;
        }
        let times = |word: &Word| seen[usize::from(word.kind)];
        // An opener that nothing closes would take in all that follows, and so would a quote.
        let is_safe = |word: &&Word| {
            (!scene.suspects.strays.is_empty() || vocabulary.bracket_of(word.kind) <= 0)
                && word.text.matches(QUOTES).count() != 1
        };
        let words = vocabulary.words.iter().filter(|word| word.role != Role::Twin).enumerate();
        let mut words: Vec<_> = words
            .filter(|(index, word)| *index < count || times(word) > 1)
            .map(|it| it.1)
            .filter(is_safe)
            .collect();
        words.sort_by_key(|word| (word.role != Role::Hole, Reverse(times(word))));
        words.into_iter()
    }

    /// Tries the first `count` of the grammar's words before a word.
    fn insert(&mut self, at: usize, count: usize) -> Step {
        let scene = self.scene;
        // Between two lines, a token can end the one or start the other.
        let sides = [(false, at > 0), (true, at < scene.words.len() && scene.starts_line(at))];
        for (is_on_its_line, _) in sides.into_iter().filter(|side| side.1) {
            let kinds = scene.kinds_before(at, is_on_its_line);
            for word in self.words(at, count) {
                if kinds.contains(word.kind.into())
                    && scene.can_precede(word.kind, at, is_on_its_line)
                {
                    let place =
                        if is_on_its_line { super::Scene::prepend } else { super::Scene::append };
                    self.attempt(place(scene, at, word.text))?;
                }
            }
        }
        Continue(())
    }

    fn replace(&mut self, at: usize, words: impl Iterator<Item = &'t Word<'t>>) -> Step {
        let scene = self.scene;
        let kinds = scene.kinds_before(at, true);
        for word in words.filter(|word| scene.words.get(at).is_some_and(|it| it.kind != word.kind))
        {
            if kinds.contains(word.kind.into()) && scene.can_precede(word.kind, at + 1, false) {
                self.attempt(scene.replace(at..at + 1, word.text))?;
            }
        }
        Continue(())
    }

    pub(super) fn respell(&mut self, at: usize) -> Step {
        let typed = self.scene.words.get(at).map_or("", |_| self.scene.spelling(at));
        let is_meant = |word: &&Word| {
            let is_literal = !matches!(word.role, Role::Hole | Role::Sample);
            is_literal
                && word.text.starts_with(char::is_alphabetic)
                && is_misspelling(typed.as_bytes(), word.text.as_bytes())
        };
        self.replace(at, self.scene.vocabulary.words.iter().filter(is_meant))
    }

    pub(super) fn delete(&mut self, at: usize) -> Step {
        let scene = self.scene;
        let is_inside = at > 0 && !scene.starts_line(at) && scene.words[at - 1].kind != ERROR;
        // Without its header, a block would seem to be part of another.
        let is_header = |it: &[_]| matches!(it, [scene::Lexeme { starts_line: true, margin, .. }, next, ..] if next.starts_line && next.margin > *margin);
        match at < scene.words.len()
            && !is_header(&scene.words[at..])
            && (!is_inside || scene.can_precede(scene.words[at - 1].kind, at + 1, false))
        {
            true => self.attempt(scene.replace(at..at + 1, "")),
            false => Continue(()),
        }
    }

    /// A line has lost the operand that it started with.
    pub(super) fn start_line(&mut self) -> Step {
        let scene = self.scene;
        let hole =
            scene.vocabulary.hole().filter(|hole| scene.can_precede(hole.kind, scene.at, true));
        let starts_with_sign = scene.words.get(scene.at).is_some_and(|it| {
            it.bracket == 0 && !scene.spelling(scene.at).starts_with(char::is_alphanumeric)
        });
        match hole.filter(|_| starts_with_sign) {
            Some(hole) => self.attempt(scene.prepend(scene.at, hole.text)),
            None => Continue(()),
        }
    }

    /// The first word of the line that the error is on.
    fn first_of_line(&self) -> usize {
        self.scene.line_of(self.scene.focus).start.max(self.scene.focus.saturating_sub(FAR))
    }

    /// The likeliest changes. Those that keep all that was typed come first.
    pub(super) fn edit_near(&mut self) -> Step {
        let (at, focus) = (self.scene.at, self.scene.focus);
        let before = focus.saturating_sub(1);
        for word in [self.first_of_line(), focus, before] {
            self.respell(word)?;
        }
        self.insert(at, COMMON)?;
        if self.scene.words.get(at).is_some_and(|word| word.bracket < 0) {
            self.complete_line(at, 4)?;
        }
        self.delete(focus)?;
        self.replace(focus, self.words(focus, COMMON))?;
        let is_name = |word: &scene::Lexeme| {
            self.scene.vocabulary.hole().is_some_and(|it| it.kind == word.kind)
        };
        if !self.scene.words.get(before).is_some_and(is_name) {
            self.delete(before)?;
            self.replace(before, self.words(before, COMMON))?;
        }
        Continue(())
    }

    /// Any token, next to the error or at the start of its line or its statement.
    pub(super) fn edit_around(&mut self) -> Step {
        let scene = self.scene;
        let (focus, first) = (scene.focus, self.first_of_line());
        let before = focus.saturating_sub(1);
        for word in [first, scene.at, focus, before] {
            self.insert(word, usize::MAX)?;
        }
        for word in [before, before.saturating_sub(1), first, scene.anchor] {
            self.delete(word)?;
        }
        for word in [first, focus, before, scene.anchor] {
            self.replace(word, self.words(word, usize::MAX))?;
        }
        self.insert(scene.anchor, usize::MAX)
    }

    /// A common token, anywhere in the statement.
    pub(super) fn edit_far(&mut self) -> Step {
        let focus = self.scene.focus;
        let words = (self.scene.anchor.max(focus.saturating_sub(FAR))..focus).rev();
        words.clone().try_for_each(|word| self.delete(word))?;
        for word in words {
            self.replace(word, self.words(word, COMMON))?;
            self.insert(word, COMMON)?;
        }
        Continue(())
    }

    /// What is blamed may have run together from two lines.
    fn edit_line_before(&mut self) -> Step {
        let scene = self.scene;
        for word in scene.blamed.clone().skip(1).filter(|&word| scene.starts_line(word)).take(2) {
            self.complete_line(word, 12)?;
            self.delete(word)?;
        }
        Continue(())
    }

    /// An action has refused some words, which may be far back.
    pub(super) fn mend_blamed(&mut self) -> Step {
        let (scene, blamed) = (self.scene, self.scene.blamed.clone());
        if blamed.is_empty() {
            return Continue(());
        }
        if let Some(filler) =
            scene.vocabulary.filler().filter(|_| blamed.len() == 1 && blamed.end + 1 > scene.at)
        {
            self.attempt(scene.replace(blamed.clone(), filler.text))?;
        }
        if blamed.end < scene.at {
            self.edit_line_before()?;
        }
        self.insert(blamed.end, COMMON)?;
        self.complete_line(blamed.end, 24)?;
        self.delete(blamed.end)?;
        self.delete(blamed.start)?;
        self.replace(blamed.end, self.words(blamed.end, COMMON))?;
        match scene.vocabulary.filler() {
            Some(filler) => self.attempt(scene.replace(blamed, filler.text)),
            None => Continue(()),
        }
    }
}
