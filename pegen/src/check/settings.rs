//! The `@` lines.

use pegasp_sources::nearest;

use crate::Diagnostic;
use crate::syntax::{Grammar, Text};

/// Each setting, and what must follow it.
const SETTINGS: [(&str, Option<&str>); 6] = [
    ("header", None),
    ("ignore_case", None),
    ("import", None),
    ("mode", Some("a mode")),
    ("start", Some("a rule")),
    ("state", Some("a type")),
];

/// What grammars for Python's pegen have besides.
const FOREIGN: [&str; 5] = ["bytecode", "class", "modulename", "subheader", "trailer"];

pub fn check(grammar: &Grammar, found: &mut Vec<Diagnostic>) {
    for meta in &grammar.metas {
        let (Text { text: name, place }, value) = (&meta.name, &meta.value);
        let error = |message: String| Diagnostic::error(*place, message);
        found.push(match SETTINGS.iter().find(|it| it.0 == name) {
            None if grammar.declares_no_tokens && FOREIGN.contains(&name.as_str()) => continue,
            None => error(format!("unknown setting `@{name}`")).help(
                match nearest(name, SETTINGS.map(|it| it.0)) {
                    Some(name) => format!("did you mean `@{name}`?"),
                    None => format!(
                        "the settings are {}",
                        SETTINGS.map(|it| format!("`@{}`", it.0)).join(", ")
                    ),
                },
            ),
            Some((_, Some(what))) if value.text.is_empty() => {
                error(format!("`@{name}` needs a value")).help(format!("name {what} after it"))
            }
            Some(("ignore_case", _)) if !value.text.is_empty() => {
                error("`@ignore_case` takes no value".to_owned())
                    .help("remove the line to make case matter")
            }
            Some(_) => continue,
        });
    }
    start_rules(grammar, found);
}

fn start_rules(grammar: &Grammar, found: &mut Vec<Diagnostic>) {
    let rules =
        || grammar.rules.iter().filter(|rule| rule.parameters.is_empty()).map(|it| &*it.name.text);
    let (starts, names) = (grammar.meta_words("start"), rules().collect());
    for Text { text, place } in &starts {
        if !rules().any(|name| name == text) {
            found.push(
                Diagnostic::error(*place, format!("there is no rule `{text}` to start with"))
                    .help("name rules after `@start`, with blanks between them")
                    .suggest(text, &names),
            );
        } else if let Some(other) =
            starts.iter().find(|it| text.strip_suffix("_str") == Some(&it.text))
        {
            found.push(
                Diagnostic::error(*place, format!("two functions would be called `parse_{text}`"))
                    .related(other.place, format!("`parse_{text}` parses a text by this rule"))
                    .help("rename one of the two rules"),
            );
        }
    }
}
