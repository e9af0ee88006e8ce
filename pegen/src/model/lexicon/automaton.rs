//! Builds the deterministic automaton that defines the tokens.

use std::collections::{BTreeSet, HashMap, HashSet};

use pegasp_runtime::internal::automaton::{self, DEAD, NO_MATCH, StateId};
use regex_syntax::hir::Hir;

use super::nfa::{Nfa, Node, is_lazy};

/// The most states beyond one for each node. Only a regex that blows up needs more.
const SPARE_STATES: usize = 2000;
/// Merging stops after this many rounds. Only long counted repeats need more, and gain nothing.
const MAX_ROUNDS: usize = 40;

/// A regex among others. Of two matches that are equally long, the earlier regex wins.
pub struct Contender {
    pub kind: usize,
    pub regex: Hir,
    /// Whether it is only the start of its token. Its match then beats all but longer openers.
    pub is_opener: bool,
}

#[derive(Default)]
pub struct Automaton {
    ascii: Vec<u16>,
    wide: Vec<(u32, u16)>,
    pub classes: usize,
    edges: Vec<StateId>,
    winners: Vec<u16>,
    /// By contest, the state that it starts in.
    pub starts: Vec<StateId>,
    /// By kind, the kinds that win some text over it, itself among them if it wins any.
    pub rivals: HashMap<usize, BTreeSet<usize>>,
}

struct Builder<'c> {
    nfa: Nfa,
    /// By node, the index of its contender.
    owners: Vec<usize>,
    /// Each with whether it is lazy.
    contenders: Vec<(&'c Contender, bool)>,
    /// By state, its nodes: by contender, and for a lazy one in the order of preference.
    states: Vec<Vec<usize>>,
    ids: HashMap<Vec<usize>, StateId>,
    rivals: HashMap<usize, BTreeSet<usize>>,
}

impl Automaton {
    /// One automaton for several contests. The error is the kind that needs too many states.
    pub fn new(contests: &[Vec<Contender>]) -> Result<Automaton, usize> {
        let (nfa, owners, contenders, states, ids, rivals) = Default::default();
        let mut builder = Builder { nfa, owners, contenders, states, ids, rivals };
        let firsts: Vec<Vec<_>> =
            contests.iter().map(|all| all.iter().map(|it| builder.add(it)).collect()).collect();
        let alphabet = builder.nfa.alphabet();
        builder.state(Vec::new());
        let starts = firsts.into_iter().map(|nodes| builder.state(nodes)).collect();
        let most = (builder.nfa.nodes.len() + SPARE_STATES)
            .min(usize::from(StateId::MAX) - alphabet.sets.len());
        let (mut edges, mut winners) = (Vec::new(), Vec::new());
        while let Some(nodes) = builder.states.get(winners.len()).cloned() {
            if builder.states.len() > most {
                return Err(builder.largest_share(&nodes));
            }
            winners.push(builder.winner(&nodes).map_or(NO_MATCH, |kind| kind as u16));
            let mut known = HashMap::new();
            for sets in &alphabet.sets {
                let next = nodes.iter().filter_map(|&node| match builder.nfa.nodes[node] {
                    Node::Take { set, next } if sets.binary_search(&set).is_ok() => Some(next),
                    _ => None,
                });
                let next: Vec<_> = next.collect();
                edges.push(
                    *known.entry(next).or_insert_with_key(|next| builder.state(next.clone())),
                );
            }
        }
        let class = |c: u32| alphabet.ranges[alphabet.ranges.partition_point(|it| it.0 <= c) - 1].1;
        let mut wide: Vec<_> = alphabet.ranges.iter().copied().filter(|it| it.0 >= 0x80).collect();
        wide.dedup_by_key(|it| it.1);
        let (ascii, classes) = ((0..0x80).map(class).collect(), alphabet.sets.len());
        let mut automaton =
            Automaton { ascii, wide, classes, edges, winners, starts, rivals: builder.rivals };
        automaton.merge_states();
        Ok(automaton)
    }

    pub fn tables(&self) -> automaton::Automaton<'_> {
        let Automaton { ascii, wide, classes, edges, winners, .. } = self;
        automaton::Automaton { ascii, wide, classes: *classes, edges, winners }
    }

    pub fn next(&self, state: StateId, c: char) -> StateId {
        self.tables().next(state, c)
    }

    pub fn winner(&self, state: StateId) -> Option<usize> {
        self.tables().winner(state)
    }

    /// By class, the state after `state`.
    pub fn edges(&self, state: StateId) -> &[StateId] {
        &self.edges[usize::from(state) * self.classes..][..self.classes]
    }

    /// The states that the characters beyond ASCII lead to.
    pub fn after_wide(&self, state: StateId) -> BTreeSet<StateId> {
        let mut classes = vec![false; self.classes];
        self.wide.iter().for_each(|&(_, class)| classes[usize::from(class)] = true);
        self.edges(state).iter().zip(classes).filter(|it| it.1).map(|it| *it.0).collect()
    }

    /// The kinds that can win from `state` on a text that starts with a match from `other`.
    pub fn winners_where(&self, state: StateId, other: Option<StateId>) -> BTreeSet<usize> {
        let (mut pending, mut seen) = (vec![(state, other)], HashSet::new());
        while let Some((state, other)) = pending.pop() {
            if state == DEAD || other == Some(DEAD) || !seen.insert((state, other)) {
                continue;
            }
            let other = other.filter(|&it| self.winner(it).is_none());
            let edges = self.edges(state).iter().enumerate();
            pending
                .extend(edges.map(|(class, &next)| (next, other.map(|it| self.edges(it)[class]))));
        }
        seen.into_iter().filter_map(|(state, _)| self.winner(state)).collect()
    }

    /// Moore's algorithm: splits the states by winner, and then by where they lead, until none splits.
    fn merge_states(&mut self) {
        let mut groups = vec![DEAD; self.winners.len()];
        for _ in 0..MAX_ROUNDS {
            let (mut merged, mut ids) = (Vec::new(), HashMap::new());
            let group_of = |state: usize| {
                let edges = self.edges(state as StateId).iter().map(|&it| groups[usize::from(it)]);
                *ids.entry((self.winners[state], Vec::from_iter(edges))).or_insert_with_key(|key| {
                    merged.push(key.clone());
                    merged.len() as StateId - 1
                })
            };
            let finer: Vec<_> = (0..groups.len()).map(group_of).collect();
            if finer == groups {
                self.starts.iter_mut().for_each(|start| *start = groups[usize::from(*start)]);
                self.winners = merged.iter().map(|state| state.0).collect();
                self.edges = merged.into_iter().flat_map(|state| state.1).collect();
                return;
            }
            groups = finer;
        }
    }
}

impl<'c> Builder<'c> {
    fn add(&mut self, contender: &'c Contender) -> usize {
        let first = self.nfa.add_regex(&contender.regex);
        self.owners.resize(self.nfa.nodes.len(), self.contenders.len());
        self.contenders.push((contender, is_lazy(&contender.regex)));
        first
    }

    fn contender(&self, node: usize) -> &'c Contender {
        self.contenders[self.owners[node]].0
    }

    fn is_match(&self, node: usize) -> bool {
        matches!(self.nfa.nodes[node], Node::Match)
    }

    /// The state of these nodes and of all that they fork into.
    fn state(&mut self, mut pending: Vec<usize>) -> StateId {
        let (mut nodes, mut seen, mut done) = (Vec::new(), HashSet::new(), None);
        pending.reverse();
        while let Some(node) = pending.pop() {
            let owner = self.owners[node];
            match &self.nfa.nodes[node] {
                _ if done == Some(owner) || !seen.insert(node) => {}
                Node::Fork(nexts) => pending.extend(nexts.iter().rev()),
                _ => {
                    nodes.push(node);
                    // A lazy regex gives up the ways that it likes less than a match.
                    done = (self.is_match(node) && self.contenders[owner].1).then_some(owner);
                }
            }
        }
        nodes.sort_by_key(|&node| {
            (self.owners[node], if self.contenders[self.owners[node]].1 { 0 } else { node })
        });
        if let Some(&opened) =
            nodes.iter().find(|&&it| self.is_match(it) && self.contender(it).is_opener)
        {
            let (openers, others) = nodes.iter().partition(|&&node| self.contender(node).is_opener);
            self.beat(opened, &others);
            nodes = openers;
        }
        *self.ids.entry(nodes).or_insert_with_key(|nodes| {
            self.states.push(nodes.clone());
            (self.states.len() - 1) as StateId
        })
    }

    fn winner(&mut self, nodes: &[usize]) -> Option<usize> {
        let matches: Vec<_> = nodes.iter().copied().filter(|&node| self.is_match(node)).collect();
        self.beat(*matches.first()?, &matches);
        Some(self.contender(matches[0]).kind)
    }

    fn beat(&mut self, winner: usize, others: &Vec<usize>) {
        for &other in others {
            let (loser, winner) = (self.contender(other).kind, self.contender(winner).kind);
            self.rivals.entry(loser).or_default().insert(winner);
        }
    }

    /// The kind that has the most of these nodes.
    fn largest_share(&self, nodes: &[usize]) -> usize {
        let shares = nodes.chunk_by(|&a, &b| self.owners[a] == self.owners[b]);
        shares.max_by_key(|share| share.len()).map_or(0, |share| self.contender(share[0]).kind)
    }
}
