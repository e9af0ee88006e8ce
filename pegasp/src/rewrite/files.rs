//! Rewrites many files, on all cores.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use rustc_hash::FxHashSet;

use super::rewrite_bytes;
use crate::ast::Mod;
use crate::{Arena, Source, Tree};

/// Why a file was left as it is: an [`io::Error`], a [`SyntaxError`](crate::SyntaxError), a
/// [`RewriteError`](super::RewriteError), or what the transformer gave.
pub type FileError = Box<dyn Error + Send + Sync>;

/// The options of [`rewrite_files`].
///
/// Later releases may add fields, so end a literal with `..FileOptions::default()`.
#[derive(Clone, Debug, Default)]
pub struct FileOptions {
    /// Whether the files are left as they are.
    pub dry_run: bool,
    /// Whether each change comes with its diff.
    pub diff: bool,
    /// How many files are worked on at once. By default, one for each core.
    pub threads: Option<NonZero<usize>>,
}

/// What came of one file.
#[derive(Debug)]
pub struct RewrittenFile {
    /// The path, as it was given.
    pub path: PathBuf,
    /// Whether it has changed, or in a dry run would have.
    pub changed: bool,
    /// The change as a unified diff, if that was asked for.
    pub diff: String,
    /// Why it was left as it is.
    pub error: Option<FileError>,
}

/// Parses each file, has `transform` give its new root, and writes that back with
/// [`replace_file`]. The results are in order, and a file that fails does not stop the others.
///
/// A file that is given twice, by any of its names, is rewritten once and reported once.
pub fn rewrite_files<P: AsRef<Path>>(
    paths: impl IntoIterator<Item = P>,
    options: &FileOptions,
    transform: impl for<'a> Fn(&Path, &'a Tree, &'a Arena) -> Result<Mod<'a>, FileError> + Sync,
) -> Vec<RewrittenFile> {
    let mut seen = FxHashSet::default();
    let paths = paths.into_iter().map(|path| path.as_ref().to_owned());
    let unique = paths.filter(|path| identity(path).map_or(true, |it| seen.insert(it)));
    let pending = |path| RewrittenFile { path, changed: false, diff: String::new(), error: None };
    let mut files: Vec<_> = unique.map(pending).collect();
    let threads = options.threads.or(thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let (threads, queue) = (threads.min(files.len()), Mutex::new(files.iter_mut()));
    let rewrite = |file: &mut RewrittenFile| -> Result<(), FileError> {
        let old = fs::read(&file.path)?;
        let (tree, arena) = (crate::parse(&old)?, Arena::new());
        let new = rewrite_bytes(&old, &tree, transform(&file.path, &tree, &arena)?)?;
        if new != old {
            if !options.dry_run {
                replace_file(&file.path, &old, &new)?;
            }
            file.changed = true;
            file.diff = if options.diff { diff(&file.path, &old, &new) } else { String::new() };
        }
        Ok(())
    };
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some(file) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                    file.error = rewrite(file).err();
                }
            });
        }
    });
    files
}

/// The unified diff of two versions of a file, each decoded as Python would.
pub fn diff(path: &Path, old: &[u8], new: &[u8]) -> String {
    let (old, new, name) = (Source::from(old), Source::from(new), path.to_string_lossy());
    let (old, new) = (old.to_string_lossy(), new.to_string_lossy());
    // The shortest diff can take quadratic time. After this, a longer one will do.
    let patience = std::time::Duration::from_secs(1);
    let diff = similar::TextDiff::configure().timeout(patience).diff_lines(&*old, &*new);
    diff.unified_diff().header(&name, &name).to_string()
}

/// Gives a file that still has the `old` bytes the `new` ones, in one step.
///
/// It keeps its mode and its owner, and a symbolic link to it stays one. A file that has other hard
/// links, or whose owner a new one could not be given, is written in place instead. That is not
/// atomic, but the old bytes are put back if it fails.
///
/// # Errors
///
/// If the file is read-only, has changed meanwhile, or cannot be written.
pub fn replace_file(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let metadata = fs::metadata(&path)?;
    if metadata.permissions().readonly() || !metadata.is_file() {
        let cause =
            if metadata.is_file() { "the file is read-only" } else { "it is no regular file" };
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
    }
    let mut file = File::options().write(true).open(&path)?;
    if fs::read(&path)? != old {
        return Err(io::Error::other("the file has changed since it was read"));
    }
    let mut copy = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    if !can_take_over(copy.as_file(), &metadata) {
        return overwrite(&mut file, new).inspect_err(|_| drop(overwrite(&mut file, old)));
    }
    drop(file);
    copy.as_file().set_permissions(metadata.permissions())?;
    overwrite(copy.as_file_mut(), new)?;
    copy.persist(&path).map(drop).map_err(|error| error.error)
}

fn overwrite(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_data()
}

#[cfg(unix)]
fn can_take_over(copy: &File, of: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    of.nlink() == 1 && fchown(copy, Some(of.uid()), Some(of.gid())).is_ok()
}

#[cfg(not(unix))]
fn can_take_over(_: &File, _: &fs::Metadata) -> bool {
    true
}

#[cfg(unix)]
fn identity(path: &Path) -> io::Result<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).map(|metadata| (metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path)
}
