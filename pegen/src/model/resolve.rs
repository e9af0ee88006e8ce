//! From the items of a grammar to steps: the one place where names are looked up.

use std::collections::HashMap;

use pegasp_runtime::internal::Gap;

use super::lexicon::Lexicon;
use super::{Alt, Kind, Step};
use crate::read::code::{Language, significant};
use crate::syntax::{self, Grammar, Item, ItemKind, Origin, Place};

/// By rule, its alternatives.
pub fn resolve(
    grammar: &Grammar,
    lexicon: &Lexicon,
    ids: &HashMap<String, usize>,
) -> Vec<Vec<Alt>> {
    let mut resolver = Resolver { grammar, lexicon, ids, count: 0 };
    grammar.rules.iter().map(|rule| resolver.rule(rule)).collect()
}

struct Resolver<'r> {
    grammar: &'r Grammar,
    lexicon: &'r Lexicon,
    ids: &'r HashMap<String, usize>,
    count: u32,
}

impl Resolver<'_> {
    fn id(&mut self) -> u32 {
        self.count += 1;
        self.count
    }

    fn rule(&mut self, rule: &syntax::Rule) -> Vec<Alt> {
        if rule.alts.is_empty() {
            let place = rule.name.place;
            let steps = vec![self.finish(Kind::Unknown(place), place, false)];
            return vec![Alt { id: self.id(), steps, action: None, may_veto: false, place }];
        }
        self.alts(&rule.alts)
    }

    fn alts(&mut self, alts: &[syntax::Alt]) -> Vec<Alt> {
        let is_foreign = self.grammar.declares_no_tokens;
        let alt = |alt: &syntax::Alt| {
            let step = |named: &syntax::NamedItem| Step {
                name: named.name.clone(),
                ty: named.ty.clone(),
                ..self.step(&named.item)
            };
            Alt {
                steps: alt.items.iter().map(step).collect(),
                id: self.id(),
                action: alt.action.clone(),
                may_veto: alt.action.as_ref().is_some_and(|it| may_fail(&it.text, is_foreign)),
                place: alt.place,
            }
        };
        alts.iter().map(alt).collect()
    }

    fn step(&mut self, item: &Item) -> Step {
        let mut inner = |item: &Item| Box::new(self.step(item));
        let repeat = |element, at_least_one| Kind::Repeat {
            element,
            separator: None,
            at_least_one,
            trailing: false,
        };
        let kind = match &item.kind {
            ItemKind::ZeroOrMore(element) => repeat(inner(element), false),
            ItemKind::OneOrMore(element) => repeat(inner(element), true),
            &ItemKind::Gather { ref separator, ref element, at_least_one, trailing } => {
                Kind::Repeat {
                    element: inner(element),
                    separator: Some(inner(separator)),
                    at_least_one,
                    trailing,
                }
            }
            ItemKind::Optional(item) => Kind::Optional(inner(item)),
            ItemKind::Ahead(item) => Kind::Look { positive: true, inner: inner(item) },
            ItemKind::NotAhead(item) => Kind::Look { positive: false, inner: inner(item) },
            ItemKind::Forced(item) => Kind::Forced(inner(item)),
            ItemKind::Group(alts) => Kind::Group(self.alts(alts)),
            &ItemKind::Predicate { positive, ref code } => {
                Kind::Predicate { positive, code: code.text.clone(), place: code.place }
            }
            ItemKind::Cut => Kind::Cut,
            _ => self.named(item).unwrap_or(Kind::Unknown(item.place)),
        };
        let is_punctuation = match (&item.kind, &kind) {
            (ItemKind::Literal(_) | ItemKind::SoftKeyword(_), _) | (_, Kind::Between(_)) => true,
            (_, Kind::Token(set)) => self.lexicon.layout.covers(*set),
            (_, Kind::Rule(id)) => match &self.grammar.rules[*id] {
                rule if rule.origin == Origin::Loop => {
                    self.step(&rule.alts[0].items[0].item).is_punctuation
                }
                rule => rule.ty.is_none(),
            },
            (_, Kind::Forced(inner) | Kind::Optional(inner))
            | (_, Kind::Repeat { element: inner, separator: None, .. }) => inner.is_punctuation,
            (_, Kind::Group(alts)) => alts.iter().all(|alt| {
                alt.action.is_none() && alt.steps.iter().all(|step| step.is_punctuation)
            }),
            _ => false,
        };
        self.finish(kind, item.place, is_punctuation)
    }

    fn finish(&mut self, kind: Kind, place: Place, is_punctuation: bool) -> Step {
        Step { id: self.id(), kind, place, name: None, ty: None, is_punctuation }
    }

    fn named(&self, item: &Item) -> Option<Kind> {
        let set = match &item.kind {
            ItemKind::Rule(name) => return self.ids.get(name).copied().map(Kind::Rule),
            ItemKind::Literal(text) | ItemKind::SoftKeyword(text) => self.lexicon.literal(text)?,
            ItemKind::Token(name) => match (self.lexicon.named(name), name.as_str()) {
                (None, "SAME_LINE") => return Some(Kind::Between(Gap::SameLine)),
                (None, "LINE_BREAK") => return Some(Kind::Between(Gap::LineBreak)),
                (None, "TOUCHING") => return Some(Kind::Between(Gap::Touching)),
                (set, _) => set?,
            },
            _ => return None,
        };
        let contextual =
            self.lexicon.stand_ins.keys().find(|&&kind| set.contains(kind) && set.len() == 1);
        Some(contextual.map_or(Kind::Token(set), |&kind| Kind::Contextual(kind)))
    }
}

/// Whether an action may fail its alternative: in Rust by `?`, by `return`, or by a macro that could
/// hide either; in Python or C by giving nothing.
fn may_fail(action: &str, is_foreign: bool) -> bool {
    const PLAIN_MACROS: [&str; 7] =
        ["format", "matches", "vec", "unreachable", "panic", "assert", "todo"];
    if is_foreign {
        let words: Vec<_> = action.split_whitespace().collect();
        let is_nothing = |word: &&str| matches!(*word, "None" | "NULL");
        if words.first().is_some_and(is_nothing) || words.last().is_some_and(is_nothing) {
            return true;
        }
    }
    let code: String = significant(action, Language::Rust).map(|(_, c)| c).collect();
    let is_word = |c: char| c == '_' || c.is_alphanumeric();
    let calls_macro = code.match_indices('!').any(|(at, _)| {
        let name = &code[code[..at].trim_end_matches(is_word).len()..at];
        !name.is_empty() && !PLAIN_MACROS.contains(&name) && !code[at..].starts_with("!=")
    });
    calls_macro || code.contains('?') || code.split(|c| !is_word(c)).any(|word| word == "return")
}
