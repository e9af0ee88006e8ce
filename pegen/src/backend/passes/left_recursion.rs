//! Turns direct left recursion into a loop.
//!
//! ```text
//! sum: sum '+' term | term    =>    term, then '+' term for as long as that matches
//! ```
//!
//! Any other left recursion is left to the runtime, which grows a seed.

use crate::backend::ir::{Body, ByPass, Choice, End, Expr, Rule, Value};
use crate::model::Pass;

pub fn make_loops(rules: &mut [Rule], pass: Pass) {
    for (id, rule) in rules.iter_mut().enumerate().filter(|(_, rule)| rule.is_loop.get(pass)) {
        let Body::Choice(choice) = &rule.body else { continue };
        let tails = choice.alts.iter().take_while(|alt| alt.steps.first() == Some(&Expr::Rule(id)));
        let mut grow = Choice { alts: tails.cloned().collect() };
        let seed = Choice { alts: choice.alts[grow.alts.len()..].to_vec() };
        grow.alts.iter_mut().for_each(|alt| alt.advance(1));
        grow.alts.retain(|alt| {
            !(alt.steps.is_empty() && matches!(alt.end, End::Done { value: Value::Fail(None), .. }))
        });
        (rule.body, rule.left_cycle) = (Body::Loop { seed, grow }, ByPass::default());
    }
}
