//! What a name stands for, where Python evaluates it and where it does not.

use pegasp::ast::{Node, preorder};
use pegasp::symtable::Binding::{self, Free, GlobalExplicit, GlobalImplicit, Local};
use pegasp::{parse, symtable};

/// Checks the name after the `@@` of a source, with annotations postponed and not. `definitions`
/// are the names of the scopes that bind it.
#[track_caller]
fn resolves(source: &str, binding: Binding, definitions: &[&str]) {
    for head in ["", "from __future__ import annotations\n"] {
        let start = head.len() + source.find("@@").unwrap();
        let tree = parse(format!("{head}{}", source.replace("@@", ""))).unwrap();
        let table = symtable(&tree).unwrap();
        let mut names = preorder(tree.root()).filter(|node| node.kind_name() == "Name");
        let name = names.find(|node| node.span().unwrap().start as usize == start).unwrap();
        let symbol = table.symbol_of(name).unwrap();
        let scopes: Vec<_> = symbol.definitions().map(|it| it.scope().name()).collect();
        assert_eq!((symbol.binding(), &*scopes), (binding, definitions), "{}", tree.source());
        assert_eq!(symbol.scope().lookup(symbol.name()), Some(symbol));
    }
}

#[test]
fn an_annotation_uses_an_import() {
    for usage in ["x: @@T", "def f(a: @@T): pass", "def f() -> @@T: pass", "class K: x: @@T"] {
        resolves(&format!("import T\n{usage}"), GlobalImplicit, &["top"]);
    }
    for usage in ["x: @@T", "x: a[@@T] = 1", "a.x: @@T", "x: (lambda a=@@T: a)", "(@@T): a"] {
        resolves(&format!("import T\ndef f(): {usage}"), GlobalImplicit, &["top"]);
    }
    resolves("def f(): x: @@int", GlobalImplicit, &[]);
}

#[test]
fn an_annotation_sees_the_functions_around_it() {
    resolves("import T\ndef f():\n x: @@T\n import T", Free, &["f"]);
    resolves("def f(T):\n def g():\n  def h(): x: @@T", Free, &["f"]);
    resolves("def f(T):\n def g():\n  nonlocal T\n  x: @@T", Free, &["f"]);
    resolves("def f(T):\n def g():\n  global T\n  x: @@T", GlobalImplicit, &["top"]);
    resolves("def f[T](a: @@T): pass", Free, &["f"]);
    resolves("import T\ndef f(T: @@T): pass", GlobalImplicit, &["top"]);
    resolves("class K:\n def m(self, __a): x: @@__a", Free, &["m"]);
    resolves("def f(__class__):\n class K:\n  def m(self): x: @@__class__", Free, &[]);
}

#[test]
fn only_what_stands_in_a_class_sees_its_variables() {
    let class = |body| format!("import T\nclass K:\n T = 1\n {body}");
    resolves(&class("x: @@T"), GlobalImplicit, &["K", "top"]);
    resolves(&class("def m[U](a: @@T): pass"), GlobalImplicit, &["K", "top"]);
    resolves(&class("x = @@T"), Local, &["K", "top"]);
    resolves(&class("def m(self): x: @@T"), GlobalImplicit, &["top"]);
    resolves(&class("x: (lambda: @@T)"), GlobalImplicit, &["top"]);
    resolves("def f(T):\n class K:\n  global T\n  x: @@T", GlobalExplicit, &["top"]);
}

#[test]
fn lambdas_and_comprehensions_in_annotations_have_their_variables() {
    resolves("def f(T): x: (lambda T: @@T)", Local, &["<lambda>"]);
    resolves("def f(T): x: (lambda: @@T)", Free, &["f"]);
    resolves("x: (lambda T: lambda: @@T)", Free, &["<lambda>"]);
    resolves("def f(T): x: [@@T for T in T]", Local, &["<listcomp>"]);
    resolves("def f(T): x: [T for T in @@T]", Free, &["f"]);
    resolves("def f(T): x: [T for T in a] | @@T", Free, &["f"]);
}

#[test]
fn the_variable_of_an_inlined_comprehension_defines_nothing_outside_it() {
    resolves("[T for T in a]\ndef f(): @@T", GlobalImplicit, &[]);
    resolves("def f(T):\n def g():\n  [T for T in a]\n  x: @@T", Free, &["f"]);
}
