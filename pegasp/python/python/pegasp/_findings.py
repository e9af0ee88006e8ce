"""Errors and warnings: as data, and as Python raises and shows them."""

import builtins
import itertools
import os
import re
import warnings
from typing import NamedTuple

# CPython's tokenizer quotes the source. Its parser quotes the named file, if there is one.
FROM_TOKENIZER = re.compile(
    r"unterminated |unmatched |closing parenthesis |too many nested |leading zeros "
    r"|invalid (character|non-printable|digit|\w+ literal)|Non-UTF-8 |encoding problem"
    r"|'.' and '.' prefixes|[ft]-string: (unmatched|single|expressions nested|newlines)"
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
Fields = tuple[str, str, Number, Number, Number, Number, str | None]


def named(found: list[Fields], filename: str) -> list[Finding]:
    return [Finding(getattr(builtins, name), msg, filename, *rest) for name, msg, *rest in found]  # type: ignore[arg-type]


def as_exception(error: Finding) -> SyntaxError:
    category, msg, filename, lineno, offset, end_lineno, end_offset, text = error
    assert issubclass(category, SyntaxError)
    if lineno is None:
        return category(msg)
    if end_lineno is None:
        return category(msg, (filename, lineno, offset, text))
    return category(msg, (filename, lineno, offset, text, end_lineno, end_offset))


def quoting_file(error: Finding, encoding: str) -> Finding:
    """The error with the line that the named file has, and with columns counted in that line."""
    if not error.lineno or FROM_TOKENIZER.match(error.msg) or not os.path.isfile(error.filename):
        return error
    try:
        with open(error.filename, encoding=encoding, errors="replace") as file:
            line = next(itertools.islice(file, error.lineno - 1, None), None)
    except OSError:
        return error
    if line is None or error.text is None:
        return error._replace(text=line or error.text)
    parsed, quoted = error.text + "\n", line.encode() + b"\0"

    def recount(offset: int | None) -> int | None:
        if offset is None or offset <= 0:
            return offset
        return len(quoted[: len(parsed[: offset - 1].encode()) + 1].decode(errors="replace"))

    return error._replace(
        text=line, offset=recount(error.offset), end_offset=recount(error.end_offset)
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


def promoted(warning: Finding, source: str) -> Finding:
    """The error that a warning becomes under the filter "error"."""
    lines = re.split(r"\r\n?|\n", source)
    text = lines[min(warning.lineno or 1, len(lines)) - 1]
    msg = warning.msg.replace("Such sequences will not work in the future. ", "")
    if FROM_TOKENIZER.match(msg):
        return warning._replace(category=SyntaxError, text=text, end_offset=warning.offset)
    return warning._replace(category=SyntaxError, msg=msg, text=text + "\n")
