//! What it takes to parse a whole text: a lexer, and rules that read to the end.

use std::collections::{HashMap, HashSet};

use crate::syntax::{
    Alt, BUILT_IN_TOKENS, Grammar, Item, ItemKind, Meta, NamedItem, Pattern, Rule, Text,
};

/// The tokens that `pegasp_runtime::indent` makes.
pub(crate) const LAYOUT_TOKENS: [&str; 3] = ["NEWLINE", "INDENT", "DEDENT"];

/// Where a grammar's tokens come from.
#[derive(PartialEq)]
pub(crate) enum Lexing {
    /// Its own declarations.
    Declared,
    /// Those, and the runtime's layout tokens.
    Indented,
    /// A lexer outside it, which has to make the token of this index.
    Outside(usize),
}

impl Lexing {
    pub fn of(grammar: &Grammar) -> Lexing {
        let name = |index: usize| grammar.tokens[index].name.text.as_str();
        let external: Vec<_> = (0..grammar.tokens.len())
            .filter(|&index| matches!(grammar.tokens[index].pattern, Pattern::External))
            .filter(|&index| !BUILT_IN_TOKENS.contains(&name(index)))
            .collect();
        match external.iter().find(|&&index| !LAYOUT_TOKENS.contains(&name(index))) {
            Some(&index) => Lexing::Outside(index),
            None if external.len() == LAYOUT_TOKENS.len() => Lexing::Indented,
            None => external.first().map_or(Lexing::Declared, |&index| Lexing::Outside(index)),
        }
    }
}

/// A start rule, and the index of the rule that parses a whole text by it.
pub(crate) struct Entry {
    pub name: String,
    pub rule: usize,
}

/// Gives the start rules. For each that never reads `ENDMARKER` it adds one that does, so that an
/// error in the rest of the input says what was expected there.
pub(crate) fn add_entries(grammar: &mut Grammar) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for start in grammar.start_rules() {
        let Some(mut rule) = grammar.rules.iter().position(|it| it.name.text == start.text) else {
            continue;
        };
        if entries.iter().any(|entry| entry.name == start.text) {
            continue;
        }
        if !reads_end(grammar, &start.text) {
            let mut name = format!("{}_to_end", start.text);
            while grammar.rules.iter().any(|it| it.name.text == name) {
                name.push('_');
            }
            let text = |text: String| Text { text, place: start.place };
            let item =
                |name, kind| NamedItem { name, ty: None, item: Item { kind, place: start.place } };
            let items = vec![
                item(Some(text("value".to_owned())), ItemKind::Rule(start.text.clone())),
                item(None, ItemKind::Token("ENDMARKER".to_owned())),
            ];
            let value = text(format!("{} {name}", start.text));
            grammar.metas.push(Meta { name: text("start".to_owned()), value });
            let alts = vec![Alt { items, action: None, place: start.place }];
            let ty = grammar.rules[rule].ty.clone();
            rule = grammar.rules.len();
            grammar.rules.push(Rule { name: text(name), ty, memo: false, alts });
        }
        entries.push(Entry { name: start.text, rule });
    }
    entries
}

/// Whether a rule, or one that it calls, names `ENDMARKER`.
fn reads_end(grammar: &Grammar, start: &str) -> bool {
    let rules: HashMap<_, _> = grammar.rules.iter().map(|it| (&*it.name.text, it)).collect();
    let (mut pending, mut seen) = (vec![start], HashSet::from([start]));
    while let Some(name) = pending.pop() {
        for item in rules.get(name).into_iter().flat_map(|rule| rule.items()) {
            match &item.kind {
                ItemKind::Token(name) if name == "ENDMARKER" => return true,
                ItemKind::Rule(name) if seen.insert(name) => pending.push(name),
                _ => {}
            }
        }
    }
    false
}
