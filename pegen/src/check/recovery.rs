//! The flags `(hole)` and `(recover)` where they can have no effect.

use crate::Diagnostic;
use crate::model::{Kind, Model, Step};
use crate::syntax::Grammar;

pub fn check(grammar: &Grammar, model: &Model, found: &mut Vec<Diagnostic>) {
    let holes: Vec<_> = grammar.tokens.iter().filter(|token| token.hole).collect();
    if let [first, second, ..] = holes[..] {
        found.push(
            Diagnostic::error(second.name.place, "a grammar has only one `(hole)`")
                .related(first.name.place, "this is the first")
                .help("keep the flag on the token for names"),
        );
    }
    for token in holes {
        let kind = model.lexicon.declared(&token.name.text);
        let has_text = kind.is_some_and(|kind| model.lexicon.samples().contains_key(&kind));
        let is_regex = kind.is_some_and(|kind| model.lexicon.kinds[kind].text().is_none());
        if !(has_text && is_regex && token.is_whole() && token.reaches_parser() && !token.layout) {
            found.push(
                Diagnostic::error(token.name.place, format!("`{}` cannot be the hole", token.name.text))
                    .help("the hole is a token for rules with a plain regex, which some text in ASCII matches"),
            );
        }
    }

    let steps = (0..model.rules.len()).flat_map(|rule| model.steps(rule));
    let elements = steps.filter_map(|step| match &step.kind {
        Kind::Repeat { element, .. } => Some(&**element),
        _ => None,
    });
    let starts: Vec<_> =
        elements.flat_map(Step::first_rules).map(|rule| model.name(rule)).collect();
    for rule in grammar.rules.iter().filter(|it| it.recovers && !starts.contains(&it.base_name())) {
        found.push(
            Diagnostic::warning(rule.name.place, format!("no list has `{}` as its item", rule.name.text))
                .help("`(recover)` belongs on the rule that is repeated, as `statement` is in `statement*`"),
        );
    }
}
