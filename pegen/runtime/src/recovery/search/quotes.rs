//! A quote is missing or extra, so that the text after it is lexed wrongly.

use std::ops::ControlFlow::Continue;

use super::super::reading::ERROR;
use super::super::text::{QUOTES, has_break, line_end, line_start, next_line};
use super::{Search, Splice, Step};

/// How many places are tried for the end of one string.
const PLACES: usize = 24;
/// And how many lines for that of a long one.
const LINES: usize = 60;

impl Search<'_, '_> {
    /// Works on a token that is no token, if the line has one. With `widely`, on any string there.
    pub(super) fn mend_quotes(&mut self, widely: bool) -> Step {
        let scene = self.scene;
        let line = scene.line_of(scene.focus);
        let bad = line.clone().find(|&word| scene.words[word].kind == ERROR);
        if bad.is_none() && !widely {
            return Continue(());
        }
        let Some(focus) = scene.words.get(scene.focus) else { return Continue(()) };
        // A string of several lines may have run on to the opener of the next.
        let is_long = |word: &usize| has_break(scene.spelling(*word));
        if let Some(long) = (scene.focus.saturating_sub(4)..scene.focus).rfind(is_long) {
            self.close_long_string(scene.words[long].start)?;
        }
        let (start, end) = (line_start(scene.text, focus.start), line_end(scene.text, focus.start));
        let last = bad.map_or(focus.end, |word| scene.words[word].end + 1).min(end);
        let quotes =
            scene.text[start..end].match_indices(QUOTES).map(|(at, quote)| (start + at, quote));
        let quotes: Vec<_> = quotes.take_while(|&(at, _)| at < last).collect();
        let is_start = |at: usize| {
            let word = scene.words[..scene.words.partition_point(|word| word.start <= at)].last();
            word.is_some_and(|word| {
                scene.text[word.start..at].chars().all(|c| c.is_ascii_alphabetic())
            })
        };
        let openers: Vec<_> =
            quotes.into_iter().rev().filter(|&(at, _)| is_start(at)).take(4).collect();
        for &(at, quote) in &openers {
            if scene.text[at..].starts_with(&quote.repeat(3)) {
                self.close_long_string(at)?;
                continue;
            }
            // A quote that opens nothing has a blank or punctuation after it.
            let rest = scene.text[at + 1..end].trim_end();
            let is_stray = rest.starts_with(|c: char| !c.is_alphanumeric());
            if is_stray {
                self.drop_quote(at)?;
            }
            let inside = rest.find(quote).map_or(rest, |closer| &rest[..closer]);
            let marks = inside.match_indices([',', ')', ']', '}', ':', ';', ' ']).map(|it| it.0);
            let mut ends: Vec<_> = marks.filter(|&mark| !inside[..mark].ends_with(' ')).collect();
            ends.push(inside.len());
            // As much as can be is code, but not the words of a sentence.
            let tail = inside.trim_end_matches([',', ')', ']', '}', ':', ';', ' ']).len();
            ends.sort_by_key(|&mark| {
                (mark < tail, inside[mark..].starts_with(' '), mark.abs_diff(tail))
            });
            for mark in ends.into_iter().take(if widely { PLACES } else { 8 }) {
                self.attempt(Splice {
                    place: at + 1 + mark..at + 1 + mark,
                    text: quote.to_owned(),
                })?;
            }
            self.drop_quote(at)?;
        }
        if let Some(&(at, quote)) = openers.first().filter(|_| bad.is_some()) {
            // The line was cut inside the string.
            let end = at + scene.text[at..end].trim_end().len();
            let site = super::completion::Site {
                place: end..end,
                word: bad.unwrap_or(scene.at),
                text: quote.to_owned(),
                kinds: crate::token_set::TokenSet::ALL,
            };
            self.complete(site, if widely { 40 } else { 8 })?;
        }
        Continue(())
    }

    fn drop_quote(&mut self, at: usize) -> Step {
        let scene = self.scene;
        let starts_line = scene.words.iter().any(|word| word.start == at && word.starts_line);
        let blanks =
            scene.text[at + 1..].len() - scene.text[at + 1..].trim_start_matches([' ', '\t']).len();
        self.attempt(scene.put(at..at + 1 + if starts_line { blanks } else { 0 }, ""))?;
        let mut words = scene.vocabulary.words.iter().take(6);
        words.try_for_each(|word| self.attempt(scene.put(at..at + 1, word.text)))
    }

    /// Ends the string that starts at an offset with one of its lines.
    fn close_long_string(&mut self, start: usize) -> Step {
        let text = self.scene.text;
        let quoted = text[start..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let Some(quote) = quoted.chars().next().filter(|it| QUOTES.contains(it)) else {
            return Continue(());
        };
        let closer = &quoted[..(quoted.len() - quoted.trim_start_matches(quote).len()).min(3)];
        // Prose often starts like a statement, so the end is where the most code follows.
        let (mut line, mut best) = (start, None);
        for _ in 0..self.trials.min(LINES) {
            let end = line_end(text, line);
            if !text[line..end].trim().is_empty() {
                let splice = Splice { place: end..end, text: closer.to_owned() };
                let (_, reading, is_stuck) = self.read_view(&splice);
                let code = reading
                    .stuck
                    .saturating_sub(reading.spans.partition_point(|it| (it.start as usize) < end));
                if !is_stuck && reading.offset() > self.target {
                    return self.take(splice);
                } else if best.as_ref().is_none_or(|(most, _)| code > *most) {
                    best = Some((code, splice));
                }
            }
            line = next_line(text, line);
        }
        best.map_or(Continue(()), |(_, splice)| self.attempt(splice))
    }
}
