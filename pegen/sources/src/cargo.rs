//! Tells cargo when to run a build script again.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io, path};

use filetime::FileTime;

/// For a build script: has cargo run it again when a file changes, appears or goes.
pub fn watch(file: &Path) {
    // Given a path that does not exist, cargo would run the script in every build.
    let watched = match file.exists() {
        true => file.to_owned(),
        false => folder_with_link(file).unwrap_or_else(|_| nearest_folder(file).to_owned()),
    };
    println!("cargo::rerun-if-changed={}", watched.display());
}

/// Makes a folder that looks old to cargo until `file` appears.
///
/// Cargo takes the newest time in a folder, and passes over links that lead nowhere. So the link's
/// own time counts once the file is there, even if that was moved in with an old time.
fn folder_with_link(file: &Path) -> io::Result<PathBuf> {
    let out = fs::canonicalize(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?)?;
    let mut hasher = DefaultHasher::new();
    file.hash(&mut hasher);
    let folder = out.join(format!("awaited-{:x}", hasher.finish()));
    let link = folder.join("link");
    fs::create_dir_all(&folder)?;
    _ = fs::remove_file(&link);
    let target = way(&folder, &path::absolute(file)?);
    symlink(target.as_path(), link.as_path())?;
    filetime::set_symlink_file_times(&link, FileTime::now(), FileTime::now())?;
    filetime::set_file_mtime(&folder, FileTime::zero())?;
    Ok(folder)
}

/// A relative path, which still holds when a project is moved with its `target`.
fn way(from: &Path, to: &Path) -> PathBuf {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(to.components().skip(shared)).collect()
}

#[cfg(unix)]
use std::os::unix::fs::symlink;

#[cfg(not(unix))]
fn symlink(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// What is watched where there are no links. Any change below it then runs the script.
fn nearest_folder(file: &Path) -> &Path {
    file.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."))
}
