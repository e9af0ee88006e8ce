//! `pegasp compile`

mod arguments;
mod file;
mod sources;
mod store;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::thread;

use crate::check::{MOST_JOBS, ordered, progress::Progress};
use crate::output::{Output, is_capable_terminal};
use crate::{Status, memory};
pub use arguments::Arguments;
use file::{Job, Worker};

pub fn run(arguments: &Arguments, output: Output) -> Status {
    let job = match Job::new(arguments, output.stdout) {
        Ok(job) => job,
        Err(message) => return output.trouble(message),
    };
    // With a handler, a write past `ulimit -f` fails like any other, and does not end the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let jobs =
        NonZeroUsize::new(arguments.workers).or_else(|| thread::available_parallelism().ok());
    let jobs = jobs.map_or(1, NonZeroUsize::get).min(MOST_JOBS).min(memory::most_threads());
    let (sources, troubles) = sources::find(arguments);
    let progress = Progress::new(arguments.quiet == 0 && is_capable_terminal(&io::stderr()));
    let mut status = Status::Clean;
    let complain = |message: String| match arguments.quiet {
        0 | 1 => progress.aside(|| output.trouble(message)),
        _ => Status::Trouble,
    };
    troubles.into_iter().for_each(|message| status = complain(message));
    progress.count("Compiling", sources.len());
    let work = |worker: &mut Worker, source: &sources::Source| {
        let outcome = job.run(worker, source);
        progress.advance();
        outcome
    };
    let (mut written, mut current) = (0, 0);
    let _: ControlFlow<()> = ordered::for_each(&sources, jobs, Worker::default, work, |outcome| {
        match outcome {
            Ok(None) => current += 1,
            Ok(Some(done)) => {
                written += usize::from(done.is_valid);
                status = status.max(if done.is_valid { Status::Clean } else { Status::Invalid });
                if arguments.quiet < 2 && !done.report.is_empty() {
                    let printed = progress.aside(|| io::stdout().write_all(done.report.as_bytes()));
                    status =
                        status.max(printed.map_or_else(|it| output.write_failed(&it), |()| status));
                }
            }
            Err(message) => status = complain(message),
        }
        ControlFlow::Continue(())
    });
    drop(progress);
    if arguments.quiet == 0 {
        let (files, failed) =
            (if written == 1 { "file" } else { "files" }, sources.len() - written - current);
        output
            .note(&format!("Compiled {written} {files}: {current} up to date, {failed} failed.\n"));
    }
    status
}
