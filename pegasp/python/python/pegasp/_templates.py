"""Building nodes from text with holes."""

import ast
import copy
import textwrap
from collections.abc import Sequence
from typing import Any, TypeAlias

from pegasp._source import Node, parse

Filling: TypeAlias = str | ast.AST | Sequence[ast.AST]

NO_NAMES = ("kind", "type_comment", "str")


def expression(text: str, /, **holes: Filling) -> ast.expr:
    """Give the expression that a text spells, with each name among the `holes` replaced.

    A node takes the place of a variable, and in a list so does a list of nodes. A `str` is another
    name, for a variable, an attribute, a parameter or anything else. The new nodes have no
    positions, and the given ones keep theirs.
    """
    return filled(parse(text.strip(), "<template>", "eval"), holes).body


def statements(text: str, /, **holes: Filling) -> list[ast.stmt]:
    """Do what `expression` does for statements, which may be indented.

    A name that is alone on its line can be filled with statements.
    """
    if text.lstrip("\r\n").startswith((" ", "\t")):
        text = textwrap.dedent(text)
    return filled(parse(text, "<template>"), holes).body


def statement(text: str, /, **holes: Filling) -> ast.stmt:
    """Do what `statements` does for a text that comes to one statement."""
    found = statements(text, **holes)
    if len(found) != 1:
        raise ValueError(f"expected one statement, found {len(found)}")
    return found[0]


def filled(root: Node, holes: dict[str, Filling]) -> Node:
    used: set[str] = set()
    waiting: list[ast.AST] = [root]

    def fill(value: object, field: str, is_item: bool) -> list[Any]:
        if isinstance(value, str) and isinstance(holes.get(value), str) and field not in NO_NAMES:
            used.add(value)
            return [holes[value]]
        if not isinstance(value, ast.AST):
            return [value]
        name = value.value if isinstance(value, ast.Expr) else value
        if not isinstance(name, ast.Name) or isinstance(given := holes.get(name.id, ""), str):
            waiting.append(value)
            return [value]
        nodes: list[Any] = list(given) if isinstance(given, (list, tuple)) else [given]
        allowed = ast.expr if name is value else (ast.expr, ast.stmt)
        if not all(isinstance(it, allowed) for it in nodes) or (len(nodes) != 1 and not is_item):
            raise TypeError(f"what was given for `{name.id}` cannot stand in its place")
        if name.id in used:
            nodes = copy.deepcopy(nodes)
        used.add(name.id)
        nodes = [in_context(node, name.ctx) for node in nodes]
        return [it if name is value or isinstance(it, ast.stmt) else ast.Expr(it) for it in nodes]

    while waiting:
        node = waiting.pop()
        for attribute in node._attributes:
            delattr(node, attribute)
        for field, value in [] if isinstance(node, ast.Constant) else ast.iter_fields(node):
            if isinstance(value, list):
                value[:] = [new for item in value for new in fill(item, field, True)]
            else:
                setattr(node, field, *fill(value, field, False))
    for name in holes.keys() - used:
        raise TypeError(f"the template has no place for `{name}`")
    return root


def in_context(node: Any, context: ast.expr_context) -> Any:
    """An expression as one that is read, assigned to or deleted. The given node is not changed."""
    if type(getattr(node, "ctx", context)) is type(context):
        return node
    node = copy.copy(node)
    node.ctx = context
    if isinstance(node, (ast.Tuple, ast.List)):
        node.elts = [in_context(item, context) for item in node.elts]
    elif isinstance(node, ast.Starred):
        node.value = in_context(node.value, context)
    return node
