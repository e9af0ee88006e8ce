//! Parses again with a token of unknown kind in the place of the error.
//!
//! That token stands for a class of kinds. Where a rule would take some of them, they are noted,
//! and the search goes on as if the match had failed. Only a lookahead takes the token: if it tells
//! the kinds of the class apart, some are put off for a run of their own.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Stuck;
use super::outline::{Name, Step, Veto};
use crate::TokenKind;
use crate::cycles::{Cycles, Seeds, grow};
use crate::lexer::Gap;
use crate::memo::COSTLY;
use crate::token_set::TokenSet;

/// Kinds that a rule would take.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Wish<'t> {
    pub kinds: TokenSet,
    /// The outermost rule that they would start.
    pub rule: Name<'t>,
    /// Whether they would only add to something that is whole without them.
    pub extends: bool,
    pub separates: bool,
}

pub(super) struct Found<'t> {
    pub wishes: Vec<Wish<'t>>,
    /// The soft keywords that a token for words stands for.
    pub implied: TokenSet,
    pub gap: Option<Gap>,
}

/// The lookaheads that the search is inside.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Looking {
    No,
    Ahead,
    /// One is negative, so nothing is wished.
    Against,
}

/// The position after a match, or none. The error is that of a `&&`, which ends the run.
type Outcome = Result<Option<usize>, Demanded>;

#[derive(Clone, Copy)]
struct Demanded;

/// The end of a call that examined the unknown token, and what it wished.
type Touched<'t> = (Option<usize>, Vec<Wish<'t>>);

struct Search<'s, K> {
    stuck: &'s Stuck<'s, K>,
    vetoes: HashSet<Veto>,
    progress: HashMap<(u32, usize), usize>,
    found: Found<'s>,
    /// The kinds that the unknown token may be in this run, and the classes that wait for theirs.
    class: TokenSet,
    put_off: Vec<(TokenSet, bool)>,
    /// Whether a `!` has put this class off, which makes it the exception.
    is_exception: bool,
    looking: Looking,
    /// How often the unknown token was examined.
    touches: usize,
    calls: usize,
    /// By rule and position, the results that hold in every run, and those that hold in this one.
    lasting: HashMap<(u32, usize), Option<usize>>,
    passing: HashMap<(u32, usize, Looking), Touched<'s>>,
    cycles: Cycles,
    seeds: Vec<Seeds<()>>,
}

pub(super) fn search<'s, K: TokenKind>(stuck: &'s Stuck<'s, K>) -> Found<'s> {
    let end = TokenSet::of(K::END.index());
    let is_real = |kind: &&K| ![K::END, K::ERROR, K::NOTHING].contains(kind) && !kind.is_skipped();
    let others = stuck.patterns.kinds.iter().filter(is_real).map(|kind| kind.index()).collect();
    let progress = stuck.progress.iter().filter(|_| stuck.outline.passes_agree);
    let mut search = Search {
        stuck,
        vetoes: stuck.vetoes.iter().copied().collect(),
        progress: progress.map(|it| ((it.id, it.start), it.end)).collect(),
        found: Found { wishes: Vec::new(), implied: TokenSet::NONE, gap: None },
        class: TokenSet::NONE,
        put_off: vec![(end, false), (others, false)],
        is_exception: false,
        looking: Looking::No,
        touches: 0,
        calls: 0,
        lasting: HashMap::new(),
        passing: HashMap::new(),
        cycles: Cycles::default(),
        seeds: stuck.outline.rules.iter().map(|_| Seeds::default()).collect(),
    };
    while let Some(next) = search.put_off.pop() {
        ((search.class, search.is_exception), search.looking) = (next, Looking::No);
        search.passing.clear();
        if let Ok(Some(_)) = search.call(stuck.rule as u32, 0) {
            search.wish(search.class);
        }
    }
    search.found
}

fn indexes(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl<'s, K: TokenKind> Search<'s, K> {
    fn call(&mut self, id: u32, start: usize) -> Outcome {
        let cycle = self.stuck.outline.rules[id as usize].cycle;
        if cycle.is_some_and(|cycle| self.cycles.is_growing(cycle as usize, start)) {
            return self.rule(id, start);
        }
        self.calls += 1;
        if let Some(&end) = self.lasting.get(&(id, start)) {
            return Ok(end);
        }
        if let Some((end, wishes)) = self.passing.get(&(id, start, self.looking)) {
            self.touches += 1;
            self.found.wishes.extend(wishes);
            return Ok(*end);
        }
        let (calls, touches, first_wish) = (self.calls, self.touches, self.found.wishes.len());
        let end = stacker::maybe_grow(256 << 10, 4 << 20, || self.rule(id, start))?;
        if self.calls - calls > COSTLY {
            self.calls = calls;
            if self.touches == touches {
                self.lasting.insert((id, start), end);
            } else {
                let wishes = self.found.wishes[first_wish..].to_vec();
                self.passing.insert((id, start, self.looking), (end, wishes));
            }
        }
        Ok(end)
    }

    fn rule(&mut self, id: u32, start: usize) -> Outcome {
        let (rule, first_wish) = (&self.stuck.outline.rules[id as usize], self.found.wishes.len());
        let mut end = match rule.cycle {
            Some(cycle) => self.grow(id as usize, cycle as usize, start)?,
            None => self.choice(&rule.alts, start, start)?,
        };
        while let Some(so_far) = end
            && let Some(longer) = self.choice(&rule.tails, start, so_far)?
        {
            end = Some(longer);
        }
        for mut wish in self.found.wishes.split_off(first_wish) {
            match (rule.name, wish.rule) {
                _ if start < self.stuck.at => wish.extends |= end == Some(self.stuck.at),
                (Name::Nameless, _) | (Name::Named(_), Name::Labelled(_)) => {}
                // A rule that can do without them is only on the way to them.
                (Name::Named(_), _) if end.is_some() => {}
                (name, _) => wish.rule = name,
            }
            // Merged, so that their number does not grow with the work.
            let is_alike = |it: &&mut Wish| Wish { kinds: wish.kinds, ..**it } == wish;
            match self.found.wishes[first_wish..].iter_mut().find(is_alike) {
                Some(other) => other.kinds |= wish.kinds,
                None => self.found.wishes.push(wish),
            }
        }
        Ok(end)
    }

    fn grow(&mut self, id: usize, cycle: usize, start: usize) -> Outcome {
        let (alts, mut demanded) = (&self.stuck.outline.rules[id].alts, Ok(()));
        let attempt = |this: &mut Self| {
            let end = this.choice(alts, start, start).inspect_err(|&it| demanded = Err(it));
            Some(((), end.ok()??))
        };
        let grown = grow(self, cycle, start, |it| (&mut it.cycles, &mut it.seeds[id]), attempt);
        demanded.map(|()| grown.map(|((), end)| end))
    }

    /// `start` is where the alternatives began, which is before `from` in a tail.
    fn choice(&mut self, alts: &Range<u32>, start: usize, from: usize) -> Outcome {
        let outline = self.stuck.outline;
        let next = self.stuck.tokens.kinds().get(from).filter(|_| from < self.stuck.at);
        'alts: for alt in &outline.alts[indexes(alts)] {
            if next.is_some_and(|kind| !outline.sets[alt.guard as usize].contains(kind.index())) {
                continue;
            }
            let (mut end, mut is_cut) = (from, false);
            for step in &outline.steps[indexes(&alt.steps)] {
                is_cut |= matches!(step, Step::Cut);
                match self.step(step, start, end)? {
                    Some(after) => end = after,
                    None if is_cut => break 'alts,
                    None => continue 'alts,
                }
            }
            if !self.vetoes.contains(&Veto { id: alt.id, start, end }) {
                return Ok(Some(end));
            } else if is_cut {
                break;
            }
        }
        Ok(None)
    }

    fn inner(&mut self, step: u32, at: usize) -> Outcome {
        self.step(&self.stuck.outline.steps[step as usize], at, at)
    }

    fn step(&mut self, step: &Step, start: usize, at: usize) -> Outcome {
        Ok(match *step {
            Step::Token(set) => self.takes(set, at).then_some(at + 1),
            Step::Call(rule) => self.call(rule, at)?,
            Step::Group(ref alts) => self.choice(alts, at, at)?,
            Step::Optional(inner) => self.inner(inner, at)?.or(Some(at)),
            Step::Repeat { id, element, separator, at_least_one, trailing } => {
                let end = self.repeat(id, element, separator, trailing, at)?;
                end.or((!at_least_one).then_some(at))
            }
            Step::Look { positive, inner } => {
                let outer = self.looking;
                self.looking = outer.max(if positive { Looking::Ahead } else { Looking::Against });
                let found = self.inner(inner, at)?.is_some();
                self.looking = outer;
                (found == positive).then_some(at)
            }
            Step::Forced(inner) => Some(self.inner(inner, at)?.ok_or(Demanded)?),
            Step::Between(gap) => self.has_gap(gap, at).then_some(at),
            Step::Predicate(id) => {
                (!self.vetoes.contains(&Veto { id, start, end: at })).then_some(at)
            }
            Step::Cut => Some(at),
            Step::Fail => None,
        })
    }

    /// The end of a list of at least one element.
    fn repeat(
        &mut self,
        id: u32,
        element: u32,
        separator: Option<u32>,
        trailing: bool,
        start: usize,
    ) -> Outcome {
        // What starts on a seed depends on how far that has grown.
        let is_stable = !self.cycles.is_growing_at(start);
        let (touches, mut sure) = (self.touches, None);
        let mut next = match self.progress.get(&(id, start)) {
            Some(&end) if is_stable => Some(end),
            _ => self.inner(element, start)?,
        };
        let mut end = None;
        while let Some(mut at) = next {
            self.calls += 1;
            end = next;
            if self.touches == touches {
                sure = next;
            }
            if let Some(separator) = separator {
                let first_wish = self.found.wishes.len();
                let after = self.inner(separator, at)?;
                self.found.wishes[first_wish..].iter_mut().for_each(|it| it.separates = true);
                let Some(after) = after else { break };
                at = after;
                end = if trailing { Some(at) } else { end };
            }
            next = self.inner(element, at)?;
        }
        if let Some(sure) = sure.filter(|_| is_stable && self.touches != touches) {
            self.progress.insert((id, start), sure);
        }
        Ok(end)
    }

    fn has_gap(&mut self, gap: Gap, at: usize) -> bool {
        let Stuck { tokens, source, at: unknown, .. } = *self.stuck;
        if at > unknown {
            return self.passes_unknown();
        }
        let fits = tokens.has_gap(source, at, gap);
        self.touches += usize::from(at == unknown);
        if at == unknown && !fits && self.looking != Looking::Against {
            self.found.gap.get_or_insert(gap);
        }
        fits
    }

    fn takes(&mut self, set: u32, at: usize) -> bool {
        let set = self.stuck.outline.sets[set as usize];
        if at < self.stuck.at {
            return set.contains(self.stuck.tokens.kinds()[at].index());
        } else if at > self.stuck.at {
            return self.passes_unknown();
        }
        self.touches += 1;
        let taken = self.class & set;
        if taken.is_empty() {
            return false;
        }
        // The end of the input is expected only where the whole parse then succeeds.
        if self.is_at_end() || self.looking != Looking::No && taken == self.class {
            return true;
        }
        if self.looking == Looking::No {
            self.wish(taken);
            let kinds = self.stuck.patterns.kinds.iter().filter(|it| set.contains(it.index()));
            if kinds.clone().any(|it| self.stuck.patterns.effects[it.index()].has_keywords) {
                self.found.implied |=
                    kinds.filter(|it| it.is_soft_keyword()).map(|it| it.index()).collect();
            }
        } else {
            self.put_off.push((taken, self.is_exception || self.looking == Looking::Against));
            self.class = self.class & !taken;
        }
        false
    }

    /// A lookahead has taken the unknown token and goes on. Nothing is known of what follows.
    fn passes_unknown(&mut self) -> bool {
        if self.looking != Looking::Against && !self.is_at_end() {
            self.wish(self.class);
        }
        false
    }

    fn is_at_end(&self) -> bool {
        self.class.contains(K::END.index())
    }

    fn wish(&mut self, kinds: TokenSet) {
        self.found.wishes.push(Wish {
            kinds,
            rule: Name::Nameless,
            extends: self.is_exception,
            separates: false,
        });
    }
}
