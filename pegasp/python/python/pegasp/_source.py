"""Parsing and checking one source."""

import ast
import io
import os
import re
import sys
import tokenize
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from pegasp._findings import (
    Fields,
    Finding,
    as_exception,
    is_lexical,
    named,
    promoted,
    quoting_file,
    warn,
)
from pegasp._native import Settings, declared_encoding, fstring_bounds, hint_start, rebuild, run
from pegasp._settings import FeatureVersion, Path, TargetVersion, settings

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

Node = TypeVar("Node", bound=ast.AST)
Report = tuple[ast.mod | None, list[Fields]]

PLAIN = {mode: settings(mode) for mode in ("exec", "eval", "single", "func_type")}
OTHER_CODEC = ("unknown-encoding", "unsupported-encoding")
MAY_BE_TYPO = ("invalid-syntax", "missing-comma")


@overload
def parse(
    source: "str | ReadableBuffer",
    filename: Path = ...,
    mode: Literal["exec"] = ...,
    *,
    type_comments: bool = ...,
    feature_version: FeatureVersion = ...,
    optimize: int = ...,
    module: str | None = ...,
    target_version: TargetVersion = ...,
) -> ast.Module: ...
@overload
def parse(
    source: "str | ReadableBuffer",
    filename: Path,
    mode: Literal["eval"],
    *,
    type_comments: bool = ...,
    feature_version: FeatureVersion = ...,
    optimize: int = ...,
    module: str | None = ...,
    target_version: TargetVersion = ...,
) -> ast.Expression: ...
@overload
def parse(
    source: "str | ReadableBuffer",
    *,
    mode: Literal["eval"],
    type_comments: bool = ...,
    feature_version: FeatureVersion = ...,
    optimize: int = ...,
    module: str | None = ...,
    target_version: TargetVersion = ...,
) -> ast.Expression: ...
@overload
def parse(
    source: "str | ReadableBuffer",
    filename: Path = ...,
    mode: str = ...,
    *,
    type_comments: bool = ...,
    feature_version: FeatureVersion = ...,
    optimize: int = ...,
    module: str | None = ...,
    target_version: TargetVersion = ...,
) -> ast.mod: ...
@overload
def parse(
    source: Node,
    filename: Path = ...,
    mode: str = ...,
    *,
    type_comments: bool = ...,
    feature_version: FeatureVersion = ...,
    optimize: int = ...,
    module: str | None = ...,
    target_version: TargetVersion = ...,
) -> Node: ...
def parse(
    source: Any,
    filename: Path = "<unknown>",
    mode: str = "exec",
    *,
    type_comments: bool = False,
    feature_version: FeatureVersion = None,
    optimize: int = -1,
    module: str | None = None,
    target_version: TargetVersion = None,
) -> ast.AST:
    """Parse source into `ast` nodes, as `ast.parse` does in Python 3.15.

    `target_version`, such as `(3, 11)` or `"3.11"`, refuses all syntax that this version lacks.
    The other arguments are those of `ast.parse`. Invalid source raises `SyntaxError`, and
    doubtful source warns through `warnings`.
    """
    if type(filename) is not str:
        filename = os.fsdecode(filename)
    if module is not None:
        require_name(module)
    if (
        type_comments
        or feature_version is not None
        or target_version is not None
        or optimize != -1
        or (chosen := PLAIN.get(mode)) is None
    ):
        chosen = settings(mode, type_comments, feature_version, target_version, optimize)
    if not isinstance(source, (str, bytes)):
        if isinstance(source, ast.AST):
            if target_version is not None:
                raise ValueError("target_version needs source code, not a tree")
            return rebuild(source, chosen)
        source = as_bytes(source)
    tree, found = report = run(source, chosen)
    if tree is not None and not found:
        return tree
    return conclude(with_host_codec(report, source, chosen), source, filename, mode, module)


def check(
    source: "str | ReadableBuffer",
    filename: Path = "<unknown>",
    mode: str = "exec",
    *,
    target_version: TargetVersion = None,
    top_level_await: bool = False,
    all_errors: bool = False,
) -> list[Finding]:
    """Find what `compile()` would warn of, and last what it would raise. No nodes are built.

    The list is empty if all is well. With `target_version`, what that version of Python refuses
    is an error too. `top_level_await` does what `ast.PyCF_ALLOW_TOP_LEVEL_AWAIT` does. With
    `all_errors`, what `compile()` would raise comes first, and the other errors and the warnings
    follow in the order of the text.
    """
    chosen = settings(
        mode,
        target_version=target_version,
        task="check_all" if all_errors else "check",
        top_level_await=top_level_await,
    )
    source = source if isinstance(source, (str, bytes)) else as_bytes(source)
    _, found = with_host_codec(run(source, chosen), source, chosen)
    name = os.fsdecode(filename)
    return [named(fields, name) for fields in found]


def require_name(module: object) -> None:
    if not isinstance(module, str):
        kind = type(module).__name__
        raise TypeError(f"compile() argument 'module' must be str or None, not {kind}")


def as_bytes(source: "ReadableBuffer") -> bytes:
    try:
        return bytes(memoryview(source))
    except TypeError:
        raise TypeError("compile() arg 1 must be a string, bytes or AST object") from None


def lacks_codec(report: Report) -> bool:
    return any(named(fields, "").kind in OTHER_CODEC for fields in report[1])


def with_host_codec(report: Report, source: str | bytes, chosen: Settings) -> Report:
    """Try again if the source names a codec that only Python has, or that a program registered."""
    if isinstance(source, str) or not lacks_codec(report):
        return report
    try:
        text = source.decode(declared_encoding(source))
        return run(text, chosen)
    except (LookupError, ValueError) as error:
        kind = "unknown-encoding" if isinstance(error, LookupError) else "undecodable-bytes"
        return None, [
            ("SyntaxError", str(error), 0, -1, None, None, None, kind, "decoding", None, 0)
        ]


def conclude(
    report: Report, source: str | bytes, filename: str, mode: str, module: str | None
) -> ast.mod:
    """Give the warnings, then the tree or the error."""
    tree, found = report
    error = bounds = None
    for fields in found:
        finding = named(fields, filename)
        # After an error CPython only tokenizes, and an error of the tokenizer replaces the first.
        lexical = is_lexical(finding)
        if (error and not lexical) or (not finding.is_error and warn(finding, module)):
            continue
        # But not an error from inside an f-string.
        if lexical and (error or follows_error(fields, found)):
            if bounds is None:
                bounds = fstring_bounds(decoded(source)[0])
            if bisect_left(bounds, fields[-1]) % 2:
                if error:
                    break
                continue
        error = fields
        if lexical:
            break
    if error:
        raise Origin(source, filename, mode).exception(error)
    assert tree is not None
    return tree


def follows_error(warning: Fields, found: list[Fields]) -> bool:
    """Whether the parser has failed before the warning. The tokenizer would have met that first."""
    last = named(found[-1], "")
    return last.is_error and last.stage == "parser" and found[-1][-1] < warning[-1]


class Origin:
    """Makes the exceptions of one source, and reads what they quote only once."""

    def __init__(self, source: str | bytes, filename: str, mode: str) -> None:
        self.source, self.filename, self.mode = source, filename, mode

    @cached_property
    def text_and_codec(self) -> tuple[str, str]:
        return decoded(self.source)

    @cached_property
    def lines(self) -> list[str]:
        return re.split(r"\r\n?|\n", self.text_and_codec[0])

    @cached_property
    def utf8(self) -> bytes:
        return self.text_and_codec[0].encode()

    @cached_property
    def file_lines(self) -> list[str]:
        if not os.path.isfile(self.filename):
            return []
        try:
            with open(self.filename, encoding=self.text_and_codec[1], errors="replace") as file:
                return file.readlines()
        except OSError:
            return []

    def exception(self, fields: Fields) -> SyntaxError:
        error = named(fields, self.filename)
        is_quoted = self.mode == "exec" or error.text is None
        if not error.is_error:
            error = promoted(error, self.lines, self.mode)
        if is_quoted and self.file_lines:
            error = quoting_file(error, self.file_lines, self.utf8, fields[-1])
        raised = as_exception(error)
        if sys.version_info >= (3, 14) and error.kind in MAY_BE_TYPO:
            context = HintContext(self.source, error)
            raised._metadata = context  # type: ignore[attr-defined, unused-ignore]
        return raised


class HintContext:
    """The line, column and source in which a traceback looks for a misspelt keyword.

    Most errors are never printed, so they are worked out only when they are unpacked.
    """

    def __init__(self, source: str | bytes, error: Finding) -> None:
        self.source, self.error = source, error

    def __iter__(self) -> Iterator[int | str]:
        text, _ = decoded(self.source)
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        line = hint_start(text, self.error.lineno or 0, self.error.kind == "missing-comma")
        return iter((line, 0, text))


def decoded(source: str | bytes) -> tuple[str, str]:
    """The text, and the codec that its file would have."""
    codec = encoding(source)
    return source if isinstance(source, str) else source.decode(codec, "replace"), codec


def encoding(source: str | bytes) -> str:
    if isinstance(source, bytes):
        try:
            codec, _ = tokenize.detect_encoding(io.BytesIO(source).readline)
            source.decode(codec, "replace")
            return codec
        except (SyntaxError, LookupError, ValueError):
            pass
    return "utf-8-sig"
