//! Parses once what several alternatives start with.
//!
//! ```text
//! power: primary '**' factor | primary    =>    primary, then '**' factor or nothing
//! ```
//!
//! Guarantees: an alternative moves up only past those that cannot start with the same token,
//! and a cut still commits the whole choice.

use crate::backend::ir::{Alt, ByPass, Choice, End, Expr, Rule};
use crate::model::Pass;

pub fn factor(rules: &mut [Rule], pass: Pass) {
    for rule in rules {
        rule.body.rewrite(&mut |choice| factor_choice(choice, pass));
    }
}

fn factor_choice(choice: &mut Choice, pass: Pass) {
    let mut groups: Vec<Vec<Alt>> = Vec::new();
    for alt in std::mem::take(&mut choice.alts) {
        let start = alt.steps.first().filter(|step| **step != Expr::Cut);
        let starts_alike = |group: &[Alt]| start.is_some() && group[0].steps.first() == start;
        let guard = alt.start(pass).guard();
        let nearest_rival = groups.iter_mut().rev().find(|group| {
            starts_alike(group) || group.iter().any(|it| it.start(pass).guard().overlaps(guard))
        });
        match nearest_rival {
            Some(group) if starts_alike(group) => group.push(alt),
            _ => groups.push(vec![alt]),
        }
    }
    choice.alts = groups.into_iter().map(merge).collect();
}

/// One alternative for several that share at least their first step.
fn merge(mut alts: Vec<Alt>) -> Alt {
    if alts.len() == 1 {
        return alts.remove(0);
    }
    let is_shared = |(index, step): &(usize, &Expr)| {
        **step != Expr::Cut && alts.iter().all(|alt| alt.steps.get(*index) == Some(step))
    };
    let shared = alts[0].steps.iter().enumerate().take_while(is_shared).count();
    let steps = alts[0].steps[..shared].to_vec();
    let mut choice = Choice { alts };
    let start = ByPass::new(|pass| choice.start(pass));
    choice.alts.iter_mut().for_each(|alt| alt.advance(shared));
    Alt::new(steps, End::Choice(choice), vec![start])
}
