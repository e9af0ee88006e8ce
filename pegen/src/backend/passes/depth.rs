//! Picks the rules that check the depth of recursion.
//!
//! Needs: the final calls between rules. Guarantees: every cycle of calls has such a rule. This
//! pass cannot be turned off.

use std::cmp::Reverse;

use super::inline::REPEAT_COST;
use crate::backend::ir::{Body, Expr, Rule};
use crate::model::graph::Graph;

pub fn guard_cycles(rules: &mut [Rule], calls: &Graph) {
    // Ladders and other large rules first: they are not inlined anyway, and are on most cycles.
    let size = |id: usize| {
        let mut size = calls.0[id].len();
        for choice in rules[id].body.choices() {
            choice.visit(&mut |step| {
                size += REPEAT_COST * usize::from(matches!(step, Expr::Repeat { .. }))
            });
        }
        size
    };
    let mut order: Vec<_> = (0..rules.len()).collect();
    order.sort_by_key(|&id| Reverse((matches!(rules[id].body, Body::Ladder { .. }), size(id))));
    for id in order {
        rules[id].guarded = calls.is_on_cycle(id, |other| rules[other].guarded);
    }
}
