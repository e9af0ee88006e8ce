//! Peak memory while parsing: how far resident memory grows, in a fresh process that already
//! holds the sources. It needs Linux.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use anyhow::{Context, Result};
use clap::ValueEnum;
use pegasp_bench::shapes;

use crate::cpython;
use crate::parsers::{self, Trees};
use crate::setting::{Setting, output};
use crate::table::{heading, megabytes, ratio, row};

/// Pegasp, given each source as a `String` to keep. A `&str` it has to copy, which Ruff does not.
const MOVED: &str = "Pegasp, text moved in";

pub fn run(setting: &Setting) -> Result<()> {
    let names: Vec<&str> = [MOVED].into_iter().chain(parsers::all().map(|p| p.name)).collect();
    let mut columns = [&["Source", "Moved in / Ruff", "Lent / Ruff"], &names[..]].concat();
    columns.extend(cfg!(feature = "peers").then_some("ast.parse"));
    heading("Peak memory while parsing, MB", &columns);

    let measure = |name: &str, paths: &[&Path], trees| -> Result<()> {
        let peaks = names.iter().map(|parser| peak(parser, paths, trees));
        let mut peaks = peaks.collect::<Result<Vec<_>>>()?;
        if cfg!(feature = "peers") {
            peaks.push(peak_of(cpython::script(setting).arg("memory"), paths, trees)?);
        }
        let mut figures = Vec::from([0, 1].map(|ours| ratio(peaks[ours] as f64 / peaks[2] as f64)));
        figures.extend(peaks.into_iter().map(megabytes));
        row(name, &figures);
        Ok(())
    };
    for corpus in setting.corpora()? {
        let paths: Vec<&Path> = corpus.files.iter().map(|file| file.path.as_path()).collect();
        let largest = corpus.files.iter().max_by_key(|file| file.text.len()).context("no file")?;
        measure(&format!("{}, largest file", corpus.name), &[&largest.path], Trees::Dropped)?;
        measure(&format!("{}, all trees kept", corpus.name), &paths, Trees::Kept)?;
    }
    let file = tempfile::NamedTempFile::new()?;
    for shape in &shapes::ALL[..2] {
        fs::write(&file, (shape.make)(2_000_000))?;
        measure(&format!("{}, 2 MB", shape.name), &[file.path()], Trees::Dropped)?;
    }
    Ok(())
}

/// By how many bytes parsing the files raises the peak.
pub fn peak(parser: &str, paths: &[&Path], trees: Trees) -> Result<usize> {
    let mut command = Command::new(env::current_exe()?);
    // Huge pages would round every figure up to megabytes.
    command.args(["peak-of", parser]).env("MIMALLOC_ALLOW_THP", "0");
    peak_of(&mut command, paths, trees)
}

fn peak_of(command: &mut Command, paths: &[&Path], trees: Trees) -> Result<usize> {
    let paths: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    let mut list = tempfile::tempfile()?;
    list.write_all(paths.join("\0").as_bytes())?;
    list.rewind()?;
    let trees = trees.to_possible_value().context("every variant has a name")?;
    Ok(output(command.arg(trees.get_name()).stdin(list))?.trim().parse()?)
}

/// The fresh process of [`peak`]. It reads its paths as `cpython.py` does.
pub fn report_own_peak(name: &str, trees: Trees) -> Result<()> {
    let paths = io::read_to_string(io::stdin())?;
    let sources = paths.split('\0').map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
    let before = status_bytes("RssAnon")?;
    if name == MOVED {
        sources
            .into_iter()
            .for_each(|source| _ = parsers::dispose(pegasp::parse(source).ok(), trees));
    } else {
        let parser = parsers::all().find(|parser| parser.name == name).context("no such parser")?;
        sources.iter().for_each(|source| _ = (parser.parse)(source, trees));
    }
    // The program's own code is resident too, and is no cost of the source.
    println!("{}", status_bytes("VmHWM")?.saturating_sub(status_bytes("RssFile")? + before));
    Ok(())
}

fn status_bytes(field: &str) -> Result<usize> {
    let status = fs::read_to_string("/proc/self/status").context("measuring memory needs Linux")?;
    let line = status.lines().find(|line| line.starts_with(field));
    let kilobytes = line.and_then(|line| line.split_whitespace().nth(1));
    Ok(kilobytes.with_context(|| format!("the kernel reports no {field}"))?.parse::<usize>()? << 10)
}
