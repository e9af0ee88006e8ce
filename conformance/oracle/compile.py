"""What symtable and compile() give."""

import contextlib
import io
import symtable
import tempfile
from pathlib import Path

from protocol import Case, outcome

# The indentation of deeper scopes would make the answer too long.
MAX_DEPTH = 100


def compiles(case: Case) -> bool:
    """Whether the case parses, and compile() has its settings."""
    is_plain = not case.type_comments and case.feature_version is None
    return is_plain and case.mode != "func_type" and case.tree() is not None


def findings(case: Case) -> str | None:
    if not compiles(case):
        return None
    _, text = outcome(lambda: compile(case.source, "<unknown>", case.mode, dont_inherit=True))
    # A surrogate in a docstring is a ValueError. Code that is compiled twice warns twice.
    return None if text.startswith("Tripped") else "".join(dict.fromkeys(text.splitlines(True)))


def scopes(case: Case) -> str | None:
    if not compiles(case) or case.mode != "exec" or isinstance(case.source, str):
        return None
    top, text = outcome(lambda: symtable.symtable(case.source, "<unknown>", "exec"))
    if top is None:
        return text
    lines, stack = [], [(0, top)]
    while stack:
        depth, scope = stack.pop()
        if depth > MAX_DEPTH:
            return "too deep to print\n"
        lines.append(scope.get_lineno())
        stack.extend((depth + 1, child) for child in reversed(scope.get_children()))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("case.py").write_bytes(case.source)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            symtable.main(["case.py"])  # type: ignore[attr-defined]
    answer = []
    for line, block in zip(lines, printed.getvalue().split("\n\n"), strict=False):
        heading, *symbols = block.split("\n")
        answer += [f"{heading} line {line}", *sorted(symbols)]
    return "\n".join(answer) + "\n"
