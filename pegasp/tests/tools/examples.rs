//! The programs in `examples/`.

#![expect(dead_code, reason = "each example has its own `main`")]

#[path = "../../examples/analyse.rs"]
mod analyse;
#[path = "../../examples/fold_constants.rs"]
mod fold_constants;
#[path = "../../examples/log_calls.rs"]
mod log_calls;
#[path = "../../examples/safe_filter.rs"]
mod safe_filter;

const PROGRAM: &[u8] = include_bytes!("program.py");

#[test]
fn the_analyser_lists_what_a_program_has() {
    let report = analyse::analyse(&pegasp::parse(PROGRAM).unwrap());
    let expected = [
        "3: from __future__ import annotations",
        "5: import asyncio",
        "8: class Box",
        "9: function Box.size, complexity 3",
        "12: function Box.size.weigh, complexity 3",
        "15: call sum",
        "15: call weigh",
        "18: function main, complexity 3",
        "20: call print",
        "20: call ?.size",
        "20: call Box",
        "29: call asyncio.run",
        "29: call main",
    ];
    assert_eq!(report, expected);
}

/// CI also has CPython run the result.
#[test]
fn logging_comes_first_but_after_what_must() {
    let logged = String::from_utf8(log_calls::log_calls(PROGRAM).unwrap()).unwrap();
    let old = logged.split_inclusive('\n').filter(|line| !line.contains("__logging__"));
    assert_eq!(old.collect::<String>().as_bytes(), PROGRAM);
    assert!(logged.contains('#'));
    for part in [
        "annotations\nimport logging as __logging__\n\nimport asyncio",
        "true.\"\"\"\n        __logging__.warning(\"entering size\")\n",
        "weigh(item):\n            __logging__.warning(\"entering weigh\")\n",
        "main():\n    __logging__.warning(\"entering main\")\n",
    ] {
        assert!(logged.contains(part), "{part} is not in {logged}");
    }
}

#[test]
fn folding_keeps_the_meaning() {
    for (source, folded) in [
        ("x = 60 * 60 * 24 + y * (2 ** 3)", "x = 86400 + y * 8"),
        ("x = (1 - 3) ** y, -7 // 2, -7 % 2", "x = ((-2) ** y, -4, 1)"),
        ("x = 'a' + 'b' + 'c'", "x = 'abc'"),
        ("x = 1 // 0, 2 ** -1, 9 ** 99, y + 1 + 2", "x = (1 // 0, 2 ** (-1), 9 ** 99, y + 1 + 2)"),
        ("'a' + 'b'", "'a' + 'b'"),
    ] {
        assert_eq!(fold_constants::fold_constants(source.as_bytes()).unwrap(), folded);
    }
}

#[test]
fn only_safe_filters_pass() {
    let check = safe_filter::check_filter;
    assert_eq!(check("not -1 < age <= 9 and (land in {'NZ', 'AU'} or name is None)"), Ok(()));
    for (filter, reason) in [
        ("a or open('x')", "Call is not allowed: open('x')"),
        ("[a.b]", "Attribute is not allowed: a.b"),
        ("a < 9 ** 9 ** 9", "BinOp is not allowed: 9 ** 9 ** 9"),
        ("_＿builtins__", "Name is not allowed: _＿builtins__"),
        ("f'{a}'", "JoinedStr is not allowed: f'{a}'"),
        ("-a", "UnaryOp is not allowed: -a"),
        ("import os", "SyntaxError: invalid syntax (line 1, column 1)"),
    ] {
        assert_eq!(check(filter), Err(reason.to_owned()));
    }
}
