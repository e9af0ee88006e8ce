//! Runs the built command.

mod bytecode;
mod check;
mod compile;
mod editor;
mod manual;
mod notebook;
mod print;
mod project;
mod report;
mod several;
#[cfg(unix)]
mod system;

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

/// A folder of files, in which the command is run.
struct Project(TempDir);

/// How a run ended.
#[derive(Debug, PartialEq)]
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Project {
        let project = Project(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// `arguments` are split at blanks.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pegasp"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.env_remove("PYTHON_COLORS").env_remove("NO_COLOR").env_remove("FORCE_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }
}

impl From<Output> for Run {
    fn from(Output { status, stdout, stderr }: Output) -> Run {
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: status.code().unwrap(), stdout, stderr }
    }
}

/// Runs the command on standard input.
fn piped(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let project = Project::new(&[]);
    let mut child = project.command(arguments).spawn().unwrap();
    // After bad usage, the command has ended without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap().into()
}
