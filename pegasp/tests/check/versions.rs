//! What a target version says, and where. The goldens hold its verdicts.

use pegasp::{Options, SyntaxError, Version, check_with, min_version, parse_with};

fn targeting(version: Version) -> Options {
    Options { target_version: Some(version), ..Options::default() }
}

fn refusal(source: &str, version: Version) -> SyntaxError {
    check_with(source, &targeting(version)).unwrap_err()
}

#[test]
fn a_refusal_names_the_feature_and_the_version_and_points_at_it() {
    let features = [
        ("match a:\n case 1: pass", "Pattern matching", "3.10", "match a:"),
        ("x[b, a := 1]", "':=' without parentheses", "3.10", "a := 1"),
        ("try: pass\nexcept* E:\n pass", "Exception groups", "3.11", "except* E:"),
        (
            "async def f(): [[await a for a in b] for b in c]",
            "inside a sync",
            "3.11",
            "[await a for a in b]",
        ),
        ("x = f'a{b!r }'", "f-string's '!'", "3.12", "{b!r }"),
        ("def f[T=int](): pass", "parameter defaults", "3.13", "=int"),
        ("class A:\n type B = lambda: 1", "a lambda in a generic", "3.13", "lambda: 1"),
        ("x = t'a'", "t-strings", "3.14", "t'a'"),
        ("lazy import a", "Lazy imports", "3.15", "lazy"),
        ("{**a for a in b}", "Unpacking in comprehensions", "3.15", "**a"),
    ];
    for (source, feature, version, text) in features {
        let needs = min_version(source).unwrap();
        let cause = needs.cause.unwrap();
        assert_eq!(needs.version.to_string(), version);
        assert!(cause.msg.contains(feature) && cause.msg.contains(version), "{}", cause.msg);
        assert_eq!(&source[cause.span.range()], text);
    }
}

#[test]
fn the_first_refusal_in_the_file_is_reported() {
    let error = refusal("match a:\n case 1: t''\nlazy import b", Version::V3_9);
    assert_eq!((error.lineno, error.offset), (Some(1), Some(1)));
}

#[test]
fn a_mistake_comes_before_a_refusal() {
    assert_eq!(refusal("lazy import a\nb c", Version::V3_9).msg, "invalid syntax");
    assert_eq!(refusal("lazy import a\nreturn", Version::V3_9).msg, "'return' outside function");
    assert_eq!(min_version("t''\nreturn").unwrap_err().msg, "'return' outside function");
}

#[test]
fn parsing_applies_the_gates_of_the_grammar_only() {
    assert!(parse_with("x[*a]", &targeting(Version::V3_10)).is_err());
    let source = "def f(a: b): pass\nglobal b";
    assert!(parse_with(source, &targeting(Version::V3_10)).is_ok());
    assert!(refusal(source, Version::V3_10).msg.ends_with("Python 3.14 and greater allow this)"));
}

#[test]
fn old_code_needs_the_oldest_version_and_keeps_its_warnings() {
    let needs = min_version("x is 1").unwrap();
    assert_eq!((needs.version, needs.cause, needs.warnings.len()), (Version::V3_9, None, 1));
}

#[test]
fn versions_are_read_as_they_are_written() {
    assert_eq!("3.10".parse(), Ok(Version::V3_10));
    for text in ["3.1", "3.8", "3.16", "310", "3.09", ""] {
        let error = text.parse::<Version>().unwrap_err();
        assert_eq!(error.to_string(), "expected a version from 3.9 to 3.15");
    }
}

#[test]
fn names_follow_unicode_17_at_every_target() {
    let source = "a\u{200d}b = '\\N{MELTING FACE}'";
    assert_eq!(min_version(source).unwrap().version, Version::V3_9);
}
