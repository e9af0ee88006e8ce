"""Times renaming each `self` to `this` beside LibCST, and edits of every line at two sizes.

The times are of the processor, from a file's bytes to the new bytes: parsing, the transformer,
writing back and freeing. The contenders take turns on each batch of files, and Pegasp's best of
three rounds counts. LibCST has one round. The files whose results differ are counted, since it also
renames an attribute or a keyword `self`. The program in Rust is
timed as a process, which also reads the files.
"""

import argparse
import ast
import resource
import subprocess
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pegasp

FILES_PER_BATCH = 200
ROUNDS = 3
LINES = 5_000


def with_pegasp(base: Any, sources: list[bytes]) -> list[bytes]:
    class Rename(base):  # type: ignore[misc]
        def visit_Name(self, node: ast.Name) -> ast.AST:
            if node.id == "self":
                node.id = "this"
            return node

        def visit_arg(self, node: ast.arg) -> Any:
            if node.arg == "self":
                node.arg = "this"
            return self.generic_visit(node)

    return [pegasp.rewrite(it, Rename().visit(pegasp.parse(it))) for it in sources]


def with_libcst(sources: list[bytes]) -> list[bytes]:
    cst: Any = __import__("libcst")

    class Rename(cst.CSTTransformer):  # type: ignore[misc]
        def leave_Name(self, old: Any, new: Any) -> Any:
            return new.with_changes(value="this") if old.value == "self" else new

    return [cst.parse_module(it).visit(Rename()).bytes for it in sources]


def seconds(work: Callable[[], object]) -> float:
    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = now()
    work()
    return now() - start


def best(work: Callable[[], object]) -> float:
    return min(seconds(work) for _ in range(ROUNDS))


def row(folder: Path, every: int, program: Path) -> str:
    paths = sorted(folder.rglob("*.py"))[::every]
    size, differing, times = 0, 0, []
    for at in range(0, len(paths), FILES_PER_BATCH):
        batch, sources, theirs = [], [], 0.0
        for path in paths[at : at + FILES_PER_BATCH]:
            try:
                ours = with_pegasp(ast.NodeTransformer, [source := path.read_bytes()])
                start = time.process_time()
                differing += with_libcst([source]) != ours
            except Exception:
                continue
            theirs += time.process_time() - start
            batch.append(path)
            sources.append(source)
        bases = (pegasp.ast.NodeTransformer, ast.NodeTransformer)
        python = [best(partial(with_pegasp, base, sources)) for base in bases]
        rust = best(partial(subprocess.run, [program, *batch], check=True, capture_output=True))
        times.append([theirs, *python, rust])
        size += sum(map(len, sources))
    libcst, *others = map(sum, zip(*times, strict=True))
    figures = " | ".join(f"{size / 1e6 / it:.1f} ({libcst / it:.0f}x)" for it in others)
    return f"| {folder.name} | {size / 1e6:.1f} | {size / 1e6 / libcst:.2f} | {figures} | {differing} |"


def each(kind: type, edit: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda tree: [edit(it) for it in list(ast.walk(tree)) if isinstance(it, kind)]


def wrap(node: Any) -> None:
    node.value = pegasp.expression("f(X)", X=node.value)


def guard(tree: Any) -> None:
    tree.body = [pegasp.statement("if a: X", X=it) for it in tree.body]


def halve(items: list[Any]) -> None:
    del items[::2]


CALL, ITEM = "x = f(a, b)  # c\n", "    a + 1,  # c\n"
SHAPES: dict[str, tuple[str, str, str, Callable[[Any], object]]] = {
    "Rename": ("", CALL, "", each(ast.Name, lambda it: setattr(it, "id", "y"))),
    "Wrap each value": ("", CALL, "", each(ast.Assign, wrap)),
    "Add an argument": ("", CALL, "", each(ast.Call, lambda it: it.args.append(ast.Name("c")))),
    "Indent each statement": ("", CALL, "", guard),
    "Reverse the statements": ("", CALL, "", lambda tree: tree.body.reverse()),
    "Delete half of them": ("", CALL, "", lambda tree: halve(tree.body)),
    "Replace all": (
        "",
        CALL,
        "",
        each(ast.Module, lambda it: setattr(it, "body", [ast.Pass() for _ in it.body])),
    ),
    "Reverse a list": ("[\n", ITEM, "]\n", each(ast.List, lambda it: it.elts.reverse())),
    "Halve a list": ("[\n", ITEM, "]\n", each(ast.List, lambda it: halve(it.elts))),
    "Reverse one line": ("[", "a, ", "]\n", each(ast.List, lambda it: it.elts.reverse())),
    "Each `+` of a sum": (
        "(a\n",
        " + a\n",
        ")\n",
        each(ast.BinOp, lambda it: setattr(it, "op", ast.Sub())),
    ),
    "Each field of an f-string": ("f'''\n", "{a}\n", "'''\n", each(ast.FormattedValue, wrap)),
}


def growth(name: str) -> str:
    head, line, tail, edit = SHAPES[name]
    costs = []
    for count in (LINES, 10 * LINES):
        edit(tree := pegasp.parse(source := head + line * count + tail))
        costs.append(best(partial(pegasp.rewrite, source, tree)) / count * 1e6)
    return f"| {name} | {costs[0]:.1f} | {costs[1]:.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every n-th file")
    parser.add_argument("--rust", type=Path, default="target/release/examples/rename_self")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    print(
        "| Corpus | MB | LibCST, MB/s | Python | Python, standard transformer | Rust "
        "| Files that differ |\n|---|--:|--:|--:|--:|--:|--:|"
    )
    for folder in arguments.folders:
        print(row(folder, arguments.every, arguments.rust), flush=True)
    print(f"\n| Edit of each line, µs a line | {LINES} lines | {10 * LINES} |\n|---|--:|--:|")
    for name in SHAPES:
        print(growth(name), flush=True)


if __name__ == "__main__":
    main()
