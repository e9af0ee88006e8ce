//! Large and deep input. Where a cost is exponential, these tests do not end.

use crate::{output, pegen};

const TOKENS: &str = "NAME: /[a-z]+/\n";

#[test]
fn the_deepest_nesting_is_documented() {
    for shape in [
        "('b' @)+",
        "('b' @)*",
        "['b' @]",
        "('b' @ | 'c')",
        "','.('b' @)+",
        "('b' @).'c'+",
        "&('b' @) 'c'",
    ] {
        let nested = (0..32).fold("'deepest'".to_owned(), |inner, _| shape.replace('@', &inner));
        let files = [("a.gram", &*format!("start: {nested} NAME\n{TOKENS}"))];
        for command in ["doc a.gram", "doc -f ebnf a.gram"] {
            let text = output(command, &files);
            assert!(text.contains("deepest") && text.len() < 100_000, "{command}: {shape}");
        }
    }
}

#[test]
fn of_many_undefined_names_the_first_are_shown_with_suggestions() {
    let lines = |line: fn(usize) -> String| (0..3000).map(line).collect::<String>();
    let grammar = lines(|n| format!("_rule{n}: NAME _rlue{n}\n")) + TOKENS;
    let schema = lines(|n| format!("type{n} = (tpye{n} field)\n"));
    for (file, text, meant) in [("a.gram", grammar, "_rule99"), ("a.asdl", schema, "type99")] {
        let report = pegen(&format!("check {file}"), &[(file, &text)]).stderr;
        assert!(report.contains(&format!("{file}:100:")), "{report}");
        assert!(report.ends_with(&format!("did you mean `{meant}`?\n\n... and 2900 more\n")));
    }
}

#[test]
fn a_choice_among_many_undefined_rules_is_checked() {
    let names: Vec<_> = (0..3000).map(|n| format!("rule{n}")).collect();
    let report =
        pegen("check a.gram", &[("a.gram", &format!("start: {}", names.join("\n    | ")))]).stderr;
    assert!(report.ends_with("... and 2900 more\n"));
}

fn with_action(action: &str) -> String {
    format!("start[i32]: NAME {{ {action} }}\n{TOKENS}")
}

#[test]
fn deep_rust_is_read_or_refused() {
    let shapes = [
        ("", "+1"),
        ("", ".f()"),
        ("-", ""),
        ("&", ""),
        ("(", ")"),
        ("{", "}"),
        ("[0,", "]"),
        ("|a,b|", ""),
        ("return ", ""),
        ("a=", ""),
        ("if a {1} else {", "}"),
    ];
    for (before, after) in shapes {
        let grammar = |n| with_action(&format!("{}1{}", before.repeat(n), after.repeat(n)));
        assert!(output("generate a.gram", &[("a.gram", &grammar(500))]).contains("fn parse"));
        assert_eq!(output("check a.gram", &[("a.gram", &grammar(3000))]), "");
        let refused = pegen("check a.gram", &[("a.gram", &grammar(20_001))]);
        assert_eq!(refused.status, 1);
        assert!(refused.stderr.contains("chains or nests more than"), "{before}1{after}");
    }
}

#[test]
fn long_rust_that_is_shallow_has_no_limit() {
    let arms = format!("match 1 {{ {} }}", "1 | 2 => 3, ".repeat(5000));
    for action in [arms, format!("[{}][0]", "1, ".repeat(20_000)), "f(1);".repeat(20_000) + "1"] {
        assert_eq!(output("check a.gram", &[("a.gram", &with_action(&action))]), "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn every_command_works_in_little_address_space() {
    let folder = tempfile::tempdir().unwrap();
    let deep = with_action(&("-".repeat(19_000) + "1"));
    for (name, text) in [("a.gram", &*with_action("1")), ("deep.gram", &deep), ("input", "a")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |arguments: &str| {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("ulimit -v 150000 && exec \"$0\" {arguments}")]);
        shell.arg(env!("CARGO_BIN_EXE_pegen")).current_dir(&folder).output().unwrap()
    };
    for command in
        ["check a.gram", "generate a.gram", "doc a.gram", "run a.gram input", "trace a.gram input"]
    {
        assert_eq!(run(command).status.code(), Some(0), "{command}");
    }
    let refused = run("check deep.gram");
    assert_eq!(refused.status.code(), Some(2));
    assert!(refused.stderr.starts_with(b"error: there is no memory for a stack"));
}
