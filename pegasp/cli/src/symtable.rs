//! `pegasp symtable`

use std::path::{Path, PathBuf};

use clap::Args;

use pegasp::Reader;

use crate::output::Output;
use crate::report::{Format, Report, findings_of};
use crate::{Status, input};

#[derive(Args)]
pub struct Arguments {
    /// The files to read, or - for standard input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, output: Output) -> Status {
    let mut reader = Reader::new();
    let statuses = arguments.files.iter().map(|path| print(path, &mut reader, output));
    statuses.max().unwrap_or(Status::Clean)
}

fn print(path: &Path, reader: &mut Reader, output: Output) -> Status {
    let bytes = match input::read(reader, path) {
        Ok(bytes) => bytes,
        Err(error) => return output.trouble(input::unreadable(path, &error)),
    };
    let parsed = pegasp::parse(bytes);
    let table = parsed.as_ref().map_err(Clone::clone).and_then(pegasp::symtable);
    let warnings = parsed.as_ref().map_or(&[][..], pegasp::Tree::warnings);
    let findings = table.as_ref().map_or_else(findings_of, |_| warnings.to_vec());
    let report = Report::of_file(path, bytes, &findings);
    output.note(&report.render(Format::Full, output.stderr));
    table.map_or(Status::Invalid, |table| output.print(|out| table.write(&input::name(path), out)))
}
