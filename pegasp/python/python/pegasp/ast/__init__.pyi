# isort: skip_file
# Of two imports of one name, some type checkers take the first and some the last.
import sys
from pegasp._source import parse as parse
from ast import *  # type: ignore[no-redef]  # noqa: F403
from ast import AST, expr, stmt
from pegasp._source import parse as parse  # noqa: F811

if sys.version_info < (3, 12):
    from ast import Name

    class type_param(AST):
        lineno: int
        col_offset: int
        end_lineno: int
        end_col_offset: int

    class TypeVar(type_param):
        name: str
        bound: expr | None
        default_value: expr | None

    class ParamSpec(type_param):
        name: str
        default_value: expr | None

    class TypeVarTuple(type_param):
        name: str
        default_value: expr | None

    class TypeAlias(stmt):
        name: Name
        type_params: list[type_param]
        value: expr

if sys.version_info < (3, 14):
    import builtins

    class TemplateStr(expr):
        values: list[expr]

    class Interpolation(expr):
        value: expr
        str: builtins.str
        conversion: int
        format_spec: expr | None
