//! What the `.gitignore` files and `.git/info/exclude` exclude from a search.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// The `.gitignore` files that count in a folder.
#[derive(Clone)]
pub struct Rules {
    /// From the outermost to the nearest.
    files: Vec<Arc<Gitignore>>,
    in_repository: bool,
}

impl Rules {
    /// In a repository, the rules above a folder count too, up to its root. Outside one there is
    /// no root to stop at, and an unrelated `.gitignore` far above must not hide the files.
    pub fn above(folder: &Path) -> Rules {
        let depth = folder.ancestors().position(|above| above.join(".git").exists());
        let above = folder.ancestors().skip(1).take(depth.unwrap_or(0));
        let mut files: Vec<_> = above.filter_map(gitignore).collect();
        let root = depth.filter(|&depth| depth > 0).and_then(|it| folder.ancestors().nth(it));
        files.extend(root.and_then(private_rules));
        files.reverse();
        Rules { files, in_repository: depth.is_some() }
    }

    /// The rules in a folder that lies under these. `has` tells whether it holds a name.
    pub fn enter(&self, folder: &Path, has: impl Fn(&str) -> bool) -> Rules {
        let mut rules = self.clone();
        if self.in_repository && has(".git") {
            rules.files.clear();
        }
        if has(".git") {
            rules.files.splice(..0, private_rules(folder));
        }
        if has(".gitignore") {
            rules.files.extend(gitignore(folder));
        }
        rules
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    pub fn exclude(&self, path: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.files.iter().rev().map(|file| file.matched(path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

fn gitignore(folder: &Path) -> Option<Arc<Gitignore>> {
    read(&folder.join(".gitignore"), folder)
}

/// The `info/exclude` of a repository. The `.git` of a submodule or a worktree says where that is.
fn private_rules(root: &Path) -> Option<Arc<Gitignore>> {
    let pointed = |folder: &Path, file: &str, label: &str| -> Option<PathBuf> {
        Some(folder.join(text(&folder.join(file))?.strip_prefix(label)?.trim()))
    };
    let own = pointed(root, ".git", "gitdir:").unwrap_or_else(|| root.join(".git"));
    read(&pointed(&own, "commondir", "").unwrap_or(own).join("info/exclude"), root)
}

fn text(path: &Path) -> Option<String> {
    // To open a pipe would block, and a device may never end.
    let bytes = path.is_file().then(|| fs::read(path).ok())??;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// As for git, a file that cannot be read, or a line that is not understood, excludes nothing.
fn read(path: &Path, folder: &Path) -> Option<Arc<Gitignore>> {
    let text = text(path)?;
    let mut builder = GitignoreBuilder::new(folder);
    builder.allow_unclosed_class(false);
    for line in text.trim_start_matches('\u{feff}').lines() {
        let _ = builder.add_line(None, &with_plain_braces(line));
    }
    builder.build().ok().map(Arc::new)
}

/// To `ignore`, `{a,b}` is a choice. To git it is five characters.
fn with_plain_braces(line: &str) -> String {
    let mut plain = String::with_capacity(line.len());
    let mut is_escaped = false;
    for c in line.chars() {
        if matches!(c, '{' | '}') && !is_escaped {
            plain.push('\\');
        }
        plain.push(c);
        is_escaped = c == '\\' && !is_escaped;
    }
    plain
}
