//! Strips from the quick parser what only broken or unusual input needs.

use crate::backend::ir::{Body, Choice, End, Expr, Memo, Rule, Value};

/// Ends each alternative at its first call of an `invalid_` rule, which fails in the first pass.
///
/// Guarantees: no `invalid_` rule is called. The tokens that the steps before the call
/// examine are still examined.
pub fn drop_diagnostics(rules: &mut [Rule]) {
    let diagnostic: Vec<bool> = rules.iter().map(|rule| rule.is_invalid).collect();
    let is_diagnostic = |step: &Expr| matches!(step, Expr::Rule(id) if diagnostic[*id]);
    for rule in rules {
        if rule.is_invalid {
            rule.body = Body::Choice(Choice::default());
        }
        rule.body.rewrite(&mut |choice| {
            choice.alts.retain(|alt| !alt.steps.first().is_some_and(is_diagnostic));
            for alt in &mut choice.alts {
                if let Some(call) = alt.steps.iter().position(is_diagnostic) {
                    alt.steps.truncate(call);
                    alt.end = End::Done { value: Value::Fail(None), counter: None };
                }
            }
            drop_rehearsals(choice);
        });
    }
}

/// Drops an alternative that only fails after steps that the next one starts with too.
fn drop_rehearsals(choice: &mut Choice) {
    for index in (1..choice.alts.len()).rev() {
        let (alt, next) = (&choice.alts[index - 1], &choice.alts[index]);
        let only_fails = matches!(alt.end, End::Done { value: Value::Fail(None), .. });
        if only_fails && !alt.steps.contains(&Expr::Cut) && next.steps.starts_with(&alt.steps) {
            choice.alts.remove(index - 1);
        }
    }
}

/// Lets each `(memo)` rule remember only its latest match.
///
/// Needs: the runtime's budget for backtracking, past which the thorough parser takes over with
/// full tables. That keeps the time linear.
pub fn drop_memo_tables(rules: &mut [Rule]) {
    for rule in rules.iter_mut().filter(|rule| rule.memo == Memo::Table) {
        rule.memo = Memo::Last;
    }
}
