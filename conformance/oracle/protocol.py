"""What the oracle's functions share. Each takes a Case, and gives an answer or None to pass."""

import ast
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

T = TypeVar("T")
Level = Literal[-1, 0, 1, 2]


@dataclass(frozen=True)
class Case:
    """A source, and the arguments of ast.parse."""

    name: str
    source: str | bytes
    mode: str
    type_comments: bool
    feature_version: int | None

    def parse(self, optimize: Level = -1) -> ast.AST:
        return ast.parse(
            self.source,
            mode=self.mode,
            type_comments=self.type_comments,
            feature_version=self.feature_version,
            optimize=optimize,
        )

    def tree(self, optimize: Level = -1) -> ast.AST | None:
        """The tree, if the source is valid."""
        try:
            return self.parse(optimize)
        except (SyntaxError, ValueError):
            return None


def outcome(work: Callable[[], T]) -> tuple[T | None, str]:
    """What `work` returns, and its error and warnings as `describe` in src/answer.rs has them."""
    result, text = None, ""
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            result = work()
        except SyntaxError as error:
            place = f"{error.lineno}:{error.offset}-{error.end_lineno}:{error.end_offset}"
            text = f"{type(error).__name__} {place} {error.msg}\n"
        except ValueError as error:
            return None, f"Tripped {type(error).__name__}\n"
    return result, text + "".join(f"{w.category.__name__} {w.lineno} {w.message}\n" for w in caught)
