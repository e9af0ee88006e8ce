//! CPython as a contender. It times itself in `cpython.py`, which lists the operations.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use pegasp_bench::corpus::File;
use pegasp_bench::race::Contender;

use crate::setting::Setting;

/// CPython is slow enough for its times to be steady.
pub const ROUNDS: usize = 2;

/// A command that runs `cpython.py`.
pub fn script(setting: &Setting) -> Command {
    let mut command = Command::new(&setting.python);
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/cpython.py"));
    command
}

/// Does `operation` to each file of a batch.
pub fn contender<'a>(setting: &Setting, operation: &str) -> Result<Contender<'a, &'a [File]>> {
    let mut command = script(setting);
    command.args(["time", operation]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let child = command.spawn().with_context(|| {
        format!("starting {}; run `conformance/tools/install python`", setting.python.display())
    })?;
    let mut server = Server(child);
    Ok(Contender::self_timed(ROUNDS, move |batch: &&[File]| server.time(batch)))
}

struct Server(Child);

impl Server {
    fn time(&mut self, batch: &[File]) -> Result<f64> {
        let paths: Vec<_> = batch.iter().map(|file| file.path.to_string_lossy()).collect();
        writeln!(self.0.stdin.as_mut().context("no pipe")?, "{}", paths.join("\0"))?;
        let mut answer = String::new();
        BufReader::new(self.0.stdout.as_mut().context("no pipe")?).read_line(&mut answer)?;
        answer.trim().parse().context("CPython gave no time")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        _ = self.0.wait();
    }
}
