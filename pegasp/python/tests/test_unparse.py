"""`pegasp.unparse`, and the reading of Python's objects that it rests on."""

import ast as host
import enum
import re

import pytest
from support import LIBRARY, python, reference

import pegasp
from pegasp import ast

NEWER = [
    "import os\nx = t'a{b}c'\ny = 2",
    "lazy import a\nlazy from .b import c",
    "type A[T: int = str, *U, **V] = T",
    "class C[T]:\n\n    def f[U = T]():\n        pass",
    "{**a for a in b}",
    "[*a for a in b]",
]


def name(text="a"):
    return ast.Name(text, ast.Load())


def without(node, field):
    delattr(node, field)
    return node


def changed(source, **fields):
    node = ast.parse(source).body[0]
    node = node.value if isinstance(node, ast.Expr) else node
    vars(node).update(fields)
    return node


@pytest.mark.parametrize("source", NEWER)
def test_newer_syntax_comes_back(source):
    assert ast.unparse(ast.parse(source)) == source


@reference
def test_a_sample_of_the_standard_library():
    for path in sorted(LIBRARY.glob("*.py"))[::12]:
        tree = host.parse(path.read_bytes())
        assert pegasp.unparse(tree) == host.unparse(tree), path


class Word(str):
    pass


class Colour(enum.IntEnum):
    RED = 1


@pytest.mark.parametrize(
    "value",
    [
        *[None, True, ..., 0, -1, 2**63, -(2**63), -(2**200), 1.5, 1e999, 2j, b"\xff"],
        *["é\ud800😀", Word("a"), (), (1, ("a", None)), frozenset([1])],
    ],
    ids=ascii,
)
def test_constants(value):
    assert ast.unparse(ast.Constant(value)) == host.unparse(ast.Constant(value))


def test_built_trees_need_no_positions_and_no_optional_fields():
    call = ast.Call(ast.Name(id="f"), (name(),), [ast.keyword(value=name("b"))])
    body = [ast.Assign([name("x")], call), ast.If(name(), [ast.Return()], None)]
    function = ast.FunctionDef("g", ast.arguments(args=[ast.arg("a")]), body, lineno=None)
    expected = "def g(a):\n    x = f(a, **b)\n    if a:\n        return"
    assert ast.unparse(ast.Module([function])) == expected


def test_any_node_or_a_list_of_statements():
    tree = ast.parse("'doc'\nx = [a for a in b if c for d in e]\nclass C: pass\nimport f as g")
    clauses = tree.body[1].value.generators
    for part in [*ast.walk(tree), tree.body, tree.body[2:], clauses, []]:
        assert ast.unparse(part) == host.unparse(part)


def test_type_comments():
    source = "x = 1 # type: ignore[a]\ny = 2 # type: int"
    assert ast.unparse(ast.parse(source, type_comments=True)) == source
    built = ast.Module([ast.Assign([name()], name(), lineno=7)], [ast.TypeIgnore(7, "")])
    assert ast.unparse(built) == host.unparse(built) == "a = a # type: ignore"


def test_subclasses_and_their_properties():
    class Computed(ast.Name):
        id = property(lambda _: "b")

    class Broken(ast.Name):
        id = property(lambda _: 1 / 0)

    assert ast.unparse(ast.List([Computed.__new__(Computed)])) == "[b]"
    with pytest.raises(ZeroDivisionError):
        ast.unparse(Broken.__new__(Broken))


class Unknown(ast.expr):
    _fields = ("value",)


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ("x", "expected a node, found `str`"),
        (None, "expected a node, found `NoneType`"),
        ([name(), name()], "expected a list of statements, found `Name` in it"),
        (ast.Await(Unknown(name())), "Await.value: expected a node, found `Unknown`"),
        (ast.Set([name(), None]), "Set.elts[1]: expected a node, found `NoneType`"),
        (ast.Set([ast.Pass()]), "Set.elts[0]: expected a node of the type `expr`, found `Pass`"),
        (ast.Set("ab"), "Set.elts: expected a list, found `str`"),
        (ast.Await(without(name(), "id")), "Await.value: `Name` lacks its field `id`"),
        (without(ast.Constant(1), "value"), "`Constant` lacks its field `value`"),
        (name(1), "Name.id: expected a str, found `int`"),
        (changed("from a import b", level="1"), "ImportFrom.level: expected an int, found `str`"),
        (ast.Constant(([],)), "Constant.value: expected a constant, found `list`"),
        (ast.Constant(Colour.RED), "Constant.value: expected a constant, found `Colour`"),
    ],
)
def test_a_wrong_type_or_a_missing_field(tree, message):
    with pytest.raises(TypeError, match=f"^{re.escape(message)}$"):
        ast.unparse(tree)


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        (name("\ud800"), "surrogate"),
        (changed("from a import b", level=2**40), "32 bits"),
        (ast.Raise(None, name()), "a cause but no exception"),
        (changed("{a: b}", keys=[]), "differ in number"),
        (changed("a < b", ops=[]), "differ in number"),
        (ast.arguments(kwonlyargs=[ast.arg("a")]), "needs an entry"),
        (ast.arguments(defaults=[name()]), "more defaults"),
        (ast.MatchAs(ast.MatchValue(name())), "no name"),
        (ast.MatchClass(name(), [], [], [ast.MatchAs()]), "differ in number"),
    ],
)
def test_nothing_is_left_out(tree, message):
    with pytest.raises(ValueError, match=message):
        ast.unparse(tree)


def test_cycles():
    direct = ast.Await(name())
    direct.value = direct
    items = []
    items.append(ast.List(items))
    for tree in (direct, ast.Set(items)):
        with pytest.raises(ValueError, match="inside itself"):
            ast.unparse(tree)


def test_one_node_in_many_places():
    node = name()
    for level in range(200):
        node = ast.List([node, node])
        if level == 1:
            assert ast.unparse(node) == "[[a, a], [a, a]]"
    with pytest.raises(ValueError, match="copies"):
        ast.unparse(node)


def test_any_depth_is_written_or_refused():
    script = """if True:
        import functools, threading
        from pegasp import ast

        def attempt(wrap, node, finish=lambda it: it):
            levels = [node]
            for _ in range(30_000):
                levels.append(wrap(levels[-1]))
            try:
                print(len(ast.unparse(finish(levels[-1]))))
            except ValueError:
                print("refused")
            while levels:
                levels.pop()

        def work():
            a = ast.Name("a", ast.Load())
            attempt(lambda it: ast.List([it], ast.Load()), a)
            attempt(lambda it: ast.While(a, [it], []), ast.Pass())
            attempt(lambda it: (it,), 1, ast.Constant)

        threading.stack_size(2 << 20)
        threading.Thread(target=work).start()
    """
    assert python("-c", script).split() == ["60001", "refused", "refused"]
