//! The library's tools against CPython's, on the first corpus.

use std::hint::black_box;

use anyhow::Result;
use pegasp::{DumpOptions, Tree};
use pegasp_bench::corpus::File;
use pegasp_bench::race::{Contender, race, seconds};

use crate::cpython;
use crate::setting::Setting;
use crate::table::{heading, ratio, row, speed};

/// Gives the seconds that the tool takes on a valid source, without its preparations.
type Tool = fn(&str) -> Result<f64>;

/// Each has its like, under the same name, among the operations of `cpython.py`.
const TOOLS: &[(&str, Tool)] = &[
    ("dump", |source| on_tree(source, |tree| Ok(tree.dump(&DumpOptions::default())))),
    ("unparse", |source| on_tree(source, |tree| Ok(pegasp::unparse(tree.root())?))),
    ("tokenize", |source| {
        timed(|| Ok(pegasp::tokenize(source.as_bytes())?.iter().map(black_box).count()))
    }),
    // An error is an answer too: a file can parse and yet not compile.
    ("check", |source| Ok(seconds(|| pegasp::check(source.as_bytes())))),
    ("symtable", |source| {
        timed(|| Ok(black_box(pegasp::symtable(&pegasp::parse(source.as_bytes())?)).is_ok()))
    }),
];

fn on_tree<T>(source: &str, work: impl FnOnce(&Tree) -> Result<T>) -> Result<f64> {
    let tree = pegasp::parse(source)?;
    timed(|| work(&tree))
}

/// The seconds of work that must succeed, dropping its result included.
fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let mut outcome = Ok(());
    let time = seconds(|| outcome = work().map(|result| drop(black_box(result))));
    outcome.map(|()| time)
}

pub fn run(setting: &Setting) -> Result<()> {
    let corpus = setting.first_corpus()?;
    let title = format!("Tools on {}, MB/s of source", corpus.name);
    heading(&title, &["Tool", "Pegasp / CPython", "Pegasp", "CPython"]);
    for &(name, tool) in TOOLS {
        let ours = Contender::self_timed(setting.rounds(), |batch: &&[File]| {
            batch.iter().map(|file| tool(&file.text)).sum()
        });
        let times = race(&corpus.batches(), &mut [ours, cpython::contender(setting, name)?])?;
        let [ours, theirs] = [times[0], times[1]].map(|time| speed(corpus.bytes(), time));
        row(name, &[ratio(times[1] / times[0]), ours, theirs]);
    }
    Ok(())
}
