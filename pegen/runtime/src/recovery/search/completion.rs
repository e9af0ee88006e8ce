//! A line was cut short: several tokens are missing in one place.

use std::ops::ControlFlow::Continue;
use std::ops::Range;

use super::super::suspects::header_end;
use super::super::text::{QUOTES, line_end, line_start, margin_before, may_join};
use super::super::vocabulary::{Role, Word};
use super::{Search, Splice, Step};
use crate::token_set::TokenSet;

/// Some tokens that the parser takes, and what has been tried after them.
struct Start<'t> {
    text: String,
    /// The sorts of the brackets that are open after them, and whether each seems to lack a closer.
    open: Vec<(i8, bool)>,
    /// The kinds that the keywords before them still wait for.
    awaited: Vec<u16>,
    /// What to try next, last first.
    untried: Vec<Word<'t>>,
    cost: usize,
}

/// Where a completion goes.
pub(super) struct Site {
    pub place: Range<usize>,
    /// The first word after what is kept.
    pub word: usize,
    /// What it starts with.
    pub text: String,
    /// The kinds that can follow that.
    pub kinds: TokenSet,
}

/// A quote has no kind of its own: it ends a string.
const QUOTE: u16 = u16::MAX;

impl<'t> Search<'t, '_> {
    /// Adds tokens after the word before this one.
    pub(super) fn complete_line(&mut self, word: usize, trials: usize) -> Step {
        let (end, kinds) = (self.scene.end_before(word), self.scene.kinds_before(word, false));
        self.complete(Site { place: end..end, word, text: String::new(), kinds }, trials)
    }

    /// Adds a line, such as the `finally` that a `try` lacks.
    pub(super) fn add_line(&mut self) -> Step {
        let scene = self.scene;
        // The line before has to be complete.
        if !scene.vocabulary.has_layout()
            || scene.offset < scene.end_before(scene.at) + 1 && scene.at < scene.words.len()
        {
            return Continue(());
        }
        let (end, next) =
            (scene.end_before(scene.at), scene.words.get(scene.at).map_or(0, |it| it.margin));
        let (mut margins, mut widest) = (Vec::new(), usize::MAX);
        for word in
            scene.words[..scene.at].iter().rev().filter(|it| it.follows_layout && it.margin >= next)
        {
            if word.margin < widest {
                widest = word.margin;
                margins.extend(margin_before(scene.text, word.start).map(str::to_owned));
            }
        }
        margins.extend(margins.first().map(|innermost| format!("{innermost} ")));
        // Where any statement will do, none gets the parse out of where it is stuck.
        let filler = scene.vocabulary.filler().map_or("", |it| it.text);
        let (mut starts, mut lines) = (Vec::new(), Vec::new());
        for line in margins.iter().map(|margin| format!("\n{margin}")) {
            if !self.trial(scene.put(end..end, &format!("{line}{filler}")))?.takes_change {
                lines.push(line);
            }
        }
        let keywords: Vec<_> = self.keywords().filter(|word| !word.awaits.is_empty()).collect();
        for (line, word) in lines.iter().flat_map(|it| keywords.iter().map(move |word| (it, word)))
        {
            let text = format!("{line}{}", word.text);
            if self.trial(scene.put(end..end, &text))?.takes_change {
                starts.push(Site {
                    place: end..end,
                    word: scene.at,
                    text,
                    kinds: *scene.vocabulary.after(word.kind),
                });
            }
        }
        starts.sort_by_key(|site| site.kinds.len());
        starts.into_iter().try_for_each(|site| self.complete(site, 20))
    }

    /// The words that can start a line.
    pub(super) fn keywords(&self) -> impl Iterator<Item = &'t Word<'t>> + use<'t> {
        let vocabulary = self.scene.vocabulary;
        let layout = (0..vocabulary.follows.len()).filter(|&kind| vocabulary.layout.contains(kind));
        let starts = layout.fold(TokenSet::NONE, |all, kind| all | vocabulary.follows[kind]);
        vocabulary.words.iter().filter(move |word| {
            let is_keyword = word.role != Role::Hole && word.text.starts_with(char::is_alphabetic);
            is_keyword && (starts.is_empty() || starts.contains(word.kind.into()))
        })
    }

    /// Tries runs of tokens, those first whose tokens are each among the likeliest at their place.
    pub(super) fn complete(&mut self, site: Site, trials: usize) -> Step {
        let scene = self.scene;
        let mut open = Vec::new();
        for (index, word) in
            scene.words[..site.word].iter().enumerate().filter(|it| it.1.bracket != 0)
        {
            let is_unclosed = || {
                scene.at == scene.words.len()
                    || scene.suspects.unclosed.iter().any(|it| it.word == index)
            };
            match word.bracket > 0 {
                true => open.push((word.bracket, is_unclosed())),
                false => _ = open.pop(),
            }
        }
        let line = &scene.text[line_start(scene.text, site.place.start)..site.place.start];
        let is_open = |quote: &&str| {
            line.matches(quote).count() % 2 == 1
                && scene.text[site.place.end..line_end(scene.text, site.place.end)]
                    .matches(quote)
                    .count()
                    .is_multiple_of(2)
        };
        let quotes: Vec<_> = ["\"", "'", "`"].into_iter().filter(is_open).collect();
        let mut awaited = Vec::new();
        let words = scene.vocabulary.words.iter();
        for typed in
            &scene.words[scene.anchor.max(site.word.saturating_sub(32)).min(site.word)..site.word]
        {
            let word = words.clone().find(|it| it.kind == typed.kind);
            let awaits = word.map_or(&[][..], |it| it.awaits);
            // After `async`, `def` says what is still to come.
            if typed.follows_layout
                || awaited.contains(&typed.kind)
                    && !awaits.is_empty()
                    && awaits.iter().all(|it| awaited.contains(it))
            {
                awaited.clear();
            }
            if word.is_some_and(|it| it.text.starts_with(char::is_alphabetic)) {
                awaited.retain(|&kind| kind != typed.kind);
            }
            awaited.extend(awaits);
        }
        awaited.extend(words.filter(|it| it.text == site.text.trim()).flat_map(|it| it.awaits));
        let strays = scene
            .suspects
            .strays
            .iter()
            .filter(|&&it| header_end(&scene.words, it) == Some(site.word));
        let wanted: Vec<_> = strays
            .filter_map(|&it| Some(scene.vocabulary.bracket(-scene.words[it].bracket)?.kind))
            .collect();
        awaited.extend(&wanted);
        let mut first = Start { text: site.text, open, awaited, untried: Vec::new(), cost: 0 };
        first.untried = self.next_words(site.kinds, &first, &quotes);
        let mut starts = vec![first];
        for _ in 0..trials {
            starts.retain(|start| !start.untried.is_empty());
            let Some(start) = starts.iter_mut().rev().min_by_key(|start| start.cost) else { break };
            let Some(word) = start.untried.pop() else { break };
            let is_apart = word.kind != QUOTE
                && may_join(start.text.chars().next_back(), word.text.chars().next());
            let text = [&*start.text, if is_apart { " " } else { "" }, word.text].concat();
            let cost = start.cost;
            let splice = match text.starts_with(QUOTES) && word.kind == QUOTE {
                true => Splice { place: site.place.clone(), text: text.clone() },
                false => scene.put(site.place.clone(), &text),
            };
            if !self.trial(splice)?.takes_change {
                start.cost += 1;
                continue;
            }
            let (mut open, mut awaited) = (start.open.clone(), start.awaited.clone());
            let was_awaited = awaited.extract_if(.., |kind| *kind == word.kind).count() > 0;
            awaited.extend(word.awaits);
            start.cost += 4;
            let is_due = match scene.vocabulary.bracket_of(word.kind) {
                0 => false,
                ..0 => open.pop().is_some_and(|it| it.1),
                sort => {
                    open.push((sort, !wanted.contains(&word.kind)));
                    false
                }
            };
            let cost = cost + if is_due || was_awaited || word.role == Role::Hole { 0 } else { 3 };
            let mut next = Start { text, open, awaited, untried: Vec::new(), cost };
            next.untried = self.next_words(*scene.vocabulary.after(word.kind), &next, &quotes);
            starts.push(next);
        }
        Continue(())
    }

    /// What may bring an end nearer, the likeliest last.
    fn next_words(&self, kinds: TokenSet, start: &Start, quotes: &[&'t str]) -> Vec<Word<'t>> {
        let vocabulary = self.scene.vocabulary;
        let rank =
            |word: &Word| match (vocabulary.bracket_of(word.kind), word.role, start.open.last()) {
                (sort @ ..0, _, Some(&(opener, is_due))) if sort == -opener => {
                    Some(if is_due { 0 } else { 5 })
                }
                (..0, ..) | (_, Role::Twin, _) => None,
                (_, Role::Optional | Role::Needed, _) if word.text.starts_with(QUOTES) => None,
                (_, Role::Hole, _) => Some(2),
                _ if start.awaited.contains(&word.kind) => Some(3),
                (_, Role::Sample, _) => Some(if vocabulary.hole().is_some() { 8 } else { 2 }),
                (0, Role::Needed, _) => {
                    Some(if word.text.starts_with(char::is_alphabetic) { 6 } else { 4 })
                }
                (_, Role::Needed, _) => Some(6),
                (_, Role::Optional, _) => Some(7),
            };
        let fitting = vocabulary.words.iter().filter(|word| kinds.contains(word.kind.into()));
        let mut words: Vec<_> = fitting.filter_map(|word| Some((rank(word)?, *word))).collect();
        let quotes = quotes.iter().filter(|quote| !start.text.contains(**quote));
        words.extend(
            quotes.map(|&text| (1, Word { kind: QUOTE, text, role: Role::Needed, awaits: &[] })),
        );
        words.sort_by_key(|(rank, word)| (*rank, !word.text.starts_with(char::is_alphabetic)));
        words.into_iter().rev().map(|(_, word)| word).collect()
    }
}
