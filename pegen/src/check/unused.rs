//! Rules that no start rule reaches, and tokens that no rule names.
//!
//! Only the file that is checked is warned about, not those that it imports. A name that starts
//! with `_` is unused on purpose.

use std::collections::HashSet;

use pegasp_runtime::internal::TokenSet;

use crate::model::entry::Lexing;
use crate::model::lexicon::END;
use crate::model::{Kind, Model};
use crate::syntax::{BUILT_IN_TOKENS, Grammar, Origin, Pattern, Rule, Text};
use crate::{Diagnostic, Severity};

pub fn check(grammar: &Grammar, model: &Model, found: &mut Vec<Diagnostic>) {
    let rules = 0..grammar.rules.len();
    let is_own = |name: &Text| name.place.file == 0 && !name.text.starts_with('_');
    let tokens_of = |rule| {
        model.steps(rule).into_iter().fold(TokenSet::NONE, |set, step| match step.kind {
            Kind::Token(tokens) => set | tokens,
            Kind::Contextual(kind) => set | TokenSet::of(kind),
            _ => set,
        })
    };
    let is_entry = |id: usize| model.grammar.rules[id].origin == Origin::Entry;
    let tokens =
        (0..model.rules.len()).map(|id| if is_entry(id) { TokenSet::NONE } else { tokens_of(id) });
    let tokens: Vec<_> = tokens.collect();
    let calls = model.calls();

    let mut starts: Vec<_> = model.entries.iter().map(|entry| entry.rule).collect();
    if starts.is_empty() {
        return;
    }
    // Python's pegen has no `@start`: there, any rule that reads to the end is a way in.
    if grammar.declares_no_tokens && grammar.meta_words("start").is_empty() {
        let reads_end = model.settle(false, |id, known| {
            tokens[id].contains(END) || calls.0[id].iter().any(|&callee| known[callee])
        });
        starts.extend(rules.clone().filter(|&id| reads_end[id] || model.name(id) == "start"));
    }
    // Calls go to the first rule of a name, but a duplicate may be the one that was meant.
    let mut seen = HashSet::new();
    starts.extend(rules.filter(|&id| !seen.insert(model.name(id))));
    let reached = grammar.reached_from(starts.into_iter().map(|id| model.name(id)));
    let reached: HashSet<_> = reached.into_iter().map(|rule| &rule.name.text).collect();
    for Rule { name, .. } in &grammar.rules {
        if !reached.contains(&name.text) && is_own(name) {
            let message = format!("the rule `{}` is never used", name.text);
            let help = "call it from a rule that is, name it after `@start`, or remove it";
            found.push(Diagnostic::warning(name.place, message).help(help));
        }
    }

    // A rule with an error may have lost its tokens.
    if found.iter().any(|it| it.severity == Severity::Error) {
        return;
    }
    let used = tokens.into_iter().fold(TokenSet::NONE, |set, tokens| set | tokens);
    let has_own_lexer = matches!(model.lexing, Lexing::Outside(_));
    for token in grammar.tokens.iter().filter(|token| is_own(&token.name) && token.reaches_parser())
    {
        let name = &token.name;
        let is_used = model.lexicon.declared(&name.text).is_some_and(|kind| used.contains(kind));
        // A lexer written by hand may want kinds that it never passes on.
        let is_for_lexer = has_own_lexer && !matches!(token.pattern, Pattern::Literal(_));
        if !is_used && !is_for_lexer && !BUILT_IN_TOKENS.contains(&&*name.text) {
            let message = format!("the token `{}` is never used", name.text);
            let help = "use it in a rule, mark it `(skip)`, or remove it";
            found.push(Diagnostic::warning(name.place, message).help(help));
        }
    }
}
