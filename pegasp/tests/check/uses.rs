//! From a use to its variable, and back.

use std::collections::HashSet;

use pegasp::symtable::Role;

/// In `marked`, digits follow the names that are one variable each.
fn assert_variables(marked: &str) {
    let (mut source, mut marks) = (String::new(), Vec::new());
    for c in marked.chars() {
        if c.is_ascii_digit() { marks.push((source.len() as u32, c)) } else { source.push(c) }
    }
    let tree = pegasp::parse(&source).unwrap();
    let (index, table) = (tree.index(), pegasp::symtable(&tree).unwrap());
    let uses = table.uses();
    for &(end, mark) in
        marks.iter().filter(|it| marks.iter().filter(|other| other.0 == it.0).count() == 1)
    {
        let found = uses.of(uses.at(end - 1, &index).unwrap().symbol);
        let ends = found.iter().map(|it| it.span(&index).unwrap().end);
        let expected = marks.iter().filter(|it| it.1 == mark).map(|it| it.0);
        assert_eq!(Vec::from_iter(ends), Vec::from_iter(expected), "{mark} in {marked}");
    }
}

#[test]
fn uses_are_found_through_closures_and_classes() {
    for marked in [
        "a1 = b\ndef f(a2=a1):\n def g():\n  nonlocal a2\n  del a2\n return lambda: a2",
        "def f(a1):\n class A:\n  a2 = b\n  def g(s): return a1\n  c = [a1 for _ in a2]",
        "a1 = b\ndef f(a2):\n class A:\n  a3 = a13",
        "def f():\n global b, a1\n a1 = b\ndef g(a2):\n def h():\n  global a1\n  lambda: a1",
        "def f():\n [a1 for a1 in a2]\n [(a2 := b) for b in c]",
        "import a1.b, b as a1\ntry: a1.a\nexcept E(a1) as a1: f(a=a1)",
        "match b:\n case [*a1] | {c.a: [_] as a1} | {**a1} | A(a=a1): f'{a1}'",
        "T1 = b\ndef f[T2: T2](a: T2 = T1): T2\ntype A[*T3] = T3",
        "_A__b1 = __b2 = c\nclass A:\n def f():\n  global __b1\n  __b1 = c",
        "print1(b)\ndef f(): print1\ndef g(print2): print2",
        "class A:\n def f(): __class__1\n def g(): __class__1\nclass B:\n def f(): __class__2",
        "from __future__ import annotations\nimport a1\ndef f(b: a1):\n c: a1",
    ] {
        assert_variables(marked);
    }
}

#[test]
fn each_use_has_its_role() {
    use Role::*;
    let tree = pegasp::parse("global a\na: int\na = a\na += b\ndel a\ndef a(): pass").unwrap();
    let table = pegasp::symtable(&tree).unwrap();
    let uses = table.uses();
    let roles = uses.of(table.top().lookup("a").unwrap()).iter().map(|it| it.role);
    assert!(roles.eq([Declare, Declare, Bind, Read, Update, Delete, Bind]));
}

#[test]
fn the_copy_of_an_inlined_variable_has_its_uses() {
    let tree = pegasp::parse("[[a for a in b] for c in d]\nlambda: a").unwrap();
    let table = pegasp::symtable(&tree).unwrap();
    assert_eq!(table.uses().of(table.top().lookup("a").unwrap()).len(), 2);
}

#[test]
fn symbols_and_scopes_are_keys() {
    let tree = pegasp::parse("a = a\nlambda a: a").unwrap();
    let table = pegasp::symtable(&tree).unwrap();
    let symbols: HashSet<_> = table.uses().all().iter().map(|it| it.symbol).collect();
    let scopes: HashSet<_> = symbols.iter().map(|it| it.scope()).collect();
    assert_eq!((symbols.len(), scopes.len()), (2, 2));
}

#[test]
fn another_trees_nodes_get_no_answers() {
    let [one, other] = ["def f(a): pass"; 2].map(|source| pegasp::parse(source).unwrap());
    let index = one.index();
    for node in pegasp::ast::walk(other.root()) {
        assert!(
            index.parent(node).is_none()
                && index.extent(node).is_none()
                && index.name_span(node).is_none()
        );
    }
}

#[test]
fn a_deep_tree_needs_no_more_than_a_small_stack() {
    let ask = || {
        let tree = pegasp::parse(format!("a{}", " + (a).b".repeat(30_000))).unwrap();
        let (index, table) = (tree.index(), pegasp::symtable(&tree).unwrap());
        assert_eq!(index.ancestors(index.node_at(0).unwrap()).count(), 30_002);
        assert_eq!(table.uses().all().len(), 30_001);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(ask).unwrap().join().unwrap();
}
