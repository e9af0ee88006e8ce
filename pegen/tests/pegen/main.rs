//! The `pegen` command, run as its users run it.

mod doc;
mod imports;
mod limits;
mod manual;
mod mistakes;
#[cfg(unix)]
mod rebuilds;
mod run;

use std::fs;
use std::path::Path;
use std::process::Command;

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

fn pegen_in(folder: &Path, arguments: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pegen"));
    command.args(arguments.split(' ')).current_dir(folder).env("NO_COLOR", "1");
    let output = command.output().unwrap();
    Outcome {
        status: output.status.code().expect("it crashed"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs the command in a new folder with these files.
fn pegen(arguments: &str, files: &[(&str, &str)]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    pegen_in(folder.path(), arguments)
}

/// The same, for the output of a run that has nothing to complain of.
#[track_caller]
fn output(arguments: &str, files: &[(&str, &str)]) -> String {
    let Outcome { status, stdout, stderr } = pegen(arguments, files);
    assert_eq!((status, stderr.as_str()), (0, ""));
    stdout
}

const SUMS: &str = r"
NUMBER: /[0-9]+/
BLANK (skip): /\s+/

# Adds & <subtracts>.
sum: sum ('+' | '-') atom | atom
atom: NUMBER | '(' ~ sum ')' | '[' ','.sum+ ']' | invalid_atom
invalid_atom: '*' { p.error(p.span(), 1)? }
";
