//! What `symtable` and `compile()` give.

use std::collections::HashSet;

use pegasp::ast::{Node, preorder};
use pegasp::{Options, Version};

use crate::{Case, Kind, describe};

pub const KINDS: &[Kind] = &[
    Kind { name: "compile", oracle: "compile.findings", ours: findings },
    Kind { name: "all-errors", oracle: "compile.each_alone", ours: all_errors },
    Kind { name: "symtable", oracle: "compile.scopes", ours: scopes },
    Kind { name: "versions", oracle: "compile.versions", ours: versions },
];

/// The indentation of deeper scopes would make the answer too long.
const MAX_DEPTH: usize = 100;

/// The error and the warnings, each once.
fn findings(case: &Case) -> String {
    let text = match pegasp::check_with(case.source(), &case.options()) {
        Ok(warnings) => describe(None, &warnings),
        Err(error) => describe(Some(&error), error.warnings()),
    };
    let mut seen = HashSet::new();
    text.split_inclusive('\n').filter(|line| seen.insert(*line)).collect()
}

/// Every error, by line.
fn all_errors(case: &Case) -> String {
    let mut errors = pegasp::check_all(case.source(), &case.options());
    errors.retain(|finding| !finding.class.is_warning());
    errors.sort_by_key(|error| error.span.start);
    errors.iter().map(|error| describe(Some(error), &[])).collect()
}

/// The printed table with the line of each scope. Symbols are sorted, as CPython's order varies.
fn scopes(case: &Case) -> String {
    let tree = case.parse();
    let table = match tree.as_ref().map_err(Clone::clone).and_then(pegasp::symtable) {
        Ok(table) => table,
        Err(error) => return describe(Some(&error), error.warnings()),
    };
    if table.scopes().any(|(depth, _)| depth > MAX_DEPTH) {
        return "too deep to print\n".to_owned();
    }
    let mut printed = Vec::new();
    table.write("case.py", &mut printed).expect("a vector takes all that is written");
    let mut answer = String::new();
    for ((_, scope), block) in table.scopes().zip(String::from_utf8_lossy(&printed).split("\n\n")) {
        let mut lines: Vec<String> = block.split('\n').map(|line| format!("{line}\n")).collect();
        lines[0] = format!("{} line {}\n", lines[0].trim_end(), scope.lineno());
        lines[1..].sort();
        answer.extend(lines);
    }
    // CPython has no such line: every name has a symbol.
    for node in tree.iter().flat_map(|tree| preorder(tree.root())) {
        if node.kind_name() == "Name" && table.symbol_of(node).is_none() {
            answer += &format!("no symbol for {node:?}\n");
        }
    }
    answer
}

/// The target versions that refuse the case.
fn versions(case: &Case) -> String {
    let refuses = |&version: &Version| {
        let options = Options { target_version: Some(version), ..case.options() };
        pegasp::check_with(case.source(), &options).is_err()
    };
    let refusing = Version::ALL.into_iter().filter(refuses).map(|version| format!(" {version}"));
    format!("refused by{}\n", refusing.collect::<String>())
}
