//! Threads that read files and parse or check them. They never touch the interpreter.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, mem, process, thread};

use pegasp::Reader;
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;

use crate::job::{Outcome, Report, Settings};

/// How long Ctrl-C may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(50);

/// What came of a file, and its bytes if there is a finding to put into words.
type Reply = io::Result<(Outcome, Vec<u8>)>;
type Job = (PathBuf, Sender<Reply>);

/// How many threads this process can run at once.
#[pyfunction]
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Its threads end soon after it is dropped. Nobody waits for them, as one may be stuck in a read.
#[pyclass(frozen, module = "pegasp._native")]
pub struct Pool {
    settings: Settings,
    jobs: Unforked<Sender<Job>>,
}

/// A file whose outcome is on its way.
#[pyclass(frozen, module = "pegasp._native")]
pub struct Ticket {
    settings: Settings,
    outcome: Unforked<Mutex<Receiver<Reply>>>,
}

#[pymethods]
impl Pool {
    #[new]
    fn new(settings: &Settings, threads: usize) -> io::Result<Pool> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..threads {
            let (queue, settings) = (queue.clone(), settings.clone());
            thread::Builder::new().name("pegasp".into()).spawn(move || {
                let mut reader = Reader::new();
                while let Some((path, reply)) = queue.lock().ok().and_then(|it| it.recv().ok()) {
                    // The caller may have stopped listening.
                    let _ = reply.send(work(&settings, &mut reader, &path));
                }
            })?;
        }
        Ok(Pool { settings: settings.clone(), jobs: Unforked::new(jobs) })
    }

    fn submit(&self, path: PathBuf) -> PyResult<Ticket> {
        let (reply, outcome) = mpsc::channel();
        self.jobs.get()?.send((path, reply)).map_err(|_| stopped())?;
        Ok(Ticket { settings: self.settings.clone(), outcome: Unforked::new(Mutex::new(outcome)) })
    }
}

#[pymethods]
impl Ticket {
    /// The file's report and bytes, or the `OSError` if it could not be read.
    fn wait<'py>(&self, py: Python<'py>) -> PyResult<Waited<'py>> {
        let receive = |outcome: &Mutex<Receiver<Reply>>| match outcome.lock() {
            Ok(outcome) => outcome.recv_timeout(PATIENCE),
            Err(_) => Err(RecvTimeoutError::Disconnected),
        };
        loop {
            let outcome = self.outcome.get()?;
            match py.detach(|| receive(outcome)) {
                Ok(Ok((outcome, source))) => {
                    return Ok(Waited::Read((self.settings.report(py, &outcome)?, source)));
                }
                Ok(Err(error)) => return Ok(Waited::Unread(os_error(py, &error)?)),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => return Err(stopped()),
            }
        }
    }
}

fn work(settings: &Settings, reader: &mut Reader, path: &Path) -> Reply {
    let source = reader.read_file(path)?;
    let outcome = settings.work_on_file(path, source);
    let is_clean = match &outcome {
        Outcome::Parsed(tree) => tree.warnings().is_empty(),
        Outcome::Checked(_) | Outcome::InCells(_) => true,
        Outcome::Recovered(..) | Outcome::Failed(_) => false,
    };
    Ok((outcome, if is_clean { Vec::new() } else { source.to_vec() }))
}

/// The end of a channel, which only the process that made it may touch. A forked child has none of
/// the threads, and their locks may be held for ever.
struct Unforked<T> {
    value: Option<T>,
    process: u32,
}

impl<T> Unforked<T> {
    fn new(value: T) -> Self {
        Unforked { value: Some(value), process: process::id() }
    }

    fn get(&self) -> PyResult<&T> {
        let message = "this iterator was started before a fork: start a new one in this process";
        let value = self.value.as_ref().filter(|_| self.process == process::id());
        value.ok_or_else(|| PyRuntimeError::new_err(message))
    }
}

impl<T> Drop for Unforked<T> {
    fn drop(&mut self) {
        if self.process != process::id() {
            mem::forget(self.value.take());
        }
    }
}

#[derive(IntoPyObject)]
enum Waited<'py> {
    Read((Report<'py>, Vec<u8>)),
    Unread(Bound<'py, PyAny>),
}

/// `OSError` picks its subclass by the code, which on Windows is the fourth argument.
fn os_error<'py>(py: Python<'py>, error: &io::Error) -> PyResult<Bound<'py, PyAny>> {
    let (code, message) = (error.raw_os_error(), error.to_string());
    let message = message.split(" (os error").next();
    if error.kind() == io::ErrorKind::FileTooLarge {
        return py.get_type::<PyOSError>().call1((py.import("errno")?.getattr("EFBIG")?, message));
    }
    py.get_type::<PyOSError>().call1((code, message, py.None(), code))
}

fn stopped() -> PyErr {
    PyRuntimeError::new_err("a thread of the parser has stopped")
}
