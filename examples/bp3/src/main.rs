//! Prints the SuperCollider patterns for a BP3 grammar.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

fn main() -> ExitCode {
    let Ok([path]) = <[_; 1]>::try_from(env::args_os().skip(1).collect::<Vec<_>>()) else {
        eprintln!("usage: bp3 FILE");
        return ExitCode::from(2);
    };
    let Err(message) = print(path.as_ref()) else { return ExitCode::SUCCESS };
    eprintln!("{message}");
    ExitCode::FAILURE
}

fn print(path: &Path) -> Result<(), String> {
    let name = path.display();
    let source = fs::read_to_string(path).map_err(|cause| format!("{name}: {cause}"))?;
    let patterns = bp3::transpile(&source).map_err(|error| format!("{name}:{error}"))?;
    io::stdout().write_all(patterns.as_bytes()).map_err(|cause| cause.to_string())
}
