//! Trees that no parse gave: transformed, moved, or with one node at several places.

use pegasp::ast::{Build, Builder, Expr, Make, Mod, Name, Stmt, Transformer, preorder};
use pegasp::{Arena, Location, ValidTree, increment_lineno, parse, with_span};

fn body(root: Mod<'_>) -> &[Stmt<'_>] {
    root.as_module().unwrap().body
}

#[test]
fn a_tree_needs_positions_and_the_lines_that_they_refer_to() {
    let (tree, arena) = (parse("\nbreak").unwrap(), Arena::new());
    let make = Make(&arena);
    let refusal = |root| ValidTree::new(root, None).unwrap_err().to_string();
    assert_eq!(
        refusal(make.module(&[make.pass()])),
        "TypeError: required field \"lineno\" missing from stmt"
    );
    assert_eq!(
        refusal(tree.root()),
        "ValueError: Break was parsed, and needs the lines of its source"
    );
    assert_eq!(ValidTree::new(tree.root(), tree.lines()).unwrap().check(), tree.check());
}

#[test]
fn what_cpython_cannot_compile_is_refused() {
    let refusal = |source: &str, from: &str, to: &str| {
        let (tree, arena) = (parse(source).unwrap(), Arena::new());
        let json = pegasp::to_json(tree.root(), tree.lines()).replace(' ', "").replace(from, to);
        ValidTree::new(pegasp::from_json(&arena, json).unwrap(), None).unwrap_err().msg
    };
    let (name, tuple) = (r#""Name","id":"a""#, r#""Tuple","elts":[]"#);
    assert_eq!(refusal("a += 1", name, tuple), "Tuple can't be the target of AugAssign");
    assert_eq!(refusal("(a): b", name, tuple), "Tuple can't be the target of AnnAssign");
    assert_eq!(refusal("(a := 1)", "Store", "Load"), "NamedExpr target must have Store context");
    assert_eq!(refusal("f'{a!r}'", "114", "7"), "Unrecognized conversion character 7");
    assert_eq!(refusal("t'{a!r}'", "114", "7"), "Unrecognized conversion character 7");
    let bare = "try: pass\nexcept: pass";
    assert_eq!(refusal(bare, "Try", "TryStar"), "TryStar has a handler with no type");
}

#[test]
fn a_moved_tree_has_the_same_errors_further_down() {
    let sources = [
        "from __future__ import annotations\nnonlocal a",
        "a\nfrom __future__ import annotations",
        "def f():\n try: pass\n except* E: return 1",
        "def f():\n try: pass\n except* E: return (\n  1)",
        "def f():\n try: return 1\n finally: yield a(k=1, k=2)",
    ];
    for source in sources {
        let (tree, arena) = (parse(source).unwrap(), Arena::new());
        let moved = increment_lineno(&arena, tree.root(), 10, tree.lines());
        let found = ValidTree::new(moved, None).unwrap().check().unwrap_err();
        let expected = tree.check().unwrap_err();
        assert_eq!((&found.msg, found.offset), (&expected.msg, expected.offset));
        assert_eq!(found.lineno, expected.lineno.map(|line| line + 10));
    }
}

#[test]
fn nodes_of_a_second_source_keep_their_own_lines() {
    let (first, second) = (parse("a = 1, 2, 3").unwrap(), parse("\n\nbreak").unwrap());
    let arena = Arena::new();
    let guest = increment_lineno(&arena, body(second.root())[0], 0, second.lines());
    let root = Make(&arena).module(&[body(first.root())[0], guest]);
    let error = ValidTree::new(root, first.lines()).unwrap().check().unwrap_err();
    assert_eq!((error.lineno, error.offset), (Some(3), Some(1)));
}

#[test]
fn a_future_import_is_judged_by_its_place_in_the_tree() {
    let (tree, arena) = (parse("a\nfrom __future__ import annotations").unwrap(), Arena::new());
    let &[other, import] = body(tree.root()) else { unreachable!() };
    let is_taken = |body: &[_]| {
        ValidTree::new(Make(&arena).module(body), tree.lines()).unwrap().check().is_ok()
    };
    assert!(is_taken(&[import, import, other]));
    assert!(!is_taken(&[import, other, import]));
}

#[test]
fn a_shared_finally_is_checked_at_each_place() {
    let (tree, arena) = (parse("while a:\n try: pass\n finally: break").unwrap(), Arena::new());
    let repeat = body(tree.root())[0];
    let root = Make(&arena).module(&[repeat, repeat.as_while().unwrap().body[0]]);
    let error = ValidTree::new(root, tree.lines()).unwrap().check().unwrap_err();
    assert_eq!(error.msg, "'break' outside loop");
}

#[test]
fn a_node_in_several_scopes_has_no_one_symbol() {
    let (tree, arena) = (parse("lambda a: a\nb").unwrap(), Arena::new());
    let &[function, name] = body(tree.root()) else { unreachable!() };
    let root = Make(&arena).module(&[function, function, name, name]);
    let table = ValidTree::new(root, tree.lines()).unwrap().symtable().unwrap();
    let lambda = function.as_expr().unwrap().value.as_lambda().unwrap();
    assert_eq!(table.top().children().filter(|it| it.lookup("a").is_some()).count(), 2);
    assert_eq!((table.symbol_of(lambda.body), table.scope_opened_by(lambda)), (None, None));
    assert_eq!(table.scope_of(lambda), Some(table.top()));
    assert_eq!(table.symbol_of(name.as_expr().unwrap().value).unwrap().name(), "b");
}

#[test]
fn the_last_column_does_not_overflow() {
    let arena = Arena::new();
    let last = i32::MAX;
    let far = Location { lineno: last, col_offset: last, end_lineno: last, end_col_offset: last };
    let root = Make(&arena).module(&[with_span(&arena, Make(&arena).r#break(), far)]);
    let error = ValidTree::new(root, None).unwrap().check().unwrap_err();
    assert_eq!((error.lineno, error.offset), (Some(last), Some(last)));
}

#[test]
fn depths_that_no_source_has_need_no_more_than_a_small_stack() {
    /// Puts each name inside many stars, or many tuples.
    struct Deepen<'a> {
        arena: &'a Arena,
        stars: bool,
    }

    impl<'a> Transformer<'a> for Deepen<'a> {
        fn arena(&self) -> &'a Arena {
            self.arena
        }

        fn transform_name(&mut self, node: &'a Name<'a>) -> Expr<'a> {
            let build = self.arena.at(node.span);
            (0..30_000).fold(node.into(), |inner, _| match self.stars {
                true => build.Starred(inner, node.ctx),
                false => build.Tuple(self.arena.alloc([inner]), node.ctx),
            })
        }
    }

    let run = || {
        let (tree, arena) = (parse("[1 for a in 2]\nb[c]: 3").unwrap(), &Arena::new());
        [true, false].map(|stars| {
            let root = Deepen { arena, stars }.transform_mod(tree.root());
            let valid = ValidTree::new(root, tree.lines()).unwrap();
            let table = valid.symtable().unwrap();
            (preorder(root).filter_map(|it| table.symbol_of(it)).count(), valid.check().is_ok())
        })
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap();
    assert_eq!(thread.join().unwrap(), [(3, false), (3, true)]);
}
