//! Names that are undefined, defined twice or used in the wrong way.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use pegasp_sources::Names;
use proc_macro2::TokenStream;

use crate::Diagnostic;
use crate::model::types;
use crate::syntax::{
    Alt, BUILT_IN_CLASSES, BUILT_IN_TOKENS, Grammar, Item, ItemKind, Pattern, Place, Rule, Text,
    TokenDef, is_token_name,
};

pub fn check(grammar: &Grammar, is_whole: bool, found: &mut Vec<Diagnostic>) {
    if grammar.rules.is_empty() && is_whole {
        let help = "write one, such as `start: 'hello' ENDMARKER`";
        found.push(Diagnostic::error(Place::default(), "the grammar has no rules").help(help));
    }
    let rules = definitions(grammar.rules.iter().map(|rule| &rule.name), "rule", found);
    let tokens = definitions(grammar.tokens.iter().map(|token| &token.name), "token", found);
    let built_in = BUILT_IN_TOKENS.into_iter().chain(BUILT_IN_CLASSES);
    let defined = rules.keys().chain(tokens.keys()).copied().chain(built_in.clone()).collect();
    let mut arities: HashMap<_, _> =
        tokens.keys().copied().chain(built_in).map(|it| (it, 0)).collect();
    arities
        .extend(grammar.rules.iter().rev().map(|rule| (&*rule.name.text, rule.parameters.len())));
    let unseen: Vec<_> = grammar.tokens.iter().filter(|token| !token.reaches_parser()).collect();
    for rule in &grammar.rules {
        let parameters = definitions(rule.parameters.iter(), "parameter", found);
        for item in rule.items() {
            let Some(name) = item.name() else {
                found.extend(never_seen(item, &unseen, grammar));
                continue;
            };
            match parameters.get(name).map(|_| 0).or(arities.get(name).copied()) {
                None => found.push(undefined(name, item.place, &defined)),
                Some(arity) => found.extend(
                    wrong_arity(item, name, arity).or_else(|| never_seen(item, &unseen, grammar)),
                ),
            }
        }
        for alt in rule.choices().flatten() {
            bindings(alt, grammar, found);
            found.extend(counted_repeat(rule, alt));
        }
    }
    if !grammar.declares_no_tokens {
        rust(grammar, found);
    }
}

fn wrong_arity(item: &Item, name: &str, arity: usize) -> Option<Diagnostic> {
    let given = if let ItemKind::Instance(_, arguments) = &item.kind { arguments.len() } else { 0 };
    (given != arity).then(|| {
        let plural = if arity == 1 { "" } else { "s" };
        let help = match arity {
            0 => format!("write `{name}` alone"),
            _ => format!("write `{name}<{}>`", vec!["item"; arity].join(", ")),
        };
        let message = format!("`{name}` takes {arity} argument{plural}, but is given {given}");
        Diagnostic::error(item.place, message).help(help)
    })
}

/// An item that names one of the tokens that the parser never sees.
fn never_seen(item: &Item, unseen: &[&TokenDef], grammar: &Grammar) -> Option<Diagnostic> {
    let names = |token: &TokenDef| match (&item.kind, &token.pattern) {
        (ItemKind::Token(name), _) => *name == token.name.text,
        (ItemKind::Literal(text) | ItemKind::SoftKeyword(text), Pattern::Literal(declared)) => {
            *text == declared.text && token.is_whole() && !token.fragment
        }
        _ => false,
    };
    let token = unseen.iter().find(|token| names(token))?;
    // Another mode may have the same text as a token that is kept.
    grammar.tokens.iter().all(|other| !other.reaches_parser() || !names(other)).then_some(())?;
    let (cause, help) = match token.skip {
        true => ("the lexer skips it", "remove it here, or remove its `(skip)`"),
        false if token.fragment => ("is only a part of other tokens", "remove its `(fragment)`"),
        false => ("is an error wherever it matches", "remove it here"),
    };
    let error = Diagnostic::error(item.place, "this token never reaches the parser");
    Some(error.related(token.name.place, cause).help(help))
}

/// `NAME{2}`, which is an action unless the rule could want that number.
fn counted_repeat(rule: &Rule, alt: &Alt) -> Option<Diagnostic> {
    let Text { text, place } = alt.action.as_ref()?;
    let is_count = |c: char| c.is_ascii_digit() || c == ',' || c == ' ';
    (text.chars().all(is_count) && text.contains(|c: char| c.is_ascii_digit())).then_some(())?;
    let bound = rule.choices().flatten().flat_map(|alt| &alt.items).flat_map(|named| &named.ty);
    let written: Vec<_> = rule.ty.iter().chain(bound).collect();
    let has_number = written
        .iter()
        .flat_map(|it| it.text.split(|c: char| !c.is_alphanumeric()))
        .any(types::is_number);
    let touches = place.start == alt.place.end + 1;
    (text.contains(',') || written.is_empty() || touches && !has_number).then(|| {
        Diagnostic::error(*place, "braces hold an action, and not a number of repeats")
            .help("write the item as often as it must match, and in `[...]` as often as it may")
    })
}

/// Where each name is first defined.
fn definitions<'g>(
    names: impl Iterator<Item = &'g Text>,
    what: &str,
    found: &mut Vec<Diagnostic>,
) -> HashMap<&'g str, Place> {
    let mut places = HashMap::new();
    for Text { text, place } in names {
        let first = *places.entry(text.as_str()).or_insert(*place);
        if first == *place {
            continue;
        }
        let help = match (first.file == place.file, what) {
            (true, "rule") => "join the alternatives in one rule, or rename one".to_owned(),
            (_, "parameter") => "rename one".to_owned(),
            (true, _) => "join the patterns in one regex with `|`, or rename one".to_owned(),
            (false, "rule") => {
                format!("write `{text} (replace):`, or `{text} (last):` to add to it")
            }
            (false, _) => format!("write `{text} (replace):`"),
        };
        found.push(
            Diagnostic::error(*place, format!("the {what} `{text}` is defined twice"))
                .related(first, "first defined here")
                .help(help),
        );
    }
    places
}

fn undefined(name: &str, place: Place, defined: &Names) -> Diagnostic {
    let (what, definition) = match is_token_name(name) {
        true => ("token", format!("declare it, as in `{name}: /regex/` or `{name}: external`")),
        false => ("rule", format!("define it, or write `'{name}'` to match that word")),
    };
    Diagnostic::error(place, format!("there is no {what} `{name}`"))
        .help(definition)
        .suggest(name, defined)
}

fn bindings(alt: &Alt, grammar: &Grammar, found: &mut Vec<Diagnostic>) {
    let mut bound = HashMap::new();
    for Text { text, place } in alt.items.iter().filter_map(|named| named.name.as_ref()) {
        match bound.entry(text) {
            Entry::Occupied(first) => found.push(
                Diagnostic::error(*place, format!("`{text}` is bound twice in this alternative"))
                    .related(*first.get(), "first bound here")
                    .help("rename one of them"),
            ),
            Entry::Vacant(entry) => _ = entry.insert(*place),
        }
        if text == "p" && !grammar.declares_no_tokens {
            let message = "`p` is what actions call the parser";
            found.push(Diagnostic::error(*place, message).help("give the item another name"));
        }
    }
}

/// Unpaired brackets would make rustc blame the code around an action. All else is left to it.
fn rust(grammar: &Grammar, found: &mut Vec<Diagnostic>) {
    for (code, _) in grammar.code() {
        if code.text.parse::<TokenStream>().is_ok() {
            continue;
        }
        let help = "check that its brackets and quotes pair up; comments in it start with `//`";
        found.push(Diagnostic::error(code.place, "this is not Rust").help(help));
    }
}
