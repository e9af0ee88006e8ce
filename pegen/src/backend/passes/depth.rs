//! Picks the rules that check the depth of recursion.
//!
//! Needs: the final calls between rules. Guarantees: every cycle of calls has such a rule. This
//! pass cannot be turned off.

use std::cmp::Reverse;

use crate::backend::graph::Graph;
use crate::backend::ir::{Body, Rule};

pub fn guard_cycles(rules: &mut [Rule], calls: &Graph) {
    // Ladders and other large rules first: they are not inlined anyway, and are on most cycles.
    let mut order: Vec<_> = (0..rules.len()).collect();
    order.sort_by_key(|&id| {
        Reverse((matches!(rules[id].body, Body::Ladder { .. }), calls.0[id].len()))
    });
    for id in order {
        rules[id].guarded = calls.is_on_cycle(id, |other| rules[other].guarded);
    }
}
