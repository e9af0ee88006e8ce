//! The automaton of the direct scanner, for a grammar without `NAME`.
//!
//! The fast path gains by names. Data formats have none, and spend their time in strings and
//! numbers. Those are loops of one state, which the scanner passes 16 bytes at a time.
//!
//! Needs: a lexicon. Guarantees: the states are those of the patterns that logos reads, merged
//! where no text tells them apart. Whatever is [`Edge::Unknown`] is left to logos.

use std::collections::{HashMap, HashSet};

use regex_syntax::utf8::Utf8Sequences;

use super::Lexicon;
use super::automaton::{self, Automaton};

const MAX_STATES: usize = 400;

/// Where a character leads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edge {
    /// No token goes on with it.
    End,
    To(usize),
    Unknown,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    /// The kind of the token that ends here.
    pub kind: Option<usize>,
    /// By ASCII character, and then one for all the others.
    pub edges: Vec<Edge>,
}

/// The states, from the first. `None` if the grammar has names, or too many states.
pub fn states(lexicon: &Lexicon) -> Option<Vec<State>> {
    if lexicon.declared("NAME").is_some() {
        return None;
    }
    let (mut automaton, kinds) = lexicon.automaton()?;
    let mut found = vec![automaton.start()?];
    let mut states = Vec::new();
    while let Some(&from) = found.get(states.len()) {
        let mut edge_to = |target| {
            let index = found.iter().position(|&it| it == target).unwrap_or(found.len());
            found.extend((index == found.len()).then_some(target));
            Edge::To(index)
        };
        let mut edges = Vec::new();
        for byte in 0..0x80 {
            let goes_on = automaton.may_take(from, byte);
            edges.push(if goes_on { edge_to(automaton.next(from, byte)?) } else { Edge::End });
        }
        edges.push(match (0xc2..=0xf4).any(|byte| automaton.may_take(from, byte)) {
            true => after_any_other(&mut automaton, from).map_or(Edge::Unknown, edge_to),
            false => Edge::End,
        });
        states.push(State { kind: automaton.winner(from).map(|pattern| kinds[pattern]), edges });
        if found.len() > MAX_STATES {
            return None;
        }
    }
    Some(merge(&states))
}

/// The one state that every character beyond ASCII leads to, if there is one.
fn after_any_other(automaton: &mut Automaton, from: automaton::State) -> Option<automaton::State> {
    let mut ends = HashSet::new();
    for sequence in Utf8Sequences::new('\u{80}', char::MAX) {
        let mut states = HashSet::from([from]);
        for range in &sequence {
            let steps =
                states.iter().flat_map(|&it| (range.start..=range.end).map(move |byte| (it, byte)));
            states =
                steps.map(|(state, byte)| automaton.next(state, byte)).collect::<Option<_>>()?;
        }
        ends.extend(states);
    }
    ends.iter().next().copied().filter(|_| ends.len() == 1)
}

/// Moore's algorithm: splits the states by kind, and then by where they lead, until none splits.
fn merge(states: &[State]) -> Vec<State> {
    let mut classes = vec![0; states.len()];
    loop {
        let renamed = states.iter().map(|state| {
            let rename = |&edge| if let Edge::To(it) = edge { Edge::To(classes[it]) } else { edge };
            State { kind: state.kind, edges: state.edges.iter().map(rename).collect() }
        });
        let (mut merged, mut indexes) = (Vec::new(), HashMap::new());
        let index_of = |state: State| {
            *indexes.entry(state.clone()).or_insert_with(|| {
                merged.push(state);
                merged.len() - 1
            })
        };
        let finer: Vec<_> = renamed.map(index_of).collect();
        if finer == classes {
            return merged;
        }
        classes = finer;
    }
}
