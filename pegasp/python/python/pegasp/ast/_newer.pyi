# What `pegasp.ast` has that the host's `ast` may lack. This module exists only as a stub.
import ast
import builtins
import sys
from typing import Any

from pegasp._source import parse as parse
from pegasp._unparse import unparse as unparse

__all__ = [
    "AsyncFunctionDef",
    "ClassDef",
    "FunctionDef",
    "Import",
    "ImportFrom",
    "Interpolation",
    "NodeTransformer",
    "NodeVisitor",
    "ParamSpec",
    "TemplateStr",
    "TypeAlias",
    "TypeVar",
    "TypeVarTuple",
    "parse",
    "type_param",
    "unparse",
]

if sys.version_info >= (3, 15):
    from ast import Import as Import
    from ast import ImportFrom as ImportFrom
    from ast import NodeTransformer as NodeTransformer
    from ast import NodeVisitor as NodeVisitor
else:
    class Import(ast.Import):
        is_lazy: int | None
        def __init__(
            self, names: list[ast.alias] = ..., is_lazy: int | None = ..., **position: int | None
        ) -> None: ...

    class ImportFrom(ast.ImportFrom):
        is_lazy: int | None
        def __init__(
            self,
            module: str | None = ...,
            names: list[ast.alias] = ...,
            level: int | None = ...,
            is_lazy: int | None = ...,
            **position: int | None,
        ) -> None: ...

    # The host's stub has a `visit_Import` that a method for the class above could not override.
    class NodeVisitor:
        def visit(self, node: ast.AST) -> Any: ...
        def generic_visit(self, node: ast.AST) -> Any: ...

    class NodeTransformer(NodeVisitor):
        def generic_visit(self, node: ast.AST) -> ast.AST: ...

if sys.version_info >= (3, 12):
    from ast import AsyncFunctionDef as AsyncFunctionDef
    from ast import ClassDef as ClassDef
    from ast import FunctionDef as FunctionDef
    from ast import TypeAlias as TypeAlias
    from ast import type_param as type_param
else:
    class type_param(ast.AST):
        lineno: int
        col_offset: int
        end_lineno: int
        end_col_offset: int

    class TypeAlias(ast.stmt):
        name: ast.Name
        type_params: list[type_param]
        value: ast.expr
        def __init__(
            self, name: ast.Name, type_params: list[type_param], value: ast.expr, **position: int
        ) -> None: ...

    class FunctionDef(ast.FunctionDef):
        type_params: list[type_param]

    class AsyncFunctionDef(ast.AsyncFunctionDef):
        type_params: list[type_param]

    class ClassDef(ast.ClassDef):
        type_params: list[type_param]

if sys.version_info >= (3, 13):
    from ast import ParamSpec as ParamSpec
    from ast import TypeVar as TypeVar
    from ast import TypeVarTuple as TypeVarTuple
elif sys.version_info >= (3, 12):
    class TypeVar(ast.TypeVar):
        default_value: ast.expr | None

    class ParamSpec(ast.ParamSpec):
        default_value: ast.expr | None

    class TypeVarTuple(ast.TypeVarTuple):
        default_value: ast.expr | None

else:
    class TypeVar(type_param):
        name: str
        bound: ast.expr | None
        default_value: ast.expr | None
        def __init__(
            self,
            name: str,
            bound: ast.expr | None = ...,
            default_value: ast.expr | None = ...,
            **position: int,
        ) -> None: ...

    class ParamSpec(type_param):
        name: str
        default_value: ast.expr | None
        def __init__(
            self, name: str, default_value: ast.expr | None = ..., **position: int
        ) -> None: ...

    class TypeVarTuple(type_param):
        name: str
        default_value: ast.expr | None
        def __init__(
            self, name: str, default_value: ast.expr | None = ..., **position: int
        ) -> None: ...

if sys.version_info >= (3, 14):
    from ast import Interpolation as Interpolation
    from ast import TemplateStr as TemplateStr
else:
    class TemplateStr(ast.expr):
        values: list[ast.expr]
        def __init__(self, values: list[ast.expr] = ..., **position: int | None) -> None: ...

    class Interpolation(ast.expr):
        value: ast.expr
        str: builtins.str
        conversion: int
        format_spec: ast.expr | None
        def __init__(
            self,
            value: ast.expr,
            str: builtins.str | None,
            conversion: int,
            format_spec: ast.expr | None = ...,
            **position: int | None,
        ) -> None: ...
