//! Adds a file's definitions to those that it imports.

use pegasp_sources::nearest;

use super::file::{Change, File};
use crate::Diagnostic;
use crate::syntax::{Alt, Grammar, NamedItem, Place, Rule, Text, TokenDef};

pub(super) fn merge(grammar: &mut Grammar, file: File, errors: &mut Vec<Diagnostic>) {
    for meta in file.metas {
        if matches!(meta.name.text.as_str(), "start" | "state" | "mode") {
            let file = meta.name.place.file;
            grammar
                .metas
                .retain(|old| old.name.text != meta.name.text || old.name.place.file == file);
        }
        grammar.metas.push(meta);
    }
    for (token, is_replacement) in file.tokens {
        match is_replacement {
            false => grammar.tokens.push(token),
            true => errors.extend(replace_token(&mut grammar.tokens, token).err()),
        }
    }
    for (rule, change) in file.rules {
        match change {
            None => grammar.rules.push(rule),
            Some(change) => errors.extend(change_rule(&mut grammar.rules, rule, &change).err()),
        }
    }
}

fn replace_token(tokens: &mut [TokenDef], token: TokenDef) -> Result<(), Diagnostic> {
    let index = find(&token.name, "token", tokens.iter().map(|old| old.name.text.as_str()))?;
    tokens[index] = token;
    Ok(())
}

fn change_rule(rules: &mut [Rule], mut rule: Rule, change: &Change) -> Result<(), Diagnostic> {
    let index = find(&rule.name, "rule", rules.iter().map(|old| old.name.text.as_str()))?;
    let old = &mut rules[index];
    let at = match change {
        Change::Replace => {
            // Callers rely on the type, and `(memo)` has a say in which error is reported.
            let (ty, label) = (rule.ty.or(old.ty.take()), rule.label.or(old.label.take()));
            let (memo, recovers) = (rule.memo || old.memo, rule.recovers || old.recovers);
            *old = Rule { ty, label, memo, recovers, ..rule };
            return Ok(());
        }
        _ if old.alts.is_empty() => return Ok(()),
        Change::First => 0,
        Change::Last => old.alts.len(),
        Change::Before(items) => alternative(old, items)?,
        Change::After(items) => alternative(old, items)? + 1,
    };
    old.restated_types.extend(rule.ty);
    old.label = rule.label.or(old.label.take());
    // What goes before the first alternative of a level joins that level, unless it starts its own.
    if let (Change::First | Change::Before(_), Some(first)) = (change, rule.alts.first_mut()) {
        first.level = first.level.or_else(|| old.alts[at].level.take());
    }
    old.memo |= rule.memo;
    old.recovers |= rule.recovers;
    old.alts.splice(at..at, rule.alts);
    Ok(())
}

fn find<'a>(
    name: &Text,
    what: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Diagnostic> {
    names.clone().position(|old| old == name.text).ok_or_else(|| {
        let help = match nearest(&name.text, names) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("`@import` the grammar that has it, or drop the flag for a new {what}"),
        };
        Diagnostic::error(name.place, format!("there is no {what} `{}` to change", name.text))
            .help(help)
    })
}

/// The index of the one alternative that consists of `wanted`, or else that starts with it.
fn alternative(rule: &Rule, wanted: &[NamedItem]) -> Result<usize, Diagnostic> {
    let place = Place { end: wanted[wanted.len() - 1].item.place.end, ..wanted[0].item.place };
    let wanted = consumed(wanted);
    let select = |fits: &dyn Fn(&[String]) -> bool| -> Vec<(usize, &Alt)> {
        rule.alts.iter().enumerate().filter(|(_, alt)| fits(&consumed(&alt.items))).collect()
    };
    let mut found = select(&|items| items == wanted);
    if found.is_empty() {
        found = select(&|items| items.starts_with(&wanted));
    }
    let name = &rule.name.text;
    match found[..] {
        [(index, _)] => Ok(index),
        [] => {
            let starts = rule.alts.iter().filter_map(|alt| consumed(&alt.items).into_iter().next());
            let mut starts: Vec<_> = starts.map(|start| format!("`{start}`")).collect();
            starts.dedup();
            Err(Diagnostic::error(place, format!("no alternative of `{name}` starts like this"))
                .help(format!("they start with {}", starts.join(", "))))
        }
        [(_, one), (_, other), ..] => Err(Diagnostic::error(
            place,
            format!("several alternatives of `{name}` start like this"),
        )
        .related(one.place, "this one")
        .related(other.place, "and this one")
        .help("write more of its items")),
    }
}

/// The items as text, without names, lookaheads and cuts.
fn consumed(items: &[NamedItem]) -> Vec<String> {
    let items = items.iter().map(|named| &named.item);
    items.filter(|item| !item.is_test()).map(ToString::to_string).collect()
}
