"""Times `pegasp.parse` beside `ast.parse` on the Python files under each folder.

The collector is on and each tree is freed within the time. Each ratio is to `ast.parse`:

    Dropped        the tree is freed at once, so Pegasp's never meets the collector
    Used           it lives long enough for the collector to go through it
    Read and used  the same from files, by the wall clock, in a loop
    parse_files    the same again, with `parse_files` in the place of Pegasp's loop

The contenders take turns on each batch of files, and each one's best of several rounds counts.
"""

import argparse
import ast
import gc
import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pegasp

Parse = Callable[[bytes], ast.AST]
PARSERS: list[Parse] = [ast.parse, pegasp.parse]
FILES_PER_BATCH = 100
ONE_LINE = b"total = price * (1 + rate)\n"


def race(
    contenders: Sequence[Callable[[], None]], rounds: int, clock: Callable[[], float]
) -> list[float]:
    def timed(work: Callable[[], None]) -> float:
        start = clock()
        work()
        return clock() - start

    times = [[timed(work) for work in contenders] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def parse_each(parse: Parse, sources: list[bytes]) -> None:
    for source in sources:
        parse(source)


def use_each(parse: Parse, sources: list[bytes]) -> None:
    """Any use of a tree allocates something, which lets the collector run before it is freed."""
    for source in sources:
        next(ast.walk(parse(source)))


def read_each(parse: Parse, paths: list[Path]) -> None:
    for path in paths:
        next(ast.walk(parse(path.read_bytes())))


def read_together(paths: list[Path]) -> None:
    for file in pegasp.parse_files(paths):
        assert file.tree
        next(ast.walk(file.tree))
        del file


def held(parse: Parse, sources: list[bytes]) -> int:
    """The bytes that the trees keep alive."""
    gc.collect()
    tracemalloc.start()
    trees = [parse(source) for source in sources]
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del trees
    return size


def is_valid(path: Path) -> bool:
    try:
        ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        return False
    return True


def row(folder: Path, every: int, rounds: int) -> str:
    found = [
        it for it in folder.rglob("*.py") if "site-packages" not in it.relative_to(folder).parts
    ]
    paths = list(filter(is_valid, sorted(found)[::every]))
    sources = [path.read_bytes() for path in paths]
    times = []
    for at in range(0, len(paths), FILES_PER_BATCH):
        batch = slice(at, at + FILES_PER_BATCH)
        in_memory = [
            partial(each, parse, sources[batch])
            for each in (parse_each, use_each)
            for parse in PARSERS
        ]
        on_disk = [partial(read_each, parse, paths[batch]) for parse in PARSERS]
        on_disk.append(partial(read_together, paths[batch]))
        times.append(
            race(in_memory, rounds, time.process_time) + race(on_disk, rounds, time.perf_counter)
        )
    theirs, ours, their_use, our_use, their_loop, our_loop, together = map(
        sum, zip(*times, strict=True)
    )
    their_bytes, our_bytes = (held(parse, sources[::10]) for parse in PARSERS)
    size = sum(map(len, sources)) / 1e6
    return (
        f"| {folder.name} | {size:.1f} | {size / theirs:.1f} | {size / ours:.1f} "
        f"| {theirs / ours:.2f}x | {their_use / our_use:.2f}x "
        f"| {their_loop / our_loop:.2f}x | {their_loop / together:.2f}x "
        f"| {our_bytes / their_bytes:.0%} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every n-th file")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    print(f"Python {sys.version.split()[0]}\n")
    print(
        "| Corpus | MB | `ast.parse`, MB/s | `pegasp.parse`, MB/s | Dropped | Used "
        "| Read and used | `parse_files` | Memory |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|"
    )
    for folder in arguments.folders:
        print(row(folder, arguments.every, arguments.rounds), flush=True)
    lines = [ONE_LINE] * 1000
    theirs, ours = race([partial(parse_each, it, lines) for it in PARSERS], 50, time.process_time)
    print(f"\nOne line: {theirs * 1e3:.2f} µs and {ours * 1e3:.2f} µs, {theirs / ours:.2f}x")


if __name__ == "__main__":
    main()
