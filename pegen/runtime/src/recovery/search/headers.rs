//! A block follows a line whose keyword is missing or spoilt.

use std::cmp::Reverse;
use std::ops::ControlFlow::Continue;
use std::ops::Range;

use super::super::scene;
use super::completion::Site;
use super::{Search, Step};

/// How many of the likeliest keywords are tried early.
const LIKELIEST: usize = 4;

impl Search<'_, '_> {
    /// The words of the logical line that has, or is just before, a word, if a block follows it.
    fn header(&self, word: usize) -> Option<Range<usize>> {
        let words = &self.scene.words;
        let first = words[..words.len().min(word + 1)].iter().rposition(|it| it.follows_layout)?;
        let next = (first + 1..words.len()).find(|&it| words[it].follows_layout)?;
        (words[next].margin > words[first].margin + 1).then_some(first..next)
    }

    /// The keyword has run into what was after it.
    pub(super) fn part_keyword(&mut self) -> Step {
        let scene = self.scene;
        let Some(line) = self.header(scene.at.saturating_sub(1)) else { return Continue(()) };
        let (first, typed) = (line.start, scene.spelling(line.start));
        for word in
            self.keywords().filter(|word| typed != word.text && typed.starts_with(word.text))
        {
            if line.len() <= 2 {
                let (place, kinds) = (
                    scene.words[first].start..scene.end_before(line.end),
                    *scene.vocabulary.after(word.kind),
                );
                self.complete(Site { place, word: first, text: word.text.to_owned(), kinds }, 4)?;
            }
            self.attempt(scene.replace(first..first + 1, word.text))?;
        }
        Continue(())
    }

    /// The line has no keyword of a header. Those of the headers around it are the likeliest.
    pub(super) fn supply_keyword(&mut self) -> Step {
        let scene = self.scene;
        let Some(line) = self.header(scene.focus).filter(|line| line.len() > 2) else {
            return Continue(());
        };
        let mut keywords: Vec<_> = self
            .keywords()
            .filter(|word| word.awaits.contains(&scene.words[line.end - 1].kind))
            .collect();
        if keywords.iter().any(|word| word.kind == scene.words[line.start].kind) {
            return Continue(());
        }
        let (first, margin) = (line.start, scene.words[line.start].margin);
        let is_sibling = |it: &&scene::Lexeme| it.follows_layout && it.margin.abs_diff(margin) <= 1;
        keywords.sort_by_cached_key(|word| {
            Reverse(scene.words.iter().filter(is_sibling).any(|it| it.kind == word.kind))
        });
        self.respell(first)?;
        for (word, is_replaced) in [false, true].into_iter().flat_map(|is_replaced| {
            let fitting = keywords.iter().filter(move |it| {
                scene.can_precede(it.kind, first + usize::from(is_replaced), true)
            });
            fitting.take(LIKELIEST).map(move |word| (word, is_replaced))
        }) {
            self.attempt(if is_replaced {
                scene.replace(first..first + 1, word.text)
            } else {
                scene.prepend(first, word.text)
            })?;
        }
        Continue(())
    }
}
