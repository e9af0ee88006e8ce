"""Parsing and checking many files, on all cores."""

import ast
import os
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pegasp import _native
from pegasp._findings import Finding, named
from pegasp._native import Pool, Settings, Ticket
from pegasp._settings import FeatureVersion, Path, TargetVersion, settings
from pegasp._source import Report, conclude, with_host_codec

FILES_AHEAD_PER_THREAD = 4


class ParsedFile(NamedTuple):
    """What came of parsing a file: a tree or an error."""

    path: Path
    """The path, as it was given."""
    tree: ast.Module | None
    error: SyntaxError | OSError | None


class CheckedFile(NamedTuple):
    """What came of checking a file."""

    path: Path
    """The path, as it was given."""
    findings: list[Finding]
    error: OSError | None
    """Why the file could not be read."""


def parse_files(
    paths: Iterable[Path],
    *,
    type_comments: bool = False,
    feature_version: FeatureVersion = None,
    optimize: int = -1,
    target_version: TargetVersion = None,
    threads: int | None = None,
) -> Iterator[ParsedFile]:
    """Parse files on all cores, or on so many `threads`, and yield the results in order.

    An invalid or unreadable file gives an `error`, and the rest go on. Only a few files are read
    ahead, so `paths` may be endless. The other arguments are those of `parse`.
    """
    chosen = settings("exec", type_comments, feature_version, target_version, optimize)
    if threads is None:
        # The caller's thread builds the objects, and needs a core to itself.
        threads = max(_native.cores() - 1, 1)
    return map(parsed_file, start(paths, chosen, threads))


def check_files(
    paths: Iterable[Path],
    *,
    target_version: TargetVersion = None,
    top_level_await: bool = False,
    all_errors: bool = False,
    threads: int | None = None,
) -> Iterator[CheckedFile]:
    """Do what `check` does for each file, in the manner of `parse_files`.

    An `.ipynb` file is checked cell by cell, as Jupyter would run it.
    """
    chosen = settings(
        target_version=target_version,
        task="check_all" if all_errors else "check",
        top_level_await=top_level_await,
    )
    return map(checked_file, start(paths, chosen, threads))


class Done(NamedTuple):
    path: Path
    report: Report | OSError
    source: bytes
    """The file, which only a finding needs."""


def parsed_file(done: Done) -> ParsedFile:
    path, report, source = done
    if isinstance(report, OSError):
        return ParsedFile(path, None, report)
    try:
        tree = conclude(report, source, os.fsdecode(path), "exec", None)
    except SyntaxError as error:
        return ParsedFile(path, None, error.with_traceback(None))
    assert isinstance(tree, ast.Module)
    return ParsedFile(path, tree, None)


def checked_file(done: Done) -> CheckedFile:
    path, report, _ = done
    if isinstance(report, OSError):
        return CheckedFile(path, [], report)
    return CheckedFile(path, [named(fields, os.fsdecode(path)) for fields in report[1]], None)


def start(paths: Iterable[Path], chosen: Settings, threads: int | None) -> Iterator[Done]:
    """Check the arguments now, although the work waits for the first result to be asked for."""
    if isinstance(paths, (str, bytes, os.PathLike)):
        raise TypeError("expected an iterable of paths, not one path")
    if threads is None:
        threads = _native.cores()
    elif threads < 1:
        raise ValueError("threads must be at least 1")
    return in_order(iter(paths), chosen, threads)


def in_order(paths: Iterator[Path], chosen: Settings, threads: int) -> Iterator[Done]:
    pool = Pool(chosen, threads)
    ahead: deque[tuple[Path, Ticket]] = deque()
    for path in paths:
        ahead.append((path, pool.submit(os.fsdecode(path))))
        if len(ahead) > FILES_AHEAD_PER_THREAD * threads:
            yield finish(*ahead.popleft(), chosen)
    while ahead:
        yield finish(*ahead.popleft(), chosen)


def finish(path: Path, ticket: Ticket, chosen: Settings) -> Done:
    waited = ticket.wait()
    if isinstance(waited, OSError):
        return Done(path, OSError(waited.errno, waited.strerror, os.fspath(path)), b"")
    report, source = waited
    return Done(path, with_host_codec(report, source, chosen), source)
