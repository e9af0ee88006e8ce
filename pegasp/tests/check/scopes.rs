//! From nodes to scopes and symbols.

use pegasp::ast::{AnyNode, Node, Reflect, preorder};
use pegasp::symtable::{Binding, ScopeKind};
use pegasp::{Tree, parse, symtable};

/// The first node of a kind that has this text.
fn node<'a>(tree: &'a Tree, kind: &str, text: &str) -> AnyNode<'a> {
    let has_text = |node: AnyNode| node.span().is_some_and(|it| &tree.source()[it.range()] == text);
    preorder(tree.root()).find(|&node| node.kind_name() == kind && has_text(node)).unwrap()
}

#[test]
fn each_part_of_a_definition_stands_in_its_own_scope() {
    let tree = parse("@d\ndef f[T: b](p: a = v): return [e for x in i]").unwrap();
    let table = symtable(&tree).unwrap();
    let scope = |name| table.scope_of(node(&tree, "Name", name)).unwrap();
    let places = ["d", "v", "b", "a", "i", "e"].map(|it| (scope(it).kind(), scope(it).name()));
    let expected = [
        (ScopeKind::Module, "top"),
        (ScopeKind::Module, "top"),
        (ScopeKind::TypeVariable, "T"),
        (ScopeKind::Annotation, "__annotate__"),
        (ScopeKind::Function, "f"),
        (ScopeKind::Function, "<listcomp>"),
    ];
    assert_eq!(places, expected);
    assert!(scope("e").is_inlined());
    assert_eq!(scope("e").parent(), Some(scope("i")));
    assert_eq!(scope("i").children().count(), 0);
    assert_eq!(table.scope_of(node(&tree, "arg", "p: a")), Some(scope("i")));
}

#[test]
fn a_definition_stands_outside_the_scope_that_it_opens() {
    let tree = parse("class A[T]: pass").unwrap();
    let table = symtable(&tree).unwrap();
    let class = node(&tree, "ClassDef", tree.source());
    assert_eq!(table.scope_of(class), Some(table.top()));
    assert_eq!(table.symbol_of(class), table.top().lookup("A"));
    let body = table.scope_opened_by(class).unwrap();
    assert_eq!((body.kind(), body.lineno()), (ScopeKind::Class, 1));
    assert_eq!(body.parent().unwrap().kind(), ScopeKind::TypeParameters);
    assert_eq!(table.scope_opened_by(tree.root()), Some(table.top()));
    assert_eq!(table.scope_opened_by(node(&tree, "Pass", "pass")), None);
}

#[test]
fn every_binder_has_its_symbol() {
    let source = "import a.b\ntry: pass\nexcept E as c: pass\nmatch 1:\n case [d, *e, {**f}]: pass";
    let tree = parse(source).unwrap();
    let table = symtable(&tree).unwrap();
    let symbols = preorder(tree.root()).filter_map(|node| table.symbol_of(node));
    let bound: Vec<_> = symbols.filter(|it| it.binding() == Binding::Local).collect();
    assert_eq!(bound.iter().map(|it| it.name()).collect::<Vec<_>>(), ["a", "c", "d", "e", "f"]);
}

#[test]
fn every_node_with_a_position_has_a_scope() {
    let tree = parse(
        "from __future__ import annotations\nfrom a import *\n(b): c\n\
         class K[T, *U, **V](B, k=1):\n  x: int\n  async def m(s, /, *a, k: (lambda q: q) = 1):\n    \
         y: z\n    async with a as b: {k: await v async for k in f(*a, k=1)}\n\
         match 1:\n  case K(_, k={1: [*_]}) | None: type A = B\ntry: pass\nexcept: pass",
    )
    .unwrap();
    let table = symtable(&tree).unwrap();
    for node in preorder(tree.root()).filter(|node| node.span().is_some()) {
        assert!(table.scope_of(node).is_some(), "{node:?}");
    }
    let postponed = node(&tree, "Name", "int");
    assert_eq!(table.scope_of(postponed).unwrap().name(), "K");
    assert_eq!(table.symbol_of(postponed).unwrap().binding(), Binding::GlobalImplicit);
    let lambda = table.scope_opened_by(node(&tree, "Lambda", "lambda q: q"));
    assert_eq!(lambda.unwrap().name(), "<lambda>");
    assert_eq!(table.scope_of(node(&tree, "Name", "q")), lambda);
}

#[test]
fn symbols_come_in_the_order_of_the_source() {
    let tree = parse("lambda z, y, x: lambda b, a: lambda: (y, x, z)").unwrap();
    let table = symtable(&tree).unwrap();
    let (_, middle) = table.scopes().find(|&(depth, _)| depth == 2).unwrap();
    let names: Vec<_> = middle.symbols().map(|symbol| symbol.name()).collect();
    assert_eq!(names, ["b", "a", "y", "x", "z"]);
}

#[test]
fn an_error_without_a_line_still_has_its_span() {
    let source = "def f():\n try: pass\n except* a:\n  with b: return";
    let error = pegasp::check(source).unwrap_err();
    assert_eq!((error.lineno, &source[error.span.range()]), (Some(-1), "return"));
}
