//! Reads the notation into a [`Grammar`], following `@import` lines.

pub(crate) mod code;
mod cursor;
mod file;
mod items;
mod merge;
mod token;

use std::collections::HashSet;

use pegasp_sources::{Parsed, Sources};

use crate::syntax::{
    BUILT_IN_CLASSES, BUILT_IN_TOKENS, Grammar, ItemKind, SourceFile, Text, TokenDef,
};
use crate::{Diagnostic, Diagnostics, Imports};
use file::File;

/// Reads a grammar without checking it. `name` is its path, for messages and imports.
///
/// # Errors
///
/// Every error in the notation.
pub fn read(name: &str, text: &str) -> Result<Grammar, Diagnostics> {
    let Reading { grammar, errors, .. } = Reading::new(name, text, &Imports::default());
    if errors.is_empty() { Ok(grammar) } else { Err(Diagnostics::new(&grammar.files, errors)) }
}

/// As much of a grammar as could be read, and the errors in the rest.
pub(crate) struct Reading {
    pub grammar: Grammar,
    pub errors: Vec<Diagnostic>,
    /// Whether an import failed, so that any name might be defined after all.
    pub incomplete: bool,
}

impl Reading {
    pub fn new(name: &str, text: &str, imports: &Imports) -> Self {
        let root = SourceFile { name: name.to_owned(), text: text.to_owned() };
        let Sources { files, contents, mut errors, incomplete } =
            Sources::read(root, &mut |importer, wanted| imports.load(importer, wanted), parse);
        let mut grammar = Grammar { files, ..Grammar::default() };
        if !incomplete {
            for file in contents {
                merge::merge(&mut grammar, file, &mut errors);
            }
        }
        if grammar.tokens.is_empty() {
            imply_tokens(&mut grammar);
        }
        Reading { grammar, errors, incomplete }
    }
}

fn parse(text: &str, index: usize) -> Parsed<File> {
    let mut file = File::read(text, index);
    let imports = file.metas.extract_if(.., |meta| meta.name.text == "import");
    let imports = imports.map(|meta| meta.value).collect();
    Parsed { imports, errors: std::mem::take(&mut file.errors), content: file }
}

/// Declares each token that the rules name as an external one.
fn imply_tokens(grammar: &mut Grammar) {
    grammar.declares_no_tokens = true;
    let mut seen: HashSet<&str> = BUILT_IN_TOKENS.into();
    for rule in &grammar.rules {
        for item in rule.items() {
            if let ItemKind::Token(name) = &item.kind
                && !rule.parameters.iter().any(|it| it.text == *name)
                && seen.insert(name)
            {
                grammar.tokens.push(TokenDef::new(Text { text: name.clone(), place: item.place }));
            }
        }
    }
    // A grammar of literals alone needs no lexer from outside.
    if grammar.tokens.iter().all(|token| BUILT_IN_CLASSES.contains(&&*token.name.text)) {
        grammar.tokens.clear();
    }
}
