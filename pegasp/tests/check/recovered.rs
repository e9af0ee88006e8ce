//! The check and the symbol table of a source with syntax errors.

use pegasp::{
    Finding, Options, Stage, Version, check_all, parse, recover, recover_with, rewrite, symtable,
    unparse, validate,
};

use crate::all::{found, summary};

/// What is found after the parse, with the warnings.
fn later(source: &str) -> Vec<String> {
    let mut findings = check_all(source, &Options::default());
    assert!(findings[0].stage < Stage::SymbolTable, "{source}");
    findings.retain(|finding| finding.stage >= Stage::SymbolTable);
    summary(&findings)
}

#[test]
fn the_errors_of_all_stages_come_together() {
    assert_eq!(
        found("break\nx = = 1\ndef f(a, a):\n    g(a b)\n    nonlocal c\ny is 1"),
        [
            "2 invalid-syntax",
            "1 misplaced-jump",
            "3 duplicate-parameter",
            "4 missing-comma",
            "5 invalid-declaration",
            "6 is-literal"
        ]
    );
}

#[test]
fn nothing_follows_from_a_repair() {
    let sources = [
        "df f():\n    return 1\n    yield\n",
        "def f(a b)):\n    if a:\n        return 1\n",
        "asyn def f():\n    await a\n    async with b: pass\n",
        "fr a in b:\n    break\n    if a: continue\n",
        "def f():\n    a = 1\nb = 2\n    return a\n    if b:\n        yield b\n",
        "def f():\n    for a in b:\n        pass\n  c = 1\n        break\n    return\n",
        "def f():\nreturn 1\n",
        "def f():\n    a\nif b:\n        return\n    c\n",
        "class K:\n    def f():\n        a\nreturn\n    def g(): pass\n",
        "class K:\n        return\n    def g(): pass\n",
        "class K:\n    a = 1\n        b = 2\n        return\n",
        "class K:\n    def f():\n        a\n    if b:\n            return\n        else:\n            c\n",
        "class K:\n    def f():\n    a = 1\n    return a\n",
        "f() = 1; return\n",
        "f(a=1, a=2 3)\n",
        "x = (1 (2) 3)\n",
        "x = f a,\n    *b\n",
        "def f():\n    a $= 1\n    def g():\n        nonlocal a\n",
        "df f():\n    a = 1\n    def g():\n        nonlocal a\n",
        "def f():\n    df g():\n        a = 1\n    global a\n",
        "def f():\n    df g():\n        global a\n    a: int\n",
        "def f():\n    a b\n    global a, b\n",
        "async def f():\n    df g():\n        yield\n    return 1\n",
        "def f():\n    try: pass\n    finally:\n        df g():\n            return\n",
        "'doc' $\nfrom __future__ import annotations\n",
        "from __future__ imprt division\nfrom __future__ import annotations\n",
        "from __future__ import \n",
        "try: pass\nexcept: pass\nfinaly: pass\n",
        "try: pass\nexcept $: pass\nexcept E: pass\n",
        "match a:\n    case $: pass\n    case 1: pass\n",
        "def f($, $): pass\n",
    ];
    for source in sources {
        assert_eq!(later(source), [""; 0], "{source}");
    }
}

#[test]
fn what_is_sure_is_reported_beside_a_repair() {
    let cases = [
        ("df f():\n    g(a=1, a=2)\n", "2 repeated-keyword"),
        ("df f():\n    lambda a, a: 1\n", "2 duplicate-parameter"),
        ("class A(:\n    def f(self):\n        break\n", "3 misplaced-jump"),
        ("def f():\n    x = = 1\n    break\n", "3 misplaced-jump"),
        ("def f():\n    x = = 1\n    a\n    global a\n", "4 invalid-declaration"),
        ("def f(:\n    pass\nreturn\n", "3 misplaced-jump"),
        ("if a b:\n    pass\nelif c:\n    pass\nelse:\n    break\n", "6 misplaced-jump"),
        ("def f():\n    break\n      a\n", "2 misplaced-jump"),
        ("class K:\n    def f():\n        break\n   a\n", "3 misplaced-jump"),
        ("x = = 1\nnonlocal a\n", "2 invalid-declaration"),
        ("x = = 1\nimport a\nfrom __future__ import division\n", "3 misplaced-import"),
        ("x = = 1\n@a\nclass K:\n    @b\n    def f(): pass\n    return\n", "6 misplaced-jump"),
    ];
    for (source, expected) in cases {
        for ending in ["\n", "\r\n", "\r"] {
            assert_eq!(later(&source.replace('\n', ending)), [expected], "{source}");
        }
    }
}

#[test]
fn a_target_refuses_every_piece() {
    let options = Options { target_version: Some(Version::V3_9), ..Options::default() };
    let lines = |findings: Vec<Finding>| Vec::from_iter(findings.iter().filter_map(|it| it.lineno));
    let source = "lazy import a\nt'a', t'b'\nf'{f'{'\\n'}'}'\nmatch a:\n case 1: x[*a]\n";
    assert_eq!(lines(check_all(source, &options)), [1, 2, 2, 3, 3, 4, 5]);
    assert_eq!(lines(recover_with(source, &options).1), [1, 2, 2, 3, 3, 4, 5]);
    // The repair of the handler is no syntax of the source.
    let source = "t'a'\ntry: pass\nexcept A B: pass\nt'b'\nbreak";
    assert_eq!(lines(check_all(source, &options)), [3, 1, 4, 5]);
    assert_eq!(check_all("t'a', ".repeat(5_000), &options).len(), 100);
}

#[test]
fn every_unknown_feature_is_an_error_of_the_parse() {
    let errors = recover("from __future__ import a, division, b\nx = = 1").1;
    assert_eq!(summary(&errors)[1..], ["1 unknown-feature", "1 unknown-feature"]);
}

#[test]
fn a_recovered_tree_has_a_symbol_table_with_no_holes() {
    let source = "import a.\nfrom b import \ndef f(c, c, *):\n    nonlocal d\n    d = c + \n";
    let tree = recover(source).0;
    let table = symtable(&tree).unwrap();
    let names = table.scopes().flat_map(|(_, scope)| scope.symbols()).map(|symbol| symbol.name());
    assert_eq!(Vec::from_iter(names), ["a", "f", ".format", "c", "d"]);
    assert!(symtable(&recover("nonlocal a").0).is_ok());
    assert!(symtable(&parse("nonlocal a").unwrap()).is_err());
}

#[test]
fn the_other_tools_refuse_a_recovered_tree() {
    for source in ["obj.", "f(a b)", "if a\n    pass", "from . import", "from .$ import a", "$"] {
        let (tree, errors) = recover(source);
        assert_eq!(*tree.check().unwrap_err(), errors[0]);
        assert!(unparse(tree.root()).unwrap_err().reason.contains("hole"), "{source}");
        assert!(validate(tree.root(), tree.lines()).unwrap_err().msg.contains("hole"));
        assert!(rewrite(&tree, tree.root()).unwrap_err().to_string().contains("hole"));
    }
    assert!(recover("from __future__ import a").0.check().is_err());
    assert_eq!(recover("a is 1").0.check().unwrap().len(), 1);
}
