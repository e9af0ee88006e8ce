//! `cargo conformance`: writes goldens and snapshots, and compares with a live CPython.

mod compare;
mod recover;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use pegasp_conformance::golden::{Change, Suite};
use pegasp_conformance::kinds::{self, PARSE};
use pegasp_conformance::{Kind, ask_each, home};

/// Compares Pegasp with CPython.
#[derive(Parser)]
#[command(bin_name = "cargo conformance")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// CPython 3.15.1 [default: the one that `conformance/tools/install python` installs]
    #[arg(long, global = true, env = "PEGASP_PYTHON")]
    python: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Rewrite the goldens from CPython
    Goldens {
        /// Only those of these kinds
        #[arg(value_parser = kinds::named)]
        kinds: Vec<&'static Kind>,
        /// Write nothing, and fail if a golden would change
        #[arg(long)]
        check: bool,
    },
    /// Rewrite the snapshots of conformance/extensions from Pegasp's own results
    Snapshots,
    /// Compare any source with a live CPython, and print a scoreboard
    Compare(compare::Arguments),
    /// Recover from errors in broken versions of any source, and check what must always hold
    Recover(recover::Arguments),
}

fn main() -> ExitCode {
    let Arguments { command, python } = Arguments::parse();
    let python = python.unwrap_or_else(|| home().with_file_name(".cache/python3.15/bin/python"));
    let result = match command {
        Command::Goldens { kinds, check } => goldens(&python, kinds, check),
        Command::Recover(arguments) => recover::run(&arguments),
        Command::Snapshots => snapshots(),
        Command::Compare(arguments) => compare::run(&python, &arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn goldens(python: &Path, mut chosen: Vec<&'static Kind>, check: bool) -> Result<()> {
    if chosen.is_empty() {
        chosen.extend(kinds::all());
    }
    let (suite, mut changes) = (Suite::standard()?, Vec::new());
    for kind in chosen {
        let answers = ask_each(python, kind, &suite.cases, |_, answer| answer)?;
        changes.extend(suite.changes(kind, &answers)?);
    }
    if check {
        changes.iter().for_each(|change| println!("out of date: {}", change.path.display()));
        ensure!(
            changes.is_empty(),
            "the goldens are not CPython's: run `cargo conformance goldens`"
        );
        println!("The goldens of {} cases are CPython's.", suite.cases.len());
        return Ok(());
    }
    apply(&changes)
}

fn snapshots() -> Result<()> {
    let suite = Suite::extensions()?;
    let answers: Vec<_> = suite.cases.iter().map(|case| Some((PARSE.ours)(case))).collect();
    apply(&suite.changes(&PARSE, &answers)?)
}

fn apply(changes: &[Change]) -> Result<()> {
    for change in changes {
        change.apply()?;
        println!("updated {}", change.path.display());
    }
    println!("Files changed: {}", changes.len());
    Ok(())
}
