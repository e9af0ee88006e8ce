"""Compare `pegasp check` with IPython on the cells of real notebooks, and on damaged copies.

    python compare_notebooks.py COMMAND FOLDER [COPIES]

It needs IPython, and prints each cell that only one of the two refuses.
"""

import ast
import importlib
import json
import random
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path

RUN_PYTHON = {"%%capture", "%%debug", "%%prun", "%%time", "%%timeit"}
SLIPS = [*"!%?=()[]'\"#\\\n\t ,;/:", "\n!", "\n%", "\n  ", "= !", "'''", "await ", "?\n", "\\\n"]


def cells(folder: Path) -> Iterator[str]:
    for path in sorted(folder.rglob("*.ipynb")):
        try:
            book = json.loads(path.read_bytes())
            if book["metadata"].get("kernelspec", {}).get("language", "python") == "python":
                yield from ("".join(it["source"]) for it in book["cells"] if "outputs" in it)
        except (AttributeError, KeyError, OSError, ValueError):
            continue


def damaged(cell: str, chance: random.Random) -> str:
    at = chance.randrange(len(cell) + 1)
    return cell[:at] + chance.choice(SLIPS) + cell[at + chance.randrange(2) :]


def runs(cell: str, transform: Callable[[str], str]) -> bool:
    try:
        code = transform(cell)
        for statement in ast.parse(code).body:
            compile(ast.Module([statement], []), "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except Exception:
        return False
    header, _, body = cell.lstrip().partition("\n")
    if code.startswith("get_ipython().run_cell_magic") and header.split()[0] in RUN_PYTHON:
        return runs(body, transform)
    return True


def main(command: str, folder: str, copies: str = "0") -> int:
    warnings.simplefilter("ignore")
    shell = importlib.import_module("IPython").InteractiveShell.instance()
    chance = random.Random(0)
    sources = list(dict.fromkeys(cells(Path(folder))))
    sources += [damaged(cell, chance) for cell in sources for _ in range(int(copies))]
    book = json.dumps({"cells": [{"cell_type": "code", "source": it} for it in sources]})
    check = [command, "check", "--isolated", "--output-format=json", "--stdin-filename=a.ipynb"]
    lines = subprocess.run(check, input=book.encode(), capture_output=True).stdout.splitlines()
    refused = {it["cell"] for it in map(json.loads, lines) if it["class"].endswith("Error")}
    differing = 0
    for number, source in enumerate(sources, 1):
        if runs(source, shell.transform_cell) == (number in refused):
            differing += 1
            print("only", "Pegasp" if number in refused else "IPython", f"refuses {source!r}")
    print(f"{len(sources)} cells, {len(refused)} refused, {differing} differ")
    return int(differing > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
