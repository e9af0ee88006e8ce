"""The syntax of 3.15 on every host, and the gate for older versions."""

import sys

import pytest

import pegasp
from pegasp import ast

NEWER = {
    "type X = int": 12,
    "def f[T](): pass": 12,
    "f'{'a'}'": 12,
    "class C[T = int]: pass": 13,
    "t'{a}'": 14,
    "try: pass\nexcept A, B: pass": 14,
    "lazy import a": 15,
    "{**a for a in b}": 15,
}


@pytest.mark.parametrize(("source", "since"), NEWER.items())
def test_the_target_version_is_strict(source, since):
    for target in [None, since, (3, since), f"3.{since}"]:
        assert isinstance(pegasp.parse(source, target_version=target), ast.Module)
    with pytest.raises(SyntaxError):
        pegasp.parse(source, target_version=(3, since - 1))
    assert [it.is_error for it in pegasp.check(source, target_version=(3, since - 1))] == [True]


@pytest.mark.parametrize("target", ["3.2", "new", (4, 0), 99])
def test_an_unknown_target_is_refused(target):
    with pytest.raises(ValueError, match="version"):
        pegasp.parse("x", target_version=target)


def test_nodes_that_the_host_may_lack():
    match pegasp.parse("type A[*B] = t'{c}'").body:
        case [ast.TypeAlias(ast.Name("A"), [ast.TypeVarTuple("B")], ast.TemplateStr([field]))]:
            assert isinstance(field, ast.Interpolation) and isinstance(field, ast.expr)
            assert (field.str, field.col_offset, field.end_col_offset) == ("c", 15, 18)
        case other:
            pytest.fail(ast.dump(other[0]))
    assert ast.TemplateStr.__module__ == ("ast" if sys.version_info >= (3, 14) else "pegasp.ast")


def test_a_lazy_import_stays_marked():
    lazy, eager = pegasp.parse("lazy from a import b\nimport c").body
    assert (type(lazy), lazy.is_lazy, eager.is_lazy) == (ast.ImportFrom, 1, 0)
    assert "is_lazy=1" in ast.dump(lazy)
    assert eager._fields == ast.Import._fields


def test_visitors_enter_fields_that_the_host_may_lack():
    tree = pegasp.parse("def f[T: bound = default](): pass")
    names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
    assert names == ["bound", "default"]


def test_helpers_see_a_newer_field_that_is_set_later():
    eager, lazy = ast.parse("import a"), ast.parse("lazy import a")
    changed = ast.parse("import a")
    changed.body[0].is_lazy = 1
    if hasattr(ast, "compare"):
        assert ast.compare(changed, lazy) and not ast.compare(changed, eager)
    assert ast.dump(changed) == ast.dump(lazy)
    changed.body[0].is_lazy = 0
    assert ast.dump(changed) == ast.dump(eager)
    eager.body[0].is_lazy = 1
    assert dict(ast.iter_fields(eager.body[0]))["is_lazy"] == 1


def test_walkers_enter_a_newer_field_that_is_set_later():
    def tree():
        tree, parameter = ast.parse("def f(): pass"), ast.TypeVar("T")
        parameter.default_value = ast.Name("a", ast.Load())
        tree.body[0].type_params.append(parameter)
        return tree

    class Rename(ast.NodeTransformer):
        def visit_Name(self, node):
            return ast.Name("b", node.ctx)

    assert ast.Name in map(type, ast.walk(tree()))
    assert ast.unparse(Rename().visit(tree())) == "def f[T = b]():\n    pass"
    placed = ast.increment_lineno(ast.fix_missing_locations(tree()))
    assert placed.body[0].type_params[0].default_value.lineno == 2


@pytest.mark.parametrize("optimize", [-1, 1])
def test_a_tree_as_source_keeps_newer_syntax(optimize):
    tree = ast.parse("lazy import a\nt'{b}'")
    again = ast.parse(tree, optimize=optimize)
    assert ast.dump(again, include_attributes=True) == ast.dump(tree, include_attributes=True)
    with pytest.raises(ValueError, match="target_version"):
        ast.parse(tree, target_version=11)
