//! Recovery keeps its promises on the cases, and on mutants of them.

use libtest_mimic::{Failed, Trial};
use pegasp_conformance::Case;
use pegasp_conformance::mutants::mutants;
use pegasp_conformance::recovery::audit;

const MUTANTS: usize = 1000;

pub fn trials(cases: &[Case]) -> Vec<Trial> {
    let short: Vec<Case> = cases.iter().filter(|case| case.bytes.len() < 4000).cloned().collect();
    let mutated = mutants(&short, MUTANTS, 4, 1);
    vec![
        Trial::test("recovery/cases", move || check(&short)),
        Trial::test("recovery/mutants", move || check(&mutated)),
    ]
}

fn check(cases: &[Case]) -> Result<(), Failed> {
    for case in cases {
        let text = || String::from_utf8_lossy(&case.bytes);
        audit(case.source(), &case.options())
            .map_err(|fault| format!("{fault}: {:?} ({})", text(), case.name))?;
    }
    Ok(())
}
