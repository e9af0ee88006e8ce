//! The JSON that editors read, and the habits of a command line.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::{Project, Run, piped};

fn record(run: &Run) -> Value {
    serde_json::from_str(run.stdout.lines().last().unwrap()).unwrap()
}

#[test]
fn the_range_is_in_characters_where_pythons_fields_are_not() {
    let jump = "for a in b:\n try: c\n except* d:\n  with e: break";
    for (source, kind, [line, column, end_line, end_column]) in [
        ("'é😀'; return", "misplaced-jump", [1, 7, 1, 13]),
        ("\u{feff}é = 1\r\nreturn (\r\né)", "misplaced-jump", [2, 1, 3, 3]),
        (jump, "misplaced-jump", [4, 11, 4, 16]),
        ("a\né\0", "null-byte", [2, 2, 2, 3]),
        ("def f(é=1, b): pass", "invalid-parameters", [1, 12, 1, 13]),
    ] {
        let found = record(&piped("check --output-format json -", source));
        let (start, end) = (
            json!({"line": line, "column": column}),
            json!({"line": end_line, "column": end_column}),
        );
        assert_eq!(json!([found["kind"], found["start"], found["end"]]), json!([kind, start, end]));
    }
}

#[test]
fn an_unreadable_file_is_a_line_too() {
    let run = Project::new(&[]).run("check --output-format json a.py");
    let found = record(&run);
    assert_eq!(
        json!([found["path"], found["kind"], found["start"], run.status]),
        json!(["a.py", "unreadable", null, 2])
    );
}

#[test]
fn standard_input_has_the_name_and_the_settings_that_it_is_given() {
    let settings = "[tool.pegasp]\ntarget-version = '3.9'\nexclude = ['*']";
    let project = Project::new(&[("p/pyproject.toml", settings), ("input", "x[*a]")]);
    let run = |arguments| {
        let input = std::fs::File::open(project.0.path().join("input")).unwrap();
        Run::from(project.command(arguments).stdin(input).output().unwrap())
    };
    assert!(run("check --stdin-filename p/new/a.py").stdout.starts_with("p/new/a.py:1:3: "));
    assert_eq!(run("check --stdin-filename p/a.py -").status, 1);
    assert_eq!(run("check --stdin-filename a.py -").status, 0);
    assert_eq!(run("check --stdin-filename a.py input").status, 2);
}

#[test]
fn quiet_leaves_only_the_findings() {
    let Run { status, stdout, stderr } = piped("check -q -", "$");
    assert_eq!((status, stdout.lines().count(), &*stderr), (1, 3, ""));
}

#[test]
fn the_overall_version_is_the_greatest() {
    let project = Project::new(&[("a.py", "x[*a]"), ("b.py", "x")]);
    assert!(project.run("check --min-version").stdout.ends_with("b.py: 3.9\nOverall: 3.11\n"));
    project.write("c.py", "$");
    let overall = record(&project.run("check --min-version --output-format json"));
    assert_eq!(overall, json!({"path": null, "min_version": "3.11", "complete": false}));
}

#[test]
fn usage_errors_are_coloured_as_all_else_is() {
    for (arguments, variable, is_colored) in [
        ("check --wrong", "FORCE_COLOR", true),
        ("check --wrong --color never", "FORCE_COLOR", false),
        ("--color=never check --wrong", "CLICOLOR_FORCE", false),
        ("check --color always --wrong", "NO_COLOR", true),
    ] {
        let project = Project::new(&[]);
        let run = Run::from(project.command(arguments).env(variable, "1").output().unwrap());
        assert_eq!((run.status, run.stderr.contains('\x1b')), (2, is_colored), "{arguments}");
    }
}

#[test]
fn each_shell_completes_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(piped(&format!("completions {shell}"), "").stdout.contains("stdin-filename"));
    }
}
