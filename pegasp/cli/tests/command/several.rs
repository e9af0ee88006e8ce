//! Files with several errors.

use crate::{Project, piped};

const SLIPS: &str = "x = = 1\ndef f(a, a):\n    g(a b)\nbreak\n";

/// The place that starts each line of the concise format.
fn places(stdout: &str) -> Vec<&str> {
    stdout.lines().filter_map(|line| Some(line.split_once(": ")?.0)).collect()
}

#[test]
fn every_format_has_all_errors() {
    let project = Project::new(&[("a.py", SLIPS)]);
    let run = project.run("check --output-format concise a.py");
    assert_eq!(places(&run.stdout), ["a.py:1:5", "a.py:2:10", "a.py:3:7", "a.py:4:1"]);
    assert_eq!((run.status, run.stderr.as_str()), (1, "Checked 1 file: 4 errors.\n"));
    for format in ["full", "json", "github"] {
        let run = project.run(&format!("check --output-format {format} a.py"));
        assert_eq!(run.stdout.matches("SyntaxError").count(), 4, "{format}");
    }
    let run = project.run("check --output-format concise --parse-only a.py");
    assert_eq!(places(&run.stdout), ["a.py:1:5", "a.py:3:7"]);
    let run = project.run("check --output-format concise --min-version a.py");
    assert_eq!(places(&run.stdout).len(), 4);
}

#[test]
fn the_first_error_is_that_of_python() {
    let run = piped("check --output-format concise -", "a is 1\nbreak\nx = = 1\nb is 1");
    assert_eq!(places(&run.stdout), ["<stdin>:1:1", "<stdin>:3:5", "<stdin>:2:1", "<stdin>:4:1"]);
}

#[test]
fn many_errors_are_cut_and_that_is_said() {
    let project = Project::new(&[("a.py", &"break\n".repeat(50))]);
    for (flag, shown) in [("", 20), ("--max-errors 1", 1), ("--max-errors 49", 49)] {
        let run = project.run(&format!("check -q --output-format json {flag} a.py"));
        assert_eq!((run.status, run.stdout.lines().count()), (1, shown));
        assert!(run.stderr.starts_with(&format!("a.py: {} more error", 50 - shown)));
    }
    for flag in ["--max-errors 0", "--max-errors 50"] {
        let run = project.run(&format!("check --output-format json {flag} a.py"));
        assert_eq!(run.stdout.lines().count(), 50);
        assert_eq!(run.stderr, "Checked 1 file: 50 errors.\n");
    }
    project.write("pyproject.toml", "[tool.pegasp]\nmax-errors = 3");
    assert_eq!(project.run("check --output-format json").stdout.lines().count(), 3);
    assert_eq!(project.run("check --output-format json --max-errors 4").stdout.lines().count(), 4);
    assert_eq!(project.run("check --max-errors many").status, 2);
}

#[test]
fn the_cells_of_a_notebook_share_the_limit() {
    let cell = r#"{"cell_type": "code", "source": "%time f()\nx = = 1\nawait a\nbreak"}"#;
    let project = Project::new(&[("a.ipynb", &format!(r#"{{"cells": [{cell}, {cell}]}}"#))]);
    let run = project.run("check --output-format concise --max-errors 3");
    let expected = ["a.ipynb:cell 1:2:5", "a.ipynb:cell 1:4:1", "a.ipynb:cell 2:2:5"];
    assert_eq!(places(&run.stdout), expected);
    assert!(run.stderr.starts_with("a.ipynb: 1 more error is not shown."));
}

#[test]
fn a_later_error_has_its_hint_too() {
    let run = piped("check --output-format concise -", "x = = 1\nif a: pass\nimprot os\n");
    assert!(run.stdout.ends_with("3:1: SyntaxError: invalid syntax. Did you mean 'import'?\n"));
}

#[test]
fn dump_recovers_on_request() {
    let run = piped("dump --recover --compact", "obj.\nx = = 1\n");
    assert!(
        run.stdout.starts_with("Module(body=[Expr(value=Attribute(value=Name(id='obj'), attr=''")
    );
    assert_eq!((run.status, run.stderr.matches("SyntaxError").count()), (1, 2));
    assert_eq!(piped("dump --recover", "x = 1"), piped("dump", "x = 1"));
    assert_eq!(piped("dump", "obj.").stdout, "");
}
