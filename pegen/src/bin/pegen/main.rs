//! The `pegen` command.

mod commands;
mod files;
mod stack;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand, ValueEnum};

/// Checks, runs and documents PEG grammars, and generates their parsers.
///
/// Exit status: 0 for success; 1 for errors in a grammar, a schema or the input; 2 for bad usage,
/// an unreadable file, or a grammar that cannot be run.
#[derive(Parser)]
#[command(name = "pegen", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Look for imported grammars and schemas in this folder too
    #[arg(short = 'I', long = "import-folder", value_name = "FOLDER", global = true)]
    import_folders: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Report every mistake in grammars and schemas
    Check {
        /// A `.gram` file, with the `.asdl` of the same name if there is one, or an `.asdl` alone
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print the Rust of the lexer and the parser, and of the nodes if there is a schema
    Generate(Generate),
    /// Parse a text without compiling anything, and print its parse tree
    #[group(skip)]
    Run {
        #[command(flatten)]
        run: Run,
        /// Go on after each error, and print a tree of all the rest
        #[arg(long)]
        recover: bool,
    },
    /// Like `run`, but print the rules tried, the backtracking, the memo hits and their counts
    Trace {
        #[command(flatten)]
        run: Run,
        /// Print only the counts for each rule
        #[arg(long)]
        counts: bool,
    },
    /// Parse each input in a folder, compare with the stored results, and list what none reached
    Test(Test),
    /// Write a page of railroad diagrams, or EBNF
    Doc(Doc),
}

#[derive(Args)]
struct Generate {
    /// The `.gram` file
    grammar: PathBuf,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The schema [default: the `.asdl` of the grammar's name, if there is one]
    #[arg(long, value_name = "FILE")]
    schema: Option<PathBuf>,
    /// The Rust type of the schema's `constant` fields
    #[arg(long, value_name = "TYPE", default_value = files::CONSTANT)]
    constant: String,
    /// Leave out these passes, with commas between them, or `all`
    #[arg(long, value_name = "PASSES", default_value = "", hide_default_value = true)]
    disable: String,
}

#[derive(Args)]
struct Run {
    #[command(flatten)]
    interpret: Interpret,
    /// The file to parse, or `-` for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
}

#[derive(Args)]
struct Test {
    #[command(flatten)]
    interpret: Interpret,
    /// The inputs, each with its `.tree` or its `.error` beside it
    folder: PathBuf,
    /// Write those files, instead of comparing with them
    #[arg(long)]
    write: bool,
}

#[derive(Args)]
struct Interpret {
    /// The `.gram` file
    grammar: PathBuf,
    /// Start with this rule instead of the first start rule
    #[arg(long, value_name = "RULE")]
    start: Option<String>,
    /// Take predicates, and actions that may fail, to succeed, instead of refusing the grammar
    #[arg(long)]
    ignore_actions: bool,
}

#[derive(Args)]
struct Doc {
    /// The `.gram` file
    grammar: PathBuf,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to write
    #[arg(short, long, value_enum, default_value_t = Format::Html)]
    format: Format,
    /// Show the `invalid_` rules too
    #[arg(long)]
    invalid: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// One self-contained page of cross-linked railroad diagrams
    Html,
    /// Plain text
    Ebnf,
}

/// Why a command failed. The text is ready to print, and may have colours.
struct Failure {
    status: u8,
    text: String,
}

impl Failure {
    /// Errors in a grammar, a schema or the input.
    fn invalid(text: String) -> Failure {
        Failure { status: 1, text }
    }

    /// The command could not do its work at all.
    fn trouble(cause: impl std::fmt::Display) -> Failure {
        Failure { status: 2, text: format!("error: {cause}") }
    }

    fn report(self) -> u8 {
        files::tell(&self.text);
        self.status
    }
}

fn main() -> ExitCode {
    let Cli { command, import_folders } = Cli::parse();
    let imports = pegen::Imports { folders: import_folders, ..Default::default() };
    let status = |work: &dyn Fn() -> Result<(), Failure>| {
        stack::with(stack::BASE, work).err().map_or(0, Failure::report)
    };
    ExitCode::from(match &command {
        Command::Check { files } => {
            files.iter().map(|file| status(&|| commands::check(file, &imports))).fold(0, u8::max)
        }
        Command::Generate(settings) => status(&|| commands::generate(settings, &imports)),
        Command::Run { run, recover: false } => status(&|| commands::run(run, &imports)),
        Command::Run { run, recover: true } => status(&|| commands::recover(run, &imports)),
        Command::Trace { run, counts } => status(&|| commands::trace(run, *counts, &imports)),
        Command::Test(test) => status(&|| commands::test(test, &imports)),
        Command::Doc(settings) => status(&|| commands::doc(settings, &imports)),
    })
}
