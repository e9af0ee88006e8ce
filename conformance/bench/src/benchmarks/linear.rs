//! Shows that both passes are linear on every shape of source, valid or broken.

use anyhow::{Result, ensure};
use pegasp_bench::race::{Contender, race};
use pegasp_conformance::shapes::{self, FILLINGS};

use crate::parsers::PEGASP;
use crate::setting::Setting;
use crate::table::{duration, heading, ratio, row};

/// Linear work keeps its cost per byte, caches aside. Quadratic work multiplies it by ten.
const MOST_GROWTH: f64 = 3.0;

pub fn run(setting: &Setting) -> Result<()> {
    let columns = [&["Shape", "Time"], &FILLINGS.map(|(name, _)| name)[..], &["Rejection"]];
    let title = "Cost per byte at ten times the size, and the dearest rejection against the parse";
    heading(title, &columns.concat());
    let mut steep = Vec::new();
    for shape in shapes::all() {
        let (mut growths, mut times) = (Vec::new(), Vec::new());
        for (_, filling) in FILLINGS {
            let counts = [shape.large_count() / 10, shape.large_count()];
            let sources = counts.map(|count| shape.source(count, filling));
            let mut contenders = sources
                .each_ref()
                .map(|source| Contender::new(setting.rounds(), |()| _ = PEGASP.accepts(source)));
            let best = race(&[()], &mut contenders)?;
            let [small, large] = [0, 1].map(|size| best[size] / sources[size].len() as f64);
            growths.push(large / small);
            times.push(best[1]);
        }
        if growths.iter().any(|&growth| growth > MOST_GROWTH) {
            steep.push(shape.name);
        }
        let mut figures = vec![duration(times[0])];
        figures.extend(growths.into_iter().map(ratio));
        figures.push(ratio(times[1..].iter().copied().fold(0.0, f64::max) / times[0]));
        row(shape.name, &figures);
    }
    ensure!(steep.is_empty(), "these grow faster than their size: {}", steep.join(", "));
    Ok(())
}
