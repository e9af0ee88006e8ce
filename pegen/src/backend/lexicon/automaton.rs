//! Steps through token patterns byte by byte, to learn what they can match.

use std::collections::HashMap;

use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::util::start;
use regex_automata::{Anchored, MatchKind};

pub type State = LazyStateID;

/// Several regexes, matched at once from the start of a text.
pub struct Automaton {
    dfa: DFA,
    cache: Cache,
    goes_on: HashMap<State, bool>,
}

impl Automaton {
    /// `None` if the patterns are invalid, or need more than a DFA.
    pub fn new(patterns: &[String]) -> Option<Automaton> {
        // Clearing the cache would invalidate the states that callers hold, so it fails instead.
        let config = DFA::config()
            .match_kind(MatchKind::All)
            .cache_capacity(64 << 20)
            .minimum_cache_clear_count(Some(0));
        let dfa = DFA::builder().configure(config).build_many(patterns).ok()?;
        let has_assertions = !dfa.get_nfa().look_set_any().is_empty();
        (!has_assertions).then(|| Automaton {
            cache: dfa.create_cache(),
            dfa,
            goes_on: HashMap::new(),
        })
    }

    pub fn start(&mut self) -> Option<State> {
        self.dfa.start_state(&mut self.cache, &start::Config::new().anchored(Anchored::Yes)).ok()
    }

    pub fn next(&mut self, state: State, byte: u8) -> Option<State> {
        self.dfa.next_state(&mut self.cache, state, byte).ok()
    }

    /// The first pattern that matches all the bytes that led to `state`.
    pub fn winner(&mut self, state: State) -> Option<usize> {
        let end = self.dfa.next_eoi_state(&mut self.cache, state).ok().filter(State::is_match)?;
        let matches = 0..self.dfa.match_len(&self.cache, end);
        matches.map(|index| self.dfa.match_pattern(&self.cache, end, index).as_usize()).min()
    }

    /// The first pattern that matches all of `text`.
    pub fn winner_of(&mut self, text: &str) -> Option<usize> {
        let start = self.start()?;
        let end = text.bytes().try_fold(start, |state, byte| self.next(state, byte))?;
        self.winner(end)
    }

    /// Whether a match may include `byte` after the bytes that led to `state`.
    pub fn may_take(&mut self, state: State, byte: u8) -> bool {
        let Some(next) = self.next(state, byte) else { return true };
        // Matches are reported a byte late, so a state can be alive only to report one.
        !next.is_dead() && (!next.is_match() || self.winner(next).is_some() || self.goes_on(next))
    }

    fn goes_on(&mut self, state: State) -> bool {
        if let Some(&known) = self.goes_on.get(&state) {
            return known;
        }
        let alive = |next: State| !next.is_dead();
        let goes_on = (0..=u8::MAX).any(|byte| self.next(state, byte).is_none_or(alive));
        self.goes_on.insert(state, goes_on);
        goes_on
    }
}

/// A regex that matches exactly `text`.
pub fn literal_pattern(text: &str) -> String {
    text.chars().map(|c| format!("\\x{{{:x}}}", u32::from(c))).collect()
}
