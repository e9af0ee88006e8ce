//! Which files the paths on the command line stand for.

use std::collections::HashSet;
use std::fs::{self, FileType};
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::ignored::Rules;
use super::ordered;
use crate::input;

/// A file to check, or a place that could not be searched.
pub struct Found {
    pub path: PathBuf,
    pub trouble: Option<String>,
}

impl Found {
    fn unreadable(path: &Path, error: &io::Error) -> Found {
        let path = without_dot(path);
        Found { path: path.to_owned(), trouble: Some(input::unreadable(path, error)) }
    }
}

/// The files in the order of the paths, sorted below each folder, and each only once.
pub fn find(paths: &[PathBuf], jobs: usize) -> Vec<Found> {
    let mut files = Vec::new();
    for path in paths {
        if !input::is_stdin(path) && path.is_dir() {
            files.extend(search(path, jobs));
        } else {
            files.push(Found { path: path.clone(), trouble: None });
        }
    }
    if paths.len() > 1 {
        let mut seen = HashSet::with_capacity(files.len());
        files.retain(|file| seen.insert(without_dot(&file.path).to_owned()));
    }
    files
}

/// Goes down level by level. The walker of `ignore` would open a `.gitignore` of any kind, a pipe
/// too, and panics if the system refuses it a thread.
fn search(root: &Path, jobs: usize) -> Vec<Found> {
    let real = root.canonicalize().unwrap_or_else(|_| root.to_owned());
    let mut level = vec![Folder { path: root.to_owned(), rules: Rules::above(&real), real }];
    let mut files = Vec::new();
    while !level.is_empty() {
        let folders = std::mem::take(&mut level);
        let _ = ordered::for_each(
            &folders,
            jobs,
            || (),
            |(), folder| folder.list(),
            |listing| {
                files.extend(listing.files);
                level.extend(listing.folders);
                ControlFlow::<()>::Continue(())
            },
        );
    }
    files.sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    files
}

struct Folder {
    /// As the user would spell it.
    path: PathBuf,
    /// From the root of the file system, as the rules need it.
    real: PathBuf,
    /// Those of the folders above.
    rules: Rules,
}

#[derive(Default)]
struct Listing {
    files: Vec<Found>,
    folders: Vec<Folder>,
}

impl Folder {
    fn list(&self) -> Listing {
        let mut listing = Listing::default();
        if let Err(error) = self.add_entries(&mut listing) {
            listing.files.push(Found::unreadable(&self.path, &error));
        }
        listing
    }

    fn add_entries(&self, listing: &mut Listing) -> io::Result<()> {
        let entries = fs::read_dir(&self.path)?.map(|entry| entry.map(|it| (it.file_name(), it)));
        let entries = entries.collect::<io::Result<Vec<_>>>()?;
        let rules =
            self.rules.enter(&self.real, |file| entries.iter().any(|(name, _)| name == file));
        for (name, entry) in entries.iter().filter(|(name, _)| name != ".git") {
            let (path, real) = (entry.path(), || self.real.join(name));
            match entry.file_type() {
                Ok(kind) if kind.is_dir() && !rules.exclude(&real(), true) => {
                    listing.folders.push(Folder { path, real: real(), rules: rules.clone() });
                }
                Ok(kind) if is_python_file(&path, kind) && !rules.exclude(&real(), false) => {
                    listing.files.push(Found { path: without_dot(&path).into(), trouble: None });
                }
                Ok(_) => {}
                Err(error) => listing.files.push(Found::unreadable(&path, &error)),
            }
        }
        Ok(())
    }
}

/// Links to files count, broken ones too. Links to folders, pipes and devices do not.
fn is_python_file(path: &Path, kind: FileType) -> bool {
    path.extension().is_some_and(|extension| extension == "py" || extension == "pyi")
        && (kind.is_file() || kind.is_symlink() && path.metadata().map_or(true, |to| to.is_file()))
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path)
}
