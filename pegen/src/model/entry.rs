//! What it takes to parse a whole text: a lexer, and rules that read to the end.

use super::lexicon::EVERY_TOKEN;
use crate::syntax::{Alt, BUILT_IN_TOKENS, Grammar, Item, ItemKind, Origin, Pattern, Rule, Text};

/// The tokens that `pegasp_runtime::indent` makes.
pub const LAYOUT_TOKENS: [&str; 3] = ["NEWLINE", "INDENT", "DEDENT"];

/// Where a grammar's tokens come from.
#[derive(PartialEq)]
pub enum Lexing {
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

/// A start rule.
pub struct Entry {
    pub rule: usize,
    /// The rule that parses a whole text by it, unless the lexer is an outside one.
    pub whole: Option<usize>,
}

/// Gives the start rules. For each that may stop short of `ENDMARKER` it adds one that does not, so
/// that an error in the rest of the input says what was expected there.
pub fn add_entries(grammar: &mut Grammar, lexing: &Lexing) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for start in grammar.start_rules() {
        let rule = grammar.rules.iter().position(|it| it.name.text == start.text);
        let Some(rule) = rule.filter(|&id| entries.iter().all(|it| it.rule != id)) else {
            continue;
        };
        let ends =
            |alt: &Alt| alt.items.last().is_some_and(|it| it.item.name() == Some("ENDMARKER"));
        let whole = match lexing {
            Lexing::Outside(_) => None,
            _ if grammar.rules[rule].alts.iter().all(ends) => Some(rule),
            _ => {
                grammar.rules.push(to_end(&grammar.rules[rule]));
                Some(grammar.rules.len() - 1)
            }
        };
        entries.push(Entry { rule, whole });
    }
    entries
}

/// `rule_to_end: value=rule (ENDMARKER | !(any token))`, since the rule may take `ENDMARKER` itself.
fn to_end(rule: &Rule) -> Rule {
    let place = rule.name.place;
    let text = |text: String| Text { text, place };
    let item = |kind| Item { kind, place };
    let token = |name: &str| item(ItemKind::Token(name.to_owned()));
    let past_end = item(ItemKind::NotAhead(Box::new(token(EVERY_TOKEN))));
    let end = ItemKind::Group([token("ENDMARKER"), past_end].map(|it| Alt::of([it], place)).into());
    let mut alt = Alt::of([item(ItemKind::Rule(rule.name.text.clone())), item(end)], place);
    alt.items[0].name = Some(text("value".to_owned()));
    // The `%` keeps the name from being any other rule's.
    let name = text(format!("{}_to_end%", rule.name.text));
    Rule { ty: rule.ty.clone(), alts: vec![alt], ..Rule::new(name, Origin::Entry) }
}
