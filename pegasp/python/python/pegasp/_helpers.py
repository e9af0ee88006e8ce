"""The helpers of the standard `ast` that would pass over what the host does not know.

They read a node's `_fields`. A parse extends those of each node that uses a newer field, but a node
may be built or changed later. So these are the host's own functions, made to look again.

The visitors are here too. Their loop is native, but for the depths of a deep tree.
"""

import ast
import functools
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

from pegasp._native import Walker
from pegasp._nodes import NEWER_FIELDS, hides_nodes
from pegasp._source import parse

host_iter_fields = ast.iter_fields


def refresh(node: ast.AST) -> None:
    """Make `_fields` name the newer fields if one of them is in use, as a parse would."""
    node_class = type(node)
    for base in node_class.__mro__:
        if newer := NEWER_FIELDS.get(base):
            every, unknown = newer
            if any(getattr(node, field, None) for field in unknown):
                own = tuple(field for field in node_class._fields if field not in every)
                vars(node)["_fields"] = every + own
            elif vars(node).get("_fields", ())[: len(every)] == every:
                del vars(node)["_fields"]
            return


@functools.wraps(host_iter_fields)
def iter_fields(node: ast.AST) -> Iterator[tuple[str, Any]]:
    if isinstance(node, CLASSES):
        refresh(node)
    return host_iter_fields(node)


def refresh_all(tree: object) -> None:
    # Nodes are met once, so that a cycle is left for the host's function to refuse.
    waiting, met = [tree], set()
    while waiting:
        value = waiting.pop()
        if isinstance(value, (ast.AST, list)) and id(value) not in met:
            met.add(id(value))
            waiting += value if isinstance(value, list) else [it for _, it in iter_fields(value)]


def refreshing(helper: Callable[..., object]) -> Callable[..., object]:
    @functools.wraps(helper)
    def refreshed(*args: object, **options: object) -> object:
        refresh_all([*args, *options.values()])
        return helper(*args, **options)

    return refreshed


def rebound(function: Any) -> Any:
    """A function of the standard module that calls these helpers in the place of its own."""
    copy = FunctionType(function.__code__, NAMESPACE, None, function.__defaults__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return functools.update_wrapper(copy, function)


class NodeVisitor(ast.NodeVisitor):
    __doc__ = ast.NodeVisitor.__doc__

    def generic_visit(self, node: ast.AST) -> Any:
        """Visit the children of a node that has no method of its own."""
        if not VISITOR.walk(self, node):
            plain_visit(self, node)


class NodeTransformer(NodeVisitor, ast.NodeTransformer):
    __doc__ = ast.NodeTransformer.__doc__

    def generic_visit(self, node: ast.AST) -> ast.AST:
        """Replace each child of a node with what visiting it gives."""
        return node if TRANSFORMER.walk(self, node) else plain_transform(self, node)


CLASSES = tuple(NEWER_FIELDS)
NAMESPACE: dict[str, Any] = dict(vars(ast))
REPLACED: dict[str, Any] = {"parse": parse, "main": rebound(vars(ast)["main"])}
"""What `pegasp.ast` has in the place of the host's."""

if NEWER_FIELDS:
    REPLACED |= {"iter_fields": iter_fields, "dump": refreshing(ast.dump)}
    if "compare" in NAMESPACE:
        REPLACED["compare"] = refreshing(NAMESPACE["compare"])
if hides_nodes():
    for name in ("iter_child_nodes", "walk", "fix_missing_locations", "increment_lineno"):
        REPLACED[name] = rebound(NAMESPACE[name])

plain_visit = rebound(ast.NodeVisitor.generic_visit)
plain_transform: Callable[..., ast.AST] = rebound(ast.NodeTransformer.generic_visit)
REFRESH = (CLASSES, refresh) if hides_nodes() else None
VISITOR = Walker(ast.NodeVisitor.visit, NodeVisitor.generic_visit, False, REFRESH)
TRANSFORMER = Walker(ast.NodeVisitor.visit, NodeTransformer.generic_visit, True, REFRESH)
REPLACED |= {"NodeVisitor": NodeVisitor, "NodeTransformer": NodeTransformer}
NAMESPACE.update(REPLACED)
for replacement in REPLACED.values():
    if replacement is not parse:
        # This is where pickle looks for it.
        replacement.__module__ = "pegasp.ast"
