//! `check_all`, where CPython cannot be asked about one error at a time.

use pegasp::{Finding, Options, Version, check_all};

/// The line and the kind of each finding.
pub fn summary(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(|it| format!("{} {}", it.lineno.unwrap_or(0), it.kind.name())).collect()
}

pub fn found(source: &str) -> Vec<String> {
    summary(&check_all(source, &Options::default()))
}

fn nested(header: &str, depth: usize) -> String {
    let lines = (0..depth).map(|level| format!("{}{header}\n", " ".repeat(level)));
    format!("{}{}pass\n", lines.collect::<String>(), " ".repeat(depth))
}

fn indented(source: &str) -> String {
    source.lines().map(|line| format!(" {line}\n")).collect()
}

#[test]
fn the_error_of_python_comes_first_and_the_rest_in_order() {
    assert_eq!(
        found("a is 1\nbreak\nassert (a, b)\ndef f(a, a): '\\d'\nreturn"),
        [
            "4 duplicate-parameter",
            "1 is-literal",
            "2 misplaced-jump",
            "3 assert-tuple",
            "4 invalid-escape",
            "5 misplaced-jump"
        ]
    );
    assert_eq!(found("a is 1\n'\\d'"), ["1 is-literal", "2 invalid-escape"]);
    assert!(found("pass").is_empty());
}

#[test]
fn a_statement_can_be_wrong_in_several_names() {
    let messages = |source| {
        let findings = check_all(source, &Options::default());
        findings.into_iter().map(|it| it.msg).collect::<Vec<_>>()
    };
    assert_eq!(
        messages("def f(a):\n nonlocal a, b"),
        ["name 'a' is parameter and nonlocal", "no binding for nonlocal 'b' found"]
    );
    assert_eq!(
        messages("def f():\n a = 1\n def g():\n  global a\n  nonlocal a"),
        ["name 'a' is nonlocal and global"]
    );
}

#[test]
fn a_nest_that_is_too_deep_is_one_error() {
    assert_eq!(found(&nested("while a:", 40)), ["22 too-deep"]);
    let finally = format!("try: pass\nfinally:\n{}", indented(&nested("while a:", 30)));
    assert_eq!(found(&finally), ["24 too-deep"]);
    let jumps = "  break\n".repeat(20_000);
    let items = "a, ".repeat(20_000);
    assert_eq!(found(&format!("while a:\n with {items}a:\n{jumps}")), ["2 too-deep"]);
}

#[test]
fn finally_blocks_that_are_too_deep_are_not_walked_exponentially_often() {
    let mut source = String::new();
    for _ in 0..35 {
        let finally = indented(&(source + &nested("while a:", 21)));
        source = format!("def f():\n{}", indented(&format!("try: pass\nfinally:\n{finally}")));
    }
    assert_eq!(found(&source).len(), 35);
}

#[test]
fn every_line_can_have_an_error() {
    const LINES: usize = 30_000;
    for line in ["break", "await a", "f(a=1, a=2)"] {
        assert_eq!(found(&format!("{line}\n").repeat(LINES)).len(), LINES);
    }
    let declarations: String = (0..LINES).map(|n| format!(" nonlocal a{n}\n")).collect();
    assert_eq!(found(&format!("def f():\n{declarations}")).len(), LINES);
}

#[test]
fn an_older_compiler_adds_its_refusals() {
    let options = Options { target_version: Some(Version::V3_10), ..Options::default() };
    let source = "[(a := 1) for a.b in c]\nbreak\nclass K:\n def f(a: b): pass\n global b";
    let findings = check_all(source, &options);
    let expected = ["2 misplaced-jump", "1 unsupported-syntax", "5 unsupported-syntax"];
    assert_eq!(summary(&findings), expected);
    assert!(findings[1].msg.contains("3.12") && findings[2].msg.contains("3.14"));
}

#[test]
fn separate_statements_have_their_errors_too() {
    let options =
        Options { separate_statements: true, top_level_await: true, ..Options::default() };
    let findings = check_all("await a\nbreak\nfrom __future__ import a, b\nreturn", &options);
    let expected =
        ["2 misplaced-jump", "3 unknown-feature", "3 unknown-feature", "4 misplaced-jump"];
    assert_eq!(summary(&findings), expected);
}
