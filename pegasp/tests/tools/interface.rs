//! What is particular to the functions' Rust forms.

use pegasp::ast::{Make, Operator, Spanned, preorder};
use pegasp::{Arena, Literal, LiteralError, Location, Mode, Options, Span, TokenType};

#[test]
fn any_node_can_be_unparsed() {
    let tree = pegasp::parse("try: f(k=1)\nexcept E: import a as b").unwrap();
    let texts: Vec<_> = preorder(tree.root()).map(|node| pegasp::unparse(node).unwrap()).collect();
    for expected in ["f(k=1)", "k=1", "except E:\n    import a as b", "a as b", ""] {
        assert!(texts.iter().any(|text| text == expected), "{expected}");
    }
    assert_eq!(pegasp::unparse(Operator::Add).unwrap(), "");
}

#[test]
fn an_error_of_unparse_names_the_node() {
    let arena = Arena::new();
    let make = Make(&arena);
    assert_eq!(
        pegasp::unparse(make.joined_str(&[make.name("a")])).unwrap_err().to_string(),
        "cannot unparse Name: it cannot be a part of an f-string or t-string"
    );
}

#[test]
fn an_error_of_validate_points_at_the_nearest_node() {
    let (tree, arena) = (pegasp::parse("a\nb = c").unwrap(), Arena::new());
    let target = tree.root().as_module().unwrap().body[1].as_assign().unwrap().targets[0];
    let error = pegasp::validate(Make(&arena).expression(target), tree.lines()).unwrap_err();
    assert_eq!((error.class, error.span), ("ValueError", target.span()));
}

#[test]
fn literals_are_read_from_text() {
    assert_eq!(pegasp::literal_eval(" \t-1\n"), Ok(Literal::Int(-1)));
    assert_eq!(pegasp::literal_eval("{'b', 'a', 'b'}").unwrap().to_string(), "{'b', 'a'}");
    assert!(matches!(pegasp::literal_eval("1 +"), Err(LiteralError::Syntax(_))));
}

#[test]
fn a_segment_follows_a_position_that_was_set_by_hand() {
    let arena = Arena::new();
    let name = Make(&arena).name("x");
    let segment = |span: Span| {
        pegasp::get_source_segment("ab\r\né = 1", pegasp::with_span(&arena, name, span), false)
    };
    let on_line = |lineno, col_offset, end_col_offset| {
        Span::from(Location { lineno, col_offset, end_lineno: lineno, end_col_offset })
    };
    assert_eq!(segment(on_line(2, 0, 4)).unwrap(), "é =");
    for outside in [Span::NONE, on_line(3, 0, 1), on_line(2, 1, 4), on_line(-1, -1, -1)] {
        assert_eq!(segment(outside), None);
    }
}

#[test]
fn a_lone_carriage_return_ends_a_line() {
    let places = |source: &str| -> Vec<_> {
        let tokens = pegasp::tokenize(source).unwrap();
        tokens.iter().map(|token| (token.exact_kind, token.start, token.end)).collect()
    };
    let source = "if a: # c\n\n  '''\n''' \\\n + (\n)\n";
    assert_eq!(places(&source.replace('\n', "\r")), places(source));
}

#[test]
fn spans_and_numbers_of_tokens() {
    let tokens = pegasp::tokenize("\u{feff}é = f'{{{x}' # c".as_bytes()).unwrap();
    assert!(tokens.iter().skip(1).all(|it| tokens.source()[it.span.range()] == *it.string));
    let numbers: Vec<_> = tokens.iter().map(|token| token.kind as u8).collect();
    assert_eq!(numbers, [68, 1, 55, 59, 60, 55, 1, 55, 61, 65, 4, 0]);
}

#[test]
fn the_tokens_before_an_error_can_be_had() {
    let (tokens, error) = pegasp::tokenize_partial("a = 'b").unwrap();
    assert!(tokens.iter().map(|token| token.kind).eq([TokenType::Name, TokenType::Op]));
    assert_eq!(error.unwrap().span, Span::new(4, 5));
}

#[test]
fn a_parse_in_any_mode_keeps_the_tokens_of_tokenize() {
    for (mode, source) in [
        (Mode::Eval, "\n(a, # b\n) # c"),
        (Mode::Single, "if a:\n b"),
        (Mode::Single, "a\n# b\n"),
        (Mode::FuncType, "(a) -> b"),
    ] {
        let expected = pegasp::tokenize(source).unwrap();
        for keep_tokens in [true, false] {
            let options = Options { mode, keep_tokens, ..Options::default() };
            let tree = pegasp::parse_with(source, &options).unwrap();
            assert_eq!(Vec::from_iter(tree.tokens()), Vec::from_iter(&expected), "{source:?}");
        }
    }
}
