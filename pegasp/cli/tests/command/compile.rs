//! What `check` finds after parsing, its versions, and `symtable`.

use crate::{Project, piped};

#[test]
fn parse_only_leaves_out_the_compilers_errors() {
    let run = piped("check --output-format concise -", "return");
    assert_eq!(run.stdout, "<stdin>:1:1: SyntaxError: 'return' outside function\n");
    assert_eq!(run.status, 1);
    assert_eq!(piped("check --parse-only -", "return").status, 0);
}

#[test]
fn warnings_fail_only_when_denied() {
    assert_eq!(piped("check -", "x is 1").status, 0);
    assert_eq!(piped("check --deny-warnings -", "x is 1").status, 1);
    assert_eq!(piped("check --deny-warnings --min-version -", "x is 1").status, 1);
    assert_eq!(piped("check --deny-warnings -", "x == 1").status, 0);
}

#[test]
fn a_target_refuses_what_a_feature_version_lets_through() {
    assert_eq!(piped("check --feature-version 3.10 -", "x[*a]").status, 0);
    assert_eq!(piped("check --feature-version 3.11 -", "type A = B").status, 1);
    assert_eq!(piped("check --target-version 3.10 -", "x[*a]").status, 1);
    assert_eq!(piped("check --target-version 3.10 --parse-only -", "x[*a]").status, 1);
    assert_eq!(piped("check --target-version 3.11 -", "x[*a]").status, 0);
}

#[test]
fn an_unknown_target_is_bad_usage() {
    let run = piped("check --target-version 3.8 -", "");
    assert!(run.stderr.contains("expected a version from 3.9 to 3.15"), "{}", run.stderr);
    assert_eq!(run.status, 2);
    assert_eq!(piped("check --min-version --target-version 3.9 -", "").status, 2);
}

#[test]
fn min_version_has_a_line_for_each_file() {
    let project = Project::new(&[("a.py", "x"), ("b.py", "\nlazy import x"), ("c.py", "break")]);
    let run = project.run("check --min-version --output-format concise a.py b.py c.py");
    let lines = [
        "a.py: 3.9",
        "b.py: 3.15 (line 2: Lazy imports are only supported in Python 3.15 and greater)",
        "c.py:1:1: SyntaxError: 'break' outside loop",
        "Overall: 3.15 (of the valid files only)",
    ];
    assert_eq!((run.stdout.lines().collect::<Vec<_>>(), run.status), (lines.to_vec(), 1));
}

#[test]
fn symtable_goes_on_after_a_file_with_an_error() {
    let project = Project::new(&[("a.py", "nonlocal x"), ("b.py", "y")]);
    let run = project.run("symtable a.py b.py");
    let table =
        "symbol table for module from file 'b.py':\n    global_implicit symbol 'y': use\n\n";
    assert_eq!((run.stdout.as_str(), run.status), (table, 1));
    assert!(
        run.stderr.starts_with("a.py:1:1: SyntaxError: nonlocal declaration"),
        "{}",
        run.stderr
    );
    assert_eq!(project.run("symtable missing.py b.py").status, 2);
}

#[test]
fn symtable_reads_standard_input_by_default() {
    assert_eq!(piped("symtable", "").stdout, "symbol table for module from file '<stdin>':\n\n");
}
