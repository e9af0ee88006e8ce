//! Turns a ladder of operator rules into one precedence loop.
//!
//! ```text
//! sum: sum '+' term | term
//! term: term '*' factor | factor        =>    an operand, then each operator that binds
//! factor: '-' factor | atom                   tightly enough for the rule that was called
//! ```
//!
//! An operand then costs one call, whatever the number of levels.
//!
//! Needs: loops and factored alternatives. Guarantees: no token starts the tails of
//! two levels, and a rule with a memo table is only ever the top of a ladder.

use pegasp_runtime::internal::TokenSet;

use super::dispatch;
use crate::backend::ir::{Alt, Body, Choice, End, Expr, Level, Memo, Rule, RuleId, Value};
use crate::model::Pass;

/// Levels are bits of a `u32` in the generated loop.
const MAX_LEVELS: usize = 31;

pub fn build_ladders(rules: &mut Vec<Rule>, pass: Pass) {
    let mut shapes: Vec<_> = rules.iter().map(|rule| as_level(rule, rules, pass)).collect();
    loop {
        let chains = (0..shapes.len()).rev().map(|top| chain(top, &shapes, rules, pass));
        let tails = |chain: &[RuleId]| {
            chain.iter().flat_map(|&id| &shapes[id]).filter(|it| !it.0.tail.alts.is_empty()).count()
        };
        let worthwhile = chains.filter(|chain| tails(chain) >= 2);
        let Some(chain) = worthwhile.max_by_key(|chain| chain.len()) else { return };

        let (mut levels, nexts): (Vec<_>, Vec<_>) =
            chain.iter().filter_map(|&id| shapes[id].take()).unzip();
        for level in &mut levels {
            // The loop picks a level by these guards, with or without dispatch elsewhere.
            dispatch::set_guards(&mut level.prefix, pass);
            dispatch::set_guards(&mut level.tail, pass);
        }
        let ladder = rules.len();
        for (level, &id) in chain.iter().enumerate() {
            rules[id].body = Body::Rung { ladder, level };
        }
        let top = &rules[chain[0]];
        let body = Body::Ladder { levels, operand: nexts[nexts.len() - 1] };
        rules.push(Rule { body, memo: Memo::None, ..top.clone() });
    }
}

/// The longest run of levels down from `top` that one loop can serve.
fn chain(
    top: RuleId,
    shapes: &[Option<(Level, RuleId)>],
    rules: &[Rule],
    pass: Pass,
) -> Vec<RuleId> {
    let (mut chain, mut operators, mut id) = (Vec::new(), TokenSet::NONE, top);
    while let Some((level, next)) = &shapes[id] {
        let tokens = level.tail.start(pass).guard();
        let needs_own_call = id != top && rules[id].memo == Memo::Table;
        if needs_own_call || operators.overlaps(tokens) || chain.len() == MAX_LEVELS {
            break;
        }
        operators |= tokens;
        chain.push(id);
        id = *next;
    }
    chain
}

/// The rule as a level, and the rule below it.
fn as_level(rule: &Rule, rules: &[Rule], pass: Pass) -> Option<(Level, RuleId)> {
    if rule.left_cycle.get(pass).is_some() || rule.is_invalid || rule.mutes_invalid_rules {
        return None;
    }
    let (level, next) = match &rule.body {
        Body::Loop { seed, grow } => {
            let [only] = seed.alts.as_slice() else { return None };
            let (level, next) = descent(only).filter(|(level, _)| level.tail.alts.is_empty())?;
            (Level { tail: grow.clone(), repeats: true, ..level }, next)
        }
        Body::Choice(choice) => {
            let alts = choice.alts.iter().enumerate();
            // Of several ways down, the one that starts with the most tokens is the operand.
            let candidates = alts.filter_map(|(index, alt)| Some((index, descent(alt)?)));
            let (index, (mut level, next)) = candidates
                .max_by_key(|(_, (_, next))| rules[*next].start.get(pass).guard().len())?;
            level.prefix = choice.clone();
            level.prefix.alts.remove(index);
            (level, next)
        }
        _ => return None,
    };
    let fits = rules[next].ty == rule.ty
        && !rules[next].start.get(pass).is_nullable()
        && !level.prefix.start(pass).guard().overlaps(rules[next].start.get(pass).guard())
        && !dispatch::is_blind(&level.tail)
        && !level.tail.start(pass).is_nullable();
    fits.then_some((level, next))
}

/// The level of an alternative that calls a rule and, unless a tail follows, gives its value.
fn descent(alt: &Alt) -> Option<(Level, RuleId)> {
    let [Expr::Rule(next)] = alt.steps[..] else { return None };
    let (tail, end) = match &alt.end {
        End::Choice(choice) => {
            let (last, tail) =
                choice.alts.split_last().filter(|(last, _)| last.steps.is_empty())?;
            (Choice { alts: tail.to_vec() }, &last.end)
        }
        end => (Choice::default(), end),
    };
    match end {
        End::Done { value: Value::Variables(variables), counter }
            if *variables == [0] && !has_cut(&tail) =>
        {
            Some((Level { prefix: Choice::default(), tail, repeats: false, plain: *counter }, next))
        }
        _ => None,
    }
}

fn has_cut(choice: &Choice) -> bool {
    choice.alts.iter().any(|alt| {
        alt.steps.contains(&Expr::Cut) || matches!(&alt.end, End::Choice(rest) if has_cut(rest))
    })
}
