//! What it takes to parse a whole text: a lexer, and rules that read to the end.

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

/// Gives the start rules. For each that may stop short of `ENDMARKER` it adds one that does not, so
/// that an error in the rest of the input says what was expected there.
pub(crate) fn add_entries(grammar: &mut Grammar) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for start in grammar.start_rules() {
        let Some(mut rule) = grammar.rules.iter().position(|it| it.name.text == start.text) else {
            continue;
        };
        if entries.iter().any(|entry| entry.name == start.text) {
            continue;
        }
        let ends = |alt: &Alt| alt.items.last().is_some_and(|last| is_end(&last.item));
        if !grammar.rules[rule].alts.iter().all(ends) {
            let whole = to_end(grammar, &grammar.rules[rule]);
            let text = |text: String| Text { text, place: start.place };
            let value = text(format!("{} {}", start.text, whole.name.text));
            grammar.metas.push(Meta { name: text("start".to_owned()), value });
            rule = grammar.rules.len();
            grammar.rules.push(whole);
        }
        entries.push(Entry { name: start.text, rule });
    }
    entries
}

fn is_end(item: &Item) -> bool {
    matches!(&item.kind, ItemKind::Token(name) if name == "ENDMARKER")
}

/// `rule_to_end: value=rule (ENDMARKER | !(any token))`, since the rule may take `ENDMARKER` itself.
fn to_end(grammar: &Grammar, rule: &Rule) -> Rule {
    let place = rule.name.place;
    let text = |text: &str| Text { text: text.to_owned(), place };
    let item = |kind| Item { kind, place };
    let unnamed = |kind| NamedItem { name: None, ty: None, item: item(kind) };
    let group = |kinds: Vec<ItemKind>| {
        let alt = |kind| Alt { items: vec![unnamed(kind)], action: None, place };
        ItemKind::Group(kinds.into_iter().map(alt).collect())
    };
    let token = |name: &str| ItemKind::Token(name.to_owned());

    let names = grammar.tokens.iter().map(|token| &*token.name.text).chain(BUILT_IN_TOKENS);
    let items = grammar.rules.iter().flat_map(Rule::items).map(|item| &item.kind);
    let literals = items.filter(|it| matches!(it, ItemKind::Literal(_) | ItemKind::SoftKeyword(_)));
    let any_token = group(names.map(token).chain(literals.cloned()).collect());
    let end = group(vec![token("ENDMARKER"), ItemKind::NotAhead(Box::new(item(any_token)))]);
    let value =
        NamedItem { name: Some(text("value")), ..unnamed(ItemKind::Rule(rule.name.text.clone())) };

    let mut name = format!("{}_to_end", rule.name.text);
    while grammar.rules.iter().any(|it| it.name.text == name) {
        name.push('_');
    }
    let alts = vec![Alt { items: vec![value, unnamed(end)], action: None, place }];
    Rule { name: text(&name), ty: rule.ty.clone(), memo: false, alts }
}
