//! Which of the files in a folder are Python.

use std::fs::{File, FileType};
use std::io::Read;
use std::path::Path;

const EXTENSIONS: [&str; 4] = ["py", "pyi", "pyw", "ipynb"];

/// Linux reads no more of a shebang.
const LONGEST_SHEBANG: usize = 256;

/// Links to files count, broken ones too. Links to folders, pipes and devices do not.
pub fn is_python_file(path: &Path, kind: FileType) -> bool {
    let is_file = |if_broken| {
        kind.is_file() || kind.is_symlink() && path.metadata().map_or(if_broken, |to| to.is_file())
    };
    // Emacs marks an unsaved file with a link to nowhere.
    let is_lock = || path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b".#"));
    match path.extension() {
        Some(extension) => {
            EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it)) && is_file(!is_lock())
        }
        None => is_file(false) && has_python_shebang(path),
    }
}

fn has_python_shebang(path: &Path) -> bool {
    let mut start = [0; LONGEST_SHEBANG];
    let length = File::open(path).and_then(|mut file| file.read(&mut start)).unwrap_or(0);
    let text = String::from_utf8_lossy(&start[..length]);
    let command = text.trim_start_matches('\u{feff}').strip_prefix("#!");
    command.and_then(|it| it.split(['\n', '\r']).next()).is_some_and(runs_python)
}

fn runs_python(command: &str) -> bool {
    let mut words = command.split_whitespace().filter_map(|word| word.rsplit('/').next());
    let is_python = |name: &str| {
        let version = name.strip_prefix("python").or(name.strip_prefix("pypy"));
        version.is_some_and(|it| matches!(it.as_bytes(), [] | [b'w'] | [b'0'..=b'9', ..]))
    };
    match words.next() {
        // Its options, or a runner such as `uv run`, may come first.
        Some("env" | "uv") => {
            words.any(|word| is_python(word) || word == "--script" && command.contains("uv "))
        }
        program => program.is_some_and(is_python),
    }
}
