//! `pegasp check`

mod dashed;
mod files;
mod ignored;
mod minimum;
mod ordered;
mod progress;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fmt, thread};

use clap::Args;
use pegasp::{Options, Reader, Version};

use crate::input;
use crate::output::{Output, is_capable_terminal};
use crate::report::{Format, Report};
use crate::{Status, memory};
pub use dashed::with_dashed_files_as_paths;
use progress::Progress;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for .py and .pyi files, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Report only what `ast.parse` would
    #[arg(long)]
    parse_only: bool,

    /// Refuse all that this version of Python does not take, from 3.9 to 3.15
    #[arg(long, value_name = "VERSION")]
    target_version: Option<Version>,

    /// Refuse only what `ast.parse` does for this version, which lets much newer syntax through
    #[arg(long, value_name = "VERSION", value_parser = crate::parse::minor_version)]
    feature_version: Option<u8>,

    /// Print the oldest version that takes each file, and why no older one does
    #[arg(long, conflicts_with_all = ["parse_only", "target_version", "feature_version"])]
    min_version: bool,

    /// Exit with status 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,

    /// How to print errors and warnings
    #[arg(long, value_name = "FORMAT", default_value = "full")]
    output_format: Format,

    /// How many files to check at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// More threads than this only cost memory.
const MOST_JOBS: usize = 256;

pub fn run(arguments: &Arguments, output: Output) -> Status {
    let jobs = arguments.jobs.or_else(|| thread::available_parallelism().ok());
    let jobs = jobs.map_or(1, NonZeroUsize::get).min(MOST_JOBS).min(memory::most_threads());
    // A counter would get in the way of someone who is typing the source.
    let reads_stdin = arguments.paths.iter().any(|path| input::is_stdin(path));
    let shows_progress = !reads_stdin && is_capable_terminal(&io::stderr());

    let mut summary = Summary::default();
    let progress = Progress::new(shows_progress);
    let files = files::find(&arguments.paths, jobs);
    progress.set_total(files.len());
    let work = |reader: &mut Reader, file: &files::Found| {
        let checked = match &file.trouble {
            None => check(&file.path, reader, arguments, output),
            Some(message) => Err(message.clone()),
        };
        progress.advance();
        checked
    };
    let mut is_pipe_closed = false;
    let written = ordered::for_each(&files, jobs, Reader::new, work, |checked| {
        summary.add(&checked);
        match checked {
            Ok(Checked { text, .. }) if text.is_empty() || is_pipe_closed => {}
            Ok(Checked { text, .. }) => {
                match progress.aside(|| io::stdout().write_all(text.as_bytes())) {
                    Ok(()) => {}
                    // The reader has seen enough, but the status must still speak for every file.
                    Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                        is_pipe_closed = true
                    }
                    Err(error) => return ControlFlow::Break(error),
                }
            }
            Err(message) => _ = progress.aside(|| output.trouble(message)),
        }
        ControlFlow::Continue(())
    });
    drop(progress);

    if let ControlFlow::Break(error) = written {
        return output.write_failed(&error);
    }
    if !is_pipe_closed {
        output.note(&summary.to_string());
    }
    summary.status(arguments.deny_warnings)
}

/// What came of one file.
struct Checked {
    text: String,
    is_invalid: bool,
    warnings: usize,
}

fn check(
    path: &Path,
    reader: &mut Reader,
    arguments: &Arguments,
    output: Output,
) -> Result<Checked, String> {
    let bytes = input::read(reader, path).map_err(|error| input::unreadable(path, &error))?;
    let Arguments { target_version, feature_version, output_format, .. } = *arguments;
    let options = Options { target_version, feature_version, ..Options::default() };
    let mut minimum = String::new();
    let outcome = if arguments.min_version {
        pegasp::min_version(bytes).map(|needs| {
            minimum = minimum::render(path, &needs, output_format);
            needs.warnings
        })
    } else if arguments.parse_only {
        pegasp::parse_with(bytes, &options).map(|tree| tree.warnings().to_vec())
    } else {
        pegasp::check_with(bytes, &options)
    };
    let report = match &outcome {
        Ok(warnings) => Report { path, bytes, warnings, error: None },
        Err(error) => Report { path, bytes, warnings: error.warnings(), error: Some(error) },
    };
    Ok(Checked {
        text: report.render(output_format, output.stdout) + &minimum,
        is_invalid: report.error.is_some(),
        warnings: report.warnings.len(),
    })
}

#[derive(Default)]
struct Summary {
    files: usize,
    errors: usize,
    warnings: usize,
    unreadable: usize,
}

impl Summary {
    fn add(&mut self, checked: &Result<Checked, String>) {
        let Ok(checked) = checked else { return self.unreadable += 1 };
        self.files += 1;
        self.errors += usize::from(checked.is_invalid);
        self.warnings += checked.warnings;
    }

    fn status(&self, denies_warnings: bool) -> Status {
        match self {
            Summary { unreadable: 1.., .. } => Status::Trouble,
            Summary { errors: 1.., .. } => Status::Invalid,
            Summary { warnings: 1.., .. } if denies_warnings => Status::Invalid,
            _ => Status::Clean,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        write!(f, "Checked {}: {}", count(self.files, "file"), count(self.errors, "error"))?;
        for (number, noun) in [(self.warnings, "warning"), (self.unreadable, "unreadable path")] {
            if number > 0 {
                write!(f, ", {}", count(number, noun))?;
            }
        }
        writeln!(f, ".")
    }
}
