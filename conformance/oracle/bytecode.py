"""The code that compile() gives, and what dis prints for it."""

import dis
import importlib
import io
import itertools
import re
from types import CodeType

from protocol import Case

# Sources that are deep or long on purpose would only make the goldens large.
SKIPPED = ("limits/",)


def compiled(case: Case, level: int) -> CodeType | None:
    if case.type_comments or case.feature_version is not None or case.name.startswith(SKIPPED):
        return None
    try:
        code: CodeType = compile(case.source, "<unknown>", case.mode, 0, True, level)
    except (SyntaxError, ValueError, SystemError):
        return None
    return code


def masked(text: str) -> str:
    """Without addresses, and with each line's characters sorted from its first frozenset on."""
    text = re.sub(r' at 0x[0-9a-f]+(?=, file "<unknown>")', " at 0x0", text)
    return re.sub(r"frozenset\(\{(.*)", lambda it: "frozenset:" + "".join(sorted(it[1])), text)


def describe_all(top: CodeType) -> str:
    internals = importlib.import_module("_testinternalcapi")
    lines, pending = [], [top]
    while pending:
        code = pending.pop()
        counts = [code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount]
        numbers = [*counts, code.co_stacksize, code.co_flags]
        own_cells = (name for name in code.co_cellvars if name not in code.co_varnames)
        kinds = internals.get_co_localskinds(code)
        names = [*code.co_varnames, *own_cells, *code.co_freevars]
        # A name that is both local and free has two slots, and the dict only the kind of the last.
        slots = " ".join(f"{name}:{kinds[name]}" for name in dict.fromkeys(names))
        head = f"{code.co_name} {code.co_qualname} {code.co_firstlineno} {numbers}"
        lines += [
            f"{head} ({slots}) ({' '.join(code.co_names)})",
            masked(" constants" + "".join(f" {it!r}" for it in code.co_consts)),
            f" {code.co_code.hex()} {code.co_linetable.hex()} {code.co_exceptiontable.hex()}.",
        ]
        pending += (it for it in code.co_consts if isinstance(it, CodeType))
    return "\n".join(lines) + "\n"


def fields(case: Case) -> str | None:
    codes = [code for level in range(3) if (code := compiled(case, level))]
    try:
        levels = [text for text, _ in itertools.groupby(map(describe_all, codes))]
    except ValueError:  # An integer has too many digits to print.
        return None
    return "optimised:\n".join(levels) if len(codes) == 3 else None


def listing(case: Case) -> str | None:
    if (code := compiled(case, 0)) is None:
        return None
    try:
        dis.dis(code, file=(text := io.StringIO()))
    except ValueError:
        return None
    return masked(text.getvalue())
