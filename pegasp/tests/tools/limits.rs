//! Trees deeper than any parse gives, on the stack of a test's thread.

use pegasp::ast::{Expr, Make, Operator, Stmt, Unaryop};
use pegasp::{Arena, LiteralError};

const DEPTH: usize = 10_000;

/// Checks every tool on a module of one statement, and gives its source.
fn through_all<'a>(arena: &'a Arena, statement: Stmt<'a>) -> Result<String, pegasp::UnparseError> {
    let root = pegasp::fix_missing_locations(arena, Make(arena).module(&[statement]));
    assert_eq!(pegasp::validate(root, None), Ok(()));
    assert!(pegasp::optimize(arena, root, 2, None) == root);
    pegasp::unparse(root)
}

fn nested<'a>(arena: &'a Arena, wrap: impl Fn(Expr<'a>) -> Expr<'a>) -> Expr<'a> {
    (0..DEPTH).fold(Make(arena).constant(1), |inner, _| wrap(inner))
}

#[test]
fn deep_expressions() {
    let arena = Arena::new();
    let make = Make(&arena);
    let lists = nested(&arena, |inner| make.list(&[inner]));
    let signs = nested(&arena, |inner| make.unary_op(Unaryop::USub, inner));
    let sums = nested(&arena, |inner| make.bin_op(make.name("a"), Operator::Add, inner));
    for (node, length) in [(lists, 2 * DEPTH + 1), (signs, DEPTH + 1), (sums, 6 * DEPTH - 1)] {
        assert_eq!(through_all(&arena, make.expr_stmt(node)).unwrap().len(), length);
        assert!(matches!(pegasp::literal_eval_node(node, None), Err(LiteralError::Malformed(_))));
    }
}

#[test]
fn deep_patterns_and_branches() {
    let arena = Arena::new();
    let make = Make(&arena);
    let (name, pass) = (make.name("a"), make.pass());
    let wrap = |inner, _| make.match_sequence(&[inner]);
    let pattern = (0..DEPTH).fold(make.match_as(None, None), wrap);
    let statement = make.r#match(name, &[make.match_case(pattern, None, &[pass])]);
    assert_eq!(through_all(&arena, statement).unwrap().matches('[').count(), DEPTH);

    let branches = (0..DEPTH).fold(pass, |rest, _| make.r#if(name, &[pass], &[rest]));
    assert_eq!(through_all(&arena, branches).unwrap().matches("elif").count(), DEPTH - 1);
}

#[test]
fn deep_format_specs_are_written_and_deep_f_strings_refused() {
    let arena = Arena::new();
    let make = Make(&arena);
    let string = |value, spec| make.joined_str(&[make.formatted_value(value, -1, spec)]);
    let specs = (0..DEPTH).fold(make.joined_str(&[]), |spec, _| string(make.name("a"), Some(spec)));
    assert_eq!(through_all(&arena, make.expr_stmt(specs)).unwrap().len(), 4 * DEPTH + 3);

    let strings = nested(&arena, |inner| string(inner, None));
    assert_eq!(through_all(&arena, make.expr_stmt(strings)).unwrap_err().node, "JoinedStr");
}

#[test]
fn the_deepest_literal_of_any_source() {
    let source = format!("{}1{},", "[".repeat(200), "]".repeat(200));
    assert_eq!(pegasp::literal_eval(&source).unwrap().to_string(), format!("({source})"));
}

/// Python cannot print it, nor read it back in decimal.
#[test]
fn a_huge_integer_is_written_in_hexadecimal() {
    for source in ["9".repeat(4300), format!("0x{}", "f".repeat(3572))] {
        assert_eq!(pegasp::unparse(pegasp::parse(&source).unwrap().root()).unwrap(), source);
    }
}

#[test]
fn deep_blocks_are_refused() {
    let arena = Arena::new();
    let make = Make(&arena);
    let wrap = |inner, _| make.r#while(make.name("a"), &[inner], &[]);
    let error = through_all(&arena, (0..DEPTH).fold(make.pass(), wrap)).unwrap_err();
    assert_eq!(error.reason, "it is inside too many blocks");
}
