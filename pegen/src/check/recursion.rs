//! Loops and recursion that never end, and recursion that groups the wrong way.

use crate::Diagnostic;
use crate::model::graph::Graph;
use crate::model::{Alt, Kind, Model, Pass, Step};

pub fn check(model: &Model, found: &mut Vec<Diagnostic>) {
    for rule in 0..model.rules.len() {
        found.extend(model.steps(rule).into_iter().filter_map(|step| empty_loop(model, step)));
        found.extend(model.rules[rule].iter().filter_map(|alt| groups_right(model, rule, alt)));
    }
    endless_rules(model, found);
}

fn empty_loop(model: &Model, step: &Step) -> Option<Diagnostic> {
    let Kind::Repeat { element, .. } = &step.kind else { return None };
    step.parts().into_iter().all(|part| model.is_nullable(part)).then(|| {
        let error = Diagnostic::error(
            step.place,
            "this loop never ends: what it repeats can match nothing",
        );
        let help = "make it consume at least one token; `*` already allows for none";
        match element.kind {
            Kind::Rule(id) => {
                error.related(model.grammar.rules[id].name.place, "can match nothing")
            }
            _ => error,
        }
        .help(help)
    })
}

/// `e: e '-' e`: the last call takes all that follows, so the left recursion never grows twice.
fn groups_right(model: &Model, rule: usize, alt: &Alt) -> Option<Diagnostic> {
    let steps: Vec<_> = alt.steps.iter().filter(|step| !step.is_test()).collect();
    let [first, between @ .., last] = &steps[..] else { return None };
    let Kind::Rule(operand) = first.kind else { return None };
    (first == last && model.share_left_cycle(rule, operand)).then(|| {
        let name = model.name(operand);
        let operator: String = between.iter().map(|it| model.source(it.place) + " ").collect();
        Diagnostic::warning(alt.place, "this alternative associates to the right")
            .related(last.place, "takes all the operators that follow")
            .help(format!(
                "make the rule a precedence table, with `%left {name} {operator}{name}` or `%right`, and \
                 `%operand` before the other alternatives"
            ))
    })
}

/// Reports the cycles of rules that cannot match even if all other rules can.
fn endless_rules(model: &Model, found: &mut Vec<Diagnostic>) {
    let can_match = |suspects: &dyn Fn(usize) -> bool| {
        model.settle(false, |id, known| !suspects(id) || any_ends(&model.rules[id], known))
    };
    let ends = can_match(&|_| true);
    let mut calls = model.calls().0;
    calls.iter_mut().for_each(|callees| callees.retain(|&callee| !ends[callee]));
    for cycle in Graph(calls).cycles() {
        let ends = can_match(&|id| cycle.contains(&id));
        let mut endless = cycle.iter().copied().filter(|&id| !ends[id]);
        let Some(rule) = endless.next() else { continue };
        let name = model.name(rule);
        let (cause, help) = match model.left_cycle(rule, Pass::First) {
            Some(_) => ("left recursion", "start with"),
            None => ("recursion", "lead back to"),
        };
        let error = Diagnostic::error(
            model.grammar.rules[rule].name.place,
            format!("`{name}` can never match: its {cause} has no base case"),
        );
        let error = endless.take(4).fold(error, |error, other| {
            error.related(model.grammar.rules[other].name.place, "is part of the cycle")
        });
        found.push(error.help(format!("add an alternative that does not {help} `{name}`")));
    }
}

fn any_ends(alts: &[Alt], rules: &[bool]) -> bool {
    alts.iter().any(|alt| alt.steps.iter().all(|step| ends(step, rules)))
}

fn ends(step: &Step, rules: &[bool]) -> bool {
    match &step.kind {
        Kind::Rule(id) => rules[*id],
        Kind::Group(alts) => any_ends(alts, rules),
        Kind::Repeat { element: inner, at_least_one: true, .. }
        | Kind::Look { positive: true, inner }
        | Kind::Forced(inner) => ends(inner, rules),
        _ => true,
    }
}
