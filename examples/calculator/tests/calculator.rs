use std::fs;
use std::path::Path;
use std::process::Command;

use calculator::{Arena, evaluate, parse};

const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");

fn value(source: &str) -> f64 {
    parse(&Arena::new(), source).and_then(evaluate).unwrap()
}

/// The tutorial's code blocks, each with the words after its opening fence.
fn blocks() -> impl Iterator<Item = (&'static str, &'static str)> {
    TUTORIAL.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

#[test]
fn operators_bind_as_in_arithmetic() {
    let cases = [("1 + 2 * 3", 7.0), ("(1 + 2) * 3", 9.0), ("8 - 2 - 1", 5.0), ("9 / 3 / 2", 1.5)];
    for (source, expected) in
        [cases, [("2^3^2", 512.0), ("-2^2", -4.0), ("2^-1", 0.5), ("1--0.5", 1.5)]].concat()
    {
        assert_eq!(value(source), expected, "{source}");
    }
}

#[test]
fn deep_trees_overflow_no_stack() {
    assert_eq!(value(&format!("0{}", "+1".repeat(200_000))), 200_000.0);
    let error = parse(&Arena::new(), &"(".repeat(100_000)).unwrap_err();
    assert!(error.message.starts_with("too deeply nested"));
}

#[test]
fn the_tutorial_shows_the_files_as_they_are() {
    let mut shown = 0;
    for (words, code) in blocks() {
        let Some((_, name)) = words.split_once(' ') else { continue };
        let file = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap();
        assert!(file.contains(code), "{name} does not contain:\n{code}");
        shown += 1;
    }
    assert!(shown >= 6);
}

#[test]
fn the_tutorial_shows_what_the_command_prints() {
    let sessions = blocks().filter(|block| block.0 == "console");
    let runs: Vec<_> =
        sessions.flat_map(|block| block.1.split("$ cargo run -q -- '").skip(1)).collect();
    assert!(!runs.is_empty());
    for run in runs {
        let (argument, expected) = run.split_once("'\n").unwrap();
        let output = Command::new(env!("CARGO_BIN_EXE_calculator")).arg(argument).output().unwrap();
        assert_eq!(output.status.success(), output.stderr.is_empty());
        assert_eq!(String::from_utf8([output.stdout, output.stderr].concat()).unwrap(), expected);
    }
}

#[test]
fn the_tutorial_shows_the_dump() {
    let dump = format!("{:?}", parse(&Arena::new(), "1 + -2").unwrap());
    assert!(TUTORIAL.contains(&dump), "{dump}");
}
