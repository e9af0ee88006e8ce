//! `pegasp dump`

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use pegasp::{DumpOptions, Options};

use crate::output::Output;
use crate::{Status, input};

#[derive(Args)]
pub struct Arguments {
    /// The file to parse, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// What kind of source it is
    #[arg(short, long, default_value = "exec")]
    mode: Mode,

    /// Show the lines and columns of nodes
    #[arg(short = 'a', long)]
    include_attributes: bool,

    /// Spaces for each level of the tree
    #[arg(short, long, value_name = "N", default_value_t = 3, allow_negative_numbers = true)]
    indent: i16,

    /// Print the tree on one line, as `ast.dump` does by default
    #[arg(long)]
    compact: bool,

    /// Show empty lists and `ctx=Load()`
    #[arg(long)]
    show_empty: bool,

    /// Parse `# type:` comments, and refuse misplaced ones
    #[arg(long, overrides_with = "no_type_comments")]
    type_comments: bool,

    /// Take `# type:` comments as ordinary ones (the default)
    #[arg(long, overrides_with = "type_comments")]
    no_type_comments: bool,
}

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Mode {
    Exec,
    Single,
    Eval,
    FuncType,
}

impl Arguments {
    fn parse_options(&self) -> Options {
        let mode = match self.mode {
            Mode::Exec => pegasp::Mode::Exec,
            Mode::Single => pegasp::Mode::Single,
            Mode::Eval => pegasp::Mode::Eval,
            Mode::FuncType => pegasp::Mode::FuncType,
        };
        Options { mode, type_comments: self.type_comments, ..Options::default() }
    }

    fn dump_options(&self, color: bool) -> DumpOptions {
        DumpOptions {
            include_attributes: self.include_attributes,
            indent: (!self.compact).then(|| " ".repeat(self.indent.max(0) as usize)),
            show_empty: self.show_empty,
            color,
            ..DumpOptions::default()
        }
    }
}

pub fn run(arguments: &Arguments, output: Output) -> Status {
    match input::parse(&arguments.file, &arguments.parse_options(), output) {
        Ok(tree) => output.print(|out| {
            let options = arguments.dump_options(output.stdout.colored);
            pegasp::write_dump(&mut *out, tree.root(), &options, tree.lines())?;
            out.write_all(b"\n")
        }),
        Err(status) => status,
    }
}
