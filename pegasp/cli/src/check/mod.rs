//! `pegasp check`

mod choices;
mod dashed;
mod excluded;
mod file;
mod files;
mod ignored;
mod minimum;
pub mod ordered;
pub mod progress;
mod pyproject;
mod script;
mod settings;
mod summary;
mod trouble;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::thread;

use clap::Args;
use pegasp::Reader;

use crate::input;
use crate::output::{Output, is_capable_terminal, visible};
use crate::report::Format;
use crate::{Status, memory};
use choices::Choices;
pub use dashed::with_dashed_files_as_paths;
use file::{Checked, Job};
use files::Found;
use progress::Progress;
use settings::Resolver;
use summary::Summary;
use trouble::Trouble;

#[derive(Args)]
pub struct Arguments {
    /// Files, folders to search for Python files and notebooks, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    choices: Choices,

    /// Read no pyproject.toml
    #[arg(long)]
    isolated: bool,

    /// Check standard input as if it were this file
    #[arg(long, value_name = "PATH")]
    stdin_filename: Option<PathBuf>,

    /// Print the oldest version that takes each file, and why no older one does
    #[arg(long, conflicts_with_all = ["parse_only", "target_version", "feature_version"])]
    min_version: bool,

    /// Print no summary and no counter
    #[arg(short, long)]
    quiet: bool,

    /// How many files to check at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

/// More threads than this only cost memory.
pub const MOST_JOBS: usize = 256;

pub fn run(arguments: &Arguments, output: Output) -> Status {
    let Arguments { choices, stdin_filename, .. } = arguments;
    let jobs = arguments.jobs.or_else(|| thread::available_parallelism().ok());
    let jobs = jobs.map_or(1, NonZeroUsize::get).min(MOST_JOBS).min(memory::most_threads());
    let default = [PathBuf::from(if stdin_filename.is_some() { "-" } else { "." })];
    let paths = if arguments.paths.is_empty() { &default[..] } else { &arguments.paths };
    let reads_stdin = paths.iter().any(|path| input::is_stdin(path));
    if stdin_filename.is_some() && !reads_stdin {
        return output.trouble("--stdin-filename needs the path -, or no path at all");
    }
    let resolver = match Resolver::new(choices, paths, arguments.isolated, !arguments.min_version) {
        Ok(resolver) => resolver,
        Err(error) => return output.trouble(error),
    };

    // A counter would get in the way of someone who is typing the source.
    let progress =
        Progress::new(!arguments.quiet && !reads_stdin && is_capable_terminal(&io::stderr()));
    // A run has one format, whatever projects it spans. The search reports wrong settings.
    let first = if input::is_stdin(&paths[0]) { arguments.stdin_name() } else { &paths[0] };
    let first = if first.is_dir() { first } else { first.parent().unwrap_or(first) };
    let chosen_in = |folder| resolver.of(&files::real(folder)).ok()?.choices.output_format;
    let format = choices.output_format.or_else(|| chosen_in(Path::new(".")));
    let format = format.or_else(|| chosen_in(first)).unwrap_or_default();
    let mut printer = Printer { output, format, progress: &progress, is_pipe_closed: false };
    let found = files::find(paths, arguments.stdin_name(), &resolver, jobs);
    for warning in resolver.into_warnings() {
        progress.aside(|| output.warning(&visible(&warning)));
    }
    let checked = match found {
        Ok(files) => check_all(&files, arguments, jobs, &mut printer).map(Some),
        Err(trouble) => printer.trouble(&trouble).map(|()| None),
    };
    let is_pipe_closed = printer.is_pipe_closed;
    drop(progress);

    let summary = match checked {
        Ok(Some(summary)) => summary,
        Ok(None) => return Status::Trouble,
        Err(error) => return output.write_failed(&error),
    };
    if summary.is_empty() {
        output.warning("no Python files were found");
    }
    if !is_pipe_closed && !arguments.quiet {
        output.note(&summary.to_string());
    }
    summary.status()
}

impl Arguments {
    fn stdin_name(&self) -> &Path {
        self.stdin_filename.as_deref().unwrap_or(Path::new("-"))
    }
}

fn check_all(
    files: &[Found],
    arguments: &Arguments,
    jobs: usize,
    printer: &mut Printer,
) -> io::Result<Summary> {
    let Printer { output, format, progress, .. } = *printer;
    progress.set_total(files.len());

    let check = |reader: &mut Reader, file: &Found| -> Result<(Checked, bool), Trouble> {
        let Found { path, settings, error } = file;
        progress.advance();
        let name = if input::is_stdin(path) { arguments.stdin_name() } else { path };
        if let Some(error) = error {
            return Err(Trouble::unreadable(name, error));
        }
        let bytes = input::read(reader, path).map_err(|error| Trouble::unreadable(name, &error))?;
        let job = Job {
            name,
            settings,
            min_version: arguments.min_version,
            format,
            palette: output.stdout,
        };
        Ok((job.run(bytes), settings.choices.deny_warnings == Some(true)))
    };
    let mut summary = Summary::default();
    let flow = ordered::for_each(files, jobs, Reader::new, check, |checked| {
        let written = match checked {
            Ok((checked, denies_warnings)) => {
                summary.add(&checked, denies_warnings);
                printer.print(&checked.text).map(|()| printer.note(&checked.notice))
            }
            Err(trouble) => {
                summary.unreadable += 1;
                printer.trouble(&trouble)
            }
        };
        written.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    if let ControlFlow::Break(error) = flow {
        return Err(error);
    }
    if let Some(version) = summary.min_version {
        printer.print(&minimum::overall(version, summary.is_all_valid(), format))?;
    }
    Ok(summary)
}

/// Writes to the streams, around the counter.
struct Printer<'p> {
    output: Output,
    format: Format,
    progress: &'p Progress,
    is_pipe_closed: bool,
}

impl Printer<'_> {
    fn print(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() || self.is_pipe_closed {
            return Ok(());
        }
        match self.progress.aside(|| io::stdout().write_all(text.as_bytes())) {
            // The reader has seen enough, but the status must still speak for every file.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_pipe_closed = true,
            written => written?,
        }
        Ok(())
    }

    fn note(&self, text: &str) {
        if !text.is_empty() && !self.is_pipe_closed {
            self.progress.aside(|| self.output.note(text));
        }
    }

    fn trouble(&mut self, trouble: &Trouble) -> io::Result<()> {
        self.progress.aside(|| self.output.trouble(trouble));
        if self.format == Format::Json { self.print(&trouble.json()) } else { Ok(()) }
    }
}
