"""Errors and warnings: as data, and as Python raises and shows them."""

import builtins
import warnings
from typing import NamedTuple

# CPython's tokenizer only stops at these, and leaves it to the parser to raise them.
LEFT_TO_PARSER = {
    "inconsistent-tabs",
    "stray-backslash",
    "too-many-indents",
    "unclosed-bracket",
    "unexpected-end",
    "unmatched-unindent",
}


class Finding(NamedTuple):
    """An error or a warning, with the fields of a `SyntaxError`."""

    category: type[SyntaxError] | type[Warning]
    """`SyntaxError`, `IndentationError`, `TabError`, `SyntaxWarning` or `DeprecationWarning`."""
    msg: str
    filename: str
    lineno: int | None
    offset: int | None
    end_lineno: int | None
    end_offset: int | None
    text: str | None
    kind: str
    """What it is about, such as `"missing-comma"`. Tell findings apart by this, not by `msg`."""
    stage: str
    """`"decoding"`, `"tokenizer"`, `"parser"`, `"symbol-table"` or `"compiler"`."""
    cell: int | None = None
    """In a notebook, the number of the cell, from 1. Lines then count from its start."""

    @property
    def is_error(self) -> bool:
        """Whether the source is invalid because of it."""
        return issubclass(self.category, SyntaxError)

    def __str__(self) -> str:
        place = [str(number) for number in (self.lineno, self.offset) if number and number > 0]
        cell = [] if self.cell is None else [f"cell {self.cell}"]
        return f"{':'.join([self.filename, *cell, *place])}: {self.category.__name__}: {self.msg}"


Number = int | None
Fields = tuple[str, str, Number, Number, Number, Number, str | None, str, str, Number, int]
"""A finding as the parser gives it: with no file's name, but with the byte at which it ends."""


def named(fields: Fields, filename: str) -> Finding:
    return Finding(getattr(builtins, fields[0]), fields[1], filename, *fields[2:-1])


def is_lexical(finding: Finding) -> bool:
    """Whether CPython's tokenizer itself gives it."""
    return finding.stage in ("decoding", "tokenizer") and finding.kind not in LEFT_TO_PARSER


def as_exception(error: Finding) -> SyntaxError:
    category, msg, filename, lineno, offset, end_lineno, end_offset, text = error[:8]
    assert issubclass(category, SyntaxError)
    if lineno is None:
        return category(msg)
    if end_lineno is None:
        return category(msg, (filename, lineno, offset, text))
    return category(msg, (filename, lineno, offset, text, end_lineno, end_offset))


def quoting_file(error: Finding, lines: list[str], source: bytes, end: int) -> Finding:
    """The error with the line that the named file has, and with columns counted in that line.

    It ends at the byte `end` of the source.
    """
    # CPython's tokenizer quotes the source. Only its parser looks for the file.
    if not error.lineno or is_lexical(error):
        return error
    line = lines[error.lineno - 1] if 0 < error.lineno <= len(lines) else None
    if line is None or error.text is None:
        return error._replace(text=line or error.text)
    parsed, quoted = error.text + "\n", line.encode() + b"\0"

    def recount(offset: int | None, column: int | None = None) -> int | None:
        if offset is None or offset <= 0:
            return offset
        if column is None:
            column = len(parsed[: offset - 1].encode())
        return len(quoted[: column + 1].decode(errors="replace"))

    # An end on a later line was cut to the length of the first, so its column is found anew.
    is_cut = error.end_lineno != error.lineno and error.end_offset == len(parsed)
    column = last_line_length(source, end) if is_cut else None
    return error._replace(
        text=line, offset=recount(error.offset), end_offset=recount(error.end_offset, column)
    )


def last_line_length(source: bytes, end: int) -> int:
    """The length of the last line before `end`, without its ending."""
    end -= 2 if source.endswith(b"\r\n", 0, end) else source.endswith((b"\r", b"\n"), 0, end)
    start = end
    while start > 0 and source[start - 1] not in b"\r\n":
        start -= 1
    return end - start


def warn(warning: Finding, module: str | None) -> bool:
    """Show the warning, and tell whether the filters let it stay one."""
    category, msg, filename, lineno = warning[:4]
    assert issubclass(category, Warning)
    try:
        if module is None:
            warnings.warn_explicit(msg, category, filename, lineno or 0)
        else:
            warnings.warn_explicit(msg, category, filename, lineno or 0, module)
    except category:
        return False
    return True


def promoted(warning: Finding, lines: list[str], mode: str) -> Finding:
    """The error that a warning becomes under the filter "error"."""
    lineno = min(warning.lineno or 1, len(lines))
    error = warning._replace(category=SyntaxError, text=lines[lineno - 1])
    if error.kind == "invalid-escape":
        msg = error.msg.replace("Such sequences will not work in the future. ", "")
        error = error._replace(msg=msg)
    if is_lexical(error):
        last = (warning.end_offset or 1) - 1
        return error._replace(offset=last, end_offset=last)
    if error.kind != "invalid-escape":
        return error._replace(text=None)
    has_ending = mode == "exec" or lineno < len(lines)
    return error._replace(text=lines[lineno - 1] + "\n" * has_ending)
