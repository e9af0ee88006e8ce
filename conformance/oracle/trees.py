"""What the helpers of the ast module give."""

import ast
import zlib
from collections.abc import Iterable, Iterator

from protocol import Case

INDENTS = (None, "", "  ", "| ")
LONGEST_INDENTED = 1_000
# CPython's dump takes quadratic time in the depth, and cubic time with an indent.
DEEPEST = 300


def shallow_tree(case: Case) -> ast.AST | None:
    tree = case.tree()
    level = [] if tree is None else [tree]
    for _ in range(DEEPEST):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    return None if level else tree


def dump(case: Case) -> str | None:
    """The dump, with options that the length of the source picks."""
    tree = shallow_tree(case)
    if tree is None:
        return None
    length = len(case.source.encode() if isinstance(case.source, str) else case.source)
    indents = INDENTS if length <= LONGEST_INDENTED else INDENTS[:2]
    try:
        text = ast.dump(
            tree,
            annotate_fields=bool(length & 1),
            show_empty=bool(length & 2),
            include_attributes=length % 3 == 0,
            color=length % 7 == 0,
            indent=indents[length // 4 % len(indents)],
        )
    except ValueError:
        # An integer has too many digits to print.
        return None
    return text.replace("\x1b", "^") + "\n"


def helpers(case: Case) -> str | None:
    tree = shallow_tree(case)
    if tree is None:
        return None
    visited = (node for node in preorder(tree) if isinstance(node, ast.stmt | ast.expr | ast.arg))
    try:
        answers = {
            "json": full_dump(tree),
            "walk": names(ast.walk(tree)),
            "preorder": names(preorder(tree)),
            "postorder": names(postorder(tree)),
            "visitor": names(visited),
            "transformer": full_dump(Rewriter().visit(tree)),
            "increment": full_dump(ast.increment_lineno(case.parse(), 3)),
        }
    except ValueError:
        return None
    return " ".join(f"{key}={zlib.crc32(text.encode()):x}" for key, text in answers.items()) + "\n"


def full_dump(tree: ast.AST) -> str:
    return ast.dump(tree, include_attributes=True, show_empty=True)


def names(nodes: Iterable[ast.AST]) -> str:
    return "".join(type(node).__name__ for node in nodes)


def preorder(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        yield from preorder(child)


def postorder(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield from postorder(child)
    yield node


class Rewriter(ast.NodeTransformer):
    """Replaces every name, drops each `pass` and doubles each `break`."""

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.copy_location(ast.Name("renamed", node.ctx), node)

    def visit_Pass(self, node: ast.Pass) -> None:
        return None

    def visit_Break(self, node: ast.Break) -> list[ast.AST]:
        return [node, node]
