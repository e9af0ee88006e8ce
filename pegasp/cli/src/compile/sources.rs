//! Which files are compiled, and what their code calls them.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use pegasp::Reader;

use super::Arguments;
use crate::input;

pub struct Source {
    pub path: PathBuf,
    /// The name for tracebacks.
    pub shown: PathBuf,
}

struct Search<'a> {
    arguments: &'a Arguments,
    sources: Vec<Source>,
    troubles: Vec<String>,
}

/// The sources, and a message for each path that cannot be read.
pub fn find(arguments: &Arguments) -> (Vec<Source>, Vec<String>) {
    let mut search = Search { arguments, sources: Vec::new(), troubles: Vec::new() };
    let mut paths = arguments.paths.clone();
    if let Some(list) = &arguments.list {
        match input::read(&mut Reader::new(), list) {
            Ok(bytes) => {
                let text = String::from_utf8_lossy(bytes);
                let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
                paths.extend(lines.filter(|line| !line.is_empty()).map(PathBuf::from));
            }
            Err(error) => search.troubles.push(input::unreadable(list, &error)),
        }
    }
    let depth = arguments.depth.unwrap_or(if arguments.is_flat { 0 } else { isize::MAX });
    for path in &paths {
        if path.is_file() {
            search.file(path.clone(), path.parent().unwrap_or(path));
        } else {
            search.folder(path, path, depth);
        }
    }
    (search.sources, search.troubles)
}

impl Search<'_> {
    /// Links to folders are not followed.
    fn folder(&mut self, folder: &Path, top: &Path, depth: isize) {
        let entries = fs::read_dir(folder).and_then(|entries| {
            entries
                .map(|entry| entry.and_then(|it| Ok((it.file_name(), it.file_type()?))))
                .collect()
        });
        let mut entries: Vec<_> = match entries {
            Ok(entries) => entries,
            Err(error) => return self.troubles.push(input::unreadable(folder, &error)),
        };
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        for (name, kind) in entries {
            let path = folder.join(&name);
            if kind.is_file() || kind.is_symlink() && path.is_file() {
                self.file(path, top);
            } else if kind.is_dir() && depth > 0 && name != "__pycache__" {
                self.folder(&path, top, depth - 1);
            }
        }
    }

    /// `top` is the folder that `-d` replaces.
    fn file(&mut self, path: PathBuf, top: &Path) {
        let Arguments { destination, strip, prepend, excluded, link_limit, .. } = self.arguments;
        let bytes = path.as_os_str().as_encoded_bytes();
        if !bytes.ends_with(b".py")
            || excluded.as_ref().is_some_and(|pattern| pattern.is_match(bytes))
            || link_limit.as_ref().is_some_and(|limit| !limit.is_empty() && leads_out(&path, limit))
        {
            return;
        }
        let strip = if destination.is_some() { Some(top) } else { strip.as_deref().map(Path::new) };
        let rest = strip.and_then(|start| path.strip_prefix(start).ok());
        let rest = rest.filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(&path);
        let shown =
            Path::new(destination.as_deref().or(prepend.as_deref()).unwrap_or_default()).join(rest);
        self.sources.push(Source { path, shown });
    }
}

fn leads_out(path: &Path, limit: &OsStr) -> bool {
    let is_within = || Some(path.canonicalize().ok()?.starts_with(fs::canonicalize(limit).ok()?));
    path.is_symlink() && is_within() != Some(true)
}
