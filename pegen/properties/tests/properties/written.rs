//! Grammars that were written for one point each. The compiled parser and `pegen run` must agree.

use pegen::interpret::Interpreter;

/// A module for a grammar in `grammars`, with `verdict`: nothing for valid input, or else the error.
macro_rules! grammar {
    ($name:ident) => {
        mod $name {
            include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));

            #[track_caller]
            pub fn verdict(source: &str) -> String {
                let error = parse(&Arena::new(), source).err();
                let text = include_str!(concat!("grammars/", stringify!($name), ".gram"));
                assert_eq!(error, super::interpreted(text, source));
                error.map(|error| error.to_string()).unwrap_or_default()
            }
        }
    };
}

grammar!(backtracking);
grammar!(cycles);
grammar!(loops);
grammar!(messages);
grammar!(one_line);
grammar!(openers);

mod own_error {
    include!(concat!(env!("OUT_DIR"), "/own_error.rs"));
}

fn interpreted(grammar: &str, source: &str) -> Option<pegasp_runtime::Error> {
    Interpreter::new(&pegen::read("a.gram", grammar).unwrap()).unwrap().parse(source).err()
}

/// These would not end for years, so the test needs no clock.
#[test]
fn no_parser_is_exponential() {
    let nested = |start, closers| format!("{start}{}a{}", "(".repeat(150), ")".repeat(closers));
    for start in ["", "@"] {
        assert_eq!(backtracking::verdict(&nested(start, 150)), "");
        assert!(backtracking::verdict(&nested(start, 149)).ends_with("this '(' is never closed"));
    }
    assert_eq!(backtracking::verdict("#a"), "");
    assert_eq!(backtracking::verdict("#"), "1:2: expected NAME or '-', found end of input");
    assert_eq!(backtracking::verdict("%!"), "");
    assert_eq!(backtracking::verdict("%"), "1:2: expected '!' or '*', found end of input");
}

#[test]
fn nested_loops_are_remembered_and_keep_their_values() {
    assert_eq!(loops::verdict(&"a".repeat(40)), "");
    assert_ne!(loops::verdict(&("a".repeat(40) + "!")), "");
    assert_eq!(loops::parse(&loops::Arena::new(), "!(x1)();(2);"), Ok(3));
}

#[test]
fn the_rule_by_which_a_cycle_is_entered_grows() {
    assert_eq!(["f()", "f()()"].map(cycles::verdict), ["", ""]);
    assert_eq!(cycles::verdict("f"), "1:2: expected '(', found end of input");
    assert_eq!(["@a", "@a 1 0"].map(cycles::verdict), ["", ""]);
    assert_ne!(cycles::verdict(&format!("@a{} !", " 9 8 7 6 5 4 3 2 1 0".repeat(5))), "");
}

#[test]
fn a_lazy_comment_ends_at_its_first_closer() {
    let source = "get a /* 1 */ get /* 2 */ #é";
    assert_eq!(openers::verdict(source), "");
    assert_eq!(openers::parse(&openers::Arena::new(), source), Ok(3));
}

/// Quadratic lexing would take hours.
#[test]
fn openers_that_never_close_are_lexed_in_linear_time() {
    let source = "/* a ".repeat(300_000);
    assert_eq!(openers::parse(&openers::Arena::new(), &source), Ok(900_000));
}

#[test]
fn messages_are_true_and_short() {
    for (source, message) in [
        ("f(a b)", r#"1:5: expected ',' or ')', found name "b""#),
        ("a b", r#"1:3: expected ';' or end of input, found name "b""#),
        ("{ a b", r#"1:5: expected '}' or ';', found name "b""#),
        ("{ a", "1:1: this '{' is never closed"),
        ("let 1", r#"1:5: expected a name, found INT "1""#),
        ("let a = ;", "1:9: expected a value, found ';'"),
        ("a + ;", "1:5: expected expression, found ';'"),
        ("stop\n1", r#"2:1: unexpected line break before INT "1""#),
        (
            &format!("{}f(a b)", "a + f(1, 2);".repeat(50)),
            r#"1:605: expected ',' or ')', found name "b""#,
        ),
    ] {
        assert_eq!(messages::verdict(source), message, "{source}");
    }
    let refused = messages::parse(&messages::Arena::new(), "a + 256").unwrap_err();
    assert_eq!(refused.to_string(), r#"1:5: INT "256" is not valid here"#);
}

#[test]
fn an_error_is_rendered_with_the_bracket_that_it_leaves_open() {
    let source = "\u{feff}f(a,\r  b]";
    let error = messages::parse(&messages::Arena::new(), source).unwrap_err();
    let expected = "\
error: expected ',' or ')', found ']'
 --> in.txt:2:4
  |
1 | f(a,
  |  - opened here
2 |   b]
  |    ^";
    assert_eq!(error.render("in.txt", source), expected);
}

#[test]
fn a_state_can_have_an_error_type_of_its_own() {
    use own_error::{Limit, OwnedTree, Refusal};
    let parse = |text| OwnedTree::parse(text, &Limit(3)).map(|tree| tree.root().to_owned());
    assert_eq!(parse("abc").as_deref(), Ok("abc"));
    assert_eq!(parse("abcd"), Err(Refusal::TooLong(4)));
    for (source, message) in
        [(" !", "1:2: no shouting"), ("a b", r#"1:3: expected end of input, found NAME "b""#)]
    {
        assert!(
            matches!(parse(source), Err(Refusal::Syntax(error)) if error.to_string() == message)
        );
    }
}

#[test]
fn spans_count_in_the_text_that_was_given() {
    let source = "\u{feff}let 1";
    let error = messages::parse(&messages::Arena::new(), source).unwrap_err();
    assert_eq!((&source[error.span.range()], error.position), ("1", Some((1, 5))));
}

#[test]
fn rustc_finds_each_action_at_its_line_and_column() {
    assert_eq!(one_line::verdict("7"), "");
    assert_eq!(["7", "--"].map(|it| one_line::parse(&one_line::Arena::new(), it)), [Ok(7), Ok(11)]);
    let text = include_str!("grammars/one_line.gram");
    let grammar = pegen::read("one_line.gram", text).unwrap();
    let files = pegen::generate(&grammar, &pegen::Options::default()).unwrap().actions.files;
    for (line, code) in [(0, "p.text"), (1, "u8"), (1, "10"), (1, "11")] {
        let column = text.lines().nth(line).unwrap().find(code).unwrap();
        let has_it = |rust: &str| {
            rust.lines()
                .nth(line)
                .and_then(|it| it.get(column..))
                .is_some_and(|it| it.starts_with(code))
        };
        assert!(
            files.iter().any(|(path, rust)| path.ends_with("one_line.gram.rs") && has_it(rust)),
            "{code}"
        );
    }
}
