"""The visitors of `pegasp.ast` do what the standard ones do, step for step."""

import ast
import pickle
import random

import pytest
from support import LIBRARY

import pegasp

SOURCE = (LIBRARY / "bisect.py").read_text("utf-8")


class Own(ast.expr):
    _fields = ("inner", "absent")


class OwnName(ast.Name):
    pass


class OwnList(list):
    pass


def meddler(base, overrides):
    """A visitor that changes the tree and itself as it goes, and notes each call."""

    class Meddler(base):
        def __init__(self):
            self.calls, self.random, self.body = [], random.Random(1), []

        def note(self, node):
            self.calls.append((type(node).__name__, getattr(node, "lineno", 0)))
            return self.random.choice([node, node, ast.Name("new", ast.Load())])

        visit_Name = visit_OwnName = note

        def visit_FunctionDef(self, node):
            self.body = node.body = OwnList(node.body)
            node.returns = Own()
            node.returns.inner = [OwnName("own", ast.Load()), None, 1]
            return super().generic_visit(node)

        def visit_If(self, node):
            self.body.append(ast.Expr(ast.Name("late", ast.Load())))
            self.visit_Compare = self.note
            return self.random.choice([None, [node, node], iter([node]), self.generic_visit(node)])

        def visit_Call(self, node):
            return self.note(node) if self.random.random() < 0.5 else None

    for name in overrides:

        def override(self, node, name=name):
            self.calls.append((name, type(node).__name__))
            return getattr(base, name)(self, node)

        setattr(Meddler, name, override)
    return Meddler()


@pytest.mark.parametrize("overrides", [(), ("visit",), ("generic_visit",)])
@pytest.mark.parametrize("name", ["NodeVisitor", "NodeTransformer"])
def test_the_same_steps(name, overrides):
    def outcome(module):
        visitor, tree = meddler(getattr(module, name), overrides), module.parse(SOURCE)
        return visitor.visit(tree) is tree, visitor.calls, ast.dump(tree)

    assert outcome(pegasp.ast) == outcome(ast)


@pytest.mark.parametrize("name", ["NodeVisitor", "NodeTransformer"])
def test_depth(name):
    visitor = pickle.loads(pickle.dumps(getattr(pegasp.ast, name)()))
    assert isinstance(visitor, getattr(ast, name))
    visitor.visit(pegasp.parse("a" + "+a" * 420))
    circle = ast.UnaryOp(ast.Not(), None)
    circle.operand = circle
    with pytest.raises(RecursionError):
        visitor.visit(circle)
