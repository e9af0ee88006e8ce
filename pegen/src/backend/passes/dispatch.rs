//! Skips the alternatives that cannot start with the next token.
//!
//! ```text
//! atom: NAME | '(' expr ')'    =>    match peek { Name => .., LeftParen => .. }
//! ```
//!
//! Guarantees: alternatives that share a token keep their order, and a token is examined only if
//! the alternative would have examined it.

use crate::backend::ir::{Choice, Rule};
use crate::model::Pass;

pub fn dispatch(rules: &mut [Rule], pass: Pass) {
    for rule in rules {
        rule.body.rewrite(&mut |choice| {
            if !is_blind(choice) {
                set_guards(choice, pass);
            }
        });
    }
}

/// Whether the first pass may leave a choice without a look at the next token, as it does one that
/// only `invalid_` rules start. A guard would move the furthest token.
pub fn is_blind(choice: &Choice) -> bool {
    !choice.alts.is_empty() && choice.start(Pass::First).first.is_empty()
}

pub fn set_guards(choice: &mut Choice, pass: Pass) {
    for alt in &mut choice.alts {
        alt.guard = alt.start(pass).guard();
    }
}
