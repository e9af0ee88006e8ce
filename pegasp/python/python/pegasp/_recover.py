"""A tree for any source, and all its syntax errors."""

import ast
import os
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

from pegasp._findings import named, warn
from pegasp._native import run
from pegasp._settings import FeatureVersion, Path, TargetVersion, settings
from pegasp._source import Origin, as_bytes, parse, require_name, with_host_codec

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class Repair(NamedTuple):
    """A change that made the source parse. Its position, which is like a node's, is what was skipped."""

    lineno: int
    col_offset: int
    end_lineno: int
    end_col_offset: int
    inserted: str
    """The text that was read in its place."""


@overload
def recover(
    source: "str | ReadableBuffer",
    filename: Path = ...,
    mode: Literal["exec"] = ...,
    *,
    type_comments: bool = ...,
    feature_version: FeatureVersion = ...,
    optimize: int = ...,
    module: str | None = ...,
    target_version: TargetVersion = ...,
) -> tuple[ast.Module, list[SyntaxError]]: ...
@overload
def recover(
    source: "str | ReadableBuffer | ast.mod",
    filename: Path = ...,
    mode: str = ...,
    *,
    type_comments: bool = ...,
    feature_version: FeatureVersion = ...,
    optimize: int = ...,
    module: str | None = ...,
    target_version: TargetVersion = ...,
) -> tuple[ast.mod, list[SyntaxError]]: ...
def recover(
    source: Any,
    filename: Path = "<unknown>",
    mode: str = "exec",
    *,
    type_comments: bool = False,
    feature_version: FeatureVersion = None,
    optimize: int = -1,
    module: str | None = None,
    target_version: TargetVersion = None,
) -> tuple[ast.mod, list[SyntaxError]]:
    """Parse source that may have errors, and give a tree of all that is sound in it, and the errors.

    The first error is the one that `parse` raises, and the others follow in the order of the text.
    An empty identifier stands for what is missing or skipped, and the root's attribute `repairs`
    lists each `Repair`. The arguments and the warnings are those of `parse`.
    """

    def strictly() -> Any:
        return parse(
            source,
            filename,
            mode,
            type_comments=type_comments,
            feature_version=feature_version,
            optimize=optimize,
            module=module,
            target_version=target_version,
        )

    if isinstance(source, ast.AST):
        copy = strictly()
        copy.repairs = []
        return copy, []
    filename = os.fsdecode(filename)
    if module is not None:
        require_name(module)
    chosen = settings(mode, type_comments, feature_version, target_version, optimize, "recover")
    source = source if isinstance(source, (str, bytes)) else as_bytes(source)
    try:
        report = run(source, chosen)
    except UnicodeEncodeError:
        # A lone surrogate is then an error of decoding.
        source = source.encode(errors="surrogatepass")
        report = run(source, chosen)
    tree, found = with_host_codec(report, source, chosen)
    tree = tree or report[0]
    assert tree is not None
    vars(tree)["repairs"] = list(map(Repair._make, vars(tree)["repairs"]))

    origin = Origin(source, filename, mode)
    errors, has_promoted = [], False
    for fields in found:
        finding = named(fields, filename)
        if finding.is_error or not warn(finding, module):
            errors.append(origin.exception(fields))
            has_promoted |= not finding.is_error
    if has_promoted:
        # A filter has made errors of warnings, and `parse` knows which error then comes first.
        errors.sort(key=lambda error: (error.lineno or 0, error.offset or 0))
        try:
            strictly()
        except SyntaxError as raised:
            first = raised.args
            errors.sort(key=lambda error: error.args != first)
    return tree, errors
