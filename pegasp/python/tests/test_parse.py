"""`pegasp.parse` in the place of `ast.parse`, on any host."""

import ast
import codecs
import copy
import dis
import gc
import inspect
import io
import pickle
import sys
import tokenize
import warnings
import weakref
from pathlib import Path

import pytest
from support import LIBRARY, PACKAGE, dump, fields, outcome, python, reference

import pegasp

PROGRAM = "def area(r):\n    return 3 * r ** 2\n\nresult = area(2) + 1\n"


def test_the_classroom_pipeline():
    tokens = list(tokenize.generate_tokens(io.StringIO(PROGRAM).readline))
    tree = pegasp.parse(PROGRAM)
    places = []

    class Numbers(ast.NodeVisitor):
        def visit_Constant(self, node):
            places.append((node.lineno, node.col_offset))

    Numbers().visit(tree)
    assert places == [token.start for token in tokens if token.type == tokenize.NUMBER]

    class Subtract(ast.NodeTransformer):
        def visit_BinOp(self, node):
            match self.generic_visit(node):
                case ast.BinOp(left, ast.Add(), right):
                    return ast.BinOp(left, ast.Sub(), right)
            return node

    tree = ast.fix_missing_locations(Subtract().visit(tree))
    assert ast.unparse(tree).endswith("result = area(2) - 1")
    code, names = compile(tree, "lesson.py", "exec"), {}
    exec(code, names)
    assert names["result"] == 11
    assert "-" in [step.argrepr for step in dis.get_instructions(code)]


def test_a_sample_of_the_standard_library():
    report = python(PACKAGE / "tools/compare.py", "--every", "12", LIBRARY)
    assert int(report.split()[0]) > 30


@reference
def test_the_signature_is_that_of_ast_parse():
    def described(parse):
        return [
            (it.name, it.kind, it.default) for it in inspect.signature(parse).parameters.values()
        ]

    assert described(pegasp.parse)[:-1] == described(ast.parse)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_trees_can_be_copied(duplicate):
    tree = pegasp.parse(PROGRAM + "lazy import a\ntype T[U = int] = t'{U!r}'")
    assert dump(duplicate(tree)) == dump(tree)


def test_nodes_change_one_by_one():
    first, second = pegasp.parse("a, b", mode="eval").body.elts
    del first.ctx
    for number in range(50):
        setattr(first, f"note{number}", number)
    second.parent = first
    assert (first.note49, hasattr(first, "ctx"), second.id) == (49, False, "b")
    fresh = pegasp.parse("c", mode="eval").body
    assert vars(fresh).keys() == vars(ast.parse("c", mode="eval").body).keys()


def test_the_collector_is_left_as_it_was():
    for switch, is_on in [(gc.disable, False), (gc.enable, True)]:
        switch()
        pegasp.parse(PROGRAM)
        assert gc.isenabled() == is_on


def test_more_names_and_lines_than_are_remembered():
    tree = pegasp.parse("".join(f"é{number}\n" for number in range(20_000)))
    found = [(node.value.id, node.lineno) for node in tree.body]
    assert found == [(f"é{number}", number + 1) for number in range(20_000)]
    assert found[0][0] is sys.intern("é0")


def test_cycles_through_nodes_are_collected():
    tree = pegasp.parse("x = 1")
    for node in ast.walk(tree):
        if node._fields:
            node.root = tree
    alive = weakref.ref(tree)
    del tree, node
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize(
    "source", ["0x" + "f" * 40, str(2**63), "1e400", "2j", r"'\ud800é😀'", r"b'\xff'", "u''", "..."]
)
def test_constants(source):
    assert dump(pegasp.parse(source)) == dump(ast.parse(source))


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview])
def test_buffers(kind):
    assert ast.unparse(pegasp.parse(kind(b"# coding: latin-1\r\n\xe9"))) == "é"


def test_a_tree_is_taken_as_source():
    tree = ast.parse("x")
    assert dump(pegasp.parse(tree)) == dump(tree)
    assert ast.unparse(pegasp.parse(ast.parse("'a'; __debug__"), optimize=2)) == "False"
    with pytest.raises(TypeError, match="expected Expression node, got Module"):
        pegasp.parse(tree, mode="eval")
    tree.body[0].value.ctx = ast.Store()
    with pytest.raises(ValueError, match="must have Load context"):
        pegasp.parse(tree)


def test_codecs_that_only_python_has():
    def find(name):
        if name == "shouting":
            return codecs.CodecInfo(
                None, lambda data, _="": (str(data, "ascii").upper(), len(data))
            )

    codecs.register(find)
    assert ast.unparse(pegasp.parse(b"# coding: shouting\nx")) == "X"
    codecs.unregister(find)
    assert ast.unparse(pegasp.parse(b"# coding: utf-7\n+AOk-")) == "é"
    with pytest.raises(SyntaxError, match="unknown encoding: klingon"):
        pegasp.parse(b"# coding: klingon\n")


@pytest.mark.parametrize(
    "arguments",
    [
        {"source": None},
        {"source": "'\ud800'"},
        {"filename": 1},
        {"mode": "run"},
        {"mode": None},
        pytest.param({"feature_version": (2, 7)}, marks=reference),
        {"feature_version": "3.9"},
        pytest.param({"optimize": 3}, marks=reference),
        pytest.param({"module": 1}, marks=reference),
    ],
    ids=ascii,
)
def test_bad_arguments(arguments):
    with pytest.raises((TypeError, ValueError)) as theirs:
        ast.parse(**{"source": "x"} | arguments)
    with pytest.raises(theirs.type):
        pegasp.parse(**{"source": "x"} | arguments)


@pytest.mark.parametrize("source", ["x = (1 2)\n", "if a:\nb\n", "if a:\n\tb\n        c\n", "'é\n"])
@pytest.mark.parametrize("filename", ["a.py", b"a.py", Path("a.py")])
def test_errors(source, filename):
    with pytest.raises(SyntaxError) as raised:
        pegasp.parse(source, filename)
    assert fields(raised.value) == outcome(ast.parse, source, filename)[0]
    assert fields(pickle.loads(pickle.dumps(raised.value))) == fields(raised.value)


@reference
def test_an_error_quotes_the_named_file(tmp_path):
    (file := tmp_path / "other.py").write_text("é" * 20, "utf-8")
    assert outcome(pegasp.parse, "abcdefgh $", file) == outcome(ast.parse, "abcdefgh $", file)


@reference
@pytest.mark.parametrize(
    "source",
    ["f'{a'", "f'{a +\n'", "f'}'", "f'{a!x}'", "(a", "a \\ b", "if a:\n  b\n c", "0x", "a)"],
    ids=ascii,
)
def test_only_the_parser_quotes_the_named_file(source, tmp_path):
    (file := tmp_path / "other.py").write_text("another line\n" * 4)
    assert outcome(pegasp.parse, source, file) == outcome(ast.parse, source, file)


@reference
@pytest.mark.parametrize("first", ["'\\d'", "a b", "(a"])
@pytest.mark.parametrize(
    "later",
    ["0x", "f'' 0x", "f'{0x}'", "f'}'", "f'{a'", "f'a", "1if a else b", "f'{1if a else b}'", "(a"],
)
def test_which_later_errors_replace_the_first(first, later):
    source = f"{first}\n{later}"
    ours, theirs = (outcome(it.parse, source, action="error") for it in (pegasp, ast))
    assert ours == theirs


@pytest.mark.parametrize(
    ("source", "kind", "stage"),
    [
        (b"# coding: klingon\n", "unknown-encoding", "decoding"),
        (b"# coding: hex\n", "unknown-encoding", "decoding"),
        (b"# coding: utf-7\n\xff", "undecodable-bytes", "decoding"),
        (b"# coding: utf-7\nf(a b)", "missing-comma", "parser"),
        (b"'a", "unterminated-string", "tokenizer"),
        (b"nonlocal a", "invalid-declaration", "symbol-table"),
        (b"a is 1", "is-literal", "compiler"),
    ],
)
def test_findings_have_a_kind_and_a_stage(source, kind, stage, tmp_path):
    (file := tmp_path / "a.py").write_bytes(source)
    [finding] = pegasp.check(source, file)
    assert (finding.kind, finding.stage) == (kind, stage)
    assert [it.findings for it in pegasp.check_files([file])] == [[finding]]


def test_warnings_follow_the_filters():
    with pytest.warns(SyntaxWarning, match="invalid escape") as caught:
        pegasp.parse("\n'\\d'", "a.py")
    assert [(it.filename, it.lineno) for it in caught] == [("a.py", 2)]
    with warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", module="quiet")
        pegasp.parse("'\\d'", module="quiet")
        with pytest.raises(SyntaxError, match="invalid escape"):
            pegasp.parse("'\\d'", module="loud")


def test_the_module_ast_has_the_standard_names():
    from pegasp import ast as ours

    assert (ours.parse, ours.unparse) == (pegasp.parse, pegasp.unparse)
    names = [name for name in dir(ast) if not name.startswith("__")]
    own = [name for name in names if getattr(ours, name) is not getattr(ast, name)]
    assert all(name.islower() or name.startswith("Node") for name in own)
    assert own == [
        "NodeTransformer",
        "NodeVisitor",
        "main",
        "parse",
        "unparse",
    ] or sys.version_info < (3, 15)


def test_it_can_replace_ast_parse(monkeypatch):
    monkeypatch.setattr(ast, "parse", pegasp.parse)
    assert ast.literal_eval("[1, {2: 3}]") == [1, {2: 3}]
    assert isinstance(ast.parse(ast.parse("x")), ast.Module)


def test_importing_does_not_bring_the_gil_back():
    ask = "import sys; print(getattr(sys, '_is_gil_enabled', lambda: True)())"
    assert python("-c", "import pegasp; " + ask) == python("-c", ask)
