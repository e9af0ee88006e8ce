//! Token patterns that no lexer can be made of.

use std::collections::HashMap;

use regex_syntax::hir::{Hir, HirKind};

use crate::Diagnostic;
use crate::syntax::{BUILT_IN_TOKENS, Grammar, Pattern, Place, Text};

/// The most characters and classes that a regex may have once its counted repeats are written out.
const MAX_REGEX_SIZE: usize = 2000;

pub fn check(grammar: &Grammar, found: &mut Vec<Diagnostic>) {
    let mut patterns = HashMap::new();
    for token in &grammar.tokens {
        let name = &token.name;
        let (pattern, is_regex) = match &token.pattern {
            Pattern::External => continue,
            Pattern::Literal(text) => (text, false),
            Pattern::Regex(text) => (text, true),
        };
        if BUILT_IN_TOKENS.contains(&&*name.text) {
            let message = format!("`{}` is built in, and has no pattern", name.text);
            found.push(Diagnostic::error(name.place, message).help("give this token another name"));
        }
        let first = *patterns.entry((&pattern.text, is_regex)).or_insert(name);
        if first.text != name.text {
            found.push(
                Diagnostic::error(name.place, format!("the lexer never makes `{}`", name.text))
                    .related(first.place, "has the same pattern, and comes first")
                    .help(format!("use `{}` in its place", first.text)),
            );
        }
        if is_regex {
            found.extend(regex(pattern).err());
        }
    }
}

fn regex(Text { text, place }: &Text) -> Result<(), Diagnostic> {
    let regex = regex_syntax::parse(text).map_err(|error| {
        let (cause, span) = match &error {
            regex_syntax::Error::Parse(error) => (error.kind().to_string(), Some(error.span())),
            regex_syntax::Error::Translate(error) => (error.kind().to_string(), Some(error.span())),
            other => (other.to_string(), None),
        };
        let place = span.map_or(*place, |span| Place {
            start: place.start + span.start.offset,
            end: place.start + span.end.offset,
            ..*place
        });
        Diagnostic::error(place, format!("invalid regex: {cause}"))
            .help("the syntax is the `regex` crate's; `\\` before a symbol matches that symbol")
    })?;
    let (cause, help) = if regex.properties().minimum_len() == Some(0) {
        (
            "this token can match empty text",
            "make it take a character, as `+` does and `*` does not",
        )
    } else if !regex.properties().look_set().is_empty() {
        (
            "a token cannot look at the text around it",
            "remove `^`, `$` and `\\b`: the longest match wins",
        )
    } else if size(&regex) > MAX_REGEX_SIZE {
        ("this regex is too large", "repeat with `+`, and check the length in an action")
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(*place, cause).help(help))
}

fn size(regex: &Hir) -> usize {
    let copies = match regex.kind() {
        HirKind::Repetition(repeat) => repeat.max.unwrap_or(repeat.min).max(1) as usize,
        _ => 1,
    };
    regex
        .kind()
        .subs()
        .iter()
        .map(size)
        .fold(0, usize::saturating_add)
        .max(1)
        .saturating_mul(copies)
}
