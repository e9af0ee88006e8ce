//! A running CPython that answers for one kind. `oracle/protocol.py` is the other end.

use std::io::{BufRead, BufReader, Read, Write};
use std::num::NonZero;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result};

use crate::{Case, Kind, Settings, home};

pub struct Oracle {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Oracle {
    pub fn start(python: &Path, kind: &Kind) -> Result<Oracle> {
        let mut command = Command::new(python);
        command.arg("-B").arg(home().join("oracle/serve.py")).arg(kind.oracle);
        command.env("PYTHONHASHSEED", "0").env("PYTHON_COLORS", "0");
        // `ast.dump` copies its text at each level of a deep tree. That is ten times as slow if
        // glibc hands each copy back to the system.
        command
            .env("MALLOC_MMAP_THRESHOLD_", "30000000")
            .env("MALLOC_TRIM_THRESHOLD_", "300000000");
        let process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.with_context(|| {
            let help = "run `conformance/tools/install python`, or name one with --python";
            format!("cannot start CPython at {}: {help}", python.display())
        })?;
        let answers = BufReader::new(process.stdout.take().context("no pipe")?);
        Ok(Oracle { process, answers })
    }

    /// CPython's answer, or `None` if the kind does not apply to the case.
    pub fn ask(&mut self, case: &Case) -> Result<Option<String>> {
        let Settings { mode, type_comments, feature_version, is_text } = case.settings;
        let (name, length) = (&case.name, case.bytes.len());
        let header =
            serde_json::json!([length, name, mode, type_comments, feature_version, is_text]);
        let requests = self.process.stdin.as_mut().context("no pipe")?;
        requests.write_all(&[format!("{header}\n").as_bytes(), &case.bytes].concat())?;

        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        if line == "\n" {
            return Ok(None);
        }
        let mut answer = vec![0; line.trim_end().parse().context("the oracle has stopped")?];
        self.answers.read_exact(&mut answer)?;
        Ok(Some(String::from_utf8(answer)?))
    }
}

impl Drop for Oracle {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        _ = self.process.wait();
    }
}

/// Asks CPython about each case, on all cores, and gives in order what `then` makes of the answers.
pub fn ask_each<T: Send>(
    python: &Path,
    kind: &Kind,
    cases: &[Case],
    then: impl Fn(&Case, Option<String>) -> T + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let work = || -> Result<Vec<(usize, T)>> {
        let (mut oracle, mut results) = (Oracle::start(python, kind)?, Vec::new());
        loop {
            let place = next.fetch_add(1, Ordering::Relaxed);
            let Some(case) = cases.get(place) else { return Ok(results) };
            let answer = oracle.ask(case).with_context(|| format!("asking about {}", case.name))?;
            results.push((place, then(case, answer)));
        }
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let mut results = Vec::new();
    thread::scope(|scope| -> Result<()> {
        for worker in (0..cores).map(|_| scope.spawn(work)).collect::<Vec<_>>() {
            results.extend(worker.join().expect("a panic is reported where it happens")?);
        }
        Ok(())
    })?;
    results.sort_by_key(|&(place, _)| place);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}
