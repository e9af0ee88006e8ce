"""From source or nodes to a code object."""

import ast
import marshal
import os
import sys
from importlib.util import MAGIC_NUMBER
from typing import Any

from pegasp import _native
from pegasp._settings import Path
from pegasp._source import as_bytes, conclude, lacks_codec, parse

FUTURE = 0x1FE0000
OBSOLETE = 0x10
ONLY_AST, OPTIMIZED_AST = 0x400, 0x8000
# These change how the prompt's input is parsed: barry_as_FLUFL, and the two flags of `codeop`.
FOR_PROMPT = 0x400000 | 0x200 | 0x4000
KNOWN = FUTURE | OBSOLETE | ONLY_AST | OPTIMIZED_AST | FOR_PROMPT
KNOWN |= ast.PyCF_TYPE_COMMENTS | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT


def compile(
    source: Any,
    filename: Path,
    mode: str,
    flags: int = 0,
    dont_inherit: bool = False,
    optimize: int = -1,
    *,
    module: str | None = None,
    _feature_version: int = -1,
) -> Any:
    """Give the code object that the builtin `compile` gives in Python 3.15.

    Only 3.15 can hold that code, so any other interpreter raises `RuntimeError`.
    """
    if flags & ~KNOWN:
        raise ValueError("compile(): unrecognised flags")
    if not -1 <= optimize <= 2:
        raise ValueError("compile(): invalid optimize value")
    if not dont_inherit:
        flags |= sys._getframe(1).f_code.co_flags & FUTURE
    if flags & FOR_PROMPT:
        raise ValueError("pegasp.compile() takes neither barry_as_FLUFL nor the flags of codeop")
    level = min(sys.flags.optimize, 2) if optimize == -1 else optimize
    has_comments = bool(flags & ast.PyCF_TYPE_COMMENTS)
    if flags & ONLY_AST:
        return parse(
            source,
            filename,
            mode,
            type_comments=has_comments,
            feature_version=_feature_version if _feature_version >= 0 else None,
            optimize=level if flags & OPTIMIZED_AST else -1,
            module=module,
        )
    if MAGIC_NUMBER != _native.MAGIC:
        host = f"{sys.implementation.name} {sys.version.split()[0]}"
        raise RuntimeError(f"pegasp.compile() makes code for CPython 3.15, which {host} cannot run")
    if has_comments or not isinstance(module, str | None):
        source = parse(source, filename, mode, type_comments=has_comments, module=module)
    if not isinstance(source, (str, bytes, ast.AST)):
        source = as_bytes(source)
    name = os.fsdecode(filename)
    options = name, mode, level, flags & FUTURE, bool(flags & ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    report: Any = _native.compile(source, *options)
    if isinstance(source, bytes) and lacks_codec(report):
        report = _native.compile(parse(source, name, mode, module=module), *options)
    if report[1]:
        conclude(report, "" if isinstance(source, ast.AST) else source, name, mode, module)
    return marshal.loads(report[0])
