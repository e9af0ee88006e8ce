//! Checks Lua files, as `luac -p` does, but for every syntax error. With `--dump` it prints their trees.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

fn main() -> ExitCode {
    let (flags, paths): (Vec<_>, Vec<_>) = env::args_os().skip(1).partition(|it| it == "--dump");
    if paths.is_empty() {
        eprintln!("usage: lua [--dump] FILE...");
        return ExitCode::from(2);
    }
    let errors = paths.iter().filter_map(|path| check(path.as_ref(), !flags.is_empty()).err());
    let count = errors.inspect(|message| eprintln!("{message}")).count();
    ExitCode::from(u8::from(count > 0))
}

fn check(path: &Path, dump: bool) -> Result<(), String> {
    let name = path.display();
    let bytes = fs::read(path).map_err(|cause| format!("{name}: {cause}"))?;
    // Lua takes any bytes in strings and comments, and only ASCII elsewhere.
    let source = String::from_utf8_lossy(&bytes);
    let arena = lua::Arena::new();
    let lua::Recovered { value, errors, .. } = lua::recover(&arena, &source);
    let (Some(block), []) = (value, &errors[..]) else {
        let lines: Vec<_> = errors.iter().map(|error| format!("{name}:{error}")).collect();
        return Err(lines.join("\n"));
    };
    lua::check_scopes(block, &source).map_err(|error| format!("{name}:{error}"))?;
    if dump {
        writeln!(io::stdout(), "{block:#?}").map_err(|cause| cause.to_string())?;
    }
    Ok(())
}
