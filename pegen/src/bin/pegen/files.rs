//! What the command reads and writes.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use pegen::syntax::SourceFile;
use pegen::{Checked, Diagnostics, Imports, asdl};

use crate::Failure;

/// Stands for the type of a schema's `constant`, which only a build script knows.
pub const CONSTANT: &str = "crate::Value<'a>";

impl From<Diagnostics> for Failure {
    fn from(errors: Diagnostics) -> Failure {
        Failure::invalid(errors.render(true))
    }
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<SourceFile, Failure> {
    if path != "-" {
        return SourceFile::read(path).map_err(Failure::trouble);
    }
    let text = io::read_to_string(io::stdin())
        .map_err(|cause| Failure::trouble(format_args!("cannot read standard input: {cause}")))?;
    Ok(SourceFile { name: "<stdin>".to_owned(), text })
}

pub fn grammar(path: &Path, imports: &Imports) -> Result<Checked, Failure> {
    let SourceFile { name, text } = read(path)?;
    Ok(pegen::check(&name, &text, imports)?)
}

pub fn schema_beside(grammar: &Path) -> Option<PathBuf> {
    Some(grammar.with_extension("asdl")).filter(|schema| schema.is_file())
}

pub fn schema(path: &Path, constant: &str, imports: &Imports) -> Result<asdl::Schema, Failure> {
    let config = asdl::Config { constant: Some(constant.to_owned()), ..Default::default() };
    Ok(asdl::read(read(path)?, &config, &mut |importer, wanted| imports.load(importer, wanted))?)
}

/// Writes a result to a file, or else to standard output, which its reader may close early.
pub fn write(path: Option<&Path>, result: impl Display) -> Result<(), Failure> {
    let written = match path {
        Some(path) => fs::write(path, result.to_string()),
        None => {
            let mut out = BufWriter::new(io::stdout().lock());
            write!(out, "{result}").and_then(|()| out.flush())
        }
    };
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            let name = path.unwrap_or(Path::new("standard output")).display();
            Err(Failure::trouble(format_args!("cannot write {name}: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Prints a message to standard error, with its colours only on a terminal.
pub fn tell(message: &str) {
    if !message.is_empty() {
        _ = writeln!(anstream::stderr(), "{message}");
    }
}
