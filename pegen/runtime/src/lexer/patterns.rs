//! All that a grammar says about its tokens, as data.

use super::automaton::{Automaton, DEAD, NO_MATCH, StateId};
use crate::{Error, Span};

/// The mode that holds the tokens that name none.
pub const MAIN: u16 = 0;

/// Finds the end of a token, given the source and the span of the token's opener.
pub type Hook = fn(&str, Span) -> Result<usize, Error>;

/// The definition of a lexer. The fast path and the scanner only get to its results sooner.
pub struct Patterns<'t, K> {
    pub automaton: Automaton<'t>,
    /// The kinds, by index.
    pub kinds: &'t [K],
    /// By kind, what its match leads to.
    pub effects: &'t [Effect<'t>],
    /// By mode, the state that its tokens start in.
    pub modes: &'t [StateId],
    /// The mode that lexing starts in.
    pub first_mode: u16,
    /// The state for the tokens that only the start of the text can have.
    pub at_start: StateId,
    pub hooks: &'t [Hook],
    pub keyword: &'t (dyn Fn(&str) -> Option<K> + Sync),
}

impl<K> Patterns<'static, K> {
    /// Matches nothing.
    pub const NONE: Self = Patterns {
        automaton: Automaton {
            ascii: &[],
            wide: &[(0, 0)],
            classes: 1,
            edges: &[DEAD],
            winners: &[NO_MATCH],
        },
        kinds: &[],
        effects: &[],
        modes: &[DEAD],
        first_mode: MAIN,
        at_start: DEAD,
        hooks: &[],
        keyword: &|_| None,
    };
}

/// What a match of one kind of token leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effect<'t> {
    pub end: End<'t>,
    /// Whether it leaves the current mode. That comes before `push`.
    pub pop: bool,
    /// The mode that it enters.
    pub push: Option<u16>,
    /// Whether its span is kept beside the tokens.
    pub is_comment: bool,
    /// Whether its text may be a keyword.
    pub has_keywords: bool,
    /// Whether a contextual token may start where it does, so that the parser has a say.
    pub waits: bool,
    /// For a contextual token, the state that it starts in.
    pub own_start: StateId,
}

impl Effect<'_> {
    /// Whether the token needs no more than to be stored or skipped, while no mode is entered.
    pub fn is_plain(&self) -> bool {
        let stays_in_main = self.push.is_none_or(|mode| mode == MAIN);
        self.end == End::Match && stays_in_main && !self.is_comment && !self.waits
    }
}

/// Where a token ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum End<'t> {
    /// With its match.
    #[default]
    Match,
    Until(Closer<'t>),
    /// Where the hook of this index says.
    Hooked(usize),
    /// The match is an error, with this message.
    Refused(&'t str),
}

/// The text that ends a token.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Closer<'t> {
    /// `$1` in it stands for what the opener's group has matched.
    pub text: &'t str,
    /// The states for what is before that group in the opener, for the group, and for the rest.
    pub parts: Option<[StateId; 3]>,
    pub stands: Stands,
}

/// Where a closer counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stands {
    Anywhere,
    /// As a line of its own.
    Line,
    /// The same, after any blanks.
    IndentedLine,
}

impl Closer<'_> {
    /// The offset after the first closer that follows an opener.
    pub(super) fn find(&self, automaton: &Automaton, source: &str, opener: Span) -> Option<usize> {
        let group = self.parts.and_then(|it| group(automaton, it, &source[opener.range()]));
        let text = group.map_or_else(|| self.text.to_owned(), |it| self.text.replace("$1", it));
        let from = opener.end as usize;
        if self.stands == Stands::Anywhere {
            let found = memchr::memmem::find(&source.as_bytes()[from..], text.as_bytes())?;
            return Some(from + found + text.len());
        }
        let mut start = from;
        for line in source[from..].split(['\n', '\r']) {
            let is_whole = match source.as_bytes()[start - 1..] {
                [b'\r', b'\n', ..] => false,
                [before, ..] => matches!(before, b'\n' | b'\r'),
                [] => false,
            };
            let margin: &[char] = if self.stands == Stands::Line { &[] } else { &[' ', '\t'] };
            if is_whole && line.trim_start_matches(margin) == text {
                return Some(start + line.len());
            }
            start += line.len() + 1;
        }
        None
    }
}

/// What the group matches in an opener. Each part takes as much as leaves the rest a match.
fn group<'s>(automaton: &Automaton, parts: [StateId; 3], opener: &'s str) -> Option<&'s str> {
    let [before, group, after] = parts;
    automaton.lengths(before, opener).into_iter().rev().find_map(|start| {
        let mut splits = automaton
            .lengths(group, &opener[start..])
            .into_iter()
            .map(|it| opener[start..].split_at(it));
        let fits = |rest: &str| automaton.lengths(after, rest).last() == Some(&rest.len());
        splits.rfind(|(_, rest)| fits(rest)).map(|(group, _)| group)
    })
}
