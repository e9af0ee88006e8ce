"""Time `pegasp compile`, `pegasp dis` and `pegasp.compile` beside CPython 3.15, which runs this.

bytecode.py COMMAND FOLDER
"""

import importlib
import importlib.util
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

ROUNDS = 3


def seconds(work: Callable[[], object]) -> float:
    """Processor time, of this process and of its children."""

    def used() -> float:
        both = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(it.ru_utime + it.ru_stime for it in both)

    before = used()
    work()
    return used() - before


def race(name: str, theirs: Callable[[], object], ours: Callable[[], object]) -> None:
    rounds = [(seconds(theirs), seconds(ours)) for _ in range(ROUNDS)]
    slow, fast = map(min, zip(*rounds, strict=True))
    print(f"| {name} | {slow:.3f} s | {fast:.3f} s | {slow / fast:.1f} |", flush=True)


def run(*command: str | Path) -> Callable[[], object]:
    return partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)


def growth(command: str, file: Path) -> None:
    """What one function costs when it is ten times as long."""
    part = " try:\n  if a and b: c = [d.e(1) for d in a]\n finally: b += 1\n"
    times = []
    for count in 3_000, 30_000:
        file.write_text("def f(a, b):\n" + part * count)
        times.append(min(seconds(run(command, "compile", "-qf", file)) for _ in range(ROUNDS)))
    short, long = times
    print(f"\nA function ten times as long: {short:.3f} s to {long:.3f} s, {long / short:.1f}x")


def main() -> None:
    command, folder = sys.argv[1:]
    warnings.simplefilter("ignore")
    print("| Task | CPython | Pegasp | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name, "copy")
        shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("site-packages", "*.pyc"))
        files = sorted(copy.rglob("*.py"), key=os.path.getsize)
        flags = "-qq", "-f", "-j1", copy
        compileall = run(sys.executable, "-m", "compileall", *flags)
        race("`compile`, on one thread", compileall, run(command, "compile", *flags))
        python_dis = run(sys.executable, "-m", "dis", files[-1])
        race("`dis` of the largest file", python_dis, run(command, "dis", files[-1]))
        if importlib.util.find_spec("pegasp"):
            sources = [file.read_bytes() for file in files]
            ours = importlib.import_module("pegasp").compile
            race(
                "`pegasp.compile`",
                lambda: all(compile(source, "f", "exec") for source in sources),
                lambda: all(ours(source, "f", "exec") for source in sources),
            )
        growth(command, Path(name, "long.py"))


if __name__ == "__main__":
    main()
