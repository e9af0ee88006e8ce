//! Derives the tables of the lexer's fast path from the token patterns.
//!
//! Needs: a lexicon. Guarantees: a token is taken by the tables only if logos, reading the same
//! patterns, would give the same kind and length. Whatever is not proved is left to logos.

use std::collections::HashSet;

use super::automaton::{Automaton, State};
use super::{Lexicon, Spelling};

/// The class of the bytes whose token is always left to logos.
const NEVER: u16 = 1;
/// Past this many states within a run of name bytes, the run is left to logos.
const MAX_STATES: usize = 256;
const WORD: usize = 8;

/// A slot of the table, the word in it and the word's kind.
type Keyword = (usize, u64, usize);

/// The runtime's `FastPath`, with kinds as indexes into the lexicon.
pub struct FastPath {
    pub kinds: [usize; 256],
    pub classes: [u16; 256],
    pub extends: [u16; 256],
    pub keywords: Vec<Keyword>,
    pub multiplier: u64,
    pub longest_name: usize,
    pub skips_spaces: bool,
    pub skips_tabs: bool,
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

struct Prover<'l> {
    lexicon: &'l Lexicon,
    automaton: Automaton,
    /// By pattern of the automaton, its kind.
    kinds: Vec<usize>,
}

impl Prover<'_> {
    /// The states after `first` and any bytes that `continues`, if the same kind wins in them all.
    fn run(&mut self, first: u8, continues: impl Fn(u8) -> bool) -> Option<(usize, Vec<State>)> {
        let start = self.automaton.start()?;
        let mut states = vec![self.automaton.next(start, first)?];
        let winner = self.automaton.winner(states[0])?;
        let mut index = 0;
        while let Some(&state) = states.get(index) {
            if self.automaton.winner(state) != Some(winner) || index == MAX_STATES {
                return None;
            }
            for byte in (0..0x80).filter(|&byte| continues(byte)) {
                let next = self.automaton.next(state, byte)?;
                if !states.contains(&next) {
                    states.push(next);
                }
            }
            index += 1;
        }
        Some((self.kinds[winner], states))
    }

    /// The bytes that could make a token longer in one of `states`.
    fn extensions(&mut self, states: &[State]) -> Vec<u8> {
        let automaton = &mut self.automaton;
        (0..=u8::MAX)
            .filter(|&byte| states.iter().any(|&it| automaton.may_take(it, byte)))
            .collect()
    }

    /// Whether skipping the bytes of `blanks` one by one is what logos does to them.
    fn skips(&mut self, blanks: &[u8]) -> bool {
        blanks.iter().all(|&blank| {
            let in_runs = self.run(blank, |byte| blanks.contains(&byte));
            let Some((kind, states)) = in_runs.or_else(|| self.run(blank, |_| false)) else {
                return false;
            };
            let more = self.extensions(&states);
            let lone = states.len() == 1 && self.run(blank, |it| blanks.contains(&it)).is_none();
            self.lexicon.kinds[kind].skip
                && (more.is_empty() || !lone && self.takes_only_blanks(&states, &more, blanks))
        })
    }

    /// Whether each extension is a blank, or leads into skipped text that would be skipped anyway.
    fn takes_only_blanks(&mut self, states: &[State], more: &[u8], blanks: &[u8]) -> bool {
        more.iter().all(|&byte| {
            blanks.contains(&byte) || states.iter().all(|&state| self.restarts(state, byte))
        })
    }

    /// Whether `byte` after `state` goes on exactly as it would at the start of a token, and only
    /// into skipped tokens. That is so for a newline in `/\s+/`.
    fn restarts(&mut self, state: State, byte: u8) -> bool {
        let Some(start) = self.automaton.start() else { return false };
        let mut pending = vec![(state, start, byte)];
        let mut seen = HashSet::new();
        while let Some((after_blank, fresh, byte)) = pending.pop() {
            let (Some(after_blank), Some(fresh)) =
                (self.automaton.next(after_blank, byte), self.automaton.next(fresh, byte))
            else {
                return false;
            };
            if !seen.insert((after_blank, fresh)) {
                continue;
            }
            let winner = self.automaton.winner(after_blank);
            let kept = |winner: usize| !self.lexicon.kinds[self.kinds[winner]].skip;
            if winner != self.automaton.winner(fresh) || winner.is_some_and(kept) {
                return false;
            }
            if seen.len() > MAX_STATES {
                return false;
            }
            pending.extend((0..=u8::MAX).map(|byte| (after_blank, fresh, byte)));
        }
        true
    }
}

impl FastPath {
    /// `None` if the patterns cannot be analysed, or the keywords have no perfect hash.
    pub fn new(lexicon: &Lexicon) -> Option<FastPath> {
        let (automaton, kinds) = lexicon.automaton()?;
        let mut prover = Prover { lexicon, automaton, kinds };

        let skips_tabs = prover.skips(b" \t");
        let (keywords, multiplier, longest_name) = hash_keywords(lexicon)?;
        let mut tables = FastPath {
            kinds: [lexicon.nothing(); 256],
            classes: [NEVER; 256],
            extends: [NEVER; 256],
            keywords,
            multiplier,
            longest_name,
            skips_spaces: skips_tabs || prover.skips(b" "),
            skips_tabs,
        };
        let mut classes: Vec<Vec<u8>> = Vec::new();
        // Names go first, so that they get a class even where there are too many.
        let (letters, others): (Vec<u8>, Vec<u8>) = (1..0x80).partition(|&byte| is_name_byte(byte));
        for first in letters.into_iter().chain(others) {
            let run = prover.run(first, |byte| is_name_byte(first) && is_name_byte(byte));
            let Some((kind, states)) = run else { continue };
            if lexicon.kinds[kind].skip || tables.hides_keyword(lexicon, first, kind) {
                continue;
            }
            let extensions = prover.extensions(&states);
            let class = classes.iter().position(|it| *it == extensions).unwrap_or(classes.len());
            let Some(bit) = 2u16.checked_shl(class as u32).filter(|&bit| bit != 0) else {
                continue;
            };
            extensions.iter().for_each(|&byte| tables.extends[usize::from(byte)] |= bit);
            if class == classes.len() {
                classes.push(extensions);
            }
            tables.kinds[usize::from(first)] = kind;
            tables.classes[usize::from(first)] = bit;
        }
        Some(tables)
    }

    /// Whether a keyword starts with `first` though a token other than `NAME` wins there.
    fn hides_keyword(&self, lexicon: &Lexicon, first: u8, kind: usize) -> bool {
        lexicon.declared("NAME") != Some(kind)
            && self.keywords.iter().any(|&(_, word, _)| word as u8 == first)
    }
}

/// The keywords by slot, the multiplier that parts them, and the longest name that can be told.
fn hash_keywords(lexicon: &Lexicon) -> Option<(Vec<Keyword>, u64, usize)> {
    let mut words = Vec::new();
    let mut longest_name = usize::MAX;
    for (kind, token) in lexicon.kinds.iter().enumerate() {
        let Spelling::Keyword { word, .. } = &token.spelling else { continue };
        if token.skip {
            return None;
        } else if word.len() > WORD {
            longest_name = longest_name.min(word.len() - 1);
        } else {
            let mut bytes = [0; WORD];
            bytes[..word.len()].copy_from_slice(word.as_bytes());
            words.push((u64::from_le_bytes(bytes), kind));
        }
    }
    let mut multiplier: u64 = 0x9e37_79b9_7f4a_7c15;
    for _ in 0..100_000 {
        let slot = |word: u64| (word.wrapping_mul(multiplier) >> 56) as usize;
        let mut taken = [false; 256];
        if words.iter().all(|&(word, _)| !std::mem::replace(&mut taken[slot(word)], true)) {
            let slots = words.iter().map(|&(word, kind)| (slot(word), word, kind)).collect();
            return Some((slots, multiplier, longest_name));
        }
        multiplier = multiplier.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(2) | 1;
    }
    None
}
