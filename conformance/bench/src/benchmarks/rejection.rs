//! What rejecting a file costs beside parsing its valid twin.
//!
//! The mistake is on the last line, where it costs most: both passes read the whole file.

use anyhow::{Result, ensure};
use pegasp_bench::race::{Contender, race};
use pegasp_bench::shapes;

use crate::parsers::PEGASP;
use crate::setting::Setting;
use crate::table::{heading, ratio, row};

const VALID_LINE: &str = "x = f(a, 'b')";
const MISTAKES: [(&str, &str); 4] = [
    ("No diagnosis", "x = f(a, 'b') ?"),
    ("Missing comma", "x = f(a b)"),
    ("Open bracket", "x = f(a, 'b'"),
    ("Open string", "x = f(a, 'b)"),
];

/// Each row tries no more source than this.
const SAMPLE_BYTES: usize = 4_000_000;

pub fn run(setting: &Setting) -> Result<()> {
    let columns = [&["Source"], &MISTAKES.map(|(name, _)| name)[..]].concat();
    heading("Time to reject, against the valid twin", &columns);
    for corpus in setting.corpora()? {
        let sample = corpus.files.iter().step_by(corpus.bytes().div_ceil(SAMPLE_BYTES).max(1));
        compare(setting, &corpus.name, &sample.map(|file| &*file.text).collect::<Vec<_>>())?;
    }
    for shape in &shapes::ALL[..3] {
        compare(setting, shape.name, &[&(shape.make)(1_000_000)])?;
    }
    Ok(())
}

fn compare(setting: &Setting, name: &str, sources: &[&str]) -> Result<()> {
    let mut contenders = Vec::new();
    for last_line in [VALID_LINE].into_iter().chain(MISTAKES.map(|(_, line)| line)) {
        let twins: Vec<_> = sources.iter().map(|text| format!("{text}\n{last_line}\n")).collect();
        let is_valid = last_line == VALID_LINE;
        let is_as_meant = twins.iter().all(|twin| PEGASP.accepts(twin) == is_valid);
        ensure!(is_as_meant, "wrong verdict on a file of {name} that ends in {last_line}");
        contenders.push(Contender::new(setting.rounds(), move |()| {
            twins.iter().for_each(|twin| _ = PEGASP.accepts(twin));
        }));
    }
    let times = race(&[()], &mut contenders)?;
    row(name, &times[1..].iter().map(|time| ratio(time / times[0])).collect::<Vec<_>>());
    Ok(())
}
