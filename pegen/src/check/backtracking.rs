//! Backtracking that doubles with each level of nesting.
//!
//! It takes a rule that is tried twice at one position, and that can get back to that place in the
//! grammar through no `(memo)` rule.

use std::collections::HashSet;

use super::names::METAS;
use crate::Diagnostic;
use crate::backend::graph::Graph;
use crate::model::{Alt, Kind, Model, Step};
use crate::syntax::{Meta, Place};

/// After this many warnings, the rest wait for the next run.
const MAX_WARNINGS: usize = 10;

/// A call of a rule, and the steps that lead up to it.
struct Call<'m> {
    before: &'m [Step],
    rule: usize,
    place: Place,
}

pub fn check(model: &Model, found: &mut Vec<Diagnostic>) {
    // Python's pegen, whose settings these are, remembers every rule.
    let is_foreign = |meta: &Meta| !METAS.contains(&&*meta.name.text);
    if model.grammar.declares_no_tokens && model.grammar.metas.iter().any(is_foreign) {
        return;
    }
    let calls = model.calls();
    let cycles = model.left_cycle.iter().enumerate();
    let shared: HashSet<_> =
        cycles.filter_map(|(id, first)| first.filter(|&it| it != id)).collect();
    let is_remembered = |id: usize| {
        // Growing a seed through several rules takes a table anyway.
        let grows = model.left_cycle[id].is_some_and(|first| shared.contains(&first));
        model.grammar.rules[id].memo || model.is_invalid(id) || grows
    };
    let mut remembered: Vec<_> = (0..model.rules.len()).map(is_remembered).collect();
    for _ in 0..MAX_WARNINGS {
        let forgetful = |callees: &Vec<usize>| {
            callees.iter().copied().filter(|&callee| !remembered[callee]).collect()
        };
        let cycles = Graph(calls.0.iter().map(forgetful).collect()).cycles();
        let repeated = cycles.iter().find_map(|cycle| {
            let members = cycle.iter().copied().collect();
            cycle.iter().find_map(|&rule| Search { model, members: &members, rule }.run())
        });
        let Some((first, again)) = repeated else { return };
        let name = model.name(again.rule);
        let message = format!("parsing `{name}` again here takes exponential time on nested input");
        let warning = Diagnostic::warning(again.place, message);
        let warning = match first.place == again.place {
            true => warning,
            false => warning.related(first.place, "already tried here, at the same position"),
        };
        found.push(warning.help(format!("mark the rule `{name}` with `(memo)`")));
        remembered[again.rule] = true;
    }
}

/// Looks in one rule for two calls, at one position, of a rule of its cycle.
struct Search<'s, 'm> {
    model: &'m Model<'m>,
    members: &'s HashSet<usize>,
    rule: usize,
}

impl<'m> Search<'_, 'm> {
    fn run(&self) -> Option<(Call<'m>, Call<'m>)> {
        self.model.choices(self.rule).find_map(|alts| {
            self.between(alts).or_else(|| alts.iter().find_map(|alt| self.within(&alt.steps)))
        })
    }

    /// `a 'x' | a 'y'`
    fn between(&self, alts: &'m [Alt]) -> Option<(Call<'m>, Call<'m>)> {
        let mut earlier = Vec::new();
        for alt in alts {
            if let Some(pair) = take_common(&mut earlier, self.calls(&alt.steps, false)) {
                return Some(pair);
            }
            earlier.extend(self.calls(&alt.steps, true));
        }
        None
    }

    /// `[a ','] a` and `&(a '=') a`
    fn within(&self, steps: &'m [Step]) -> Option<(Call<'m>, Call<'m>)> {
        steps.iter().enumerate().find_map(|(index, step)| {
            let (Kind::Optional(inner)
            | Kind::Repeat { element: inner, separator: None, .. }
            | Kind::Look { inner, .. }) = &step.kind
            else {
                return None;
            };
            let mut tried = self.calls(std::slice::from_ref(inner), true);
            take_common(&mut tried, self.calls(&steps[index + 1..], false))
        })
    }

    /// The calls in a sequence, and in what it starts with, outermost first.
    fn calls(&self, steps: &'m [Step], up_to_cut: bool) -> Vec<Call<'m>> {
        let (mut calls, mut sequences, mut entered) = (Vec::new(), vec![steps], HashSet::new());
        let mut next = 0;
        while let Some(&sequence) = sequences.get(next) {
            for (index, step) in sequence.iter().enumerate() {
                if step.kind == Kind::Cut && up_to_cut && next == 0 {
                    break;
                }
                let before = &sequence[..index];
                self.model.visit_starts([step], true, &mut |call| match call.kind {
                    // A left-recursive call gives the result so far, without parsing it again.
                    Kind::Rule(rule)
                        if index == 0 && self.model.share_left_cycle(self.rule, rule) => {}
                    Kind::Rule(rule) if self.members.contains(&rule) => {
                        calls.push(Call { before, rule, place: call.place });
                    }
                    _ => {}
                });
            }
            let inner = match sequence.first().map(|step| &step.kind) {
                Some(Kind::Group(alts)) => alts.as_slice(),
                Some(&Kind::Rule(rule))
                    if self.members.contains(&rule)
                        && !self.model.share_left_cycle(self.rule, rule)
                        && entered.insert(rule) =>
                {
                    &self.model.rules[rule]
                }
                _ => &[],
            };
            sequences.extend(inner.iter().map(|alt| alt.steps.as_slice()));
            next += 1;
        }
        calls
    }
}

fn take_common<'m>(
    tried: &mut Vec<Call<'m>>,
    later: Vec<Call<'m>>,
) -> Option<(Call<'m>, Call<'m>)> {
    later.into_iter().find_map(|call| {
        let same = |other: &Call| other.rule == call.rule && other.before == call.before;
        Some((tried.swap_remove(tried.iter().position(same)?), call))
    })
}
