"""From nodes back to source."""

import ast
from collections.abc import Sequence

from pegasp import _native

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
WHOLE_LINES = (ast.stmt, ast.excepthandler, ast.match_case)


def unparse(ast_obj: ast.AST | Sequence[ast.AST]) -> str:
    """Give the source of a node or a list of statements, as `ast.unparse` does in Python 3.15.

    A field that is missing or of the wrong type raises `TypeError`, and a part that the text has
    no place for raises `ValueError`. The tree is not otherwise validated.
    """
    if not isinstance(ast_obj, (list, tuple)):
        return one(ast_obj)
    pieces: list[str] = []
    for node in ast_obj:
        if pieces and isinstance(node, WHOLE_LINES) and isinstance(ast_obj[0], WHOLE_LINES):
            pieces.append("\n\n" if isinstance(node, DEFINITIONS) else "\n")
        elif pieces and not isinstance(node, ast.comprehension):
            raise TypeError(f"expected a list of statements, found `{type(node).__name__}` in it")
        pieces.append(one(node))
    return "".join(pieces)


def one(node: object) -> str:
    return _native.unparse(node, bool(getattr(node, "type_ignores", None)))
