//! What a source ten times as large costs.

use std::fs;

use anyhow::Result;
use pegasp_bench::race::{Contender, race};
use pegasp_bench::shapes;

use super::memory;
use crate::parsers::{PEGASP, Trees};
use crate::setting::Setting;
use crate::table::{heading, ratio, row};

const SMALL_BYTES: usize = 1_000_000;

pub fn run(setting: &Setting) -> Result<()> {
    heading("10 MB against 1 MB", &["Shape", "Time", "Peak memory"]);
    let file = tempfile::NamedTempFile::new()?;
    for shape in shapes::ALL {
        let sources = [SMALL_BYTES, 10 * SMALL_BYTES].map(shape.make);
        let mut contenders = sources
            .each_ref()
            .map(|source| Contender::new(setting.rounds(), |()| _ = PEGASP.accepts(source)));
        let times = race(&[()], &mut contenders)?;
        let mut peaks = Vec::new();
        for source in &sources {
            fs::write(&file, source)?;
            peaks.push(memory::peak(PEGASP.name, &[file.path()], Trees::Dropped)? as f64);
        }
        row(shape.name, &[ratio(times[1] / times[0]), ratio(peaks[1] / peaks[0])]);
    }
    Ok(())
}
