//! What a search skips by default, and by `exclude`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

/// The folders of version control, of other people's packages and of tools' caches.
const FOREIGN_FOLDERS: [&str; 18] = [
    ".bzr",
    ".direnv",
    ".eggs",
    ".git",
    ".hg",
    ".hypothesis",
    ".ipynb_checkpoints",
    ".mypy_cache",
    ".nox",
    ".pytest_cache",
    ".pytype",
    ".ruff_cache",
    ".svn",
    ".tox",
    ".venv",
    "__pycache__",
    "__pypackages__",
    "node_modules",
];

/// What a folder holds if it is a virtual environment, one of conda's, or any tool's cache.
pub const FOREIGN_MARKS: [&str; 3] = ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"];

pub fn is_foreign_folder(name: &OsStr) -> bool {
    FOREIGN_FOLDERS.iter().any(|folder| name == *folder)
}

/// Some globs, ready to match.
#[derive(Clone, Default)]
pub struct Globs {
    /// Those with no slash, but perhaps at the end.
    names: GlobSet,
    paths: GlobSet,
    folder: PathBuf,
}

impl Globs {
    /// `folder` is where a glob with a slash starts. One with `**/` first starts at `others` too.
    pub fn new(globs: &[&str], folder: &Path, others: &[PathBuf]) -> Result<Globs, globset::Error> {
        let (mut names, mut paths) = (GlobSetBuilder::new(), GlobSetBuilder::new());
        let build = |glob: &str| GlobBuilder::new(glob).literal_separator(true).build();
        for glob in globs.iter().map(|glob| glob.trim_end_matches(std::path::is_separator)) {
            if !glob.contains(std::path::is_separator) {
                names.add(build(glob)?);
            } else if glob.starts_with("**/") {
                for start in others.iter().map(PathBuf::as_path).chain([folder]) {
                    paths.add(build(&absolute(glob, start))?);
                }
            } else {
                paths.add(build(&absolute(glob, folder))?);
            }
        }
        Ok(Globs { names: names.build()?, paths: paths.build()?, folder: folder.to_owned() })
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.paths.is_empty()
    }

    /// Whether `path` matches, or a folder on the way to it from where the globs start.
    pub fn cover(&self, path: &Path) -> bool {
        path.ancestors().take_while(|it| !self.folder.starts_with(it)).any(|it| self.matches(it))
    }

    /// `path` is absolute, and has no links but perhaps at its end.
    pub fn matches(&self, path: &Path) -> bool {
        !self.names.is_empty() && path.file_name().is_some_and(|name| self.names.is_match(name))
            || self.paths.is_match(path)
    }
}

/// The globs of a flag. A comma parts two, but in `{a,b}`.
pub fn split(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    list.split(move |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    })
}

/// The glob with its plain start, such as `../tests/`, spelt as a search spells that folder.
fn absolute(glob: &str, folder: &Path) -> String {
    let plain = glob.find(['*', '?', '[', '{']).unwrap_or(glob.len());
    let (start, rest) =
        glob.split_at(glob[..plain].rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let start = folder.join(start);
    let start = start.canonicalize().unwrap_or_else(|_| PathBuf::from_iter(start.components()));
    let start = globset::escape(&start.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
    format!("{}/{rest}", start.trim_end_matches('/').replace('\\', "\\\\"))
}
