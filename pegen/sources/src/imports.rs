//! Finds the file that an `@import` names.

use std::path::{Path, PathBuf};

use crate::file::identity;
use crate::{SourceFile, watch};

/// Finds an imported file, given the name of the file that imports it and the path as written.
/// Its error is the cause in words.
pub type Loader<'l> = &'l mut dyn FnMut(&str, &str) -> Result<SourceFile, String>;

/// A [`Loader`] that reads the path from disk, relative to the file that imports it.
pub fn load_from_disk(importer: &str, path: &str) -> Result<SourceFile, String> {
    Imports::default().load(importer, path)
}

/// Where `@import "name"` looks when no such file lies beside the importing one.
#[derive(Clone, Debug, Default)]
pub struct Imports {
    /// Folders to search, in order.
    pub folders: Vec<PathBuf>,
    /// Files held in memory, each found by the last part of its name.
    pub embedded: Vec<SourceFile>,
    /// For a build script: whether cargo is told of each path that is tried, found or not.
    pub watched: bool,
}

impl Imports {
    /// The file that `importer` means by `wanted`, as a [`Loader`] gives it.
    pub fn load(&self, importer: &str, wanted: &str) -> Result<SourceFile, String> {
        let importer = Path::new(importer);
        let beside = importer.parent().unwrap_or(importer);
        let folders = [beside].into_iter().chain(self.folders.iter().map(PathBuf::as_path));
        // A dialect may have the name of the file that it extends.
        let is_other = |path: &PathBuf| path.is_file() && identity(path) != identity(importer);
        let tell_cargo = |path: &PathBuf| {
            if self.watched {
                watch(path);
            }
        };
        let paths = folders.map(|folder| folder.join(wanted));
        if let Some(path) = paths.inspect(tell_cargo).find(is_other) {
            return SourceFile::read(&path);
        }
        let embedded = self.embedded.iter().find(|file| Path::new(&file.name).ends_with(wanted));
        embedded.cloned().ok_or_else(|| "there is no such file".to_owned())
    }
}
