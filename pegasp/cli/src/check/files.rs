//! Which files the paths on the command line stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use ignore::{DirEntry, WalkBuilder, WalkState};

use crate::input;

/// A file to check, or a place that could not be searched.
pub struct Found {
    pub path: PathBuf,
    pub trouble: Option<String>,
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

fn search(folder: &Path, jobs: usize) -> Vec<Found> {
    // In a repository, the rules above the folder count too, up to its root. Outside one there
    // is no root to stop at, and an unrelated .gitignore far above must not hide the files.
    let in_repository = folder
        .canonicalize()
        .is_ok_and(|folder| folder.ancestors().any(|above| above.join(".git").exists()));
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(false).git_ignore(true).parents(in_repository).require_git(in_repository);
    walk.filter_entry(|entry| entry.file_name() != ".git").threads(jobs);

    let (sender, receiver) = mpsc::channel();
    walk.build_parallel().run(|| {
        Box::new(|entry| {
            if let Some(found) = found(entry, folder) {
                sender.send(found).expect("the receiver outlives the walk");
            }
            WalkState::Continue
        })
    });
    let mut files: Vec<Found> = receiver.try_iter().collect();
    files.sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    files
}

fn found(entry: Result<DirEntry, ignore::Error>, folder: &Path) -> Option<Found> {
    match entry {
        Ok(entry) => is_python_file(&entry)
            .then(|| Found { path: without_dot(entry.path()).to_owned(), trouble: None }),
        Err(error) => {
            let path = without_dot(path_of(&error).unwrap_or(folder));
            // A .gitignore that is not understood is no reason to fail.
            let trouble = input::unreadable(path, error.io_error().filter(|_| path.is_dir())?);
            Some(Found { path: path.to_owned(), trouble: Some(trouble) })
        }
    }
}

/// Links to files count, broken ones too. Links to folders, pipes and devices do not.
fn is_python_file(entry: &DirEntry) -> bool {
    let path = entry.path();
    path.extension().is_some_and(|extension| extension == "py" || extension == "pyi")
        && entry.file_type().is_some_and(|kind| {
            kind.is_file() || kind.is_symlink() && path.metadata().map_or(true, |to| to.is_file())
        })
}

fn path_of(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } => Some(path),
        ignore::Error::WithDepth { err, .. } => path_of(err),
        _ => None,
    }
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path)
}
