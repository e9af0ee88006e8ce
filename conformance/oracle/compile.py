"""What symtable and compile() give."""

import atexit
import contextlib
import functools
import io
import json
import subprocess
import symtable
import tempfile
from pathlib import Path
from typing import cast

from protocol import Case, outcome

# The indentation of deeper scopes would make the answer too long.
MAX_DEPTH = 100

OLDER = ["3.9", "3.10", "3.11", "3.12", "3.13", "3.14"]
# Names and \N{...} follow Unicode 17 at every target. docs/checking.md lists these cases too.
NEWER_UNICODE = ("valid/tokens/identifier-6",)
FIX = "  # fix: "
HERE = Path(__file__).resolve().parent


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


def each_alone(case: Case) -> str | None:
    """The error of each line that ends in `# fix: CODE`, while CODE stands for the other ones."""
    text = case.source if isinstance(case.source, str) else case.source.decode("latin-1")
    if FIX not in text:
        return None
    lines = text.split("\n")
    fixed = [
        line.removesuffix(line.lstrip()) + line.partition(FIX)[2] if FIX in line else line
        for line in lines
    ]
    compile("\n".join(fixed), case.name, case.mode, dont_inherit=True)

    def error(at: int) -> str:
        source = "\n".join([*fixed[:at], lines[at], *fixed[at + 1 :]])
        code, said = outcome(lambda: compile(source, "<unknown>", case.mode, dont_inherit=True))
        assert code is None, f"{case.name}: line {at + 1} has no error"
        return said.splitlines(True)[0]

    return "".join(error(at) for at, line in enumerate(lines) if FIX in line)


def scopes(case: Case) -> str | None:
    if not compiles(case) or case.mode != "exec" or isinstance(case.source, str):
        return None
    # It takes bytes too, which its stub does not say.
    top, text = outcome(lambda: symtable.symtable(cast("str", case.source), "<unknown>", "exec"))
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


@functools.cache
def interpreter(version: str) -> subprocess.Popen[str]:
    python = HERE.parents[1] / f".cache/python{version}/bin/python"
    if not python.exists():
        raise SystemExit(f"run `conformance/tools/install python {version}`")
    command: list[str | Path] = [python, "-I", HERE / "compile_verdicts.py"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    atexit.register(process.__exit__, None, None, None)
    return process


def verdict(version: str, request: str) -> str:
    process = interpreter(version)
    assert process.stdin
    assert process.stdout
    print(request, file=process.stdin, flush=True)
    if not (answer := process.stdout.readline().strip()):
        # It has crashed, as 3.12 does on comprehensions that are nested deeply.
        interpreter.cache_clear()
    return answer or "unknown"


def versions(case: Case) -> str | None:
    """The older versions that refuse what 3.15 compiles, each by its own compile()."""
    if not compiles(case) or case.name.endswith(NEWER_UNICODE):
        return None
    code, _ = outcome(lambda: compile(case.source, "<unknown>", case.mode, dont_inherit=True))
    if code is None:
        return None
    source = case.source
    text = source if isinstance(source, str) else source.decode("latin-1")
    request = json.dumps([text, isinstance(source, str), case.mode])
    verdicts = {version: verdict(version, request) for version in OLDER}
    if "unknown" in verdicts.values():
        return None
    return "refused by" + "".join(f" {it}" for it in OLDER if verdicts[it] == "refused") + "\n"
