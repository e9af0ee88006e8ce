//! Keeps both parsers from taking exponential time. This pass cannot be turned off.
//!
//! The quick parser gives up once it has backtracked too much. The thorough one then remembers what
//! was costly, in any rule.

use crate::backend::ir::{Body, Memo, Rule};
use crate::model::lexicon::NOTHING;

/// Marks the rules that may call others with no token there, and so go on after the parser has
/// given up. Needs: the guards.
pub fn charge_calls(rules: &mut [Rule]) {
    for rule in rules {
        let choice = match &rule.body {
            Body::Choice(choice) | Body::Loop { seed: choice, .. } => choice,
            Body::Ladder { .. } | Body::Rung { .. } => continue,
        };
        let needs_no_token = choice.alts.iter().any(|alt| alt.guard.contains(NOTHING));
        rule.charged = needs_no_token && rule.body.callees().len() > 1;
    }
}

pub fn remember_costly_results(rules: &mut [Rule]) {
    for rule in rules.iter_mut().filter(|rule| rule.memo == Memo::None) {
        // A ladder is called only by its rungs, which remember for it.
        if !matches!(rule.body, Body::Ladder { .. }) && !rule.body.callees().is_empty() {
            rule.memo = Memo::Costly;
        }
    }
}
