//! Threads that read files and parse or check them. They never touch the interpreter.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, io, thread};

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
    jobs: Sender<Job>,
}

/// A file whose outcome is on its way.
#[pyclass(frozen, module = "pegasp._native")]
pub struct Ticket {
    settings: Settings,
    outcome: Mutex<Receiver<Reply>>,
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
                while let Some((path, reply)) = queue.lock().ok().and_then(|it| it.recv().ok()) {
                    // The caller may have stopped listening.
                    let _ = reply.send(work(&settings, &path));
                }
            })?;
        }
        Ok(Pool { settings: settings.clone(), jobs })
    }

    fn submit(&self, path: PathBuf) -> PyResult<Ticket> {
        let (reply, outcome) = mpsc::channel();
        self.jobs.send((path, reply)).map_err(|_| stopped())?;
        Ok(Ticket { settings: self.settings.clone(), outcome: Mutex::new(outcome) })
    }
}

#[pymethods]
impl Ticket {
    /// The file's report and bytes, or the `OSError` if it could not be read.
    fn wait<'py>(&self, py: Python<'py>) -> PyResult<Waited<'py>> {
        let receive = |patience| match self.outcome.lock() {
            Ok(outcome) => outcome.recv_timeout(patience),
            Err(_) => Err(RecvTimeoutError::Disconnected),
        };
        loop {
            match py.detach(|| receive(PATIENCE)) {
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

fn work(settings: &Settings, path: &Path) -> Reply {
    let source = fs::read(path)?;
    let outcome = settings.work(source.as_slice().into());
    let is_clean = match &outcome {
        Outcome::Parsed(tree) => tree.warnings().is_empty(),
        Outcome::Checked(_) => true,
        Outcome::Failed(_) => false,
    };
    Ok((outcome, if is_clean { Vec::new() } else { source }))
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
    py.get_type::<PyOSError>().call1((code, message, py.None(), code))
}

fn stopped() -> PyErr {
    PyRuntimeError::new_err("a thread of the parser has stopped")
}
