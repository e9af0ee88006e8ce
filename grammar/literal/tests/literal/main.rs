//! Literals against the goldens that `tools/write_goldens.py` takes from CPython.

use std::collections::HashMap;

use pegasp_literal::*;
use pegasp_runtime::Arena;

/// The repr and the warning if there is one, or "error" and the message.
fn outcome(literal: &str) -> Vec<String> {
    let arena = Arena::new();
    let decoded = match literal.strip_suffix("\"\"\"").and_then(|rest| rest.split_once("\"\"\"")) {
        None => number(literal, &arena).map(|value| (value, None)),
        Some((prefix, body)) if prefix.contains('b') => {
            bytes(body, prefix.contains('r'), &arena).map(|(value, bad)| (value.into(), bad))
        }
        Some((prefix, body)) => {
            string(body, prefix.contains('r'), &arena).map(|(value, bad)| (value.into(), bad))
        }
    };
    match decoded {
        Ok((value, None)) => vec![value.to_string()],
        Ok((value, Some(bad))) => vec![value.to_string(), bad.message],
        Err(message) => vec!["error".to_owned(), message],
    }
}

#[test]
fn literals_have_cpythons_values_warnings_and_errors() {
    for line in include_str!("../goldens/literals.jsonl").lines() {
        let row: Vec<String> = serde_json::from_str(line).unwrap();
        assert_eq!(outcome(&row[0]), row[1..], "{:?}", row[0]);
    }
}

#[test]
fn every_character_is_classed_normalised_and_printed_as_in_cpython() {
    let arena = Arena::new();
    let golden: HashMap<&str, u32> =
        serde_json::from_str(include_str!("../goldens/characters.json")).unwrap();
    let check = |name, text: String| assert_eq!(crc32fast::hash(text.as_bytes()), golden[name]);
    let those = |class: fn(char) -> bool| ('\0'..=char::MAX).filter(move |&c| class(c));
    let repr = |code| Value::Str(Text::from_code_points(&arena, &[code]).unwrap()).to_string();
    let nfkc = |c| normalize_identifier(&format!("a{c}{c}ᄀ{c}가{c}"), &arena).to_owned();

    check("repr", (0..=char::MAX.into()).map(repr).collect());
    check("identifier start", those(is_identifier_start).collect());
    check("identifier continue", those(is_identifier_continue).collect());
    check("nfkc", those(is_identifier_continue).map(nfkc).collect());
}

#[test]
fn a_bad_escape_is_placed_at_its_backslash() {
    let arena = Arena::new();
    assert_eq!(string("é\r\n\\n\\d\\e", false, &arena).unwrap().1.unwrap().offset, 6);
    assert_eq!(bytes(r"a\400", false, &arena).unwrap().1.unwrap().offset, 1);
}

#[test]
fn a_piece_of_an_f_string_can_end_in_a_backslash() {
    assert_eq!(string(r"a\", false, &Arena::new()), Ok((r"a\".into(), None)));
}

#[test]
fn plain_bodies_are_borrowed() {
    let arena = Arena::new();
    for (body, raw) in [("", false), ("été", false), ("more than sixteen\n", false), (r"\d", true)]
    {
        assert!(std::ptr::eq(string(body, raw, &arena).unwrap().0.as_str().unwrap(), body));
    }
    assert_eq!(arena.allocated_bytes(), 0);
}

#[test]
fn joined_surrogates_stay_apart() {
    let arena = Arena::new();
    let text = |body| string(body, false, &arena).unwrap().0;
    let joined = Text::concat(&arena, &[text(r"é\ud83d"), text(""), text(r"\ude00")]);
    assert_eq!(joined, text(r"é\ud83d\ude00"));
    assert_eq!((joined.as_str(), joined.to_string().as_str()), (None, "é\u{fffd}\u{fffd}"));
    assert_eq!(Text::concat(&arena, &[text("a"), text("é")]), "aé");
}

#[test]
fn values_that_no_literal_gives_are_printed_too() {
    let arena = Arena::new();
    let complex = |real, imag| Value::Complex { real, imag };
    let below_i64 = Value::integer(&(pegasp_literal::BigInt::from(i64::MIN) - 1), &arena);
    let pair = [Value::None, Value::Tuple(&[Value::Ellipsis])];
    for (value, repr) in [
        (complex(1.0, 2.0), "(1+2j)"),
        (complex(-0.0, -1.0), "(-0-1j)"),
        (complex(0.0, -0.0), "-0j"),
        (complex(f64::NEG_INFINITY, -f64::NAN), "(-inf+nanj)"),
        (Value::Float(-0.0), "-0.0"),
        (below_i64, "-9223372036854775809"),
        (Value::Tuple(&[]), "()"),
        (Value::Tuple(&pair), "(None, (Ellipsis,))"),
        (Value::FrozenSet(&[]), "frozenset()"),
        (Value::FrozenSet(&[Value::Bool(true)]), "frozenset({True})"),
    ] {
        assert_eq!(value.copy_into(&Arena::new()).to_string(), repr);
    }
}
