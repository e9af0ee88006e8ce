"""Running a transformer over many files, on all cores."""

import ast
import copy
import os
import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from pegasp import _native
from pegasp._rewrite import rewrite
from pegasp._settings import Path
from pegasp._source import parse

Transformer: TypeAlias = (
    type[ast.NodeVisitor] | ast.NodeVisitor | Callable[[ast.Module], ast.AST | None]
)

MAX_FILES_PER_TASK = 8


class RewrittenFile(NamedTuple):
    """What came of rewriting a file."""

    path: Path
    """The path, as it was given."""
    changed: bool
    """Whether the file has changed, or in a dry run would have."""
    diff: str
    """The change as a unified diff, if that was asked for."""
    error: Exception | None
    """Why the file was left as it is."""


def rewrite_files(
    paths: Iterable[Path],
    transformer: Transformer,
    *,
    dry_run: bool = False,
    diff: bool = False,
    processes: int | None = None,
) -> list[RewrittenFile]:
    """Parse each file, transform its tree, and replace it with what `rewrite` gives.

    `transformer` is a `NodeTransformer` or its class, of which each file gets its own, or a function
    that changes a tree or returns another. The results are in order. A file that fails is left as
    it is, and the rest go on. One that is given twice, by any name, is rewritten and reported once.

    The work is shared among `processes`, by default one for each core. With 1, it is done in this
    one, where the transformer's side effects can be seen.
    """
    if isinstance(paths, (str, bytes, os.PathLike)):
        raise TypeError("expected an iterable of paths, not one path")
    if not callable(transformer) and not isinstance(transformer, ast.NodeVisitor):
        raise TypeError(f"expected a transformer, found `{type(transformer).__name__}`")
    if processes is not None and processes < 1:
        raise ValueError("processes must be at least 1")
    job, files = Job(transformer, dry_run, diff), unique(paths)
    processes = min(processes or _native.cores(), len(files))
    names = [os.fsdecode(path) for path in files]
    results = map(job.run, names) if processes <= 1 else in_processes(job, names, processes)
    return [result._replace(path=path) for path, result in zip(files, results, strict=True)]


class Job(NamedTuple):
    transformer: Transformer
    dry_run: bool
    diff: bool

    def run(self, path: str) -> RewrittenFile:
        try:
            with open(path, "rb") as file:
                old = file.read()
            new = rewrite(old, self.transform(parse(old, path)))
            if new == old:
                return RewrittenFile(path, False, "", None)
            diff = _native.diff(path, old, new) if self.diff else ""
            if not self.dry_run:
                _native.replace_file(path, old, new)
        except Exception as error:
            return RewrittenFile(path, False, "", error)
        return RewrittenFile(path, True, diff, None)

    def transform(self, tree: ast.Module) -> ast.AST:
        transformer = self.transformer
        if isinstance(transformer, ast.NodeVisitor):
            new = copy.deepcopy(transformer).visit(tree)
        elif isinstance(transformer, type):
            new = transformer().visit(tree)
        else:
            new = transformer(tree)
        return tree if new is None else new


def unique(paths: Iterable[Path]) -> list[Path]:
    files: dict[object, Path] = {}
    for path in paths:
        try:
            status = os.stat(path)
            files.setdefault((status.st_dev, status.st_ino or os.path.realpath(path)), path)
        except (OSError, ValueError):
            files[object()] = path
    return list(files.values())


def in_processes(job: Job, paths: list[str], processes: int) -> list[RewrittenFile]:
    # These take longer to import than all the rest of the package.
    import multiprocessing
    import threading
    from concurrent.futures import ProcessPoolExecutor

    # A fork needs no pickling and no main guard, but is safe only here.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    pool = ProcessPoolExecutor(processes, context, adopt, (job,))
    try:
        size = min(MAX_FILES_PER_TASK, 1 + len(paths) // (8 * processes))
        return list(pool.map(work, paths, chunksize=size))
    finally:
        pool.shutdown(cancel_futures=True)


WORKER: list[Job] = []
"""In a worker process, its job."""


def adopt(job: Job) -> None:
    WORKER.append(job)


def work(path: str) -> RewrittenFile:
    """Run the job, with an error that can be sent back and that tells where it came from."""
    import pickle
    import traceback

    result = WORKER[0].run(path)
    if (error := result.error) is None:
        return result
    trace = "".join(traceback.format_exception(error))
    try:
        sent: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        sent = RuntimeError(repr(error))
    sent.add_note(trace)
    return result._replace(error=sent)
