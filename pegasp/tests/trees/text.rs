//! Dumps, outlines and graphs.

use std::io;

use pegasp::ast::*;
use pegasp::*;

/// `{**a, 'b': a < a}`, where the string needs escapes.
fn sample(arena: &Arena) -> Expr<'_> {
    let make = Make(arena);
    let name = Make(arena.at(Span::new(3, 4))).name("a");
    let test = make.compare(name, &[Cmpop::Lt], &[name]);
    make.dict(&[None, Some(make.constant("\"&\n"))], &[name, test])
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> String {
    let mut out = Vec::new();
    write(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn an_outline_has_a_line_for_each_node() {
    let options = DumpOptions { include_attributes: true, ..DumpOptions::default() };
    let lines = LineIndex::new("{**a}");
    assert_eq!(
        written(|out| write_outline(out, sample(&Arena::new()), &options, &lines)),
        r#"Dict
├─ keys[1]: Constant value='"&\n'
├─ values[0]: Name id='a' 1:3-1:4
└─ values[1]: Compare ops=[Lt]
   ├─ left: Name id='a' 1:3-1:4
   └─ comparators[0]: Name id='a' 1:3-1:4
"#
    );
}

#[test]
fn text_in_a_graph_stays_text() {
    let arena = Arena::new();
    let dot = |node| written(|out| write_dot(out, node, &DumpOptions::default(), None));
    let graph = dot(sample(&arena));
    assert!(graph.contains(r#"n1 [label="Constant\nvalue='\"&amp;\\n'"];"#), "{graph}");
    assert!(graph.contains(r#"n3 -> n5 [label=" comparators[0] "];"#), "{graph}");
    let long = dot(Make(&arena).name(&"é".repeat(20_000)));
    assert!(long.contains(&format!("id='{}…\"", "é".repeat(44))), "{long}");
}

#[test]
fn a_position_with_no_end_is_dumped_as_cpython_does() {
    let arena = Arena::new();
    let start = Position { start: Some(Point { line: -1, column: 0 }), end: None };
    let make = Make((&arena).at(start.into()));
    let options =
        DumpOptions { include_attributes: true, indent: Some(" ".into()), ..Default::default() };
    assert_eq!(
        dump(make.r#await(make.name("a")), &options, None),
        "Await(\n value=Name(id='a', lineno=-1, col_offset=0),\n lineno=-1,\n col_offset=0)"
    );
}

#[test]
fn a_long_dump_is_written_whole_or_fails() {
    let arena = Arena::new();
    let list = Make(&arena).list(&vec![sample(&arena); 2000]);
    let options = DumpOptions::default();
    assert_eq!(written(|out| write_dump(out, list, &options, None)), format!("{list:?}"));

    let mut full = [0; 10];
    assert!(write_dump(&mut full[..], list, &options, None).is_err());
    assert!(write_outline(&mut full[..], list, &options, None).is_err());
    assert!(write_dot(&mut full[..], list, &options, None).is_err());
    assert!(write_json(&mut full[..], sample(&arena), None).is_err());
}
