//! How errors are shown.

use pretty_assertions::assert_eq;

use crate::{Project, Run, piped};

/// The source line and the underline, without their margin.
fn excerpt(source: impl AsRef<[u8]>) -> Vec<String> {
    let run = piped("check --parse-only -", source);
    run.stdout.lines().skip(1).map(|line| line.split_once("| ").unwrap().1.to_owned()).collect()
}

#[test]
fn the_underline_is_right_under_tabs_and_wide_characters() {
    assert_eq!(excerpt("if a:\n\tb =\t$"), ["    b =    $", "           ^"]);
    assert_eq!(excerpt("語 = (語 語)"), ["語 = (語 語)", "      ^^^^^"]);
    assert_eq!(excerpt("'e\u{301}😀' $"), ["'e\u{301}😀' $", "      ^"]);
    assert_eq!(excerpt("a = 😀"), ["a = 😀", "    ^^"]);
}

#[test]
fn the_line_is_shown_however_the_file_was_saved() {
    let expected = ["é = $", "    ^"];
    assert_eq!(excerpt("\u{feff}a\r\né = $\r\n"), expected);
    assert_eq!(excerpt("a\ré = $\rb"), expected);
    assert_eq!(excerpt(b"# coding: latin-1\n\xe9 = $"), expected);
    assert_eq!(excerpt(b"a = '\xe9'"), ["a = '\u{fffd}'", "     ^"]);
}

#[test]
fn the_end_of_the_file_is_shown_on_its_last_line() {
    assert_eq!(excerpt("if a:\n"), ["if a:", "     ^"]);
}

#[test]
fn a_long_line_is_cut_down_to_the_fault() {
    let shown = excerpt(format!("{0}$ {0}a", "a + ".repeat(1000)));
    assert!(shown[0].len() < 80 && shown[0].starts_with("...") && shown[0].ends_with("..."));
    assert_eq!(shown[0].find('$'), shown[1].find('^'));
}

#[test]
fn source_cannot_control_the_terminal() {
    assert_eq!(excerpt("'\x1b[2J\u{202e}' $"), ["'␛[2J\u{fffd}' $", "        ^"]);
}

#[test]
fn a_misspelt_keyword_gets_a_hint_in_every_format() {
    let project = Project::new(&[("a,b.py", "if a:\n    improt os\n")]);
    let message = "invalid syntax. Did you mean 'import'?";
    let concise = format!("a,b.py:2:5: SyntaxError: {message}\n");
    let full = format!("{concise} 2 |     improt os\n   |     ^^^^^^\n");
    let github = "::error file=a%2Cb.py,line=2,col=5,endLine=2,endColumn=11,title=SyntaxError";
    let json = r#"{"path":"a,b.py","class":"SyntaxError","msg":"invalid syntax","#.to_owned()
        + r#""lineno":2,"offset":12,"end_lineno":2,"end_offset":14,"#
        + r#""start":{"line":2,"column":12},"end":{"line":2,"column":14},"kind":"invalid-syntax","#
        + r#""hint":"Did you mean 'import'?","#
        + r#""hint_range":{"start":{"line":2,"column":5},"end":{"line":2,"column":11}}}"#;
    for (format, expected) in [
        ("full", full),
        ("concise", concise),
        ("github", format!("{github}::{message}\n")),
        ("json", json + "\n"),
    ] {
        let run = project.run(&format!("check --parse-only --output-format {format} ."));
        assert_eq!((run.status, run.stdout), (1, expected));
    }
}

#[test]
fn colour_follows_the_flag_and_then_the_environment() {
    let project = Project::new(&[("a.py", "$")]);
    for (flag, variables, is_colored) in [
        ("", "", false),
        ("--color always", "NO_COLOR=1", true),
        ("--color never", "FORCE_COLOR=1", false),
        ("", "FORCE_COLOR=1", true),
        ("", "FORCE_COLOR=1 NO_COLOR=1", false),
        ("", "PYTHON_COLORS=1 NO_COLOR=1", true),
        ("--color always --output-format json", "", false),
    ] {
        let mut command = project.command(&format!("check a.py {flag}"));
        command.envs(variables.split(' ').filter_map(|variable| variable.split_once('=')));
        let run = Run::from(command.output().unwrap());
        assert_eq!(run.stdout.contains('\x1b'), is_colored, "{flag} {variables}");
    }
}

#[test]
fn columns_are_right_on_a_long_line_with_many_warnings() {
    let unit = "(é is 1 if 語 is 2 else 0),";
    let run = piped("check --output-format concise -", unit.repeat(100));
    let columns = run.stdout.lines().map(|line| line.split(':').nth(2).unwrap().parse().unwrap());
    let expected = (0..100).flat_map(|at| [2, 12].map(|it| at * unit.chars().count() + it));
    assert_eq!(columns.collect::<Vec<usize>>(), Vec::from_iter(expected));
}

#[test]
fn beyond_pythons_reach_a_hint_must_be_the_only_cure() {
    for (line, hint) in [
        ("retrun x", Some("return")),
        ("return x iff y else z", Some("if")),
        ("return x i y", None),
        ("retrun x\n    $", None),
        ("result x", None),
        ("seen add(x)", None),
        ("dot x\n    return dot", None),
    ] {
        let source = format!("def f():\n{}    {line}\n", "    x = 1\n".repeat(200));
        let stdout = piped("check --output-format concise -", source).stdout;
        assert_eq!(stdout.split('\'').nth(1), hint, "{line}");
    }
}
