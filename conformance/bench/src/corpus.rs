//! Python sources, held in memory.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

/// How much source is timed at a stretch: short enough to fit between two bursts of noise, and
/// too long for the processor to remember its branches.
const BATCH_BYTES: usize = 1 << 20;

/// A source and the place where another process finds it.
pub struct File {
    pub path: PathBuf,
    pub text: String,
}

/// The sources of one folder or file.
pub struct Corpus {
    pub name: String,
    pub path: PathBuf,
    pub files: Vec<File>,
    /// The number of files that were left out.
    pub dropped: usize,
}

impl Corpus {
    /// Reads the files at or below `path` that are UTF-8 and that `is_wanted` takes.
    pub fn read(path: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Corpus> {
        let (mut files, mut dropped) = (Vec::new(), 0);
        for path in python_files(path)? {
            let bytes = fs::read(&path).with_context(|| format!("reading {}", path.display()))?;
            match String::from_utf8(bytes) {
                Ok(text) if is_wanted(&text) => files.push(File { path, text }),
                _ => dropped += 1,
            }
        }
        ensure!(!files.is_empty(), "{} holds no valid Python source", path.display());
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Ok(Corpus { name, path: path.to_owned(), files, dropped })
    }

    pub fn bytes(&self) -> usize {
        self.files.iter().map(|file| file.text.len()).sum()
    }

    /// Runs of files of about a megabyte each.
    pub fn batches(&self) -> Vec<&[File]> {
        let mut size = 0;
        let is_full = |file: &File| {
            size = if size >= BATCH_BYTES { 0 } else { size } + file.text.len();
            size >= BATCH_BYTES
        };
        self.files.split_inclusive(is_full).collect()
    }
}

/// The `.py` and `.pyi` files at or below `path`, in order, without a library's `site-packages`.
pub fn python_files(path: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|e| e.depth() == 0 || e.file_name() != "site-packages") {
        let entry = entry?;
        let is_python = entry.path().extension().is_some_and(|end| end == "py" || end == "pyi");
        if is_python && entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
