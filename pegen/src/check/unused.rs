//! Rules that no start rule reaches, and tokens that no rule names.
//!
//! Only the file that is checked is warned about, not those that it imports. A name that starts
//! with `_` is unused on purpose.

use std::collections::HashSet;

use crate::Diagnostic;
use crate::backend::token_set::TokenSet;
use crate::entry::Lexing;
use crate::model::{Kind, Model};
use crate::syntax::{BUILT_IN_TOKENS, Pattern, Rule, Text};

pub fn check(model: &Model, found: &mut Vec<Diagnostic>) {
    let grammar = model.grammar;
    let rules = 0..model.rules.len();
    let is_own = |name: &Text| name.place.file == 0 && !name.text.starts_with('_');
    let tokens_of = |rule| {
        model.steps(rule).into_iter().fold(TokenSet::NONE, |set, step| match step.kind {
            Kind::Token(tokens) => set | tokens,
            _ => set,
        })
    };
    let tokens: Vec<_> = rules.clone().map(tokens_of).collect();
    let calls = model.calls();

    let names = grammar.start_rules();
    let mut starts: Vec<_> =
        rules.clone().filter(|&id| names.iter().any(|it| it.text == model.name(id))).collect();
    if starts.is_empty() {
        return;
    }
    // Python's pegen has no `@start`: there, any rule that reads to the end is a way in.
    if grammar.declares_no_tokens && grammar.meta_words("start").is_empty() {
        let end = model.lexicon.named("ENDMARKER").unwrap_or_default();
        let reads_end = model.settle(false, |id, known| {
            tokens[id].overlaps(end) || calls.0[id].iter().any(|&callee| known[callee])
        });
        starts.extend(rules.clone().filter(|&id| reads_end[id] || model.name(id) == "start"));
    }
    // Calls go to the first rule of a name, but a duplicate may be the one that was meant.
    let mut seen = HashSet::new();
    starts.extend(rules.filter(|&id| !seen.insert(model.name(id))));
    for (Rule { name, .. }, is_reached) in grammar.rules.iter().zip(calls.reach(&starts, |_| false))
    {
        if !is_reached && is_own(name) {
            let message = format!("the rule `{}` is never used", name.text);
            let help = "call it from a rule that is, name it after `@start`, or remove it";
            found.push(Diagnostic::warning(name.place, message).help(help));
        }
    }

    let used = tokens.into_iter().fold(TokenSet::NONE, |set, tokens| set | tokens);
    let has_own_lexer = matches!(Lexing::of(grammar), Lexing::Outside(_));
    for token in grammar.tokens.iter().filter(|token| is_own(&token.name) && !token.skip) {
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
