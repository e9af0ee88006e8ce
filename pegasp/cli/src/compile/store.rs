//! Puts a file in place whole or not at all: it is made under another name, and then renamed.

use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::Builder;

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whoever may read the source may read the file, and its owner may write it.
#[cfg_attr(not(unix), allow(unused_variables, unused_mut))]
pub fn write(path: &Path, contents: &[u8], source: &Metadata) -> io::Result<()> {
    if path.symlink_metadata().is_ok_and(|it| !it.is_file()) {
        return Err(io::Error::other("it is a link or no regular file"));
    }
    let (folder, mut builder) = (folder_of(path), Builder::new());
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        builder
            .permissions(fs::Permissions::from_mode((source.permissions().mode() | 0o200) & 0o666));
    }
    let mut file = match builder.tempfile_in(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            fs::create_dir_all(folder)?;
            builder.tempfile_in(folder)
        }
        other => other,
    }?;
    file.as_file_mut().write_all(contents)?;
    Ok(file.persist(path).map(drop)?)
}

pub fn link(original: &Path, path: &Path) -> io::Result<()> {
    if original != path {
        Builder::new()
            .make_in(folder_of(path), |name| fs::hard_link(original, name))?
            .persist(path)?;
    }
    Ok(())
}
