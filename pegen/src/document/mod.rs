//! A grammar for people to read: railroad diagrams, or EBNF.

mod ebnf;
mod html;

use std::collections::HashSet;

pub use ebnf::ebnf;
pub use html::html;

use crate::syntax::{
    Alt, Grammar, Item, ItemKind, Rule, Stands, TokenDef, TokenEnd, is_invalid_name,
};

/// The grammar of valid input alone: without the `invalid_` rules and what serves only them.
pub fn without_invalid_rules(grammar: &Grammar) -> Grammar {
    let mut valid = grammar.clone();
    valid.rules.iter_mut().for_each(|rule| _ = prune_alts(&mut rule.alts));
    let starts = grammar.start_rules();
    let reached = |grammar: &Grammar| -> HashSet<String> {
        let rules = grammar.reached_from(starts.iter().map(|start| &*start.text));
        rules.into_iter().map(|rule| rule.name.text.clone()).collect()
    };
    let (before, after) = (reached(grammar), reached(&valid));
    let only_explains = |name: &str| before.contains(name) && !after.contains(name);
    valid.rules.retain(|rule| !rule.is_invalid() && !only_explains(&rule.name.text));
    valid
}

/// A rule's name, with its parameters.
fn heading(rule: &Rule) -> String {
    let parameters: Vec<_> = rule.parameters.iter().map(|it| &*it.text).collect();
    match parameters.is_empty() {
        true => rule.name.text.clone(),
        false => format!("{}<{}>", rule.name.text, parameters.join(", ")),
    }
}

/// What there is to say of a token beside its pattern.
fn remarks(token: &TokenDef) -> Vec<String> {
    let modes: Vec<_> = token.modes.iter().map(|it| &*it.text).collect();
    let end = match &token.end {
        TokenEnd::Match => None,
        TokenEnd::Until(closer, Stands::Anywhere) => Some(format!("up to {:?}", closer.text)),
        TokenEnd::Until(closer, _) => Some(format!("up to the line {:?}", closer.text)),
        TokenEnd::Hook(path) => Some(format!("up to where {} says", path.text)),
        TokenEnd::Error(message) => Some(format!("an error: {}", message.text)),
    };
    let flags = [
        (token.fragment, "a part of other tokens"),
        (token.contextual, "only where a rule asks for it"),
        (token.pop, "leaves its mode"),
        (token.skip, "skipped"),
    ];
    let flags = flags.into_iter().filter(|it| it.0).map(|it| it.1.to_owned());
    let modes = (!modes.is_empty()).then(|| format!("in the mode {}", modes.join(" or ")));
    let push = token.push.as_ref().map(|mode| format!("enters the mode {}", mode.text));
    end.into_iter().chain(modes).chain(flags).chain(push).collect()
}

/// What is left of an item once the `invalid_` rules fail.
#[derive(PartialEq)]
enum Left {
    Something,
    /// It always matches, and takes no token.
    Nothing,
    Failure,
}

fn prune_alts(alts: &mut Vec<Alt>) -> Left {
    let mut level = None;
    alts.retain_mut(|alt| {
        let mut can_match = true;
        alt.items.retain_mut(|named| {
            let left = prune(&mut named.item);
            can_match &= left != Left::Failure;
            left == Left::Something
        });
        // A level starts with the first of its alternatives that is left.
        level = alt.level.or(level);
        alt.level = level.take_if(|_| can_match);
        can_match
    });
    if alts.is_empty() { Left::Failure } else { Left::Something }
}

fn prune(item: &mut Item) -> Left {
    match &mut item.kind {
        ItemKind::Rule(name) | ItemKind::Instance(name, _) if is_invalid_name(name) => {
            Left::Failure
        }
        ItemKind::Group(alts) => prune_alts(alts),
        ItemKind::Optional(inner)
        | ItemKind::ZeroOrMore(inner)
        | ItemKind::Gather { element: inner, at_least_one: false, .. }
        | ItemKind::NotAhead(inner) => {
            if prune(inner) == Left::Failure {
                Left::Nothing
            } else {
                Left::Something
            }
        }
        ItemKind::OneOrMore(inner)
        | ItemKind::Gather { element: inner, .. }
        | ItemKind::Ahead(inner)
        | ItemKind::Forced(inner) => prune(inner),
        _ => Left::Something,
    }
}
