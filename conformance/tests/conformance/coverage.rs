//! Some case reaches each alternative of the grammar and each node of the schema.

use std::collections::BTreeSet;
use std::sync::Arc;

use libtest_mimic::{Failed, Trial};
use pegasp::ast::{AnyNode, Node, Reflect, walk};
use pegasp_conformance::Case;

pub fn trials(cases: Vec<Case>) -> [Trial; 2] {
    let cases = Arc::new(cases);
    let same_cases = Arc::clone(&cases);
    [
        Trial::test("coverage/alternatives", move || alternatives(&cases)),
        Trial::test("coverage/nodes", move || nodes(&same_cases)),
    ]
}

fn alternatives(cases: &[Case]) -> Result<(), Failed> {
    cases.iter().for_each(|case| _ = case.parse());
    none_missing(pegasp_parser::coverage::unreached())
}

fn nodes(cases: &[Case]) -> Result<(), Failed> {
    let mut missing: BTreeSet<&str> = AnyNode::kinds().iter().map(|kind| kind.name).collect();
    for tree in cases.iter().filter_map(|case| case.parse().ok()) {
        walk(tree.root()).for_each(|node| _ = missing.remove(node.kind_name()));
    }
    none_missing(missing.into_iter().collect())
}

fn none_missing(missing: Vec<&str>) -> Result<(), Failed> {
    if missing.is_empty() {
        return Ok(());
    }
    let help = "Add cases to conformance/cases, or for new syntax to conformance/extensions.";
    Err(format!("no case reaches these:\n{}\n{help}", missing.join("\n")).into())
}
