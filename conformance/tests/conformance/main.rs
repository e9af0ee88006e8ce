//! A test for each case and kind, named `KIND/CASE`, and the tests of limits.

mod limits;
mod recovery;

use std::process::ExitCode;

use anyhow::Result;
use libtest_mimic::{Arguments, Failed, Trial};
use pegasp_conformance::golden::{Suite, stored_form};
use pegasp_conformance::kinds::{self, PARSE};
use pegasp_conformance::{Agreement, Case, Kind, agreement, difference};

fn main() -> Result<ExitCode> {
    let (standard, extensions) = (Suite::standard()?, Suite::extensions()?);
    let mut trials = Vec::new();
    for kind in kinds::all() {
        trials.extend(trials_of(&standard, kind, kind.name, "goldens")?);
    }
    trials.extend(trials_of(&extensions, &PARSE, "extensions", "snapshots")?);
    trials.extend(limits::trials());
    trials.extend(recovery::trials(&standard.cases));
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

/// `writer` is the subcommand that stores the suite's answers.
fn trials_of(suite: &Suite, kind: &'static Kind, prefix: &str, writer: &str) -> Result<Vec<Trial>> {
    let mut answers = suite.answers(kind)?;
    let mut trials = Vec::new();
    for case in &suite.cases {
        let name = format!("{prefix}/{}", case.name);
        if let Some(expected) = answers.remove(&case.name) {
            let case = case.clone();
            trials.push(Trial::test(name, move || check(kind, &case, &expected)));
        } else if kind.name == PARSE.name {
            let complaint = format!("this case is new: run `cargo conformance {writer}`");
            trials.push(Trial::test(name, move || Err(complaint.into())));
        }
    }
    Ok(trials)
}

fn check(kind: &Kind, case: &Case, expected: &str) -> Result<(), Failed> {
    let ours = stored_form(&(kind.ours)(case));
    match agreement(expected, &ours) {
        Agreement::Same => Ok(()),
        _ => Err(difference(case, expected, &ours).into()),
    }
}
