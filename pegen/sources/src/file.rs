//! Files, and places in them.

use std::fs;
use std::path::{Path, PathBuf};

/// The text of a grammar or a schema.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path that messages show.
    pub name: String,
    /// The text. Before it is parsed, it may have a BOM and any line endings.
    pub text: String,
}

impl SourceFile {
    /// Reads a file as it is.
    ///
    /// # Errors
    ///
    /// Why it cannot be read, in words.
    pub fn read(path: &Path) -> Result<SourceFile, String> {
        let name = path.display().to_string();
        match fs::read(path).map(String::from_utf8) {
            Ok(Ok(text)) => Ok(SourceFile { name, text }),
            Ok(Err(error)) => {
                let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = valid.split(|&byte| byte == b'\n').count();
                Err(format!("{name}:{line}: this is not UTF-8; save the file in that encoding"))
            }
            Err(cause) => Err(format!("cannot read {name}: {cause}")),
        }
    }
}

/// What two paths of one file have in common.
pub(crate) fn identity(path: impl AsRef<Path>) -> PathBuf {
    fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_owned())
}

/// A range of bytes in one of the files that were read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// An index into [`Sources::files`](crate::Sources::files).
    pub file: usize,
    /// The offset of the first byte.
    pub start: usize,
    /// The offset after the last byte.
    pub end: usize,
}

impl Place {
    /// The place of what no file holds, such as a setting of a build script.
    pub const NOWHERE: Place = Place { file: usize::MAX, start: 0, end: 0 };
}

/// A name, a path or a piece of Rust, without the brackets or quotes around it.
#[derive(Clone, Debug)]
pub struct Text {
    /// What is written.
    pub text: String,
    /// Where exactly that text stands.
    pub place: Place,
}

impl Text {
    /// Its words, each with its place.
    pub fn words(&self) -> impl Iterator<Item = Text> {
        self.text.split_whitespace().map(|word| {
            let start = self.place.start + (word.as_ptr().addr() - self.text.as_ptr().addr());
            Text {
                text: word.to_owned(),
                place: Place { start, end: start + word.len(), ..self.place },
            }
        })
    }
}
