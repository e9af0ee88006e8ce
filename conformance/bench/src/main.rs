//! Measures Pegasp beside other parsers, and prints Markdown tables.

mod benchmarks;
mod chart;
mod cpython;
mod parsers;
mod setting;
mod table;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand};

use benchmarks::{
    build, command, library, linear, linting, memory, parse, recovery, rejection, scaling, visitor,
};
use parsers::Trees;
use setting::Setting;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
#[command(about)]
struct Arguments {
    #[command(subcommand)]
    benchmark: Benchmark,
}

#[derive(Subcommand)]
enum Benchmark {
    /// All of the below but `passes`
    All(Setting),
    /// Parse plus drop on one thread, beside Ruff, and with `--features peers` beside the rest
    Parse(Setting),
    /// A one-line expression and files of 1 KB
    Small(Setting),
    /// Generated sources in awkward shapes
    Shapes(Setting),
    /// Peak memory while parsing
    Memory(Setting),
    /// Time and memory for a source ten times as large
    Scaling(Setting),
    /// Time for a hundred long or deep shapes, valid and broken, at two sizes
    Linear(Setting),
    /// Rejecting a file, against parsing its valid twin
    Rejection(Setting),
    /// Recovery from typing slips: how often it is right, and its cost, beside Ruff
    Recovery(Setting),
    /// The library's other tools, against CPython's
    Library(Setting),
    /// A visitor over every node, beside Ruff's over its own tree
    Visitor(Setting),
    /// The index and the uses of variables, against the parse and at two sizes
    Linting(Setting),
    /// `pegasp check` as a process, against the same loop over Ruff, and on one core against two
    Check(Setting),
    /// `pegasp dump -a` against `python -m ast -a`
    Dump(Setting),
    /// A debug build after a one-line edit of the grammar
    Rebuild(Setting),
    /// What each of the generator's passes is worth; it makes a release build for each
    Passes(Setting),
    #[command(hide = true)]
    PeakOf { parser: String, trees: Trees },
    #[command(hide = true)]
    RuffCheck { folder: PathBuf },
}

const ALL: &[fn(&Setting) -> Result<()>] = &[
    parse::corpora,
    parse::small,
    parse::shapes,
    memory::run,
    scaling::run,
    rejection::run,
    recovery::run,
    library::run,
    visitor::run,
    linting::run,
    command::check,
    command::dump,
    build::rebuild,
    linear::run,
];

fn main() -> Result<()> {
    match Arguments::parse().benchmark {
        Benchmark::All(setting) => ALL.iter().try_for_each(|run| run(&setting)),
        Benchmark::Parse(setting) => parse::corpora(&setting),
        Benchmark::Small(setting) => parse::small(&setting),
        Benchmark::Shapes(setting) => parse::shapes(&setting),
        Benchmark::Memory(setting) => memory::run(&setting),
        Benchmark::Scaling(setting) => scaling::run(&setting),
        Benchmark::Linear(setting) => linear::run(&setting),
        Benchmark::Rejection(setting) => rejection::run(&setting),
        Benchmark::Recovery(setting) => recovery::run(&setting),
        Benchmark::Library(setting) => library::run(&setting),
        Benchmark::Visitor(setting) => visitor::run(&setting),
        Benchmark::Linting(setting) => linting::run(&setting),
        Benchmark::Check(setting) => command::check(&setting),
        Benchmark::Dump(setting) => command::dump(&setting),
        Benchmark::Rebuild(setting) => build::rebuild(&setting),
        Benchmark::Passes(setting) => build::passes(&setting),
        Benchmark::PeakOf { parser, trees } => memory::report_own_peak(&parser, trees),
        Benchmark::RuffCheck { folder } => command::check_with_ruff(&folder),
    }
}
