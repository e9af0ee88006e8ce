//! Has the compiler inline small rules, so that a caller's knowledge of the next token reaches in.
//!
//! Needs: the depth guards, since rules that have one stay functions. Guarantees: no cycle of
//! inlined rules, and a bound on what one call grows into.

use crate::backend::ir::{Expr, Memo, Rule, RuleId};

/// The most steps that an inlined rule has, with those of the rules inlined into it.
const SMALL: usize = 12;
/// A repetition brings a loop and a list with it.
pub const REPEAT_COST: usize = 6;

pub fn inline_small_rules(rules: &mut [Rule]) {
    let mut costs = vec![None; rules.len()];
    for id in 0..rules.len() {
        call_cost(id, rules, &mut costs);
    }
}

/// Decides on a rule, after those that it calls, and gives the size of a call of it.
fn call_cost(id: RuleId, rules: &mut [Rule], costs: &mut [Option<usize>]) -> usize {
    let rule = &rules[id];
    if rule.guarded || matches!(rule.memo, Memo::Table | Memo::Costly) {
        return 1;
    }
    if let Some(cost) = costs[id] {
        return cost;
    }
    let mut size = usize::from(rule.memo == Memo::Last);
    for choice in rule.body.choices() {
        choice.visit(&mut |step| {
            size += match step {
                Expr::Repeat { .. } => REPEAT_COST,
                Expr::Token(_) => 1,
                _ => 0,
            }
        });
    }
    for callee in rule.body.callees() {
        size += call_cost(callee, rules, costs);
    }
    rules[id].inline = size <= SMALL;
    *costs[id].insert(if size <= SMALL { size } else { 1 })
}
