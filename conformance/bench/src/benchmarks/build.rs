//! Benchmarks that build the parser anew.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use pegasp_bench::race::{Contender, race};
use walkdir::WalkDir;

use crate::setting::{Setting, cargo, output, root, scratch};
use crate::table::{duration, heading, row, speed};

const GRAMMAR: &str = "grammar/python.gram";
const EDITS: usize = 3;

pub fn rebuild(_: &Setting) -> Result<()> {
    let (copy, target) = (scratch("rebuild/checkout")?, scratch("rebuild/target")?);
    copy_checkout(&copy)?;
    let grammar = fs::read_to_string(copy.join(GRAMMAR))?;
    ensure!(grammar.contains("'pass'"), "{GRAMMAR} has no 'pass' to edit");
    let build = || output(cargo(&copy, &target).arg("build"));
    build()?;

    // A new keyword is the costliest one-line edit: it changes the tokens as well as the parser.
    let mut best = f64::INFINITY;
    for edit in 0..EDITS {
        let edited = grammar.replacen("'pass'", &format!("('pass' | 'skip{edit}')"), 1);
        fs::write(copy.join(GRAMMAR), edited)?;
        let start = Instant::now();
        build()?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    heading("Debug build after a one-line edit of the grammar", &["Edit", "`cargo build`"]);
    row("a new keyword", &[duration(best)]);
    Ok(())
}

fn copy_checkout(copy: &Path) -> Result<()> {
    fs::remove_dir_all(copy)?;
    let is_source = |name: &str| !matches!(name, "target" | ".git" | ".cache");
    let entries = WalkDir::new(root()).into_iter();
    for entry in entries.filter_entry(|entry| is_source(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        let twin = copy.join(entry.path().strip_prefix(root())?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(twin)?;
        } else if entry.path().is_file() {
            fs::copy(entry.path(), twin)?;
        }
    }
    Ok(())
}

/// Builds `solo` once for each pass, with that pass off, and races them on the first corpus.
pub fn passes(setting: &Setting) -> Result<()> {
    let corpus = setting.first_corpus()?;
    let target = scratch("passes")?;
    let off: Vec<&str> =
        [""].into_iter().chain(env!("PEGEN_PASSES").split(',')).chain(["all"]).collect();
    let mut contenders = Vec::new();
    for pass in &off {
        let mut build = cargo(Path::new(env!("CARGO_MANIFEST_DIR")), &target);
        output(build.args(["build", "--release", "--bin", "solo"]).env("PEGEN_DISABLE", pass))?;
        let program = target.join(format!("solo-without-{pass}"));
        fs::copy(target.join("release/solo"), &program)?;
        let corpus = &corpus;
        contenders.push(Contender::self_timed(setting.rounds(), move |()| {
            let line = output(Command::new(&program).args(["--rounds", "3"]).arg(&corpus.path))?;
            let rate: f64 = line.split(' ').next().unwrap_or_default().parse()?;
            Ok(corpus.bytes() as f64 / 1e6 / rate)
        }));
    }
    let times = race(&[()], &mut contenders)?;
    let title = format!("What each pass is worth, on {}", corpus.name);
    heading(&title, &["Turned off", "MB/s", "Change"]);
    for (pass, &time) in off.iter().zip(&times) {
        let change = format!("{:+.0}%", (times[0] / time - 1.0) * 100.0);
        row(if pass.is_empty() { "none" } else { pass }, &[speed(corpus.bytes(), time), change]);
    }
    Ok(())
}
