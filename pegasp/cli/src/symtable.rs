//! `pegasp symtable`

use std::path::PathBuf;

use clap::Args;

use crate::output::Output;
use crate::{Status, input};

#[derive(Args)]
pub struct Arguments {
    /// The file to read, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(arguments: &Arguments, output: Output) -> Status {
    output.trouble(format_args!("cannot list the symbols of {} yet", input::name(&arguments.file)))
}
