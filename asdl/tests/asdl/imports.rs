//! Schemas that build on others, and files as people save them.

use asdl::{Config, Schema, emit_source, load_from_disk};
use pretty_assertions::assert_eq;

use crate::read;

const BASE: &str = "-- A value.\nexpr = Number(int value) | Sum(expr left, op op, expr right)\n\
    \tattributes (int lineno, int col_offset)\nop = Add | Sub\npair = (expr key)\n";

fn outline(schema: &Schema) -> Vec<String> {
    let describe = |ty: &asdl::Type| {
        let constructors =
            ty.constructors.iter().map(|it| format!("{}/{}", it.name, it.fields.len()));
        format!("{} = {}", ty.name, constructors.collect::<Vec<_>>().join(" "))
    };
    schema.types.iter().map(describe).collect()
}

#[test]
fn a_schema_states_only_its_differences() {
    let dialect = "@import 'base.asdl'\nexpr += Map(pair* pairs)\nop += Pipe\n\
        pair := (expr key, expr value)\nunit = (string name)";
    let schema = read(&[("dialect.asdl", dialect), ("base.asdl", BASE)]).unwrap();
    assert_eq!(
        outline(&schema),
        [
            "expr = Number/1 Sum/3 Map/1",
            "op = Add/0 Sub/0 Pipe/0",
            "pair = pair/2",
            "unit = unit/1"
        ]
    );
    assert!(schema.types[0].positioned);
}

#[test]
fn a_file_that_is_imported_twice_is_read_once() {
    let schema = read(&[
        ("both.asdl", "@import 'a.asdl'\n@import 'b.asdl'"),
        ("a.asdl", "@import 'base.asdl'\nop += A"),
        ("b.asdl", "@import 'base.asdl'\nop += B"),
        ("base.asdl", BASE),
    ]);
    assert_eq!(outline(&schema.unwrap())[1], "op = Add/0 Sub/0 A/0 B/0");
}

#[test]
fn a_path_starts_at_the_folder_of_the_importing_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("my dialect")).unwrap();
    std::fs::write(folder.path().join("base.asdl"), BASE).unwrap();
    let path = folder.path().join("my dialect/pipes.asdl");
    std::fs::write(&path, "@import \"../base.asdl\"\nop += Pipe").unwrap();
    let file = load_from_disk("", path.to_str().unwrap()).unwrap();
    let schema = asdl::read(file, &Config::default(), &mut load_from_disk).unwrap();
    assert_eq!(outline(&schema)[1], "op = Add/0 Sub/0 Pipe/0");
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let source = |text: &str| emit_source(&read(&[("base.asdl", text)]).unwrap());
    for variant in [
        format!("\u{feff}{BASE}"),
        BASE.replace('\n', "\r\n"),
        BASE.replace('\n', "\r"),
        BASE.replace('\n', " \t\n"),
        BASE.replace(", ", ",\u{a0}"),
        BASE.trim_end().to_owned(),
        format!("module Base {{\n{BASE}}} -- 終わり"),
    ] {
        assert_eq!(source(&variant), source(BASE), "{variant:?}");
    }
}

#[test]
fn the_schemas_in_the_manual_are_valid() {
    let python = "stmt = Pass | Print(expr value)\nexpr = (int value)\noperator = Add | Sub";
    let blocks: Vec<_> = include_str!("../../../docs/schema.md").split("```asdl").skip(1).collect();
    assert_eq!(blocks.len(), 2);
    for block in blocks {
        let (text, _) = block.split_once("```").unwrap();
        read(&[("manual.asdl", text), ("python.asdl", python)]).unwrap();
    }
}
