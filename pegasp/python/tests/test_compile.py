import argparse
import ast
import asyncio
import sys
from pathlib import Path

import pytest

import pegasp

IS_TARGET = sys.version_info[:2] == (3, 15)
on_target = pytest.mark.skipif(not IS_TARGET, reason="the code is for 3.15")


@pytest.mark.skipif(IS_TARGET, reason="this host can run the code")
def test_another_host_says_why():
    with pytest.raises(RuntimeError, match=r"for CPython 3\.15"):
        pegasp.compile("1", "f", "eval")


@on_target
@pytest.mark.parametrize("level", [0, 1, 2])
def test_source_and_tree_give_the_builtins_code(level):
    source = Path(argparse.__file__).read_bytes()
    expected = compile(source, "f", "exec", optimize=level)
    assert pegasp.compile(source, "f", "exec", optimize=level) == expected
    assert pegasp.compile(ast.parse(source), "f", "exec", optimize=level) == expected


@on_target
@pytest.mark.parametrize(
    ("source", "mode", "flags"),
    [
        ("'a'; x", "single", 0),
        ("[x for x in y]", "eval", 0),
        ("class C:\n def f(a: b): c: d\n e: f", "exec", 0x1000000),
        ("async for a in b: await c", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT),
        ("x = [a async for a in b]", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT),
        ("x: int\nasync with a: pass", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT),
    ],
)
def test_modes_and_flags(source, mode, flags):
    assert pegasp.compile(source, "f", mode, flags) == compile(source, "f", mode, flags)


@on_target
def test_top_level_await_runs():
    code = pegasp.compile("await sleep(0, 7)", "f", "eval", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    assert asyncio.run(eval(code, vars(asyncio))) == 7


@on_target
def test_errors_and_warnings():
    for source in ("break", ast.parse("break")):
        with pytest.raises(SyntaxError, match="'break' outside loop"):
            pegasp.compile(source, "f", "exec")
    with pytest.warns(SyntaxWarning, match="always true"):
        pegasp.compile("assert (1, 2)", "f", "exec")
    with pytest.raises(TypeError, match="expected Expression node"):
        pegasp.compile(ast.parse("1"), "f", "eval")
