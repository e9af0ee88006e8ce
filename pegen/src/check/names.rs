//! Names that are undefined or defined twice, and the `@` lines.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use pegasp_sources::{Names, nearest};
use proc_macro2::TokenStream;

use crate::Diagnostic;
use crate::syntax::{
    Alt, BUILT_IN_TOKENS, Grammar, ItemKind, Pattern, Place, Text, TokenDef, is_token_name,
};

pub const METAS: [&str; 4] = ["header", "import", "start", "state"];

pub fn check(grammar: &Grammar, is_whole: bool, found: &mut Vec<Diagnostic>) {
    if grammar.rules.is_empty() && is_whole {
        let help = "write one, such as `start: 'hello' ENDMARKER`";
        found.push(Diagnostic::error(Place::default(), "the grammar has no rules").help(help));
    }
    let rules = definitions(grammar.rules.iter().map(|rule| &rule.name), "rule", found);
    let tokens = definitions(grammar.tokens.iter().map(|token| &token.name), "token", found);
    let is_defined = |name: &str| {
        rules.contains_key(name) || tokens.contains_key(name) || BUILT_IN_TOKENS.contains(&name)
    };
    let defined = rules.keys().chain(tokens.keys()).copied().chain(BUILT_IN_TOKENS).collect();
    let skipped: Vec<_> = grammar.tokens.iter().filter(|token| token.skip).collect();
    for rule in &grammar.rules {
        for item in rule.items() {
            if let ItemKind::Rule(name) | ItemKind::Token(name) = &item.kind
                && !is_defined(name)
            {
                found.push(undefined(name, item.place, &defined));
            } else if let Some(token) = skipped.iter().find(|token| names(&item.kind, token)) {
                found.push(
                    Diagnostic::error(item.place, "this token never reaches the parser")
                        .related(token.name.place, "the lexer skips it")
                        .help("remove it here, or remove its `(skip)`"),
                );
            }
        }
        rule.choices().flatten().for_each(|alt| bindings(alt, grammar, found));
    }
    let rule_names = rules.keys().copied().collect();
    for start in grammar.meta_words("start") {
        if !rules.contains_key(&*start.text) {
            let help = "name rules after `@start`, with blanks between them";
            let message = format!("there is no rule `{}` to start with", start.text);
            found.push(
                Diagnostic::error(start.place, message)
                    .help(help)
                    .suggest(&start.text, &rule_names),
            );
        }
    }
    if !grammar.declares_no_tokens {
        metas(grammar, found);
        rust(grammar, found);
    }
}

fn names(item: &ItemKind, token: &TokenDef) -> bool {
    match (item, &token.pattern) {
        (ItemKind::Token(name), _) => *name == token.name.text,
        (ItemKind::Literal(text) | ItemKind::SoftKeyword(text), Pattern::Literal(declared)) => {
            *text == declared.text
        }
        _ => false,
    }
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

fn metas(grammar: &Grammar, found: &mut Vec<Diagnostic>) {
    for meta in &grammar.metas {
        let Text { text: name, place } = &meta.name;
        if !METAS.contains(&name.as_str()) {
            let help = match nearest(name, METAS) {
                Some(name) => format!("did you mean `@{name}`?"),
                None => "the settings are `@header`, `@import`, `@start` and `@state`".to_owned(),
            };
            found.push(Diagnostic::error(*place, format!("unknown setting `@{name}`")).help(help));
        } else if meta.value.text.is_empty() && name != "header" {
            let help =
                if name == "start" { "name a rule after it" } else { "name a type after it" };
            found.push(Diagnostic::error(*place, format!("`@{name}` needs a value")).help(help));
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
