//! Turns precedence tables and rules with parameters into plain rules.

mod levels;
mod parameters;

use crate::Diagnostic;
use crate::syntax::Grammar;

/// The new rules follow the written ones. A rule with parameters keeps no alternatives.
pub fn expand(written: &Grammar, errors: &mut Vec<Diagnostic>) -> Option<Grammar> {
    let mut grammar = written.clone();
    parameters::instantiate(&mut grammar.rules, errors)?;
    for id in 0..grammar.rules.len() {
        match levels::split(&mut grammar.rules[id]) {
            Ok(levels) => grammar.rules.extend(levels),
            Err(error) => {
                errors.push(error);
                grammar.rules[id].alts.clear();
            }
        }
    }
    Some(grammar)
}
