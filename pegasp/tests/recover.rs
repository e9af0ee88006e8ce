//! What `recover` makes of the mistakes that people make.

use pegasp::ast::{Mod, preorder};
use pegasp::{
    DumpOptions, Finding, Mode, Options, TokenType, Version, parse, recover, recover_with,
};

/// The source as it was read, with `x` for a hole.
fn repaired(source: &str) -> String {
    let (tree, mut text) = (recover(source).0, source.to_owned());
    for repair in tree.repairs().iter().rev() {
        text.replace_range(repair.span.range(), &format!("«{}»", repair.inserted));
    }
    text
}

fn lines(errors: &[Finding]) -> Vec<i32> {
    errors.iter().filter_map(|error| error.lineno).collect()
}

#[test]
fn the_smallest_repair_is_made() {
    for expected in [
        "obj.«x»",
        "f(a,«)» ",
        "from a import«x» ",
        "from a«import x»",
        "def«x():»\n    pass\n",
        "def f(«)»:\n    return 1\n",
        "def f(a, b«):»\n    c = 1\n    d = 2\n",
        "for a«in x:»\n    pass\n",
        "if a«:»\n    b\nelse«:»\n    c\n",
        "try:\n    a«finally:x»\nb\n",
        "try:\n a«finally:x»\n",
        "try:\n try:\n  a«finally:x\nfinally:x»\n",
        "def f():\n    \'\'\'Do it.\n\n    It is not that.\n    See, too.«\'\'\'»\n\n    return 1\n",
        "x = f'{a«,» b} {c«,» d}'\n",
        "for a in«x:x»\n",
        "async def f() ->«x:x»\ndef g(): pass\n",
        "class A:\n    @property«def x():x»\n\nclass B: pass\n",
        "x = f(a, b[1«])»\ny = 2\n",
        "x = {\n    'a': f(1«),»\n    'b': 2,\n}\n",
        "x = f«(»\n    a,\n    b,\n)\n",
        "x = f(\"a, b«\"»)\n",
        "x = f'{a«}'»\ny = 1\n",
        "x = [1«,» 2]; y = (3«,» 4)\n",
        "class A:\n    '''Doc«'''»\n    a = 1\n    def f(self):\n        '''Doc'''\n",
        "@decorator«def x():x»",
    ] {
        let source: String = expected.split(['«', '»']).step_by(2).collect();
        assert_eq!(
            repaired(&source).replace("«async def", "«def").replace("class x:", "def x():"),
            expected
        );
    }
    assert_eq!(repaired("whlie a:\n    b\n"), "«while» a:\n    b\n");
    assert_eq!(repaired("a = 1 $\nb = 0777\n"), "a = 1 «»\nb = «x»\n");
    assert_eq!(repaired("if a:\n     b\n    c\n    d\n"), "if a:\n«    »b\n    c\n    d\n");
}

#[test]
fn half_typed_code_keeps_what_was_typed() {
    for (source, expected) in [
        ("obj.", "Expr(value=Attribute(value=Name(id='obj'), attr=''))"),
        ("from a import ", "ImportFrom(module='a', names=[alias(name='')], level=0, is_lazy=0)"),
        ("import a.", "Import(names=[alias(name='a.')], is_lazy=0)"),
        ("'abc", "Expr(value=Constant(value='abc')), Expr(value=Name(id=''))"),
    ] {
        assert_eq!(
            recover(source).0.dump(&DumpOptions::default()),
            format!("Module(body=[{expected}])")
        );
    }
}

#[test]
fn a_hole_spans_the_text_that_it_stands_for() {
    let (tree, _) = recover("a = 1__0\n%%% ??? !!!\nb = \n");
    let holes: Vec<_> = pegasp::holes(tree.root())
        .filter_map(|hole| tree.text(pegasp::ast::Reflect::span(hole)?))
        .collect();
    assert_eq!(holes, ["1__0", "%%% ??? !!!", ""]);
}

#[test]
fn each_error_is_what_it_would_be_alone() {
    let slips = [
        ("    def f(self, a, b):", "    def f(self, a, b)"),
        ("        total = sum(a, b)", "        total = sum(a b)"),
        ("        name = 'é' + 'text'", "        name = 'é' + 'text"),
        ("        items = [a, (b, 1)]", "        items = [a, (b, 1]"),
        ("        return g(a, b)", "        return g(a, b"),
        ("        size = 10", "        size = 010"),
        ("        a = b", "       a = b"),
        ("        if a: b", "        if a:"),
        ("        print(a)", "        print a"),
    ];
    let source = |is_broken: &dyn Fn(usize) -> bool, ending: &str| {
        let line = |index: usize| if is_broken(index) { slips[index].1 } else { slips[index].0 };
        let body: String = (0..slips.len())
            .map(|it| format!("{}\n        pass\n        pass\n", line(it)))
            .collect();
        format!("import os\n\nclass A:\n{body}").replace('\n', ending)
    };
    for ending in ["\n", "\r\n", "\r"] {
        let text = source(&|_| true, ending);
        let (_, mut errors) = recover(&text);
        assert_eq!(errors[0], *parse(&text).unwrap_err());
        errors.sort_by_key(|error| error.lineno);
        let shown = |it: &Finding| (it.to_string(), it.end_lineno, it.end_offset, it.kind);
        let alone = |slip| shown(&parse(source(&|index| index == slip, ending)).unwrap_err());
        assert_eq!(
            errors.iter().map(shown).collect::<Vec<_>>(),
            (0..slips.len()).map(alone).collect::<Vec<_>>()
        );
    }
}

#[test]
fn what_only_follows_from_a_mistake_is_not_reported() {
    for source in [
        "a = 1\n    b = 2\n    if c:\n        d\n    e = 3\nf = 4\n",
        "tr:\n    a\nexcept E:\n    b\n",
        "$:\n    a\nexcept E:\n    b\n",
        "else:\n    a\n",
        "this is only some prose, and no code at all.\nx = 1\n",
        "class A:\n     f(self):\n        pass\n    def g(self):\n        pass\n",
    ] {
        assert_eq!(recover(source).1.len(), 1, "{source}");
    }
}

#[test]
fn a_body_survives_any_header() {
    for header in ["def", "def f(a, (", "class 1 2 3:", "for for for", "$ ? !", "with a as 1 +:"] {
        let source = format!("before = 1\n{header}\n    one = 1\n    two = 2\nafter = 2\n");
        let (tree, errors) = recover(&source);
        let assignments =
            preorder(tree.root()).filter(|node| matches!(node, pegasp::ast::AnyNode::Assign(_)));
        let Mod::Module(module) = tree.root() else { panic!("{source}") };
        let outer = module.body.iter().filter(|statement| statement.as_assign().is_some());
        assert_eq!((errors.len(), assignments.count(), outer.count()), (1, 4, 2), "{source}");
    }
}

#[test]
fn a_mistake_on_each_of_many_lines_is_reported_once() {
    for (before, line, after) in [
        ("", "a = = 1\n", ""),
        ("", "f(a, b\n", ""),
        ("", "$\n", ""),
        ("x = {\n", "  1: a b,\n", "}\n"),
        ("x = [\n", "    (a b),\n", "]\n"),
        ("x = [\n", "    a b,\n", "]\n"),
    ] {
        let first = 1 + before.len().min(1) as i32;
        let mut found = lines(&recover(format!("{before}{}{after}", line.repeat(400))).1);
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(first..first + 400), "{line}");
    }
}

#[test]
fn bytes_that_are_no_text_give_a_tree_too() {
    for source in [
        &b"a = 1\nb = \0\nc = (\n"[..],
        b"a = 1\nb = \xff\nc = (\n",
        b"\xef\xbb\xbfa = 1\nb = \nc = (",
    ] {
        let (tree, errors) = recover(source);
        assert_eq!(
            (
                tree.root()
                    .as_module()
                    .unwrap()
                    .body
                    .iter()
                    .filter_map(|it| it.as_assign())
                    .count(),
                errors.len()
            ),
            (3, 2)
        );
    }
}

#[test]
fn the_options_hold() {
    let errors = |source, options: Options| lines(&recover_with(source, &options).1);
    assert_eq!(
        errors("f(a b,\n  c d)", Options { mode: Mode::Eval, ..Options::default() }),
        [1, 2]
    );
    assert_eq!(
        errors("a = \nb = \n", Options { mode: Mode::Single, ..Options::default() }),
        [1, 2]
    );
    let target = Options { target_version: Some(Version::V3_9), ..Options::default() };
    assert_eq!(errors("type A = int\na = \ntype B = str\n", target), [2, 1, 3]);
    assert_eq!(
        errors("from __future__ import barry_as_FLUFL\na = \nb <> c\nd = \n", Options::default()),
        [2, 4]
    );
}

#[test]
fn tokens_and_comments_go_on_after_an_error() {
    let (tree, _) = recover("a = 'b  # one\nc = 0777  # two\nif d  # three\n    e\n");
    assert!(
        tree.comments()
            .map(|it| it.string)
            .skip_while(|it| *it == "# one")
            .eq(["# two", "# three"])
    );
    let names =
        tree.tokens().filter(|it| it.kind == TokenType::Name).map(|it| (it.string, it.start.0));
    assert_eq!(names.collect::<Vec<_>>(), [("a", 1), ("c", 2), ("if", 3), ("d", 3), ("e", 4)]);
}

#[test]
fn the_rest_is_skipped_when_the_budget_is_used_up() {
    let source = format!("a = 1\nx = [\n{}]\n", "    f(1,\n".repeat(3000));
    let (tree, errors) = recover(&source);
    assert_eq!(tree.text(tree.root().as_module().unwrap().body[0]), Some("a = 1"));
    assert!(tree.repairs().iter().any(|it| it.span.range().len() > source.len() / 2));
    assert!(errors.iter().any(|error| error.kind == pegasp::FindingKind::TooManyErrors));
}

#[test]
fn comments_cost_no_budget() {
    let source = "# A comment that is long.\n".repeat(3000) + &"b = = 1\nc = 2\n".repeat(300);
    assert_eq!(recover(source).1.len(), 300);
}

#[test]
fn a_form_feed_is_part_of_a_margin() {
    assert_eq!(repaired("if a:\n  b\n\x0c   c\n  d\n"), "if a:\n  b\n«  »c\n  d\n");
}
