use json::{Arena, TokenKind, Value, parse};
use pegasp_runtime::{lex, lex_without_fast_path};
use serde_json::json;

fn compact(source: &str) -> String {
    parse(&Arena::new(), source).map_or_else(|error| error.to_string(), |value| value.to_string())
}

fn for_serde(value: Value<'_>) -> serde_json::Value {
    match value {
        Value::Null => json!(null),
        Value::Bool(value) => json!(value),
        Value::Integer(value) => json!(value),
        Value::Float(value) => json!(value),
        Value::String(text) => json!(text),
        Value::Array(items) => items.iter().map(|&item| for_serde(item)).collect(),
        Value::Object(members) => members.iter().map(|&(name, it)| (name, for_serde(it))).collect(),
    }
}

#[test]
fn values_are_decoded() {
    for (source, expected) in [
        ("\u{feff} [ true ,\r\n\tfalse , null ] ", "[true,false,null]"),
        (r#"{"a": {}, "a": [], "": ""}"#, r#"{"a":{},"a":[],"":""}"#),
        ("[0, -0, -7, 1.5, 1E+2, 25e-2, 1e-999]", "[0,-0.0,-7,1.5,100.0,0.25,0.0]"),
        (
            "[-9223372036854775808, 9223372036854775808]",
            "[-9223372036854775808,9.223372036854776e18]",
        ),
        (r#""\"\\\/\b\f\n\r\t""#, r#""\"\\/\u0008\u000c\u000a\u000d\u0009""#),
        (r#""é \u00e9 \uD83C\udfb5""#, "\"é é 🎵\""),
        (r#""\ud800 \udc00\ud800\u0041\ud800""#, "\"� ��A�\""),
    ] {
        assert_eq!(compact(source), expected);
    }
}

#[test]
fn integers_of_every_length_are_exact() {
    for length in 1..=18 {
        let digits = &"987654321012345678"[..length];
        assert_eq!(compact(&format!("[{digits}, -{digits}]")), format!("[{digits},-{digits}]"));
    }
}

#[test]
fn errors_name_their_place_and_cause() {
    for (source, expected) in [
        ("{\n\"a\" 1}", "2:5: expected ':', found INTEGER \"1\""),
        ("[1", "1:1: this '[' is never closed"),
        ("01", "1:2: expected end of input, found INTEGER \"1\""),
        ("[1e999]", "1:2: this number is too large for a 64-bit float"),
        ("[\"a\\\"\n]", "1:2: this string is not closed on its line"),
        (r#"{"é\u12": 1}"#, "1:4: this escape is not valid"),
        ("\"a\tb\"", "1:3: a control character in a string must be escaped"),
    ] {
        assert_eq!(compact(source), expected);
    }
}

#[test]
fn every_small_edit_is_judged_as_by_serde_json() {
    let source =
        r#"{"a": [0, -12, 3.25, 1e5, -0.5E-3, true, false, null], "b\n\u00e9/": {"": [[], {}]}}"#;
    let mut accepted = 0;
    for at in 0..source.len() {
        let characters = "{}[]:,\"\\/+-.019eEubtx' \t\n\r\u{c}\0\u{7f}é\u{a0}".split("");
        for (inserted, removed) in characters.flat_map(|it| [(it, 0), (it, 1)]) {
            let edited = [&source[..at], inserted, &source[at + removed..]].concat();
            assert!(
                lex::<TokenKind>(&edited).iter().eq(lex_without_fast_path(&edited).iter()),
                "{edited}"
            );
            let ours = parse(&Arena::new(), &edited).ok().map(for_serde);
            assert_eq!(ours, serde_json::from_str(&edited).ok(), "{edited}");
            accepted += usize::from(ours.is_some());
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn depth_is_taken_or_refused_without_a_crash() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(compact(&nested(10_000)) == nested(10_000));
    assert!(compact(&nested(100_000)).contains("too deeply nested"));
}

#[test]
fn each_mistake_is_reported_and_the_rest_is_kept() {
    for (source, value, places) in [
        (
            r#"{"a" 1, "b": [1 2], "c": 3,}"#,
            r#"{"a":1,"b":[1,2],"c":3}"#,
            &[(1, 6), (1, 17), (1, 28)][..],
        ),
        (
            "{\n  \"a\": [1, 2\n  \"b\": tru,\n  \"c\": \"x\n}",
            r#"{"a":[1,2],"b":true,"c":"x"}"#,
            &[(3, 3), (3, 8), (4, 8)],
        ),
        (r#"[{"a": [1"#, r#"[{"a":[1]}]"#, &[(1, 8)]),
    ] {
        let arena = Arena::new();
        let found = json::recover(&arena, source);
        let positions: Vec<_> = found.errors.iter().filter_map(|error| error.position).collect();
        assert_eq!((&*found.value.unwrap().to_string(), &*positions), (value, places));
    }
}
