//! Some case reaches each alternative of the grammar and each node of the schema.
//!
//! The parser's counters belong to the process, so nothing in this file may parse anything else.

use std::collections::BTreeSet;

use pegasp::ast::{AnyNode, Node, Reflect, walk};
use pegasp_conformance::Case;
use pegasp_conformance::golden::Suite;

#[test]
fn cases_reach_every_alternative() {
    cases().for_each(|case| _ = case.parse());
    assert_none_missing(pegasp_parser::coverage::unreached());
}

#[test]
fn cases_reach_every_node() {
    let mut missing: BTreeSet<&str> = AnyNode::kinds().iter().map(|kind| kind.name).collect();
    for tree in cases().filter_map(|case| case.parse().ok()) {
        walk(tree.root()).for_each(|node| _ = missing.remove(node.kind_name()));
    }
    assert_none_missing(missing.into_iter().collect());
}

fn cases() -> impl Iterator<Item = Case> {
    [Suite::standard(), Suite::extensions()].into_iter().flat_map(|suite| suite.unwrap().cases)
}

fn assert_none_missing(missing: Vec<&str>) {
    let help = "Add cases to conformance/cases, or for new syntax to conformance/extensions.";
    assert!(missing.is_empty(), "no case reaches these:\n{}\n{help}", missing.join("\n"));
}
