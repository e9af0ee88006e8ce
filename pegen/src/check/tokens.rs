//! Tokens that the lexer cannot make as they are declared.

use std::collections::HashMap;

use pegasp_runtime::internal::patterns::MAIN;

use crate::Diagnostic;
use crate::model::Model;
use crate::model::entry::Lexing;
use crate::model::lexicon::modes::AT_START;
use crate::model::lexicon::{Kind, Lexicon, Spelling};
use crate::syntax::{BUILT_IN_TOKENS, ItemKind, Pattern, Text, TokenDef};

/// Unless the text `is_whole`, a token that could not be read may pass for an external one.
pub fn check(model: &Model, is_whole: bool, found: &mut Vec<Diagnostic>) {
    let mut firsts = HashMap::new();
    for token in &model.grammar.tokens {
        found.extend(flags(token, if is_whole { &model.lexing } else { &Lexing::Declared }));
        found.extend(skipped_first(&model.lexicon, token));
        let (pattern, is_regex) = match &token.pattern {
            Pattern::External => continue,
            Pattern::Literal(text) => (model.lexicon.key(&text.text), false),
            Pattern::Regex(text) => (text.text.clone(), true),
        };
        let name = &token.name;
        if BUILT_IN_TOKENS.contains(&&*name.text) {
            let message = format!("`{}` is built in, and has no pattern", name.text);
            found.push(Diagnostic::error(name.place, message).help("give this token another name"));
        }
        if token.fragment || token.contextual {
            continue;
        }
        let modes: Vec<_> = token.modes.iter().map(|mode| &mode.text).collect();
        let first = *firsts.entry((pattern, is_regex, modes, token.is_whole())).or_insert(name);
        if first.text == name.text {
            found.extend(hidden(&model.lexicon, name));
        } else {
            found.push(
                Diagnostic::error(name.place, format!("the lexer never makes `{}`", name.text))
                    .related(first.place, "has the same pattern, and comes first")
                    .help(format!("use `{}` in its place", first.text)),
            );
        }
    }
    modes(model, found);
    found.extend(keywords_of_no_token(model));
}

/// A token that wins no text.
fn hidden(lexicon: &Lexicon, name: &Text) -> Option<Diagnostic> {
    let index = lexicon.declared(&name.text)?;
    let kind = &lexicon.kinds[index];
    let is_in_automaton = !matches!(kind.spelling, Spelling::External) && kind.keyword.is_none();
    let rivals = lexicon.automaton.rivals.get(&index).cloned().unwrap_or_default();
    (is_in_automaton && !rivals.contains(&index)).then_some(())?;
    let rivals: Vec<&Kind> =
        rivals.into_iter().take(4).map(|rival| &lexicon.kinds[rival]).collect();
    let shown: Vec<_> = rivals.iter().map(|rival| format!("`{}`", rival.shown())).collect();
    let (cause, help) = match &rivals[..] {
        [] => ("it matches no text".to_owned(), "check its classes"),
        [only] if only.text().is_none() && only.token.is_whole() => (
            format!("{} takes all that it matches", shown[0]),
            "declare the more special one first",
        ),
        _ => (
            format!("all that it matches goes to {}", shown.join(", ")),
            "remove it, or make the patterns differ",
        ),
    };
    let warning =
        Diagnostic::warning(name.place, format!("the lexer never makes `{}`: {cause}", name.text));
    Some(
        rivals
            .iter()
            .fold(warning, |it, rival| it.related(rival.token.name.place, "wins"))
            .help(help),
    )
}

/// A contextual token whose text is gone before a rule can ask for it.
fn skipped_first(lexicon: &Lexicon, token: &TokenDef) -> Option<Diagnostic> {
    let rivals = lexicon.rivals_of_contextual(lexicon.declared(&token.name.text)?)?;
    let rivals: Vec<_> = lexicon.members(rivals).map(|(_, kind)| &kind.token).collect();
    let skipped = rivals.first().filter(|_| rivals.iter().all(|it| it.skip))?;
    let message =
        format!("`{}` is skipped where `{}` could start", skipped.name.text, token.name.text);
    let warning =
        Diagnostic::warning(token.name.place, message).related(skipped.name.place, "wins");
    Some(warning.help("make the two patterns start differently"))
}

/// Flags that cannot be honoured together.
fn flags(token: &TokenDef, lexing: &Lexing) -> Option<Diagnostic> {
    let has_effects = token.push.is_some() || token.pop || !token.is_whole();
    let is_lexed = has_effects || token.contextual || token.comment || !token.modes.is_empty();
    let is_external = matches!(token.pattern, Pattern::External);
    let (cause, help) = if is_external && (is_lexed || token.fragment) {
        ("an external token is up to your own lexer", "give it a pattern, or remove the flags")
    } else if token.words && !is_external {
        (
            "`(words)` is for an external token",
            "remove it: the patterns tell where a keyword belongs",
        )
    } else if token.fragment && (is_lexed || token.skip || token.layout) {
        (
            "a fragment is no token, and takes no other flag",
            "move the flags to the token that uses it",
        )
    } else if token.contextual && (!token.reaches_parser() || !token.modes.is_empty()) {
        (
            "a contextual token is lexed wherever a rule asks for it",
            "remove `skip`, `error` and `in`",
        )
    } else if is_lexed && matches!(lexing, Lexing::Outside(_)) {
        (
            "this token needs the generated lexer, but the grammar has external tokens",
            "give those patterns; `then hook` ends an odd one in Rust",
        )
    } else if token.contextual && *lexing == Lexing::Indented {
        ("contextual tokens do not work with indentation", "use `TOUCHING` or a mode")
    } else {
        return None;
    };
    Some(Diagnostic::error(token.name.place, cause).help(help))
}

fn modes(model: &Model, found: &mut Vec<Diagnostic>) {
    let (grammar, lexicon) = (&model.grammar, &model.lexicon);
    let first = grammar.meta_words("mode");
    let entered: Vec<_> =
        grammar.tokens.iter().flat_map(|token| &token.push).chain(&first).collect();
    let names = lexicon.modes.iter().collect();
    for mode in entered.iter().filter(|it| lexicon.mode(it).is_none() || it.text == AT_START) {
        let error =
            Diagnostic::error(mode.place, format!("there is no mode `{}` to enter", mode.text));
        found.push(
            error
                .help("a mode is `main`, or is named by the `(in MODE)` of its tokens")
                .suggest(&mode.text, &names),
        );
    }
    let is_in_main = |kind: &&Kind| {
        kind.token.modes.is_empty()
            && kind.token.reaches_parser()
            && !kind.token.contextual
            && kind.text().is_some()
    };
    if lexicon.first_mode != MAIN
        && entered.iter().all(|mode| mode.text != "main")
        && let Some(kind) = lexicon.kinds.iter().find(is_in_main)
    {
        let message = format!("{} is in the mode `main`, which is never entered", kind.shown());
        let help = "declare it with `(in MODE)`, or enter that mode with `(push main)`";
        found.push(Diagnostic::error(kind.token.name.place, message).help(help));
    }
    for name in &lexicon.modes[2..] {
        let mut uses =
            grammar.tokens.iter().flat_map(|token| &token.modes).filter(|it| it.text == *name);
        if let Some(mode) = uses.next().filter(|_| entered.iter().all(|it| it.text != *name)) {
            let warning =
                Diagnostic::warning(mode.place, format!("the mode `{name}` is never entered"));
            found.push(
                warning.help(format!("give the token that opens it the flag `(push {name})`")),
            );
        }
    }
}

/// With a lexer from outside, no pattern tells which token a soft keyword is a text of.
fn keywords_of_no_token(model: &Model) -> Option<Diagnostic> {
    let lexicon = &model.lexicon;
    let has_no_words = lexicon.kinds.iter().all(|kind| kind.keyword.is_none());
    (has_no_words && matches!(model.lexing, Lexing::Outside(_))).then_some(())?;
    let is_soft = |kind: &ItemKind| matches!(kind, ItemKind::SoftKeyword(text) if text.starts_with(char::is_alphabetic));
    let item =
        model.grammar.rules.iter().flat_map(|rule| rule.items()).find(|it| is_soft(&it.kind))?;
    let warning = Diagnostic::warning(
        item.place,
        "this soft keyword belongs to no token, and so is reserved",
    );
    Some(warning.help("mark the external token for words, as in `IDENT (words): external`"))
}
