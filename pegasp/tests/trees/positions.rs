//! Positions that no parse made. The expected values are those of CPython's functions.

use pegasp::ast::*;
use pegasp::*;

fn at([lineno, col_offset, end_lineno, end_col_offset]: [i32; 4]) -> Span {
    Location { lineno, col_offset, end_lineno, end_col_offset }.into()
}

/// The numbers of each node that has a position, with -9 for a missing one.
fn numbers<'a>(node: impl Node<'a>) -> Vec<[i32; 4]> {
    let spans = preorder(node).filter_map(Reflect::span);
    spans.map(|span| span.position(None).numbers().map(|it| it.unwrap_or(-9))).collect()
}

#[test]
fn missing_locations_come_from_the_nearest_node_above() {
    let arena = Arena::new();
    let make = Make(&arena);
    let only_start = Position { start: Some(Point { line: 6, column: 1 }), end: None };
    let iter = with_span(&arena, make.starred(make.name("b")), only_start);
    let list = make.list_comp(make.name("a"), &[make.comprehension(make.name("a"), iter, &[], 0)]);
    let module = make.module(&[make.expr_stmt(with_span(&arena, list, at([5, 2, 7, 3])))]);
    assert_eq!(
        numbers(fix_missing_locations(&arena, module)),
        [[1, 0, 1, 0], [5, 2, 7, 3], [5, 2, 7, 3], [5, 2, 7, 3], [6, 1, 7, 3], [6, 1, 7, 3]]
    );
}

#[test]
fn a_tree_with_all_its_locations_is_not_copied() {
    let arena = Arena::new();
    let make = Make((&arena).at(Span::new(0, 1)));
    let list = make.list(&[make.name("a")]);
    assert_eq!(fix_missing_locations(&arena, list).node_id(), list.node_id());
}

#[test]
fn a_location_is_copied_to_the_node_alone() {
    let arena = Arena::new();
    let make = Make(&arena);
    let placed = with_span(&arena, make.pass(), at([-1, -1, 3, i32::MAX]));
    let list = copy_location(&arena, make.list(&[make.name("a")]), placed);
    assert_eq!(numbers(list), [[-1, -1, 3, i32::MAX], [-9; 4]]);
    assert_eq!(numbers(copy_location(&arena, placed, make.module(&[]))), numbers(placed));
    assert_eq!(numbers(copy_location(&arena, placed, make.pass())), [[-1, -1, -9, -9]]);
}

#[test]
fn lines_can_move_up_past_the_first() {
    let arena = Arena::new();
    let make = Make(&arena);
    let placed = Make((&arena).at(Span::new(2, 6))).pass();
    let module = (&arena)
        .Module((&arena).list(&[placed, make.pass()]), (&arena).list(&[make.type_ignore(9, "")]));
    let moved = increment_lineno(&arena, module, -5, &LineIndex::new("a\npass"));
    assert_eq!(numbers(moved), [[-3, 0, -3, 4], [-9; 4]]);
    assert_eq!(moved.as_module().unwrap().type_ignores[0].lineno, 4);
}

#[test]
fn positions_count_only_on_request() {
    let arena = Arena::new();
    let pass = |span| Make((&arena).at(span)).pass();
    let (first, second) = (pass(Span::new(0, 4)), pass(Span::new(5, 9)));
    let lines = &LineIndex::new("pass\npass");
    assert!(compare(first, second));
    assert!(!compare_with_positions(first, lines, second, lines));
    assert!(!compare_with_positions(first, None, second, None));
    assert!(!compare_with_positions(pass(Span::NONE), None, second, None));
    assert!(!compare_with_positions(first, None, pass(Span::NONE), lines));
    assert!(compare_with_positions(second, lines, pass(at([2, 0, 2, 4])), None));
}

#[test]
fn a_position_that_fits_no_span_lives_as_long_as_its_arena() {
    let (arena, other) = (Arena::new(), Arena::new());
    let json = r#"{"_type":"Pass","lineno":900001,"col_offset":900002,"end_lineno":900003,"end_col_offset":-7}"#;
    let read: Stmt = from_json(&arena, json).unwrap();
    assert_eq!(to_json(read, None), json);
    let moved = increment_lineno(&arena, read, 10, None);
    assert_eq!(numbers(moved), [[900011, 900002, 900013, -7]]);
    let far = Location { lineno: -5, col_offset: -6, end_lineno: -5, end_col_offset: -4 };
    let placed = with_span(&arena, read, far);
    let copy = copy_location(&other, Make(&other).pass(), moved);

    let spans = [read, placed].map(|node| node.span());
    drop(arena);
    assert_eq!(spans.map(|span| span.position(None)), [Position::default(); 2]);
    assert_eq!(numbers(copy), [[900011, 900002, 900013, -7]]);
}

#[test]
fn only_a_parsed_node_has_text() {
    let (tree, arena) = (parse("é = 1").unwrap(), Arena::new());
    let parsed = tree.root().as_module().unwrap().body[0];
    assert_eq!(tree.text(parsed), Some("é = 1"));
    assert_eq!(tree.text(increment_lineno(&arena, parsed, 0, tree.lines())), None);
    assert_eq!(tree.text(Make(&arena).pass()), None);
    for span in [Span::new(0, 1), Span::new(4, 2), Span::new(0, 99), parsed.span().to(Span::NONE)] {
        assert_eq!(tree.text(span), None);
    }
}
