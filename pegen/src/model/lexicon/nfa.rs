//! Regexes as one nondeterministic automaton over classes of characters.
//!
//! Characters that no regex tells apart share a class, so `\w` costs no more than `a`.

use std::collections::{BTreeSet, HashMap};

use regex_syntax::hir::{Class, Hir, HirKind, Repetition};

/// Ranges of characters, in order, each from its first to its last.
type Ranges = Vec<(u32, u32)>;

pub enum Node {
    /// Takes a character of a set.
    Take {
        set: usize,
        next: usize,
    },
    /// Goes on in each of these. A lazy regex prefers the earlier.
    Fork(Vec<usize>),
    Match,
}

#[derive(Default)]
pub struct Nfa {
    pub nodes: Vec<Node>,
    sets: HashMap<Ranges, usize>,
}

/// The classes of characters.
pub struct Alphabet {
    /// Where each range of characters starts, in order, and its class.
    pub ranges: Vec<(u32, u16)>,
    /// By class, the sets that hold it, in order.
    pub sets: Vec<Vec<usize>>,
}

impl Nfa {
    /// Adds a regex, and gives its first node.
    pub fn add_regex(&mut self, regex: &Hir) -> usize {
        let end = self.add(Node::Match);
        self.before(regex, end)
    }

    fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn take(&mut self, ranges: Ranges, next: usize) -> usize {
        let count = self.sets.len();
        let set = *self.sets.entry(ranges).or_insert(count);
        self.add(Node::Take { set, next })
    }

    /// The node from which a match of `regex` leads to `next`.
    fn before(&mut self, regex: &Hir, next: usize) -> usize {
        match regex.kind() {
            HirKind::Empty | HirKind::Look(_) => next,
            HirKind::Literal(literal) => {
                let text = String::from_utf8_lossy(&literal.0);
                text.chars().rev().fold(next, |next, c| self.take(vec![(c.into(), c.into())], next))
            }
            HirKind::Class(Class::Unicode(class)) => self
                .take(class.iter().map(|it| (it.start().into(), it.end().into())).collect(), next),
            HirKind::Class(Class::Bytes(class)) => self
                .take(class.iter().map(|it| (it.start().into(), it.end().into())).collect(), next),
            HirKind::Capture(group) => self.before(&group.sub, next),
            HirKind::Concat(parts) => {
                parts.iter().rev().fold(next, |next, it| self.before(it, next))
            }
            HirKind::Alternation(parts) => {
                let firsts = parts.iter().map(|part| self.before(part, next)).collect();
                self.add(Node::Fork(firsts))
            }
            HirKind::Repetition(repetition) => self.repeat(repetition, next),
        }
    }

    fn repeat(
        &mut self,
        &Repetition { min, max, greedy, ref sub }: &Repetition,
        next: usize,
    ) -> usize {
        let or_next = |more| Node::Fork(if greedy { vec![more, next] } else { vec![next, more] });
        let (rest, copies) = match max {
            Some(max) => {
                let optional = |rest, _| {
                    let more = self.before(sub, rest);
                    self.add(or_next(more))
                };
                ((min..max).fold(next, optional), min)
            }
            None => {
                let again = self.add(Node::Match);
                let once = self.before(sub, again);
                self.nodes[again] = or_next(once);
                // The shape is the `regex` crate's, since it decides among ways that match nothing.
                match (min, sub.properties().minimum_len()) {
                    (0, Some(1..)) => (again, 0),
                    (0, _) => (self.add(or_next(once)), 0),
                    _ => (once, min - 1),
                }
            }
        };
        (0..copies).fold(rest, |rest, _| self.before(sub, rest))
    }

    pub fn alphabet(&self) -> Alphabet {
        let bounds = self.sets.keys().flatten().flat_map(|&(first, last)| [first, last + 1]);
        let starts: BTreeSet<u32> =
            bounds.chain([0, 0x80]).filter(|&it| it <= char::MAX.into()).collect();
        let starts = Vec::from_iter(starts);
        let mut holders = vec![Vec::new(); starts.len()];
        let mut sets = Vec::from_iter(&self.sets);
        sets.sort_by_key(|&(_, set)| set);
        for (ranges, &set) in sets {
            for &(first, last) in ranges {
                let covered = starts.partition_point(|&it| it < first)
                    ..starts.partition_point(|&it| it <= last);
                holders[covered].iter_mut().for_each(|sets| sets.push(set));
            }
        }
        let (mut alphabet, mut classes) =
            (Alphabet { ranges: Vec::new(), sets: Vec::new() }, HashMap::new());
        for (start, sets) in starts.into_iter().zip(holders) {
            // No text has a surrogate, so a range of nothing else needs no class of its own.
            if (0xd800..0xe000).contains(&start) && sets.is_empty() {
                continue;
            }
            let class = *classes.entry(sets).or_insert_with_key(|sets| {
                alphabet.sets.push(sets.clone());
                alphabet.sets.len() as u16 - 1
            });
            alphabet.ranges.push((start, class));
        }
        alphabet
    }
}

/// Whether a regex has a lazy repeat. It then matches what the `regex` crate finds, and not the most.
pub fn is_lazy(regex: &Hir) -> bool {
    matches!(regex.kind(), HirKind::Repetition(it) if !it.greedy && it.max != Some(it.min))
        || regex.kind().subs().iter().any(is_lazy)
}
