//! Each error that a schema can have, with its text.

use asdl::{Config, SourceFile};
use pretty_assertions::assert_eq;

use crate::read;

/// What a schema can import.
const OTHERS: [(&str, &str); 2] =
    [("base.asdl", "expr = Number(int value) | Nil\n"), ("loop.asdl", "@import 'my.asdl'\n")];

/// In `errors.txt`, a case is a line `=== title`, a schema, a line `---`, and what is reported.
#[test]
fn each_error_has_its_text() {
    let cases = include_str!("errors.txt");
    let mut reported = String::new();
    for case in cases.split("=== ").skip(1) {
        let (head, _) = case.split_once("---\n").unwrap();
        let (title, schema) = head.split_once('\n').unwrap();
        let errors = read(&[("my.asdl", schema), OTHERS[0], OTHERS[1]]).expect_err(title);
        reported += &format!("=== {head}---\n{errors}\n\n");
    }
    assert_eq!(reported.trim_end(), cases.trim_end());
}

#[test]
fn the_configuration_is_checked_too() {
    let file = SourceFile { name: "my.asdl".into(), text: "a = (constant b)".into() };
    let config =
        Config { constant: Some("no type".into()), implied: vec!["Lod".into()], seldom: vec![] };
    let errors = asdl::read(file, &config, &mut asdl::load_from_disk).unwrap_err();
    assert_eq!(
        errors.to_string(),
        "error: `Lod` is configured as implied, but is in no plain enum
 |
 = help: name a constructor of a type that has no fields

error: `constant` is configured as `no type`, which is not a Rust type
 |
 = help: give a path such as `crate::Value<'a>`"
    );
}

#[test]
fn a_damaged_schema_is_refused_or_gives_valid_rust() {
    let schema = "@import 'base.asdl' -- é\nmodule M { op = A | B\nexpr += C(op?* x, pair y)\n\
        pair = (string z) attributes (int lineno) }";
    let cuts = || schema.char_indices().map(|(at, _)| at).chain([schema.len()]);
    let removals = cuts().zip(cuts().skip(1)).map(|(a, b)| [&schema[..a], &schema[b..]].concat());
    let mut refused = 0;
    for damaged in removals.chain(cuts().map(|at| schema[..at].to_owned())) {
        match read(&[("my.asdl", &damaged), OTHERS[0]]) {
            Ok(schema) => assert!(asdl::emit(&schema).to_string().contains("AnyNode")),
            Err(errors) => {
                assert!(errors.to_string().contains("my.asdl:"), "{damaged}");
                refused += 1;
            }
        }
    }
    assert!(refused > 100);
}
