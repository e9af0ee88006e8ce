//! The form of JSON, and what is said about JSON that is not a tree.

use pegasp::ast::*;
use pegasp::{Arena, Json, LineIndex, NodeSeed, Span, from_json, to_json};
use serde::de::DeserializeSeed;

#[test]
fn a_node_is_its_kind_its_fields_and_its_position() {
    let arena = Arena::new();
    let name = Make((&arena).at(Span::new(1, 2))).name("\"");
    assert_eq!(
        to_json(name, &LineIndex::new("(x)")),
        r#"{"_type":"Name","id":"\"","ctx":{"_type":"Load"},"#.to_owned()
            + r#""lineno":1,"col_offset":1,"end_lineno":1,"end_col_offset":2}"#
    );
}

#[test]
fn every_constant_comes_back_as_it_was() {
    let arena = Arena::new();
    let huge = format!(r#"{{"int":"-0x{}"}}"#, "f".repeat(4000));
    for (json, repr) in [
        ("null", "None"),
        ("true", "True"),
        (r#"{"ellipsis":null}"#, "Ellipsis"),
        ("-9223372036854775808", "-9223372036854775808"),
        (r#"{"int":"9223372036854775808"}"#, "9223372036854775808"),
        (&huge, "-3019469337239227579"),
        ("1.0", "1.0"),
        ("-0.0", "-0.0"),
        ("5e-324", "5e-324"),
        ("2.2250738585072014e-308", "2.2250738585072014e-308"),
        (r#"{"float":"-inf"}"#, "-inf"),
        (r#"{"float":"nan"}"#, "nan"),
        (r#"{"complex":[0.0,{"float":"inf"}]}"#, "infj"),
        (r#""é\u0000""#, r"'é\x00'"),
        (r#"{"str":[97,55357,56832]}"#, r"'a\ud83d\ude00'"),
        (r#"{"bytes":"a\u0000ÿ"}"#, r"b'a\x00\xff'"),
        (r#"{"tuple":[1,{"frozenset":["a"]}]}"#, "(1, frozenset({'a'}))"),
    ] {
        let text = format!(r#"{{"_type":"Constant","value":{json},"kind":null}}"#);
        let node: &Constant = from_json(&arena, &text).unwrap();
        let shown = node.value.to_string();
        assert_eq!(&shown[..shown.len().min(if json == huge { 20 } else { 99 })], repr);
        assert_eq!(to_json(node, None), text);
    }
}

#[test]
fn keys_come_in_any_order_and_defaults_may_be_left_out() {
    let arena = Arena::new();
    let text =
        "\u{feff}{\"func\": {\"id\": \"f\", \"_type\": \"Name\"},\r\n\"_type\": \"Call\"}\r\n";
    let make = Make(&arena);
    assert_eq!(from_json::<Expr>(&arena, text).unwrap(), make.call(make.name("f"), &[], &[]));
}

#[test]
fn any_format_of_serde_will_do() {
    let arena = Arena::new();
    let make = Make(&arena);
    let node = make.r#return(Some(make.constant(1.5)));
    let value = serde_json::to_value(Json::new(node, None)).unwrap();
    assert_eq!(NodeSeed::<Stmt>::new(&arena).deserialize(value).unwrap(), node);
}

#[test]
fn an_error_gives_the_place_and_the_cause() {
    let nested = format!("{}1{}", "{'tuple':[".repeat(201), "]}".repeat(201));
    let nested = format!("{{'_type':'Constant','value':{nested}}}");
    for (json, message) in [
        ("", "Unexpected end of file at line 1 column 1"),
        ("[1e999]", "the number 1e999 is out of range"),
        ("{'_type':'Set'} x", "Unexpected char: 'x' at line 1 column 17"),
        ("[]", "expected a node, found an array"),
        ("{}", "a node needs the name of its kind under `_type`"),
        ("{'_type':'Nam'}", "no node is named \"Nam\""),
        ("{'_type':'Pass'}", "the root cannot be a `Pass`"),
        ("{'_type':'Name'}", "`Name` lacks its field `id`"),
        ("{'_type':'Name','name':'a'}", "`Name` has no field \"name\""),
        ("{'_type':'Name','id':'a','id':'b'}", "`id` is given twice"),
        ("{'_type':'Name','id':null}", ".id: expected a string, found null"),
        ("{'_type':'Set','elts':1}", ".elts: expected an array, found 1"),
        ("{'_type':'Set','elts':[null]}", ".elts[0]: expected a node, found null"),
        (
            "{'_type':'Await','value':{'_type':'Set','elts':[{'_type':'Pass'}]}}",
            ".value.elts[0]: expected a node of the type `expr`, found `Pass`",
        ),
        ("{'_type':'Set','lineno':1}", "give both `lineno` and `col_offset`, or neither"),
        (
            "{'_type':'Set','lineno':4294967296}",
            "`lineno`: expected an integer of 32 bits, found 4294967296",
        ),
        (
            "{'_type':'Constant','value':{'bytes':'Ā'}}",
            ".value: expected a constant, found a string under \"bytes\"",
        ),
        (&nested, ".value: a constant is nested more than 200 levels deep"),
    ] {
        let error = from_json::<Expr>(&Arena::new(), json.replace('\'', "\"")).unwrap_err();
        assert_eq!(error.to_string(), message);
    }
}

/// `stored.json` is what version 0.1.0 wrote for `stored.txt`.
#[test]
fn a_tree_that_an_earlier_release_stored_opens_whole() {
    let (tree, arena) = (pegasp::parse(include_str!("stored.txt")).unwrap(), Arena::new());
    let stored = include_str!("stored.json");
    for text in [stored.to_owned(), format!("\u{feff}{}", stored.replace(",\"_", ",\r\n\t\"_"))] {
        let opened: Mod = from_json(&arena, text).unwrap();
        assert!(compare_with_positions(opened, None, tree.root(), tree.lines()));
        assert_eq!(to_json(opened, None), stored.trim_end());
    }
}

#[test]
fn a_float_comes_back_with_the_same_bits() {
    let arena = Arena::new();
    let bits = (0..2000_u64).map(|seed| seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    for value in bits.map(f64::from_bits).chain([-0.0, 1e19]).filter(|value| value.is_finite()) {
        let json = to_json(Make(&arena).constant(value), None);
        let read = from_json::<&Constant>(&arena, &json).unwrap().value;
        assert!(matches!(read, Value::Float(it) if it.to_bits() == value.to_bits()), "{json}");
    }
}
