//! Skips the alternatives that cannot start with the next token, or the next two.
//!
//! ```text
//! atom: NAME | '(' expr ')'    =>    match peek { Name => .., LeftParen => .. }
//! ```
//!
//! Needs: first sets. Guarantees: alternatives that share a token keep their order, and a token is
//! examined only if the alternative would have examined it.

use crate::backend::analysis::FirstSets;
use crate::backend::ir::{Alt, Body, Choice, Expr, Rule};
use crate::backend::token_set::TokenSet;

pub fn dispatch(rules: &mut [Rule], first: &FirstSets) {
    for rule in rules {
        rule.body.rewrite(&mut |choice| {
            if !is_blind(choice, first) {
                set_guards(choice, first);
            }
        });
    }
}

/// Whether the first pass may leave a choice without a look at the next token, as it does one that
/// only `invalid_` rules start. A guard would move the furthest token.
pub fn is_blind(choice: &Choice, first: &FirstSets) -> bool {
    !choice.alts.is_empty() && first.choice(choice).first.is_empty()
}

pub fn set_guards(choice: &mut Choice, first: &FirstSets) {
    for alt in &mut choice.alts {
        let start = first.alt(alt);
        (alt.guard, alt.expected) = (start.guard(), start.first);
    }
}

/// Guards by the second token those alternatives that start with one token, directly or through a
/// rule. It saves consuming the first only to backtrack. Needs: [`dispatch`].
pub fn look_at_second_token(rules: &mut [Rule], first: &FirstSets) {
    let of_rule = |rule: &Rule| match &rule.body {
        Body::Choice(Choice { alts }) if alts.len() == 1 => second_token(&alts[0], first),
        _ => None,
    };
    let of_rules: Vec<_> = rules.iter().map(of_rule).collect();
    for rule in rules {
        rule.body.rewrite(&mut |choice| {
            for alt in &mut choice.alts {
                let second = match alt.steps.first() {
                    Some(Expr::Rule(id)) => of_rules[*id],
                    _ => second_token(alt, first),
                };
                alt.second = second.unwrap_or(TokenSet::ALL);
            }
        });
    }
}

fn second_token(alt: &Alt, first: &FirstSets) -> Option<TokenSet> {
    let [Expr::Token(_), rest @ ..] = alt.steps.as_slice() else { return None };
    let rest = first.sequence(rest, &alt.end);
    // An empty guard may belong to steps that fail without examining anything.
    (!rest.is_nullable() && !rest.guard().is_empty()).then(|| rest.guard())
}
