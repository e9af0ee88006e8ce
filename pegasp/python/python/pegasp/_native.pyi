import ast
from typing import TypeAlias, final

from pegasp._nodes import Mould

_Number: TypeAlias = int | None
_Fields: TypeAlias = tuple[str, str, _Number, _Number, _Number, _Number, str | None, int]
_Report: TypeAlias = tuple[ast.mod | None, list[_Fields]]

VERSION: str

@final
class Settings:
    def __new__(
        cls,
        mode: str,
        type_comments: bool,
        feature_version: int | None,
        target_version: str | None,
        optimize: int,
        is_check: bool,
    ) -> Settings: ...

@final
class Ticket:
    def wait(self) -> tuple[_Report, bytes] | OSError: ...

@final
class Pool:
    def __new__(cls, settings: Settings, threads: int) -> Pool: ...
    def submit(self, path: str) -> Ticket: ...

def run(source: str | bytes, settings: Settings) -> _Report: ...
def schema() -> list[tuple[str, str, bool, bool, list[tuple[str, str, str]]]]: ...
def install(moulds: list[Mould]) -> None: ...
def cores() -> int: ...
def command(args: list[str]) -> int: ...
