//! The build setting that swaps Python for a dialect of it.

use std::path::{Path, PathBuf};
use std::{env, process};

/// For a build script: the `.gram` file that `PEGASP_DIALECT` names, if it is set.
///
/// The dialect's schema, if it has one, is the `.asdl` file of the same name beside it. Cargo is
/// told to run the script again when the variable, the grammar or the folder that a relative path
/// starts from changes. If there is no such file, the script ends with an error.
pub fn dialect() -> Option<PathBuf> {
    println!("cargo::rerun-if-env-changed=PEGASP_DIALECT");
    let setting = PathBuf::from(env::var_os("PEGASP_DIALECT").filter(|it| !it.is_empty())?);
    if setting.is_relative() {
        println!("cargo::rerun-if-env-changed=PWD");
    }
    // Cargo runs a script in its crate's folder. Only `PWD` tells where cargo itself was run.
    let path = find(&setting, env::var_os("PWD").map(PathBuf::from)).unwrap_or_else(|message| {
        println!("cargo::error={message}");
        process::exit(1)
    });
    println!("cargo::rerun-if-changed={}", path.display());
    Some(path)
}

/// A relative path starts from the shell's folder or, if the file is not there, from the top of
/// this checkout. Not every shell sets `PWD`, and a tool that changes folder leaves it stale.
fn find(setting: &Path, shell_folder: Option<PathBuf>) -> Result<PathBuf, String> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().map(Path::to_owned);
    let folders = shell_folder.into_iter().filter(|folder| folder.is_absolute()).chain(checkout);
    let mut paths: Vec<_> = folders.map(|folder| folder.join(setting)).collect();
    paths.dedup();
    paths.iter().find(|path| path.is_file()).cloned().ok_or_else(|| {
        let tried: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        let advice = if setting.is_relative() { "; give an absolute path" } else { "" };
        format!("PEGASP_DIALECT names no file: there is no {}{advice}", tried.join(" and no "))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relative_path_starts_from_the_shell_and_then_from_the_checkout() {
        let grammar = Path::new(env!("CARGO_MANIFEST_DIR"));
        let found =
            |setting: &str, shell: Option<&Path>| find(setting.as_ref(), shell.map(Path::to_owned));
        assert_eq!(found("Cargo.toml", Some(grammar)), Ok(grammar.join("Cargo.toml")));
        for shell in [None, Some(&*grammar.join("src")), Some(Path::new(".."))] {
            assert_eq!(found("grammar/python.gram", shell), Ok(grammar.join("python.gram")));
            assert!(found("python.gram", shell).unwrap_err().ends_with("give an absolute path"));
        }
    }
}
