//! Reads a file and all that it imports.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::file::identity;
use crate::{Diagnostic, Loader, SourceFile, Text};

/// How long a chain of imports may be.
const MAX_IMPORT_DEPTH: usize = 32;

/// What the reader of a notation makes of one file.
pub struct Parsed<T> {
    /// As much as it could read.
    pub content: T,
    /// The paths after `@import`.
    pub imports: Vec<Text>,
    /// What is wrong with the rest.
    pub errors: Vec<Diagnostic>,
}

/// A file and all that it imports, each read once.
pub struct Sources<T> {
    /// The files, the outermost first, without a BOM and with LF line endings.
    /// [`Place::file`](crate::Place::file) indexes them.
    pub files: Vec<SourceFile>,
    /// What each file holds, after what its imports hold.
    pub contents: Vec<T>,
    /// The errors in the notation and in the imports.
    pub errors: Vec<Diagnostic>,
    /// Whether an import failed, so that any name might be defined after all.
    pub incomplete: bool,
}

impl<T> Sources<T> {
    /// Starts at `root`. `parse` gets the text of each file, and its index for places.
    pub fn read(root: SourceFile, load: Loader, parse: fn(&str, usize) -> Parsed<T>) -> Self {
        let sources =
            Sources { files: vec![], contents: vec![], errors: vec![], incomplete: false };
        let mut reader = Reader { load, parse, sources, open: Vec::new(), done: HashSet::new() };
        reader.read(root);
        reader.sources
    }
}

struct Reader<'l, T> {
    load: Loader<'l>,
    parse: fn(&str, usize) -> Parsed<T>,
    sources: Sources<T>,
    /// The files whose imports are being read, outermost first.
    open: Vec<PathBuf>,
    done: HashSet<PathBuf>,
}

impl<T> Reader<'_, T> {
    fn read(&mut self, SourceFile { name, text }: SourceFile) {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let Parsed { content, imports, errors } = (self.parse)(&text, self.sources.files.len());
        self.sources.files.push(SourceFile { name: name.clone(), text });
        self.sources.errors.extend(errors);
        self.open.push(identity(&name));
        for wanted in &imports {
            if let Err(error) = self.import(&name, wanted) {
                self.sources.errors.push(error);
                self.sources.incomplete = true;
            }
        }
        self.done.extend(self.open.pop());
        self.sources.contents.push(content);
    }

    fn import(&mut self, importer: &str, wanted: &Text) -> Result<(), Diagnostic> {
        let fail = |cause: &str| {
            Diagnostic::error(wanted.place, format!("cannot import `{}`: {cause}", wanted.text))
        };
        let found = (self.load)(importer, &wanted.text).map_err(|cause| {
            fail(&cause)
                .help("give its path from this file's folder, or name its folder with `pegen -I`")
        })?;
        let identity = identity(&found.name);
        if self.done.contains(&identity) {
            return Ok(());
        }
        if self.open.contains(&identity) {
            return Err(fail("it leads back to this file").help("remove one of the imports"));
        }
        if self.open.len() > MAX_IMPORT_DEPTH {
            let cause = format!("imports are nested more than {MAX_IMPORT_DEPTH} deep");
            return Err(fail(&cause).help("import the files side by side"));
        }
        self.read(found);
        Ok(())
    }
}
