//! Which files the paths on the command line stand for, and the settings of each.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::ops::ControlFlow;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::excluded::{FOREIGN_MARKS, is_foreign_folder};
use super::ignored::Rules;
use super::script::is_python_file;
use super::settings::{Resolver, Settings};
use super::trouble::Trouble;
use super::{ordered, pyproject};
use crate::input;

/// A file to check, or a place that could not be searched.
pub struct Found {
    pub path: PathBuf,
    pub settings: Arc<Settings>,
    pub error: Option<io::Error>,
}

/// The files in the order of the paths, sorted below each folder, and each only once. Standard
/// input has the settings of a file named `stdin_name`. Only wrong settings end the search.
pub fn find(
    paths: &[PathBuf],
    stdin_name: &Path,
    resolver: &Resolver,
    jobs: usize,
) -> Result<Vec<Found>, Trouble> {
    let mut files = Vec::new();
    let mut of_folders = HashMap::new();
    for path in paths {
        if !input::is_stdin(path) && path.is_dir() {
            files.extend(search(path, resolver, jobs)?);
            continue;
        }
        let name = if input::is_stdin(path) { stdin_name } else { path };
        let folder = name.parent().unwrap_or(name);
        if !of_folders.contains_key(folder) {
            let real = real(folder);
            of_folders.insert(folder, (resolver.of(&real)?, real));
        }
        let (settings, real) = &of_folders[folder];
        if name.file_name().is_some_and(|name| settings.forces_out(&real.join(name))) {
            if input::is_stdin(path) {
                // The editor that writes it must not meet a closed pipe.
                io::copy(&mut io::stdin(), &mut io::sink()).ok();
            }
            continue;
        }
        files.push(Found { path: path.clone(), settings: settings.clone(), error: None });
    }
    if paths.len() > 1 {
        let mut seen = HashSet::with_capacity(files.len());
        files.retain(|file| seen.insert(without_dot(&file.path).to_owned()));
    }
    Ok(files)
}

/// The path of a folder from the root of the file system. An editor's file may have none yet.
pub fn real(folder: &Path) -> PathBuf {
    let folder = Path::new(".").join(folder);
    folder.canonicalize().or_else(|_| path::absolute(&folder)).unwrap_or(folder)
}

/// Goes down level by level. The walker of `ignore` would open a `.gitignore` of any kind, a pipe
/// too, and panics if the system refuses it a thread.
fn search(root: &Path, resolver: &Resolver, jobs: usize) -> Result<Vec<Found>, Trouble> {
    let real = real(root);
    let (rules, settings) = (Rules::above(&real), resolver.of(&real)?);
    if settings.forces_out(&real) {
        return Ok(Vec::new());
    }
    let mut level = vec![Folder { path: root.to_owned(), real, rules, settings, is_named: true }];
    let mut files = Vec::new();
    while !level.is_empty() {
        let folders = std::mem::take(&mut level);
        let list = |(): &mut (), folder: &Folder| folder.list(resolver);
        let flow = ordered::for_each(
            &folders,
            jobs,
            || (),
            list,
            |listing| match listing {
                Ok(listing) => {
                    files.extend(listing.files);
                    level.extend(listing.folders);
                    ControlFlow::Continue(())
                }
                Err(trouble) => ControlFlow::Break(trouble),
            },
        );
        if let ControlFlow::Break(trouble) = flow {
            return Err(trouble);
        }
    }
    files.sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    Ok(files)
}

struct Folder {
    /// As the user would spell it.
    path: PathBuf,
    /// From the root of the file system, as the rules need it.
    real: PathBuf,
    /// Those of the folders above.
    rules: Rules,
    /// Those of the folder above, unless this one is named.
    settings: Arc<Settings>,
    /// Whether it is on the command line.
    is_named: bool,
}

#[derive(Default)]
struct Listing {
    files: Vec<Found>,
    folders: Vec<Folder>,
}

impl Listing {
    fn add(&mut self, path: PathBuf, settings: &Arc<Settings>, error: Option<io::Error>) {
        // A script may have the name that stands for standard input.
        let path = if input::is_stdin(&path) { Path::new(".").join(path) } else { path };
        self.files.push(Found { path, settings: settings.clone(), error });
    }
}

impl Folder {
    fn list(&self, resolver: &Resolver) -> Result<Listing, Trouble> {
        let mut listing = Listing::default();
        let entries = fs::read_dir(&self.path).and_then(|entries| {
            entries
                .map(|entry| entry.map(|it| (it.file_name(), it)))
                .collect::<io::Result<Vec<_>>>()
        });
        let entries = entries.unwrap_or_else(|error| {
            listing.add(without_dot(&self.path).into(), &self.settings, Some(error));
            Vec::new()
        });
        let has = |file: &str| entries.iter().any(|(name, _)| name == file);
        let is_foreign = FOREIGN_MARKS.into_iter().any(has);
        if is_foreign && !self.is_named {
            return Ok(listing);
        }
        // An environment or a cache hides itself from git with a `*`.
        let rules = self.rules.enter(&self.real, |file: &str| !is_foreign && has(file));
        let settings = match !self.is_named && has(pyproject::NAME) {
            true => resolver.of(&self.real)?,
            false => self.settings.clone(),
        };
        let shown = self.path.strip_prefix(".").unwrap_or(&self.path);
        for (name, entry) in &entries {
            let (path, real) = (joined(shown, name), LazyCell::new(|| joined(&self.real, name)));
            let is_wanted = |is_folder| {
                (rules.is_empty() || !rules.exclude(&real, is_folder))
                    && (!settings.has_globs() || !settings.excludes(&real))
            };
            match entry.file_type() {
                Ok(kind) if kind.is_dir() && !is_foreign_folder(name) && is_wanted(true) => {
                    let (real, rules, settings) = (real.clone(), rules.clone(), settings.clone());
                    listing.folders.push(Folder { path, real, rules, settings, is_named: false });
                }
                Ok(kind) if is_python_file(&path, kind) && is_wanted(false) => {
                    listing.add(path, &settings, None);
                }
                Ok(_) => {}
                Err(error) => listing.add(path, &settings, Some(error)),
            }
        }
        Ok(listing)
    }
}

/// [`Path::join`], in one allocation.
fn joined(folder: &Path, name: &OsStr) -> PathBuf {
    let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
    path.extend([folder.as_os_str(), name]);
    path
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path)
}
