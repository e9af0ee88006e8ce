//! The command, as a whole process.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use pegasp_bench::corpus::python_files;
use pegasp_bench::race::{Contender, race};

use crate::cpython;
use crate::parsers::RUFF;
use crate::setting::{Setting, output};
use crate::table::{duration, heading, ratio, row};

pub fn check(setting: &Setting) -> Result<()> {
    // A copy, so that both programs find the same files whatever a `.gitignore` says.
    let folder = tempfile::tempdir()?;
    let mut count = 0;
    for (place, corpus) in setting.corpora()?.iter().enumerate() {
        let parent = corpus.path.parent().unwrap_or(&corpus.path);
        for file in &corpus.files {
            let copy = folder.path().join(place.to_string()).join(file.path.strip_prefix(parent)?);
            fs::create_dir_all(copy.parent().context("a file has a folder")?)?;
            fs::write(copy, &file.text)?;
            count += 1;
        }
    }

    let (pegasp, rounds, folder) = (setting.command()?, setting.rounds(), folder.path());
    let mut contenders = [
        process(rounds, env::current_exe()?, &["ruff-check"], folder),
        process(rounds, &pegasp, &["check", "--parse-only", "-j", "1"], folder),
        process(rounds, &pegasp, &["check", "--parse-only", "-j", "2"], folder),
    ];
    let times = race(&[()], &mut contenders)?;
    heading(&format!("Checking {count} files"), &["Command", "Time", "Against the row above"]);
    row("the same loop over Ruff's parser", &[duration(times[0]), String::new()]);
    for cores in [1, 2] {
        let figures = [duration(times[cores]), ratio(times[cores - 1] / times[cores])];
        row(&format!("`pegasp check --parse-only -j {cores}`"), &figures);
    }
    Ok(())
}

/// What `pegasp check --parse-only -j 1` does, with Ruff's parser.
pub fn check_with_ruff(folder: &Path) -> Result<()> {
    for path in python_files(folder)? {
        ensure!(RUFF.accepts(&fs::read_to_string(&path)?), "Ruff rejects {}", path.display());
    }
    Ok(())
}

pub fn dump(setting: &Setting) -> Result<()> {
    let corpora = setting.corpora()?;
    let pegasp = setting.command()?;
    let columns = ["File", "KB", "Pegasp / CPython", "`pegasp dump -a`", "`python -m ast -a`"];
    heading("Dumping the file with the most lines", &columns);
    for corpus in &corpora {
        let file = corpus.files.iter().max_by_key(|f| f.text.lines().count()).context("no file")?;
        let by_python = ["-m", "ast", "-a", "--no-type-comments"];
        let mut contenders = [
            process(setting.rounds(), &pegasp, &["dump", "-a"], &file.path),
            process(cpython::ROUNDS, &setting.python, &by_python, &file.path),
        ];
        let times = race(&[()], &mut contenders)?;
        let name = file.path.file_name().unwrap_or_default().to_string_lossy();
        let size = (file.text.len() / 1000).to_string();
        let figures = [size, ratio(times[1] / times[0]), duration(times[0]), duration(times[1])];
        row(&format!("{}: {name}", corpus.name), &figures);
    }
    Ok(())
}

/// A process, timed from its start to its end, whose output is thrown away.
fn process<'a>(
    rounds: usize,
    program: impl AsRef<OsStr>,
    arguments: &[&str],
    path: &Path,
) -> Contender<'a, ()> {
    let mut command = Command::new(program);
    command.args(arguments).arg(path).stdout(Stdio::null());
    Contender::self_timed(rounds, move |()| {
        let start = Instant::now();
        output(&mut command)?;
        Ok(start.elapsed().as_secs_f64())
    })
}
