//! Each `mistakes/NAME.gram` gives the text of `NAME.txt`, or nothing if there is no such file.
//!
//! `PEGEN_REWRITE=1` rewrites the texts; read the difference before you commit it.

use std::path::Path;
use std::{env, fs};

use pretty_assertions::assert_eq;

use crate::{SUMS, output, pegen, pegen_in};

#[test]
fn each_mistake_has_its_text() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mistakes");
    let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let grammars: Vec<_> = paths.filter(|it| it.extension() == Some("gram".as_ref())).collect();
    assert!(!grammars.is_empty());
    for path in grammars {
        let name = path.file_name().unwrap().display();
        let found = pegen_in(&folder, &format!("check {name}"));
        if env::var_os("PEGEN_REWRITE").is_some() && !found.stderr.is_empty() {
            fs::write(path.with_extension("txt"), &found.stderr).unwrap();
        }
        let expected = fs::read_to_string(path.with_extension("txt")).unwrap_or_default();
        assert_eq!(expected, found.stderr, "{name}");
        assert_eq!(i32::from(expected.starts_with("error")), found.status, "{name}");
    }
}

#[test]
fn the_grammar_of_python_has_neither_errors_nor_warnings() {
    let found = pegen_in(Path::new(env!("CARGO_MANIFEST_DIR")), "check ../grammar/python.gram");
    assert_eq!((found.status, found.stderr.as_str()), (0, ""));
}

#[test]
fn an_unreadable_file_is_reported_after_the_others_were_checked() {
    let found = pegen("check none.gram bad.gram", &[("bad.gram", "start: other")]);
    assert_eq!(found.status, 2);
    assert!(found.stderr.starts_with("error: cannot read none.gram: "), "{}", found.stderr);
    assert!(found.stderr.contains("there is no rule `other`"));
}

#[test]
fn another_encoding_is_named_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.gram"), b"start: 'a'\n# caf\xe9\n").unwrap();
    let expected = "error: a.gram:2: this is not UTF-8; save the file in that encoding\n";
    assert_eq!(expected, pegen_in(folder.path(), "check a.gram").stderr);
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let generate = |text: &str| output("generate a.gram", &[("a.gram", text)]);
    let clean = generate(SUMS);
    assert!(clean.contains("fn rule_sum(&mut self) -> Option<()> {\n"), "{clean}");
    let tabs = SUMS.replace(" | ", "\n\t|\t");
    let others = [SUMS.replace('\n', "\r\n"), SUMS.replace('\n', "\r"), format!("\u{feff}{SUMS}")];
    for text in others.iter().chain([&tabs, &SUMS.trim().to_owned()]) {
        assert_eq!(clean, generate(text));
    }
}

#[test]
fn deep_groups_are_refused() {
    let text = format!("start: {}'a'{}", "(".repeat(100_000), ")".repeat(100_000));
    let found = pegen("check a.gram", &[("a.gram", &text)]);
    assert!(found.stderr.starts_with("error: groups are nested more than 32 deep\n"));
}
