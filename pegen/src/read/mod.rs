//! Reads the notation into a [`Grammar`], following `@import` lines.

pub(crate) mod code;
mod cursor;
mod file;
mod items;
mod merge;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::syntax::{BUILT_IN_TOKENS, Grammar, ItemKind, Pattern, SourceFile, Text, TokenDef};
use crate::{Diagnostic, Diagnostics};
use file::File;

/// How long a chain of imports may be.
const MAX_IMPORT_DEPTH: usize = 32;

/// Where `@import "name"` looks when no such file lies beside the importing one.
#[derive(Clone, Debug, Default)]
pub struct Imports {
    /// Folders to search, in order.
    pub folders: Vec<PathBuf>,
    /// Grammars held in memory, each found by the last part of its name.
    pub embedded: Vec<SourceFile>,
}

/// Reads a grammar without checking it. `name` is its path, for messages and imports.
///
/// # Errors
///
/// Every mistake in the notation.
pub fn read(name: &str, text: &str) -> Result<Grammar, Diagnostics> {
    let Reading { grammar, errors, .. } = Reading::new(name, text, &Imports::default());
    if errors.is_empty() { Ok(grammar) } else { Err(Diagnostics::new(&grammar.files, errors)) }
}

/// As much of a grammar as could be read, and the mistakes in the rest.
#[derive(Default)]
pub(crate) struct Reading {
    pub grammar: Grammar,
    pub errors: Vec<Diagnostic>,
    /// Whether an import failed, so that any name might be defined after all.
    pub incomplete: bool,
    /// The files that are being read, outermost first, and those that are done.
    open: Vec<PathBuf>,
    done: HashSet<PathBuf>,
}

impl Reading {
    pub fn new(name: &str, text: &str, imports: &Imports) -> Self {
        let mut reading = Self::default();
        reading.file(name, text, imports);
        if reading.grammar.tokens.is_empty() {
            imply_tokens(&mut reading.grammar);
        }
        reading
    }

    fn file(&mut self, name: &str, text: &str, imports: &Imports) {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut file = File::read(&text, self.grammar.files.len());
        self.grammar.files.push(SourceFile { name: name.to_owned(), text });
        self.errors.append(&mut file.errors);
        self.open.push(identity(name));
        for import in file.metas.extract_if(.., |meta| meta.name.text == "import") {
            if let Err(error) = self.import(name, &import.value, imports) {
                self.errors.push(error);
                self.incomplete = true;
            }
        }
        self.done.extend(self.open.pop());
        if !self.incomplete {
            merge::merge(&mut self.grammar, file, &mut self.errors);
        }
    }

    fn import(&mut self, from: &str, wanted: &Text, imports: &Imports) -> Result<(), Diagnostic> {
        let fail = |cause: &str| {
            Diagnostic::error(wanted.place, format!("cannot import `{}`: {cause}", wanted.text))
        };
        let found = imports
            .find(Path::new(from), &wanted.text)
            .map_err(|error| fail(&error.to_string()).help("it must be a readable UTF-8 file"))?
            .ok_or_else(|| {
                fail("there is no such file").help(
                    "give its path from this file's folder, or name its folder with `pegen -I`",
                )
            })?;
        let identity = identity(&found.name);
        if self.open.contains(&identity) {
            return Err(fail("it leads back to this file").help("remove one of the imports"));
        }
        if self.open.len() > MAX_IMPORT_DEPTH {
            let cause = format!("imports are nested more than {MAX_IMPORT_DEPTH} deep");
            return Err(fail(&cause).help("import the files side by side"));
        }
        if !self.done.contains(&identity) {
            self.file(&found.name, &found.text, imports);
        }
        Ok(())
    }
}

impl Imports {
    /// Finds the files that a schema imports, beside it or else in [`folders`](Imports::folders).
    pub fn schema_loader(&self) -> impl FnMut(&str, &str) -> Result<asdl::SourceFile, String> {
        |importer, wanted| {
            let path =
                self.find_file(Path::new(importer), wanted).ok_or("there is no such file")?;
            let SourceFile { name, text } = SourceFile::read(&identity(path))?;
            Ok(asdl::SourceFile { name, text })
        }
    }

    fn find_file(&self, from: &Path, wanted: &str) -> Option<PathBuf> {
        let folders = from.parent().into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        // A dialect may have the name of the grammar that it extends.
        let is_other = |path: &PathBuf| path.is_file() && identity(path) != identity(from);
        folders.map(|folder| folder.join(wanted)).find(is_other)
    }

    fn find(&self, from: &Path, wanted: &str) -> io::Result<Option<SourceFile>> {
        let Some(path) = self.find_file(from, wanted) else {
            let mut embedded = self.embedded.iter();
            return Ok(embedded.find(|file| Path::new(&file.name).ends_with(wanted)).cloned());
        };
        Ok(Some(SourceFile { text: fs::read_to_string(&path)?, name: path.display().to_string() }))
    }
}

/// What two paths of one file have in common.
fn identity(path: impl AsRef<Path>) -> PathBuf {
    fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_owned())
}

/// Declares each token that the rules name as an external one.
fn imply_tokens(grammar: &mut Grammar) {
    grammar.declares_no_tokens = true;
    let mut seen: HashSet<&str> = BUILT_IN_TOKENS.into();
    for item in grammar.rules.iter().flat_map(|rule| rule.items()) {
        if let ItemKind::Token(name) = &item.kind
            && seen.insert(name)
        {
            let name = Text { text: name.clone(), place: item.place };
            let pattern = Pattern::External;
            grammar.tokens.push(TokenDef { name, pattern, skip: false, layout: false });
        }
    }
}
