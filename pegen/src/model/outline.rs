//! The tables from which the runtime tells which tokens a parse expected.

use std::collections::HashMap;
use std::ops::Range;

use pegasp_runtime::internal::TokenSet;
use pegasp_runtime::internal::outline::{self, Name, Outline};

use super::{Alt, Kind, Model, Pass, Step};
use crate::syntax::Origin;

/// What an [`Outline`] borrows.
pub struct Tables<'m> {
    model: &'m Model,
    rules: Vec<outline::Rule<'m>>,
    alts: Vec<outline::Alt>,
    steps: Vec<outline::Step>,
    sets: Vec<TokenSet>,
    set_indexes: HashMap<TokenSet, u32>,
    brackets: Vec<i8>,
}

/// Appends items, and gives their indexes.
fn append<T>(all: &mut Vec<T>, items: Vec<T>) -> Range<u32> {
    let start = all.len() as u32;
    all.extend(items);
    start..all.len() as u32
}

impl<'m> Tables<'m> {
    pub fn new(model: &'m Model) -> Self {
        let (rules, alts, steps, sets, set_indexes) = Default::default();
        let brackets = model.lexicon.brackets();
        let mut tables = Tables { model, rules, alts, steps, sets, set_indexes, brackets };
        tables.rules = (0..model.rules.len()).map(|id| tables.rule(id)).collect();
        tables
    }

    pub fn outline(&self) -> Outline<'_> {
        let Tables { model, rules, alts, steps, sets, brackets, .. } = self;
        let passes_agree =
            model.grammar.rules.iter().all(|it| !it.is_invalid() || it.never_matches());
        Outline { rules, alts, steps, sets, brackets, passes_agree }
    }

    fn rule(&mut self, id: usize) -> outline::Rule<'m> {
        let (model, rule) = (self.model, &self.model.grammar.rules[id]);
        let name = match (&rule.label, rule.origin) {
            (Some(label), _) => Name::Labelled(&label.text),
            (None, Origin::Written | Origin::Level) => Name::Named(rule.base_name()),
            (None, Origin::Instance | Origin::Loop | Origin::Entry) => Name::Nameless,
        };
        if model.is_invalid(id) {
            return outline::Rule { name, alts: 0..0, tails: 0..0, cycle: None };
        }
        let first_seed = model.first_seed(id, Pass::First);
        let cycle = model.left_cycle(id, Pass::First).filter(|_| first_seed.is_none());
        let (tails, alts) = model.rules[id].split_at(first_seed.unwrap_or(0));
        let tails = tails.iter().filter(|alt| alt.steps[0].kind == Kind::Rule(id));
        outline::Rule {
            name,
            alts: self.choice(alts, 0, !rule.never_matches()),
            tails: self.choice(tails, 1, true),
            cycle: cycle.map(|it| it as u32),
        }
    }

    /// The alternatives from their step `from` on.
    fn choice(
        &mut self,
        alts: impl IntoIterator<Item = &'m Alt>,
        from: usize,
        can_match: bool,
    ) -> Range<u32> {
        let model = self.model;
        let fails = |step: &Step| matches!(step.kind, Kind::Rule(id) if model.explains(id));
        let mut outlined = Vec::new();
        for alt in alts {
            let own = &alt.steps[from..];
            let is_doomed = !can_match || own.iter().any(fails);
            // Its tokens lead nowhere, but a cut in it still bars the other alternatives.
            if is_doomed && !own.iter().any(|step| step.kind == Kind::Cut) {
                continue;
            }
            let mut steps: Vec<_> = own.iter().map(|step| self.step(step)).collect();
            steps.extend(is_doomed.then_some(outline::Step::Fail));
            let guard = self.set(model.starts(Pass::First).rest_of(alt, from, can_match).guard());
            outlined.push(outline::Alt {
                id: alt.id,
                guard,
                steps: append(&mut self.steps, steps),
            });
        }
        append(&mut self.alts, outlined)
    }

    fn inner(&mut self, step: &'m Step) -> u32 {
        let step = self.step(step);
        append(&mut self.steps, vec![step]).start
    }

    fn step(&mut self, step: &'m Step) -> outline::Step {
        if let Some(set) = step.as_tokens() {
            return outline::Step::Token(self.set(set));
        }
        match step.kind {
            Kind::Contextual(kind) => outline::Step::Token(self.set(TokenSet::of(kind))),
            Kind::Rule(id) => outline::Step::Call(id as u32),
            Kind::Group(ref alts) => outline::Step::Group(self.choice(alts, 0, true)),
            Kind::Optional(ref inner) => outline::Step::Optional(self.inner(inner)),
            Kind::Repeat { ref element, ref separator, at_least_one, trailing } => {
                outline::Step::Repeat {
                    id: step.id,
                    element: self.inner(element),
                    separator: separator.as_ref().map(|it| self.inner(it)),
                    at_least_one,
                    trailing,
                }
            }
            Kind::Look { positive, ref inner } => {
                outline::Step::Look { positive, inner: self.inner(inner) }
            }
            Kind::Forced(ref inner) => outline::Step::Forced(self.inner(inner)),
            Kind::Between(gap) => outline::Step::Between(gap),
            Kind::Predicate { .. } => outline::Step::Predicate(step.id),
            Kind::Cut => outline::Step::Cut,
            Kind::Token(_) | Kind::Unknown(_) => outline::Step::Fail,
        }
    }

    fn set(&mut self, set: TokenSet) -> u32 {
        let set = set & self.model.lexicon.all;
        *self.set_indexes.entry(set).or_insert_with(|| append(&mut self.sets, vec![set]).start)
    }
}
