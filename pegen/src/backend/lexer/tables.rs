//! Derives the tables of the lexer's fast path from the automaton.
//!
//! Guarantees: a token is taken by the tables only if the automaton would give the same kind and
//! length, and has nothing else to do for it. Whatever is not proved is left to the automaton.

use std::collections::BTreeMap;

use pegasp_runtime::internal::FastPath;
use pegasp_runtime::internal::automaton::{DEAD, StateId};
use pegasp_runtime::internal::patterns::Effect;

use crate::model::lexicon::automaton::Automaton;
use crate::model::lexicon::{Lexicon, NOTHING, Spelling};

/// The class of the bytes at which the fast path always stops.
const NEVER: u32 = 1;
/// Past this many states within a run of name bytes, the run is left to the automaton.
const MAX_STATES: usize = 256;
/// Each costs a comparison in every block.
const MAX_MORE_IN_NAMES: usize = 2;

/// The key and the kind of a keyword, if one has this slot.
type Slot = Option<(u64, usize)>;

/// The runtime's `FastPath`, with kinds as indexes into the lexicon.
pub struct Tables {
    pub kinds: [usize; 256],
    pub classes: [u32; 256],
    pub extends: [u32; 256],
    pub keywords: Vec<Slot>,
    pub multiplier: u64,
    pub more_in_names: Vec<u8>,
    pub blanks: &'static [u8],
}

struct Prover<'l> {
    lexicon: &'l Lexicon,
    automaton: &'l Automaton,
    effects: Vec<Effect<'l>>,
    start: StateId,
}

impl Prover<'_> {
    fn next(&self, state: StateId, byte: u8) -> StateId {
        self.automaton.next(state, byte.into())
    }

    /// The live states after a byte of `firsts` and any bytes that `continues`.
    fn run(&self, firsts: &[u8], continues: impl Fn(u8) -> bool) -> Option<Vec<StateId>> {
        let mut states: Vec<_> = firsts.iter().map(|&byte| self.next(self.start, byte)).collect();
        let mut index = 0;
        while let Some(&state) = states.get(index).filter(|_| index < MAX_STATES) {
            for next in (0..0x80).filter(|&byte| continues(byte)).map(|byte| self.next(state, byte))
            {
                if !states.contains(&next) {
                    states.push(next);
                }
            }
            index += 1;
        }
        (index == states.len()).then_some(states)
    }

    /// The plain kind that wins in all of `states`.
    fn winner(&self, states: &[StateId]) -> Option<usize> {
        let kind = self.automaton.winner(states[0]).filter(|&it| self.effects[it].is_plain())?;
        states.iter().all(|&state| self.automaton.winner(state) == Some(kind)).then_some(kind)
    }

    /// The bytes that could make a token longer in one of `states`.
    fn extensions(&self, states: &[StateId]) -> Vec<u8> {
        let takes = |byte: u8| states.iter().any(|&state| self.next(state, byte) != DEAD);
        let takes_wide =
            states.iter().flat_map(|&it| self.automaton.after_wide(it)).any(|it| it != DEAD);
        (0..=u8::MAX)
            .filter(|&byte| if byte.is_ascii() { takes(byte) } else { takes_wide })
            .collect()
    }

    fn is_dropped(&self, kind: usize) -> bool {
        self.lexicon.kinds[kind].token.skip && self.effects[kind].is_plain()
    }

    /// Whether skipping the bytes of `blanks` one by one is what the automaton does to them.
    fn skips(&self, blanks: &[u8]) -> bool {
        let Some(states) = self.run(blanks, |byte| blanks.contains(&byte)) else { return false };
        // What goes on after a blank must go on as it would with none before it, and be skipped too.
        let restarts = |(&next, &fresh): (&StateId, &StateId)| {
            next == DEAD
                || next == fresh
                    && self
                        .automaton
                        .winners_where(next, None)
                        .into_iter()
                        .all(|it| self.is_dropped(it))
        };
        let is_skipped = |&state: &StateId| {
            let edges = self.automaton.edges(state).iter().zip(self.automaton.edges(self.start));
            self.automaton.winner(state).is_some_and(|kind| self.is_dropped(kind))
                && edges.clone().all(restarts)
        };
        !states[..blanks.len()].contains(&DEAD)
            && states.iter().filter(|&&it| it != DEAD).all(is_skipped)
    }

    /// The signs that a name which starts with `x` takes as it takes letters.
    fn more_in_names(&self) -> Vec<u8> {
        let state = self.next(self.next(self.start, b'x'), b'x');
        let is_alike =
            |&byte: &u8| state != DEAD && self.next(state, byte) == self.next(state, b'x');
        // The keys of keywords that ignore case have this bit set in every byte.
        let signs = (0..0x80).filter(|&byte: &u8| byte.is_ascii_punctuation() && byte & 0x20 != 0);
        Some(signs.filter(is_alike).collect::<Vec<_>>())
            .filter(|it| it.len() <= MAX_MORE_IN_NAMES)
            .unwrap_or_default()
    }
}

impl Tables {
    /// `None` if the grammar has no words, which are what the fast path gains by, or its keywords
    /// have no perfect hash.
    pub fn new(lexicon: &Lexicon) -> Option<Tables> {
        let (automaton, start) = (&lexicon.automaton, lexicon.mode_starts()[0]);
        let prover = Prover { lexicon, automaton, effects: lexicon.effects(), start };
        let (keywords, multiplier) = hash_keywords(lexicon, &prover.effects)?;
        let blanks =
            [&b" \t\n\r"[..], b" \t\n", b" \t", b" "].into_iter().find(|it| prover.skips(it));
        let more_in_names = prover.more_in_names();
        let in_names = |byte: u8| {
            byte.is_ascii_alphanumeric() || byte == b'_' || more_in_names.contains(&byte)
        };
        let (mut kinds, mut classes, mut extends) = ([NOTHING; 256], [NEVER; 256], [NEVER; 256]);
        let mut known: Vec<Vec<u8>> = Vec::new();
        // Names go first, so that they get a class even where there are too many.
        let (letters, others): (Vec<u8>, Vec<u8>) = (1..0x80).partition(|&byte| in_names(byte));
        for first in letters.into_iter().chain(others) {
            let Some(states) = prover.run(&[first], |byte| in_names(first) && in_names(byte))
            else {
                continue;
            };
            let Some(kind) = prover.winner(&states).filter(|&it| !lexicon.kinds[it].token.skip)
            else {
                continue;
            };
            let extensions = prover.extensions(&states);
            let class = known.iter().position(|it| *it == extensions).unwrap_or(known.len());
            let Some(bit) = 1u32.checked_shl(class as u32 + 1) else { continue };
            extensions.iter().for_each(|&byte| extends[usize::from(byte)] |= bit);
            if class == known.len() {
                known.push(extensions);
            }
            (kinds[usize::from(first)], classes[usize::from(first)]) = (kind, bit);
        }
        let has_words = (0..0x80)
            .any(|byte: u8| byte.is_ascii_alphabetic() && classes[usize::from(byte)] != NEVER);
        let blanks = blanks.unwrap_or_default();
        has_words.then_some(Tables {
            kinds,
            classes,
            extends,
            keywords,
            multiplier,
            more_in_names,
            blanks,
        })
    }
}

/// The keywords by slot, and the multiplier that parts them.
fn hash_keywords(lexicon: &Lexicon, effects: &[Effect]) -> Option<(Vec<Slot>, u64)> {
    let mut keys = BTreeMap::new();
    for (word, kind) in lexicon.looked_up().filter(|(word, _)| word.is_ascii()) {
        let host = &lexicon.kinds[lexicon.host(&lexicon.kinds[kind])?];
        let start = std::array::from_fn(|at| word.as_bytes().get(at).copied().unwrap_or(0));
        let key = FastPath::<()>::key(start, word.len().min(9), lexicon.ignores_case);
        let is_sure =
            word.len() <= 8 && effects[kind].is_plain() && !lexicon.kinds[kind].token.skip;
        // To ignore case, a key has a bit set that also makes digits and `_` of control characters.
        let is_told_by_key = word.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
            && (word.len() > 1 || word.starts_with(char::is_alphabetic));
        // The fast path stops where the key alone does not tell.
        let is_sure =
            is_sure && !keys.contains_key(&key) && matches!(host.spelling, Spelling::Regex(_));
        let is_sure = is_sure && (!lexicon.ignores_case || is_told_by_key);
        keys.insert(key, if is_sure { kind } else { NOTHING });
    }
    // With so many slots, about one multiplier in a few thousand fits.
    let slots = (keys.len().pow(2) / 16).next_power_of_two().max(256);
    let mut multiplier: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut taken = vec![0; slots];
    for attempt in (1..100_000).filter(|_| slots <= 1 << 14) {
        let slot = |key: u64| FastPath::<()>::slot(key, multiplier, slots);
        if keys.keys().all(|&key| std::mem::replace(&mut taken[slot(key)], attempt) != attempt) {
            let mut table = vec![None; slots];
            keys.iter().for_each(|(&key, &kind)| table[slot(key)] = Some((key, kind)));
            return Some((table, multiplier));
        }
        multiplier = multiplier.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(2) | 1;
    }
    None
}
