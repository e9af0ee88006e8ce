//! Shows that both passes are linear on every shape of source, valid or broken.

use anyhow::{Result, ensure};
use pegasp_bench::race::{Contender, race};
use pegasp_conformance::shapes::{self, FILLINGS, Shape};

use crate::parsers::PEGASP;
use crate::setting::Setting;
use crate::table::{duration, heading, ratio, row};

pub fn run(setting: &Setting) -> Result<()> {
    let columns = [&["Shape", "Time"], &FILLINGS.map(|(name, _)| name)[..], &["Rejection"]];
    let title = "Cost per byte at ten times the size, and the dearest rejection against the parse";
    heading(title, &columns.concat());
    let mut steep = Vec::new();
    for shape in shapes::all() {
        let (count, mut figures, mut times) = (shape.large_count(), Vec::new(), Vec::new());
        for (name, filling) in FILLINGS {
            let (growth, time) = measure(setting, shape, filling, [count / 10, count])?;
            // The cost steps up at the depth where a pass moves to a stack of its own. Quadratic
            // work keeps growing: by 2 and then by 1.5 over these sizes.
            let grows = |counts, most| measure(setting, shape, filling, counts).map(|m| m.0 > most);
            if growth > 2.0
                && grows([count, count * 2], 1.6)?
                && grows([count * 2, count * 3], 1.3)?
            {
                steep.push(format!("{} ({name})", shape.name));
            }
            figures.push(ratio(growth));
            times.push(time);
        }
        let rejection = ratio(times[1..].iter().copied().fold(0.0, f64::max) / times[0]);
        row(shape.name, &[&[duration(times[0])], &figures[..], &[rejection]].concat());
    }
    ensure!(steep.is_empty(), "these grow faster than their size: {}", steep.join(", "));
    Ok(())
}

/// How the cost per byte grows from one count to the other, and the seconds at the second.
fn measure(
    setting: &Setting,
    shape: Shape,
    filling: &str,
    counts: [usize; 2],
) -> Result<(f64, f64)> {
    let sources = counts.map(|count| shape.source(count, filling));
    let mut contenders = sources
        .each_ref()
        .map(|source| Contender::new(setting.rounds(), |()| _ = PEGASP.accepts(source)));
    let times = race(&[()], &mut contenders)?;
    let [small, large] = [0, 1].map(|size| times[size] / sources[size].len() as f64);
    Ok((large / small, times[1]))
}
