//! Decoding against the goldens that `tools/write_source_goldens.py` takes from CPython.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::*;

#[test]
fn sources_are_decoded_or_refused_as_by_cpython() {
    for line in include_str!("../../tests/goldens/sources.jsonl").lines() {
        let (latin1, expected): (String, Value) = serde_json::from_str(line).unwrap();
        let bytes: Vec<u8> = latin1.chars().map(|c| c as u8).collect();
        let source = Source::from(&bytes);
        let lossy = source.to_string_lossy();
        let decoded = source.clone().decode();
        assert_eq!(decoded, Source::from(bytes.clone()).decode(), "{line}");
        let outcome = match decoded {
            Ok(text) => {
                assert_eq!(text, lossy, "{line}");
                json!(text.split('\'').nth(1))
            }
            Err(e) => {
                let culprit = &lossy[e.span.range()];
                assert!(
                    culprit == "\u{fffd}" || culprit.is_ascii() && !culprit.is_empty(),
                    "{line}"
                );
                json!([e.msg, e.lineno, e.offset, e.end_lineno, e.end_offset, e.text])
            }
        };
        assert_eq!(outcome, expected, "{line}");
    }
}

fn product(places: &[&[u8]]) -> Vec<Vec<u8>> {
    places.iter().fold(vec![Vec::new()], |starts, place| {
        let longer = |start: Vec<u8>| place.iter().map(move |&byte| [&start[..], &[byte]].concat());
        starts.into_iter().flat_map(longer).collect()
    })
}

/// The same as in `tools/write_source_goldens.py`.
fn sequences(codec: &str) -> Vec<Vec<u8>> {
    let all: Vec<u8> = (0..=0xff).collect();
    let (high, seconds, digits) = (&all[0x80..], &all[0x20..], &all[0x2f..0x3b]);
    let (consonants, vowels, row) = (&all[0xa0..0xd6], b"\xbe\xbf\xc8\xd3\xd4", b"\xa4");
    let multibyte = ["big5", "cp932", "cp949", "cp950", "euc", "gb", "shift_jis"];
    let mut sequences = product(&[&all[1..]]);
    if multibyte.iter().any(|prefix| codec.starts_with(prefix)) {
        sequences.extend(product(&[high, seconds]));
    }
    sequences.extend(match codec {
        "euc_jp" => product(&[b"\x8f", seconds, seconds]),
        "gb18030" => product(&[b"\x80\x81\x82\x83\x84\x8f\x90\xe3\xff", digits, high, digits]),
        "euc_kr" => product(&[row, b"\xd4", row, consonants, row, vowels, row, consonants]),
        _ => Vec::new(),
    });
    sequences
}

#[test]
fn each_codec_gives_cpythons_text_or_message_for_each_sequence() {
    let golden: BTreeMap<&str, u32> =
        serde_json::from_str(include_str!("../../tests/goldens/codecs.json")).unwrap();
    for (name, checksum) in golden {
        let codec = Codec::named(name).unwrap();
        let decode = |bytes: Vec<u8>| {
            codec.decode(bytes.into(), false).unwrap_or_else(|(message, _)| message.into())
        };
        let outcomes: String = sequences(name).into_iter().map(decode).collect();
        assert_eq!(crc32fast::hash(outcomes.as_bytes()), checksum, "{name}");
        assert!(include_str!("../../../docs/source.md").contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn a_codec_that_only_python_has_is_refused_by_name() {
    let error = Source::from(b"# coding: UTF-7\n").decode().unwrap_err();
    assert_eq!(error.msg, "unsupported encoding: UTF-7; save the file as UTF-8");
    assert_eq!(error.span, Span::new(10, 15));
}

#[test]
fn text_keeps_its_bom_and_ignores_its_coding_comment() {
    for text in ["\u{feff}x", "# coding: latin-1\n'é'", "# coding: nothing"] {
        assert_eq!(Source::from(text).decode().unwrap(), text);
    }
    assert_eq!(Source::from("é\0").decode().unwrap_err().span, Span::new(2, 3));
}

#[test]
fn utf8_is_not_copied() {
    for text in ["é\r\n", "\u{feff}é", "# coding: utf8\né", "# coding: ascii\n"] {
        assert!(matches!(Source::from(text.as_bytes()).decode(), Ok(Cow::Borrowed(_))));
        let owned = text.as_bytes().to_vec();
        let address = owned.as_ptr();
        assert_eq!(Source::from(owned).decode().unwrap().as_ptr(), address);
    }
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_source_past_the_limit_is_refused_unread() {
    // Zeroed memory costs nothing until it is touched.
    let error = Source::from(vec![0; Span::MAX_SOURCE_LEN + 1]).decode().unwrap_err();
    assert_eq!(error.msg, "source code is longer than the limit of 2147483647 bytes");
    assert_eq!(error.kind, crate::FindingKind::SourceTooLong);
}
