//! `pegasp dis`

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use pegasp::{Arena, Reader};
use pegasp_bytecode::{DisOptions, Error, Options};

use crate::output::Output;
use crate::report::{self, Report, findings_of};
use crate::{Status, input};

#[derive(Args)]
pub struct Arguments {
    /// The file to read, or - for standard input
    #[arg(default_value = "-", value_name = "FILE")]
    file: PathBuf,

    /// Show the cache of each instruction
    #[arg(short = 'C', long)]
    show_caches: bool,

    /// Show the offset of each instruction
    #[arg(short = 'O', long)]
    show_offsets: bool,

    /// Show lines and columns
    #[arg(short = 'P', long)]
    show_positions: bool,

    /// Show specialised instructions, of which code that has not run has none
    #[arg(short = 'S', long)]
    specialized: bool,

    /// The level of optimisation
    #[arg(short = 'o', value_name = "LEVEL", default_value = "0", value_parser = clap::value_parser!(u8).range(0..=2))]
    level: u8,

    /// What to print
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// What `python -m dis` prints
    Text,
    /// The flow graph of each function, for Graphviz
    Dot,
}

pub fn run(arguments: &Arguments, output: Output) -> Status {
    let (path, mut reader, arena) = (&arguments.file, Reader::new(), Arena::new());
    let bytes = match input::read(&mut reader, path) {
        Ok(bytes) => bytes,
        Err(error) => return output.trouble(input::unreadable(path, &error)),
    };
    let note = |findings: &[_]| {
        output.note(
            &Report::of_file(path, bytes, findings).render(report::Format::Full, output.stderr),
        )
    };
    let options = Options {
        filename: input::python_name(path, &arena),
        optimize: arguments.level,
        ..Options::default()
    };
    let module = match pegasp_bytecode::compile(bytes, &options) {
        Ok(module) => module,
        Err(Error::Syntax(error)) => {
            note(&findings_of(&error));
            return Status::Invalid;
        }
        Err(error) => {
            return output.trouble(format_args!("cannot compile {}: {error}", input::name(path)));
        }
    };
    note(module.warnings());
    let Arguments { show_caches, show_offsets, show_positions, specialized, .. } = *arguments;
    let text = match arguments.format {
        Format::Text => {
            module.code().dis(DisOptions { show_caches, show_offsets, show_positions, specialized })
        }
        Format::Dot => module.code().to_dot(),
    };
    output.print(|out| out.write_all(text.as_bytes()))
}
