import ast
from typing import TypeAlias, final

from pegasp._nodes import Mould

_Number: TypeAlias = int | None
_Fields: TypeAlias = tuple[
    str, str, _Number, _Number, _Number, _Number, str | None, str, str, _Number, int
]
_Report: TypeAlias = tuple[ast.mod | None, list[_Fields]]

MAGIC: bytes
VERSION: str
USES_DICT_LAYOUT: bool

@final
class Settings:
    def __new__(
        cls,
        mode: str,
        type_comments: bool,
        feature_version: int | None,
        target_version: str | None,
        optimize: int,
        drops_docstrings: bool,
        task: str,
        top_level_await: bool,
    ) -> Settings: ...

@final
class Ticket:
    def wait(self) -> tuple[_Report, bytes] | OSError: ...

@final
class Pool:
    def __new__(cls, settings: Settings, threads: int) -> Pool: ...
    def submit(self, path: str) -> Ticket: ...

@final
class Walker:
    def __new__(
        cls,
        visit: object,
        generic_visit: object,
        transforms: bool,
        refresh: tuple[tuple[type, ...], object] | None,
    ) -> Walker: ...
    def walk(self, visitor: object, node: object) -> bool: ...

def rewrite(source: str | bytes, tree: ast.AST, type_comments: bool) -> str | bytes | None: ...
def diff(path: str, old: bytes, new: bytes) -> str: ...
def replace_file(path: str, old: bytes, new: bytes) -> None: ...
def run(source: str | bytes, settings: Settings) -> _Report: ...
def rebuild(tree: ast.AST, settings: Settings) -> ast.mod: ...
def compile(
    source: str | bytes | ast.AST,
    filename: str,
    mode: str,
    optimize: int,
    future_flags: int,
    top_level_await: bool,
) -> tuple[bytes | None, list[_Fields]]: ...
def unparse(node: object, has_ignores: bool) -> str: ...
def declared_encoding(source: bytes) -> str: ...
def fstring_bounds(source: str) -> list[int]: ...
def hint_start(source: str, error_line: int, is_about_comma: bool) -> int: ...
def added() -> dict[str, type[ast.AST]]: ...
def schema() -> list[tuple[str, str, bool, bool, list[tuple[str, str, str]]]]: ...
def install(moulds: list[Mould]) -> None: ...
def cores() -> int: ...
def command(args: list[str]) -> int: ...
