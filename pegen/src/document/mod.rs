//! A grammar for people to read: railroad diagrams, or EBNF.

mod ebnf;
mod html;

use std::collections::HashSet;

pub use ebnf::ebnf;
pub use html::html;

use crate::syntax::{Alt, Grammar, Item, ItemKind};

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

/// What is left of an item once the `invalid_` rules fail.
#[derive(PartialEq)]
enum Left {
    Something,
    /// It always matches, and takes no token.
    Nothing,
    Failure,
}

fn prune_alts(alts: &mut Vec<Alt>) -> Left {
    alts.retain_mut(|alt| {
        let mut can_match = true;
        alt.items.retain_mut(|named| {
            let left = prune(&mut named.item);
            can_match &= left != Left::Failure;
            left == Left::Something
        });
        can_match
    });
    if alts.is_empty() { Left::Failure } else { Left::Something }
}

fn prune(item: &mut Item) -> Left {
    match &mut item.kind {
        ItemKind::Rule(name) if name.starts_with("invalid_") => Left::Failure,
        ItemKind::Group(alts) => prune_alts(alts),
        ItemKind::Optional(inner) | ItemKind::ZeroOrMore(inner) | ItemKind::NotAhead(inner) => {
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
