//! Parse plus drop on one thread.

use std::fs;

use anyhow::{Result, ensure};
use pegasp_bench::race::{Contender, race, throughput};
use pegasp_bench::shapes;

use crate::parsers::{self, PEERS, PEGASP, RUFF};
use crate::setting::Setting;
use crate::table::{duration, heading, megabytes, ratio, row, speed};
use crate::{chart, cpython};

const ONE_LINE: &str = "price * (1 + rate) > limit and user.name in allowed";

pub fn corpora(setting: &Setting) -> Result<()> {
    let mut names: Vec<&str> = parsers::all().map(|parser| parser.name).collect();
    names.extend(cfg!(feature = "peers").then_some("ast.parse"));
    let columns = [&["Corpus", "Files", "MB", "Pegasp / Ruff"], &names[..]].concat();
    heading("Parse plus drop on one thread, MB/s", &columns);

    let (mut groups, mut notes) = (Vec::new(), Vec::new());
    for corpus in setting.corpora()? {
        let mut contenders = Vec::from([&PEGASP, &RUFF].map(|p| p.contender(setting.rounds())));
        notes.push(format!("{} files of {} are left out.", corpus.dropped, corpus.name));
        for peer in &PEERS {
            contenders.push(peer.contender(cpython::ROUNDS));
            let rejected = corpus.files.iter().filter(|file| !peer.accepts(&file.text)).count();
            if rejected > 0 {
                notes.push(format!("{} rejects {rejected} files of {}.", peer.name, corpus.name));
            }
        }
        if cfg!(feature = "peers") {
            contenders.push(cpython::contender(setting, "parse")?);
        }
        let times = race(&corpus.batches(), &mut contenders)?;
        let bytes = corpus.bytes();
        let mut figures =
            vec![corpus.files.len().to_string(), megabytes(bytes), ratio(times[1] / times[0])];
        figures.extend(times.iter().map(|&time| speed(bytes, time)));
        row(&corpus.name, &figures);
        let speeds = times.iter().map(|&time| throughput(bytes, time));
        let bars = names.iter().copied().zip(speeds).collect();
        groups.push(chart::Group { name: corpus.name.clone(), bars });
    }
    if !notes.is_empty() {
        println!("\n{}", notes.join("\n"));
    }
    if let Some(path) = &setting.chart {
        fs::write(path, chart::svg("Parsing Python on one thread (longer is faster)", &groups))?;
    }
    Ok(())
}

pub fn small(setting: &Setting) -> Result<()> {
    let corpora = setting.corpora()?;
    let texts = corpora.iter().flat_map(|corpus| &corpus.files).map(|file| file.text.as_str());
    let kilobytes: Vec<&str> = texts.filter(|text| (800..1250).contains(&text.len())).collect();

    heading("Small sources, time for each", &["Source", "Pegasp / Ruff", "Pegasp", "Ruff"]);
    let files = format!("{} files of about 1 KB", kilobytes.len());
    for (name, sources) in [(format!("`{ONE_LINE}`"), vec![ONE_LINE; 2000]), (files, kilobytes)] {
        if !sources.is_empty() {
            let times = beside_ruff(&sources, setting.rounds() * 20)?;
            let [ours, ruff] = times.map(|time| time / sources.len() as f64);
            row(&name, &[ratio(ruff / ours), duration(ours), duration(ruff)]);
        }
    }
    Ok(())
}

pub fn shapes(setting: &Setting) -> Result<()> {
    heading("Generated shapes, MB/s", &["Shape", "MB", "Pegasp / Ruff", "Pegasp", "Ruff"]);
    for shape in shapes::ALL {
        let source = (shape.make)(shape.bytes);
        let [ours, ruff] = beside_ruff(&[&source], setting.rounds())?;
        let size = source.len();
        row(
            shape.name,
            &[megabytes(size), ratio(ruff / ours), speed(size, ours), speed(size, ruff)],
        );
    }
    Ok(())
}

/// Our seconds and Ruff's, for valid sources.
fn beside_ruff(sources: &[&str], rounds: usize) -> Result<[f64; 2]> {
    let mut contenders = [&PEGASP, &RUFF].map(|parser| {
        Contender::self_timed(rounds, |()| {
            let mut is_valid = false;
            let time = pegasp_bench::race::seconds(|| {
                is_valid = sources.iter().all(|source| parser.accepts(source));
            });
            ensure!(is_valid, "{} rejects a source", parser.name);
            Ok(time)
        })
    });
    let times = race(&[()], &mut contenders)?;
    Ok([times[0], times[1]])
}
