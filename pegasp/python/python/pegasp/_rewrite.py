"""From a changed tree to the smallest edit of its source."""

import ast
from typing import TYPE_CHECKING, Any, overload

from pegasp import _native
from pegasp._source import as_bytes, parse

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

MODES = {ast.Expression: "eval", ast.Interactive: "single", ast.FunctionType: "func_type"}


@overload
def rewrite(source: str, tree: ast.AST, *, type_comments: bool = ...) -> str: ...
@overload
def rewrite(source: "ReadableBuffer", tree: ast.AST, *, type_comments: bool = ...) -> bytes: ...
def rewrite(source: Any, tree: ast.AST, *, type_comments: bool = False) -> str | bytes:
    """Give `source`, changed just enough to parse to `tree`. Comments and layout are kept.

    The tree is one that was parsed from `source` and then changed. Text gives text, and bytes give
    bytes in the same encoding. A tree that no text parses to raises `ValueError`, and one with a
    field that is missing or of the wrong type `TypeError`.

    A tree that has a type comment is taken to have them all. `type_comments` says the same of one
    that has none left.
    """
    if not isinstance(source, (str, bytes)):
        source = as_bytes(source)
    new = _native.rewrite(source, tree, bool(type_comments))
    if new is not None:
        return new
    # This raises, unless the source names a codec that only Python has.
    parse(source, mode=MODES.get(type(tree), "exec"), type_comments=type_comments)
    assert isinstance(source, bytes)
    codec = _native.declared_encoding(source)
    old = source.decode(codec)
    text = rewrite(old, tree, type_comments=type_comments)
    return source if text == old else text.encode(codec)
