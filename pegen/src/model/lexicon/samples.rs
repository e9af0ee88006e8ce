//! A text for each token that has a regex, so that recovery can insert it.

use std::collections::{HashMap, HashSet, VecDeque};

use pegasp_runtime::internal::automaton::DEAD;

use super::Lexicon;

impl Lexicon {
    /// By kind, the shortest text in ASCII that lexes as it.
    pub fn samples(&self) -> HashMap<usize, String> {
        let automaton = self.automaton.tables();
        let alphabet =
            ('x'..='z').chain('a'..'x').chain('0'..='9').chain('!'..='~').chain([' ', '\n']);
        let keywords: HashSet<_> = self.looked_up().map(|(word, _)| word).collect();
        let mut pending: VecDeque<_> =
            self.mode_starts().iter().map(|&it| (it, String::new())).collect();
        let (mut samples, mut seen) = (HashMap::new(), HashSet::from([DEAD]));
        while let Some((state, start)) = pending.pop_front() {
            for c in alphabet.clone() {
                let next = automaton.next(state, c);
                if seen.contains(&next) {
                    continue;
                }
                let text = format!("{start}{c}");
                if !keywords.contains(&self.key(&text)) {
                    seen.insert(next);
                    if let Some(kind) = automaton.winner(next) {
                        samples.entry(kind).or_insert_with(|| text.clone());
                    }
                    pending.push_back((next, text));
                }
            }
        }
        samples
    }
}
