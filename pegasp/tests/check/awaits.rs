//! The options for code that is typed at a prompt. The answers are those of `compile()`.

use pegasp::{Options, Version};

fn error(source: &str, target_version: Option<Version>) -> Option<String> {
    let options = Options { top_level_await: true, target_version, ..Options::default() };
    pegasp::check_with(source, &options).err().map(|error| error.msg.clone())
}

#[test]
fn the_module_may_await() {
    for source in [
        "await x",
        "async for a in b: pass",
        "async with a: pass",
        "[x async for x in y]",
        "[await x for x in y]",
        "def f(a=await x): pass",
        "class A(await x): pass",
        "global a; await a",
    ] {
        assert!(pegasp::check(source).is_err(), "{source}");
        assert_eq!(error(source, None), None, "{source}");
        assert_eq!(error(source, Some(Version::V3_9)), None, "{source}");
    }
}

#[test]
fn other_scopes_are_as_strict_as_before() {
    for (source, message) in [
        ("class A: await x", "'await' outside function"),
        ("class A:\n async with a: pass", "'async with' outside async function"),
        ("lambda: await x", "'await' outside async function"),
        ("x: await y", "await expression cannot be used within an annotation"),
        ("await x; yield", "'yield' outside function"),
        ("await x; return 1", "'return' outside function"),
    ] {
        assert_eq!(error(source, None).as_deref(), Some(message));
    }
    let nested = "[[x async for x in y] for z in w]";
    assert!(error(nested, None).is_none() && error(nested, Some(Version::V3_9)).is_some());
}

#[test]
fn a_tree_remembers_the_option() {
    let options = Options { top_level_await: true, ..Options::default() };
    for (source, awaits) in [("async with a: pass", true), ("a", false)] {
        let tree = pegasp::parse_with(source, &options).unwrap();
        assert_eq!(pegasp::symtable(&tree).unwrap().top().is_coroutine(), awaits);
        assert_eq!(
            pegasp::ValidTree::from(&tree).with_top_level_await(false).check().is_err(),
            awaits
        );
    }
}

#[test]
fn separate_statements_do_not_see_each_other() {
    let options = Options { separate_statements: true, ..Options::default() };
    let error = |source| pegasp::check_with(source, &options).err().map(|it| it.kind.name());
    for source in ["a\nfrom __future__ import annotations", "a = 1\nif b: global a"] {
        assert!(pegasp::check(source).is_err() && error(source).is_none(), "{source}");
    }
    assert_eq!(error("a\nfrom __future__ import b"), Some("unknown-feature"));
    assert_eq!(error("a\nif b: a = 1; global a"), Some("invalid-declaration"));
    assert_eq!(error("return\nnonlocal a"), Some("misplaced-jump"));
}
