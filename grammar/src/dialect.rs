//! The build setting that swaps Python for a dialect of it.

use std::env;
use std::path::PathBuf;

/// For a build script: the `.gram` file that `PEGASP_DIALECT` names, if it is set.
///
/// The dialect's schema, if it has one, is the `.asdl` file of the same name beside it. Cargo is
/// told to run the script again when the variable or the grammar changes.
pub fn dialect() -> Option<PathBuf> {
    println!("cargo::rerun-if-env-changed=PEGASP_DIALECT");
    let setting = env::var_os("PEGASP_DIALECT").filter(|setting| !setting.is_empty())?;
    // Cargo runs a script in its crate's folder; `PWD` still names the one that cargo was run in.
    let path = PathBuf::from(env::var_os("PWD").unwrap_or_default()).join(setting);
    println!("cargo::rerun-if-changed={}", path.display());
    Some(path)
}
