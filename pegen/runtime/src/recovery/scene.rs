//! The place of an error: the tokens around it, with their lines, margins and brackets.

use std::ops::Range;

use super::excerpt::Splice;
use super::reading::{ERROR, Reading};
use super::suspects::{self, Suspects};
use super::text::{has_break, line_end, line_start, margin_before, may_join, next_line, width};
use super::{Vocabulary, lists};
use crate::token_set::TokenSet;

/// A token that has text, which the code here calls a word.
#[derive(Clone, Copy)]
pub(super) struct Lexeme {
    pub kind: u16,
    pub bracket: i8,
    pub starts_line: bool,
    /// Whether a layout token, or nothing, is before it.
    pub follows_layout: bool,
    pub start: usize,
    pub end: usize,
    /// The same for the words of a line, and rising.
    pub line: usize,
    /// The width of the margin of its line.
    pub margin: usize,
    /// Its index among all the tokens.
    pub token: usize,
}

/// The words among some of a reading's tokens.
pub(super) fn words(
    reading: &Reading,
    text: &str,
    vocabulary: &Vocabulary,
    tokens: Range<usize>,
) -> Vec<Lexeme> {
    let mut words: Vec<Lexeme> = Vec::with_capacity(tokens.len());
    for token in tokens {
        let (kind, Range { start, mut end }) = (reading.kinds[token], reading.spans[token].range());
        if vocabulary.layout.contains(kind.into()) || start == text.len() {
            continue;
        }
        if kind == ERROR && (start == end || text[start..].starts_with(char::is_alphanumeric)) {
            let is_end = |c: char| !c.is_alphanumeric() && c != '_';
            end = text[start..line_end(text, start)]
                .find(is_end)
                .map_or(line_end(text, start), |at| start + at);
            end = text.ceil_char_boundary(end.max(start + 1));
        }
        let last = words.last();
        let starts_line = last.is_none_or(|last| text.get(last.end..start).is_some_and(has_break));
        let margin =
            || margin_before(text, start).map_or_else(|| start - line_start(text, start), width);
        words.push(Lexeme {
            bracket: vocabulary.bracket_of(kind),
            follows_layout: last.is_none_or(|last| last.token + 1 < token),
            line: last.map_or(0, |last| last.line + usize::from(starts_line)),
            margin: last.filter(|_| !starts_line).map_or_else(margin, |last| last.margin),
            kind,
            starts_line,
            start,
            end,
            token,
        });
    }
    words
}

pub(super) struct Scene<'t> {
    pub text: &'t str,
    pub vocabulary: &'t Vocabulary<'t>,
    pub words: Vec<Lexeme>,
    /// Where the parse is stuck.
    pub offset: usize,
    /// Whether that is at indentation, or at the end of a line or of the text.
    pub is_at_layout: bool,
    /// The first word from there on, which may be one past the last.
    pub at: usize,
    /// The same, but the word before it if the parse is stuck at the end of that word's line.
    pub focus: usize,
    /// The first word of the statement.
    pub anchor: usize,
    /// The words that an action has blamed.
    pub blamed: Range<usize>,
    pub suspects: Suspects,
    /// The words before which a list may lack its end.
    pub outdented: Vec<usize>,
}

impl<'t> Scene<'t> {
    pub fn new(text: &'t str, reading: &Reading, vocabulary: &'t Vocabulary<'t>) -> Self {
        let words = words(reading, text, vocabulary, 0..reading.kinds.len());
        let of_token = |token: usize| words.partition_point(|word| word.token < token);
        let of_offset = |offset: u32| words.partition_point(|word| word.start < offset as usize);
        let (offset, at) = (reading.offset(), of_token(reading.stuck));
        let is_past_line = words.get(at).is_none_or(|word| word.start > offset);
        let (anchor, has_layout) = (of_token(lists::anchor(reading)), vocabulary.has_layout());
        let statement = words[..at].iter().rposition(|word| word.follows_layout).unwrap_or(0);
        let outdented = if has_layout { Vec::new() } else { lists::outdented(reading, text) };
        Scene {
            is_at_layout: reading.is_at_layout(&vocabulary.layout),
            focus: at.saturating_sub(is_past_line.into()),
            blamed: reading.blame.map_or(0..0, |span| of_offset(span.start)..of_offset(span.end)),
            suspects: suspects::find(&words, statement, at, has_layout),
            outdented: outdented.into_iter().map(of_token).collect(),
            text,
            vocabulary,
            words,
            offset,
            at,
            anchor,
        }
    }

    pub fn spelling(&self, word: usize) -> &'t str {
        &self.text[self.words[word].start..self.words[word].end]
    }

    /// Whether a word is the first of its line, or one past the last.
    pub fn starts_line(&self, word: usize) -> bool {
        self.words.get(word).is_none_or(|word| word.starts_line)
    }

    /// The words of the line of a word.
    pub fn line_of(&self, word: usize) -> Range<usize> {
        let line = self.words.get(word).map_or(usize::MAX, |word| word.line);
        self.words.partition_point(|it| it.line < line)
            ..self.words.partition_point(|it| it.line <= line)
    }

    /// The offset after the word before this one.
    pub fn end_before(&self, word: usize) -> usize {
        self.words[..word].last().map_or(0, |word| word.end)
    }

    /// The offset after the first line past `offset` that has a word.
    pub fn through_next_line(&self, offset: usize) -> usize {
        let from = next_line(self.text, offset.min(self.text.len()));
        match self.words.get(self.words.partition_point(|word| word.start < from)) {
            Some(word) => next_line(self.text, word.start),
            None => next_line(self.text, from),
        }
    }

    /// Puts `text` in a place, with the blanks that keep it apart from its neighbours.
    pub fn put(&self, mut place: Range<usize>, text: &str) -> Splice {
        // A line that is left empty goes too, or many of them would make the sketch long.
        let is_line = || {
            margin_before(self.text, place.start).is_some()
                && self.text[place.end..].starts_with(['\n', '\r'])
        };
        if text.is_empty() && !place.is_empty() && is_line() {
            let before = self.text[..place.start].trim_end_matches([' ', '\t']);
            place.start = before
                .strip_suffix("\r\n")
                .or(before.strip_suffix(['\n', '\r']))
                .unwrap_or(before)
                .len();
        }
        let (left, right) =
            (self.text[..place.start].chars().next_back(), self.text[place.end..].chars().next());
        let pad = |left, right| if may_join(left, right) { " " } else { "" };
        let text = match text.is_empty() {
            true => pad(left, right).to_owned(),
            false => [pad(left, text.chars().next()), text, pad(text.chars().next_back(), right)]
                .concat(),
        };
        Splice { place, text }
    }

    /// Inserts after the word before this one.
    pub fn append(&self, word: usize, text: &str) -> Splice {
        let end = self.end_before(word);
        self.put(end..end, text)
    }

    /// Inserts before a word, on its line.
    pub fn prepend(&self, word: usize, text: &str) -> Splice {
        match self.words.get(word).filter(|it| it.starts_line) {
            Some(it) => self.put(it.start..it.start, text),
            None => self.append(word, text),
        }
    }

    /// Replaces some words. If that leaves nothing at the start of a line, the next word moves up.
    pub fn replace(&self, words: Range<usize>, text: &str) -> Splice {
        let (first, mut end) = (&self.words[words.start], self.end_before(words.end));
        if text.is_empty() && first.starts_line {
            end = self.text.len() - self.text[end..].trim_start_matches([' ', '\t']).len();
        }
        self.put(first.start..end, text)
    }

    /// The kinds that the grammar lets follow the word before this one, or start this one's line.
    pub fn kinds_before(&self, word: usize, is_on_its_line: bool) -> TokenSet {
        match self.words[..word].last() {
            Some(last) if !(is_on_its_line && self.starts_line(word)) => {
                *self.vocabulary.after(last.kind)
            }
            Some(last) if !self.vocabulary.has_layout() => *self.vocabulary.after(last.kind),
            _ => TokenSet::ALL,
        }
    }

    /// Whether the grammar lets a kind stand before a word, or before the end of the line.
    pub fn can_precede(&self, kind: u16, word: usize, is_on_its_line: bool) -> bool {
        let after = self.vocabulary.after(kind);
        let fits = |it: &Lexeme| it.kind == ERROR || after.contains(it.kind.into());
        self.words.get(word).is_none_or(fits)
            || !is_on_its_line && self.starts_line(word) && after.overlaps(self.vocabulary.layout)
    }
}
