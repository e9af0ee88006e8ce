"""A fast `ast.parse` that reads the syntax of Python 3.15 on any interpreter from 3.11.

>>> import pegasp
>>> pegasp.unparse(pegasp.parse("x = (1+2)"))
'x = 1 + 2'
"""

from pegasp import _native, ast
from pegasp._compile import compile
from pegasp._files import CheckedFile, ParsedFile, check_files, parse_files
from pegasp._findings import Finding
from pegasp._recover import Repair, recover
from pegasp._rewrite import rewrite
from pegasp._rewrite_files import RewrittenFile, rewrite_files
from pegasp._source import check, parse
from pegasp._templates import expression, statement, statements
from pegasp._unparse import unparse

__all__ = [
    "CheckedFile",
    "Finding",
    "ParsedFile",
    "Repair",
    "RewrittenFile",
    "ast",
    "check",
    "check_files",
    "compile",
    "expression",
    "parse",
    "parse_files",
    "recover",
    "rewrite",
    "rewrite_files",
    "statement",
    "statements",
    "unparse",
]
__version__: str = _native.VERSION
