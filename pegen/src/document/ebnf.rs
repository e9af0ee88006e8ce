//! EBNF, as the W3C writes it. It has no lookaheads and no regexes, so those become comments.

use super::{heading, remarks};
use crate::syntax::{Alt, Grammar, Item, ItemKind, Pattern};

/// The longest element of a separated list that is written twice. Nested lists double each time.
const MAX_REPEATED: usize = 1000;

/// The rules, and then the tokens.
pub fn ebnf(grammar: &Grammar) -> String {
    let rules = grammar.rules.iter().map(|rule| {
        let name = heading(rule);
        let next = format!("\n{:1$}| ", "", name.chars().count() + 3);
        format!("{name} ::= {}\n\n", choice(&rule.alts, &next))
    });
    let tokens = grammar.tokens.iter().map(|token| {
        let pattern = match &token.pattern {
            Pattern::Literal(text) => literal(&text.text),
            Pattern::Regex(regex) => comment(&format!("the regex {}", regex.text)),
            Pattern::External => comment("from an outside lexer"),
        };
        let remarks: String = remarks(token).iter().map(|it| format!(" {}", comment(it))).collect();
        format!("{} ::= {pattern}{remarks}\n", token.name.text)
    });
    rules.chain(tokens).collect::<String>().trim_end().to_owned() + "\n"
}

fn choice(alts: &[Alt], between: &str) -> String {
    let sequence = |alt: &Alt| {
        let items = alt.items.iter().filter(|named| !matches!(named.item.kind, ItemKind::Cut));
        let level = alt.level.map(|fixity| comment(&fixity.to_string()));
        level.into_iter().chain(items.map(|named| item(&named.item))).collect::<Vec<_>>().join(" ")
    };
    alts.iter().map(sequence).collect::<Vec<_>>().join(between)
}

fn item(whole: &Item) -> String {
    match &whole.kind {
        ItemKind::Rule(name) | ItemKind::Token(name) => name.clone(),
        ItemKind::Literal(text) | ItemKind::SoftKeyword(text) => literal(text),
        ItemKind::Group(alts) => match &alts[..] {
            [Alt { items, .. }] if items.len() == 1 && is_atom(&items[0].item) => {
                item(&items[0].item)
            }
            _ => format!("({})", choice(alts, " | ")),
        },
        ItemKind::Optional(inner) => atom(inner) + "?",
        ItemKind::ZeroOrMore(inner) => atom(inner) + "*",
        ItemKind::OneOrMore(inner) => atom(inner) + "+",
        ItemKind::Gather { separator, element, at_least_one, trailing } => {
            let list = match item(element) {
                element if element.len() > MAX_REPEATED => {
                    format!("({element} {})+", comment(&format!("parted by {separator}")))
                }
                element => format!("{element} ({} {element})*", item(separator)),
            };
            let list = match separator.parts().is_empty() {
                _ if !trailing => list,
                true => format!("{list} {}?", item(separator)),
                false => format!("{list} {}", comment("and maybe a separator")),
            };
            if *at_least_one { list } else { format!("({list})?") }
        }
        ItemKind::Instance(name, arguments) => {
            format!("{name}<{}>", arguments.iter().map(item).collect::<Vec<_>>().join(", "))
        }
        ItemKind::Predicate { .. } => comment(&whole.to_string()),
        ItemKind::Ahead(inner) => comment(&format!("followed by {inner}")),
        ItemKind::NotAhead(inner) => comment(&format!("not followed by {inner}")),
        ItemKind::Forced(inner) => item(inner),
        ItemKind::Cut => String::new(),
    }
}

fn is_atom(item: &Item) -> bool {
    use ItemKind::{Group, Instance, Literal, Rule, SoftKeyword, Token};
    matches!(item.kind, Rule(_) | Instance(..) | Token(_) | Literal(_) | SoftKeyword(_) | Group(_))
}

fn atom(inner: &Item) -> String {
    if is_atom(inner) { item(inner) } else { format!("({})", item(inner)) }
}

/// The notation has no escapes: what cannot stand in quotes is written by its code.
fn literal(text: &str) -> String {
    let quote = if text.contains('\'') { '"' } else { '\'' };
    let is_plain = |c: char| c != quote && !c.is_control();
    if text.chars().all(is_plain) {
        return format!("{quote}{text}{quote}");
    }
    let part =
        |c| if is_plain(c) { format!("{quote}{c}{quote}") } else { format!("#x{:X}", c as u32) };
    format!("({})", text.chars().map(part).collect::<Vec<_>>().join(" "))
}

fn comment(text: &str) -> String {
    format!("/* {} */", text.replace("*/", "*\\/"))
}
