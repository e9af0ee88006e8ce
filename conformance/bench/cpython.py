"""CPython's side of the benchmarks. Each line of input is a batch of paths, split by NUL.

cpython.py time OPERATION         prints the seconds that the operation takes on each batch
cpython.py memory dropped|kept    prints by how many bytes parsing a batch raises peak memory
"""

import ast
import contextlib
import io
import symtable
import sys
import time
import tokenize
import warnings
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

# For each operation: what is made of a source beforehand, and what is then timed on that.
OPERATIONS: dict[str, tuple[Callable[[str], Any], Callable[[Any], object]]] = {
    "parse": (str, ast.parse),
    "dump": (ast.parse, ast.dump),
    "unparse": (ast.parse, ast.unparse),
    "tokenize": (str.encode, lambda data: deque(tokenize.tokenize(io.BytesIO(data).readline), 0)),
    "check": (str.encode, lambda data: compile(data, "<unknown>", "exec", dont_inherit=True)),
    "symtable": (str.encode, lambda data: symtable.symtable(data, "<unknown>", "exec")),
}


def seconds(operation: str, sources: list[str]) -> float:
    prepare, work = OPERATIONS[operation]
    total = 0.0
    for source in sources:
        subject = prepare(source)
        start = time.thread_time()
        with contextlib.suppress(SyntaxError):
            work(subject)
        total += time.thread_time() - start
    return total


def status_bytes(field: str) -> int:
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024


def peak_growth(sources: list[str], *, keep: bool) -> int:
    before = status_bytes("RssAnon")
    trees = []
    for source in sources:
        trees.append(ast.parse(source))
        if not keep:
            trees.clear()
    return status_bytes("VmHWM") - status_bytes("RssFile") - before


def main() -> None:
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(10_000)
    verb, word = sys.argv[1:]
    for line in sys.stdin:
        paths = line.removesuffix("\n").split("\0")
        sources = [Path(path).read_bytes().decode() for path in paths]
        figure = (
            seconds(word, sources) if verb == "time" else peak_growth(sources, keep=word == "kept")
        )
        print(figure, flush=True)


if __name__ == "__main__":
    main()
