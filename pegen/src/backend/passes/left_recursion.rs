//! Makes left-recursive rules end.
//!
//! ```text
//! sum: sum '+' term | term    =>    term, then '+' term for as long as that matches
//! ```
//!
//! Any other left recursion grows a seed: one rule on each cycle is run again and again, with its
//! last result remembered, until the match stops getting longer.
//!
//! Needs: first sets. Guarantees: no rule calls itself at one position without end.

use crate::backend::analysis::FirstSets;
use crate::backend::graph::Graph;
use crate::backend::ir::{Body, Choice, End, Expr, Memo, Rule, RuleId, Value};

pub fn resolve(rules: &mut [Rule], first: &FirstSets, make_loops: bool) {
    let left_calls = |rule: &Rule| {
        let mut calls = Vec::new();
        rule.body.choices().into_iter().for_each(|choice| first.left_calls(choice, &mut calls));
        calls
    };
    let graph = Graph(rules.iter().map(left_calls).collect());
    for mut cycle in graph.cycles() {
        if let [only] = cycle[..]
            && make_loops
            && let Some(body) = as_loop(only, &rules[only], first)
        {
            rules[only].body = body;
            continue;
        }
        cycle.sort_by_key(|&id| rules[id].name.clone());
        let leaders = graph.leaders(&cycle);
        for id in cycle {
            rules[id].left_recursive = true;
            // A remembered result would hide from the others that a seed has grown.
            let grow = Memo::Grow { keep: leaders.len() == 1 };
            rules[id].memo = if leaders.contains(&id) { grow } else { Memo::None };
        }
    }
}

/// The loop for a rule whose first alternatives, and no others, start by calling it.
fn as_loop(id: RuleId, rule: &Rule, first: &FirstSets) -> Option<Body> {
    let Body::Choice(choice) = &rule.body else { return None };
    let recursive = choice.alts.iter().take_while(|alt| alt.steps.first() == Some(&Expr::Rule(id)));
    let mut grow = Choice { alts: recursive.cloned().collect() };
    let seed = Choice { alts: choice.alts[grow.alts.len()..].to_vec() };

    let mut calls = Vec::new();
    first.left_calls(&seed, &mut calls);
    if calls.contains(&id) || first.rule(id).is_nullable() {
        return None;
    }
    grow.alts.iter_mut().for_each(|alt| drop(alt.steps.remove(0)));
    grow.alts.retain(|alt| {
        !(alt.steps.is_empty() && matches!(alt.end, End::Done { value: Value::Fail(None), .. }))
    });
    (!first.choice(&grow).is_nullable()).then_some(Body::Loop { seed, grow })
}
