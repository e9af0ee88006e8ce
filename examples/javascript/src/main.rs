//! Prints the tree of each JavaScript file, and its errors. With `--check` it prints only the errors.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use pegasp_runtime::Recovered;

const MOST_ERRORS: usize = 20;

fn main() -> ExitCode {
    let (flags, paths): (Vec<_>, Vec<_>) = env::args_os().skip(1).partition(|it| it == "--check");
    if paths.is_empty() {
        eprintln!("usage: javascript [--check] FILE...");
        return ExitCode::from(2);
    }
    let errors = paths.iter().filter_map(|path| parse(path.as_ref(), flags.is_empty()).err());
    let count = errors.inspect(|message| eprintln!("{message}")).count();
    ExitCode::from(u8::from(count > 0))
}

fn parse(path: &Path, prints: bool) -> Result<(), String> {
    let name = path.display().to_string();
    let source =
        fs::read_to_string(path).map_err(|cause| format!("error: cannot read {name}: {cause}"))?;
    let arena = javascript::Arena::new();
    let Recovered { value, errors, .. } = javascript::recover(&arena, &source);
    if let Some(program) = value.filter(|_| prints) {
        let mut out = BufWriter::new(io::stdout().lock());
        writeln!(out, "{program:#?}")
            .and_then(|()| out.flush())
            .map_err(|cause| format!("error: {cause}"))?;
    }
    let mut shown: Vec<_> =
        errors.iter().take(MOST_ERRORS).map(|it| it.render(&name, &source)).collect();
    shown.extend(
        (errors.len() > MOST_ERRORS)
            .then(|| format!("note: {name} has {} errors in all", errors.len())),
    );
    if shown.is_empty() { Ok(()) } else { Err(shown.join("\n\n")) }
}
