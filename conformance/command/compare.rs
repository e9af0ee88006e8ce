//! The live comparison and its scoreboard.

use std::panic;
use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Result, ensure};
use pegasp_conformance::mutants::mutants;
use pegasp_conformance::{Agreement, Case, Kind, Settings, agreement, ask_each, difference, kinds};

#[derive(clap::Args)]
pub struct Arguments {
    /// Python files, .jsonl bundles of cases, or folders of either
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// What to compare, with commas between
    #[arg(long, short, default_value = "parse", value_delimiter = ',', value_parser = kinds::named)]
    kind: Vec<&'static Kind>,
    /// Parse everything with these settings, such as `single.type-comments.feature-11`
    #[arg(long, value_parser = |words: &str| Settings::read(words.split('.')))]
    settings: Option<Settings>,
    /// Compare this many mutated pieces of each path instead
    #[arg(long, value_name = "COUNT")]
    mutants: Option<usize>,
    /// The most slips in one mutant
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    slips: u8,
    /// Which mutants are made
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The percentage that must agree in every field. A wrong verdict always fails
    #[arg(long, default_value_t = 100.0, value_name = "PERCENT")]
    at_least: f64,
    /// How many differences to print for each row, shortest first
    #[arg(long, default_value_t = 5, value_name = "COUNT")]
    show: usize,
}

/// How one case fared.
struct Outcome {
    agreement: Agreement,
    size: usize,
    report: String,
}

pub fn run(python: &Path, arguments: &Arguments) -> Result<()> {
    let (mut rows, mut passes) = (Vec::new(), true);
    for path in &arguments.paths {
        let cases = cases(path, arguments)?;
        for kind in &arguments.kind {
            let judge = |case: &Case, answer: Option<String>| Some(judge(kind, case, &answer?));
            let outcomes = ask_each(python, kind, &cases, judge)?;
            let mut outcomes: Vec<Outcome> = outcomes.into_iter().flatten().collect();
            outcomes.sort_by_key(|outcome| (outcome.agreement, outcome.size));
            let faults = outcomes.iter().filter(|outcome| outcome.agreement != Agreement::Same);
            faults.take(arguments.show).for_each(|fault| println!("{}", fault.report));

            let [same, differing, wrong] =
                [Agreement::Same, Agreement::Differs, Agreement::WrongVerdict].map(|wanted| {
                    outcomes.iter().filter(|outcome| outcome.agreement == wanted).count()
                });
            // Rounded down, so that 100 means all. If nothing was compared, nothing agrees.
            let percent = (same * 10_000).checked_div(outcomes.len()).unwrap_or(0) as f64 / 100.0;
            let skipped = cases.len() - outcomes.len();
            passes &= wrong == 0 && percent >= arguments.at_least;
            let (kind, path) = (kind.name, path.display());
            rows.push(format!(
                "{kind:<10} {percent:>7.2}% {same:>8} {differing:>7} {wrong:>13} {skipped:>7}  {path}"
            ));
        }
    }
    println!("kind          agree     same  differ wrong verdict skipped  source");
    println!("{}", rows.join("\n"));
    ensure!(passes, "Pegasp differs from CPython");
    Ok(())
}

fn cases(path: &Path, arguments: &Arguments) -> Result<Vec<Case>> {
    let mut cases = Case::read_any(path)?;
    if let Some(settings) = arguments.settings {
        cases.iter_mut().for_each(|case| case.settings = settings);
    }
    if let Some(count) = arguments.mutants {
        cases = mutants(&cases, count, arguments.slips.into(), arguments.seed);
    }
    ensure!(!cases.is_empty(), "{} holds no Python source", path.display());
    Ok(cases)
}

fn judge(kind: &Kind, case: &Case, expected: &str) -> Outcome {
    let (agreement, ours) = match panic::catch_unwind(|| (kind.ours)(case)) {
        Ok(ours) => (agreement(expected, &ours), ours),
        Err(_) => (Agreement::WrongVerdict, "a panic\n".to_owned()),
    };
    let report = match agreement {
        Agreement::Same => String::new(),
        _ => format!("{}: {}\n{}", kind.name, case.name, difference(case, expected, &ours)),
    };
    Outcome { agreement, size: case.bytes.len(), report }
}
