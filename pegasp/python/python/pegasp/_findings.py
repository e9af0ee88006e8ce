"""Errors and warnings: as data, and as Python raises and shows them."""

import builtins
import itertools
import re
import warnings
from typing import NamedTuple

BRACE_ESCAPE = re.compile(r'"\\[{}]" is an invalid escape')
# CPython's tokenizer quotes the source. Its parser quotes the named file, if there is one.
FROM_TOKENIZER = re.compile(
    r"unterminated |unmatched |closing parenthesis |too many nested |leading zeros "
    r"|invalid (character|non-printable|digit|\w+ literal)|Non-UTF-8 |encoding problem"
    r"|'.' and '.' prefixes|[ft]-string: (unmatched|single|expressions nested|newlines)"
    f"|{BRACE_ESCAPE.pattern}"
)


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

    @property
    def is_error(self) -> bool:
        """Whether the source is invalid because of it."""
        return issubclass(self.category, SyntaxError)

    def __str__(self) -> str:
        place = [str(number) for number in (self.lineno, self.offset) if number and number > 0]
        return f"{':'.join([self.filename, *place])}: {self.category.__name__}: {self.msg}"


Number = int | None
Fields = tuple[str, str, Number, Number, Number, Number, str | None, int]
"""A finding as the parser gives it: with no file's name, but with the byte at which it ends."""


def named(fields: Fields, filename: str) -> Finding:
    return Finding(getattr(builtins, fields[0]), fields[1], filename, *fields[2:7])


def as_exception(error: Finding) -> SyntaxError:
    category, msg, filename, lineno, offset, end_lineno, end_offset, text = error
    assert issubclass(category, SyntaxError)
    if lineno is None:
        return category(msg)
    if end_lineno is None:
        return category(msg, (filename, lineno, offset, text))
    return category(msg, (filename, lineno, offset, text, end_lineno, end_offset))


def quoting_file(error: Finding, before_end: bytes, encoding: str) -> Finding:
    """The error with the line that the named file has, and with columns counted in that line."""
    if not error.lineno or FROM_TOKENIZER.match(error.msg):
        return error
    try:
        with open(error.filename, encoding=encoding, errors="replace") as file:
            line = next(itertools.islice(file, error.lineno - 1, None), None)
    except OSError:
        return error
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
    column = len(before_end.splitlines()[-1]) if is_cut else None
    return error._replace(
        text=line, offset=recount(error.offset), end_offset=recount(error.end_offset, column)
    )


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


def promoted(warning: Finding, source: str, mode: str) -> Finding:
    """The error that a warning becomes under the filter "error"."""
    lines = re.split(r"\r\n?|\n", source)
    lineno = min(warning.lineno or 1, len(lines))
    msg = warning.msg.replace("Such sequences will not work in the future. ", "")
    error = warning._replace(category=SyntaxError, msg=msg, text=lines[lineno - 1])
    if FROM_TOKENIZER.match(msg):
        last = (warning.end_offset or 1) - 1
        return error._replace(offset=last, end_offset=last)
    if "escape sequence" not in msg:
        return error._replace(text=None)
    has_ending = mode == "exec" or lineno < len(lines)
    return error._replace(text=lines[lineno - 1] + "\n" * has_ending)
