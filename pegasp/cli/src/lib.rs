//! The `pegasp` command, as a function that other programs can offer too.

#![forbid(unsafe_code)]

mod check;
mod compile;
mod dis;
mod dump;
mod input;
mod memory;
mod output;
mod parse;
mod report;
mod symtable;
mod tokenize;
mod unparse;
mod usage;

use std::ffi::OsString;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};

pub use memory::exit_when_out_of_memory;
use output::Output;

/// Parse Python exactly as CPython 3.15 does.
#[derive(Parser)]
#[command(name = "pegasp", version, infer_long_args = true, args_override_self = true)]
#[command(after_help = "Exit status: 0 if all is well, 1 for a syntax error, \
                        2 for bad usage or settings, a file that cannot be read, or too little memory.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// When to colour the output
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: ColorChoice,
}

#[derive(Subcommand)]
enum Command {
    /// Print a file's syntax tree, as `python -m ast` does
    Dump(dump::Arguments),
    /// Report the syntax errors in files and folders
    Check(check::Arguments),
    /// Print a file's tokens, as `python -m tokenize` does
    Tokenize(tokenize::Arguments),
    /// Print a file's code in the plain form that `ast.unparse` gives
    Unparse(parse::Source),
    /// Print a file's scopes and their names, as `python -m symtable` does
    Symtable(symtable::Arguments),
    /// Write the .pyc files of sources, as `python -m compileall` does
    Compile(compile::Arguments),
    /// Print a file's bytecode, as `python -m dis` does
    Dis(dis::Arguments),
    /// Print a script that completes this command in a shell
    #[command(alias = "generate-shell-completion")]
    Completions { shell: clap_complete::Shell },
}

/// How a run ended. Of several outcomes, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean = 0,
    /// Some source is not valid Python.
    Invalid = 1,
    /// The command could not do all that it was asked.
    Trouble = 2,
}

/// Runs the command and gives its exit status. The first argument is the program's name.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let args = check::with_dashed_files_as_paths(args.into_iter().map(Into::into).collect());
    let arguments = match Arguments::try_parse_from(&args) {
        Ok(arguments) => arguments,
        Err(usage) => return usage::print(usage, &args) as u8,
    };
    let output = Output::new(arguments.color);
    let status = match arguments.command {
        Command::Dump(arguments) => dump::run(&arguments, output),
        Command::Check(arguments) => check::run(&arguments, output),
        Command::Tokenize(arguments) => tokenize::run(&arguments, output),
        Command::Unparse(source) => unparse::run(&source, output),
        Command::Compile(arguments) => compile::run(&arguments, output),
        Command::Dis(arguments) => dis::run(&arguments, output),
        Command::Symtable(arguments) => symtable::run(&arguments, output),
        Command::Completions { shell } => {
            usage::print_completions(shell, Arguments::command(), output)
        }
    };
    status as u8
}
