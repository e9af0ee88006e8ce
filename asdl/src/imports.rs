//! Gathers the definitions of a file and of all that it imports.

use std::path::Path;

use crate::syntax::{Document, SourceFile};
use crate::{Mistakes, parser};

/// Finds an imported file, given the name of the file that imports it and the path as written.
/// Its error is the cause in words.
pub type Loader<'l> = &'l mut dyn FnMut(&str, &str) -> Result<SourceFile, String>;

/// A [`Loader`] that reads the path from disk, relative to the file that imports it.
pub fn load_from_disk(importer: &str, path: &str) -> Result<SourceFile, String> {
    let read = || {
        let path = Path::new(importer).with_file_name("").join(path).canonicalize()?;
        Ok(SourceFile { text: std::fs::read_to_string(&path)?, name: path.display().to_string() })
    };
    read().map_err(|error: std::io::Error| error.to_string())
}

/// Only a loader that keeps giving one file new names gets this deep.
const MAX_DEPTH: usize = 32;

/// The definitions of each file follow those of its imports. A file is read once.
pub(crate) fn read_all(file: SourceFile, load: Loader, mistakes: &mut Mistakes) -> Document {
    let mut reader = Reader { load, mistakes, open: Vec::new(), all: Document::default() };
    reader.read(file);
    reader.all
}

struct Reader<'r> {
    load: Loader<'r>,
    mistakes: &'r mut Mistakes,
    /// The files whose imports are being read.
    open: Vec<String>,
    all: Document,
}

impl Reader<'_> {
    fn read(&mut self, SourceFile { name, text }: SourceFile) {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let document = parser::parse(&text, self.mistakes.files.len(), self.mistakes);
        self.mistakes.files.push(SourceFile { name: name.clone(), text });
        self.all.lacks_import |= document.lacks_import;
        self.open.push(name.clone());
        for path in &document.imports {
            match (self.load)(&name, &path.text) {
                Ok(file) if self.open.contains(&file.name) || self.open.len() == MAX_DEPTH => {
                    let cause = format!("`{}` is imported in a circle", path.text);
                    self.mistakes.add(path.place, cause, "remove one import of the circle");
                }
                Ok(file) if self.mistakes.files.iter().any(|read| read.name == file.name) => {}
                Ok(file) => self.read(file),
                Err(why) => {
                    let cause = format!("cannot import `{}`: {why}", path.text);
                    self.mistakes.add(path.place, cause, "give the path from this file's folder");
                    self.all.lacks_import = true;
                }
            }
        }
        self.open.pop();
        self.all.definitions.extend(document.definitions);
    }
}
