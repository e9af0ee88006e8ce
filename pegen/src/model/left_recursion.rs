//! Which rules can call themselves before they have consumed a token.

use super::graph::Graph;
use super::{Alt, Kind, Model, Pass, Step};

impl Model {
    /// By rule, the first of the rules that it is left-recursive with, if it is.
    pub(super) fn find_left_cycles(&self, pass: Pass) -> Vec<Option<usize>> {
        let callees =
            |alts: &Vec<Alt>| alts.iter().flat_map(|alt| self.left_calls(alt, pass)).collect();
        let mut firsts = vec![None; self.rules.len()];
        for cycle in Graph(self.rules.iter().map(callees).collect()).cycles() {
            cycle.iter().for_each(|&id| firsts[id] = Some(cycle[0]));
        }
        firsts
    }

    /// The cycle of left recursion that a rule is part of.
    pub fn left_cycle(&self, rule: usize, pass: Pass) -> Option<usize> {
        self.left_cycles[pass as usize][rule]
    }

    /// Whether each of two rules can call the other before it has consumed a token, in the first pass.
    pub fn share_left_cycle(&self, one: usize, other: usize) -> bool {
        let cycle = self.left_cycle(one, Pass::First);
        cycle.is_some() && cycle == self.left_cycle(other, Pass::First)
    }

    /// The rules that an alternative may call before it has consumed a token.
    pub fn left_calls(&self, alt: &Alt, pass: Pass) -> Vec<usize> {
        let mut calls = Vec::new();
        self.add_left_calls(&mut alt.steps.iter(), pass, &mut calls);
        calls
    }

    fn add_left_calls(
        &self,
        steps: &mut dyn Iterator<Item = &Step>,
        pass: Pass,
        calls: &mut Vec<usize>,
    ) {
        for step in steps {
            match &step.kind {
                Kind::Rule(id) if self.runs_in(*id, pass) => calls.push(*id),
                Kind::Group(alts) => {
                    alts.iter()
                        .for_each(|alt| self.add_left_calls(&mut alt.steps.iter(), pass, calls));
                }
                _ => self.add_left_calls(&mut step.parts().into_iter(), pass, calls),
            }
            if !self.starts(pass).step(step).is_nullable() {
                return;
            }
        }
    }

    /// For a rule whose left recursion is a plain loop, the index of the first alternative that is a
    /// seed. Those before it start by calling the rule, unless they fail at once in this pass.
    pub fn first_seed(&self, rule: usize, pass: Pass) -> Option<usize> {
        let (alts, starts) = (&self.rules[rule], self.starts(pass));
        let cycle = self.left_cycle(rule, pass)?;
        let is_tail = |alt: &Alt| match alt.steps[0].kind {
            Kind::Rule(id) if id == rule => !starts.rest_of(alt, 1, true).is_nullable(),
            Kind::Rule(id) => !self.runs_in(id, pass),
            _ => false,
        };
        let first_seed = alts.iter().take_while(|alt| is_tail(alt)).count();
        let mut calls = alts[first_seed..].iter().flat_map(|alt| self.left_calls(alt, pass));
        let is_plain = !starts.rule(rule).is_nullable()
            && !calls.any(|callee| self.left_cycle(callee, pass) == Some(cycle));
        is_plain.then_some(first_seed)
    }
}
