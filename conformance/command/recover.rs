//! Holds recovery to its promises, on broken versions of any source.

use std::panic;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use pegasp_conformance::Case;
use pegasp_conformance::mutants::mutants;
use pegasp_conformance::recovery::audit;

#[derive(clap::Args)]
pub struct Arguments {
    /// Python files, .jsonl bundles of cases, or folders of either
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Try every prefix of this many of the files
    #[arg(long, default_value_t = 0, value_name = "COUNT")]
    prefixes: usize,
    /// Leave out the files with more bytes than this
    #[arg(long, default_value_t = 8000, value_name = "BYTES")]
    longest: usize,
    /// Try this many mutated pieces
    #[arg(long, default_value_t = 0, value_name = "COUNT")]
    mutants: usize,
    /// The most slips in one mutant
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..))]
    slips: u8,
    /// Which files and mutants are taken
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut cases = Vec::new();
    for path in &arguments.paths {
        cases.extend(Case::read_any(path)?);
    }
    cases.retain(|case| case.bytes.len() <= arguments.longest);
    let whole =
        fastrand::Rng::with_seed(arguments.seed).choose_multiple(&cases, arguments.prefixes);
    let prefixes = whole.into_iter().flat_map(|case| {
        (0..=case.bytes.len()).map(|end| Case {
            bytes: case.bytes[..end].to_vec(),
            name: case.name.clone(),
            ..*case
        })
    });
    let (mut count, mut faults) = (0, Vec::new());
    for case in
        prefixes.chain(mutants(&cases, arguments.mutants, arguments.slips.into(), arguments.seed))
    {
        count += 1;
        let outcome = panic::catch_unwind(|| audit(case.source(), &case.options()));
        faults
            .extend(outcome.unwrap_or(Err("a panic".to_owned())).err().map(|fault| (fault, case)));
    }
    faults.sort_by_key(|(fault, case)| (fault.clone(), case.bytes.len()));
    for alike in faults.chunk_by(|a, b| a.0 == b.0) {
        println!("{} times {}, as in:", alike.len(), alike[0].0);
        for (_, case) in alike.iter().take(4) {
            println!("  {:?} ({})", String::from_utf8_lossy(&case.bytes), case.name);
        }
    }
    println!("Sources: {count}. Faults: {}.", faults.len());
    ensure!(faults.is_empty(), "recovery breaks a promise");
    Ok(())
}
