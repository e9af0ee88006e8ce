//! Prints a JSON file without its blanks, or all its errors.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

fn main() -> ExitCode {
    let Ok([path]) = <[_; 1]>::try_from(env::args_os().skip(1).collect::<Vec<_>>()) else {
        eprintln!("usage: json FILE");
        return ExitCode::from(2);
    };
    let Err(message) = compact(path.as_ref()) else { return ExitCode::SUCCESS };
    eprintln!("{message}");
    ExitCode::FAILURE
}

fn compact(path: &Path) -> Result<(), String> {
    let name = path.display();
    let source = fs::read_to_string(path).map_err(|cause| format!("{name}: {cause}"))?;
    let arena = json::Arena::new();
    let recovered = json::recover(&arena, &source);
    let (Some(value), []) = (recovered.value, &recovered.errors[..]) else {
        let lines: Vec<_> =
            recovered.errors.iter().map(|error| format!("{name}:{error}")).collect();
        return Err(lines.join("\n"));
    };
    let mut out = BufWriter::new(io::stdout());
    writeln!(out, "{value}").and_then(|()| out.flush()).map_err(|cause| cause.to_string())
}
