//! The options, which are those of `python -m compileall`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgAction, Args, ValueEnum};
use regex_automata::meta::Regex;

#[derive(Args)]
pub struct Arguments {
    /// Files, and folders to search for .py files
    #[arg(required_unless_present = "list", value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Do not go into subfolders
    #[arg(short = 'l')]
    pub is_flat: bool,

    /// Go at most this many subfolders deep
    #[arg(short = 'r', value_name = "DEPTH", allow_negative_numbers = true)]
    pub depth: Option<isize>,

    /// Compile what is up to date too
    #[arg(short = 'f')]
    pub force: bool,

    /// Print only errors and warnings; twice, nothing
    #[arg(short, action = ArgAction::Count)]
    pub quiet: u8,

    /// Write a.pyc beside a.py, where Python can import it with no source
    #[arg(short = 'b')]
    pub is_beside: bool,

    /// In tracebacks, name this folder in place of each that is given
    #[arg(short = 'd', value_name = "FOLDER", conflicts_with_all = ["strip", "prepend"])]
    pub destination: Option<OsString>,

    /// In tracebacks, leave out this start of each path
    #[arg(short = 's', value_name = "FOLDER")]
    pub strip: Option<OsString>,

    /// In tracebacks, put this before each path
    #[arg(short = 'p', value_name = "FOLDER")]
    pub prepend: Option<OsString>,

    /// Skip the files whose path has a match of this
    #[arg(short = 'x', value_name = "REGEX", value_parser = regex)]
    pub excluded: Option<Regex>,

    /// Also take the paths in this file, one to a line, or - for standard input
    #[arg(short = 'i', value_name = "FILE")]
    pub list: Option<PathBuf>,

    /// How many files to compile at once, or 0 for one on each core
    #[arg(short = 'j', long, value_name = "N", default_value = "0")]
    pub workers: usize,

    /// How Python tells that a source has changed [default: timestamp, or checked-hash with SOURCE_DATE_EPOCH]
    #[arg(long, value_name = "MODE")]
    pub invalidation_mode: Option<Invalidation>,

    /// A level of optimisation; repeat it for several [default, and -1: 0, or PYTHONOPTIMIZE]
    #[arg(short = 'o', value_name = "LEVEL", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i8).range(-1..=2))]
    pub levels: Vec<i8>,

    /// Skip the links to files outside this folder
    #[arg(short = 'e', value_name = "FOLDER")]
    pub link_limit: Option<OsString>,

    /// Make one file of levels that give the same bytes
    #[arg(long)]
    pub hardlink_dupes: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Invalidation {
    /// By its time and size
    Timestamp,
    /// By its hash
    CheckedHash,
    /// Not at all
    UncheckedHash,
}

fn regex(pattern: &str) -> Result<Regex, String> {
    Regex::new(pattern)
        .map_err(|error| error.syntax_error().map_or(error.to_string(), ToString::to_string))
}
