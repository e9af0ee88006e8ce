//! Turns precedence tables, rules with parameters and deep loops into plain rules.

mod levels;
mod loops;
mod parameters;

use crate::Diagnostic;
use crate::syntax::{Grammar, ItemKind};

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
    let mut id = 0;
    while id < grammar.rules.len() {
        let count = grammar.rules.len();
        let loops = loops::hoist(&mut grammar.rules[id], count);
        grammar.rules.extend(loops);
        id += 1;
    }
    for item in grammar.rules.iter().flat_map(|rule| rule.items()) {
        if matches!(&item.kind, ItemKind::Rule(name) if name.starts_with('^')) {
            let error = Diagnostic::error(item.place, "there is no tighter level to name here");
            errors
                .push(error.help("`^name` belongs in an operator of the precedence table `name`"));
        }
    }
    Some(grammar)
}
