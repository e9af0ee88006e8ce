"""Many files, other threads and other processes."""

import ast
import errno
import itertools
import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import pytest
from support import LIBRARY, PACKAGE, dump, fields, outcome, posix, python

import pegasp

COMMAND = Path(sysconfig.get_path("scripts"), "pegasp")


@pytest.fixture
def files(tmp_path):
    """Of very different sizes, so that they finish out of order."""
    paths = [tmp_path / f"é{number}.py" for number in range(40)]
    for number, path in enumerate(paths):
        path.write_text(f"x = {number}\n" * (2000 if number % 7 == 0 else 1))
    return paths


@pytest.mark.parametrize("threads", [None, 1, 5])
def test_results_come_in_order(files, threads):
    results = list(pegasp.parse_files(files, threads=threads))
    assert [it.path for it in results] == files
    assert [it.tree.body[0].value.value for it in results] == list(range(40))


def test_errors_are_results(files, tmp_path):
    files[1].write_text("x = = 1\ny\n")
    files[2].write_bytes(b"# coding: utf-7\n+AOk-")
    paths = [tmp_path / "absent.py", "a\0.py", *files[1:4]]
    for results in (first := list(pegasp.parse_files(paths)), pickle.loads(pickle.dumps(first))):
        absent, misnamed, invalid, foreign, valid = results
        assert isinstance(absent.error, FileNotFoundError)
        assert absent.error.filename == str(paths[0])
        assert isinstance(misnamed.error, OSError)
        assert fields(invalid.error) == outcome(ast.parse, files[1].read_bytes(), files[1])[0]
        assert (invalid.tree, valid.error, ast.unparse(foreign.tree)) == (None, None, "é")


def test_warnings_name_their_file(files):
    files[3].write_text("'\\d'")
    _, warned = outcome(list, pegasp.parse_files(files))
    assert [it[2:] for it in warned] == [(str(files[3]), 1)]


def test_only_a_few_files_are_read_ahead(files):
    taken = itertools.count()
    results = pegasp.parse_files((files[1] for _ in taken), threads=2)
    assert len(list(itertools.islice(results, 100))) == 100
    assert next(taken) < 120


def test_bad_arguments_are_refused_at_once():
    with pytest.raises(TypeError, match="not one path"):
        pegasp.parse_files("a.py")
    with pytest.raises(ValueError, match="threads"):
        pegasp.check_files([], threads=0)


def test_check_finds_what_compile_does():
    assert pegasp.check("x = 1") == []
    warning, error = findings = pegasp.check(b"x is 1\nreturn", "a.py")
    assert (warning.category, warning.lineno, warning.is_error) == (SyntaxWarning, 1, False)
    assert str(error) == "a.py:2:1: SyntaxError: 'return' outside function"
    assert pickle.loads(pickle.dumps(findings)) == findings


def test_check_files(files, tmp_path):
    files[1].write_text("break")
    valid, invalid, absent = pegasp.check_files([*files[:2], tmp_path / "absent.py"])
    assert valid == (files[0], [], None)
    assert invalid.findings == pegasp.check("break", files[1]) != []
    assert isinstance(absent.error, FileNotFoundError)


@posix
def test_top_level_await(tmp_path):
    file = tmp_path / "a.py"
    file.write_text("await a")
    for allowed in (True, False):
        [checked] = pegasp.check_files([file], top_level_await=allowed)
        assert checked.findings == pegasp.check("await a", file, top_level_await=allowed)
        assert len(checked.findings) == (not allowed)


def test_check_files_reads_notebooks(tmp_path):
    book, other = tmp_path / "a.ipynb", tmp_path / "b.ipynb"
    cells = [{"cell_type": "code", "source": it} for it in ("!ls\nawait a", " a\n b c", "x[*a]")]
    book.write_text(json.dumps({"cells": cells}))
    other.write_text("{}")
    first, second = pegasp.check_files([book, other], target_version="3.10")
    assert [(it.cell, it.lineno, it.offset) for it in first.findings] == [(2, 2, 4), (3, 1, 3)]
    assert str(first.findings[0]) == f"{book}:cell 2:2:4: SyntaxError: invalid syntax"
    assert [(it.kind, it.cell) for it in second.findings] == [("invalid-notebook", None)]


@pytest.mark.parametrize("function", ["parse_files", "check_files"])
def test_a_huge_file_is_refused_unread(function, tmp_path):
    with (huge := tmp_path / "huge.py").open("wb") as file:
        file.truncate(2**31)
    script = f"""if True:
        import resource, sys, pegasp
        print(next(pegasp.{function}(sys.argv[1:], threads=1)).error)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        assert peak < 1 << (30 if sys.platform == "darwin" else 20)
    """
    cause = f"File is longer than the limit of {2**31 - 1} bytes"
    assert python("-c", script, huge) == f"[Errno {errno.EFBIG}] {cause}: {str(huge)!r}\n"


@posix
@pytest.mark.parametrize("count", [3, 40], ids=["all submitted", "more to submit"])
def test_a_forked_child_cannot_go_on_with_a_started_iterator(files, count):
    script = """if True:
        import os, signal, sys, pegasp
        started, fresh = (pegasp.parse_files(sys.argv[1:], threads=1) for _ in range(2))
        next(started)
        if os.fork() == 0:
            signal.alarm(60)
            try:
                list(started)
            except RuntimeError as error:
                print("fork" in str(error), len(list(fresh)), flush=True)
            os._exit(0)
        os.wait()
        print(len(list(started)))
    """
    assert python("-c", script, *files[:count]) == f"True {count}\n{count - 1}\n"


def test_threads_give_the_same_trees():
    source = (LIBRARY / "bisect.py").read_bytes()
    with ThreadPoolExecutor(4) as pool:
        assert {*map(dump, pool.map(pegasp.parse, [source] * 60))} == {dump(ast.parse(source))}


def test_parsing_lets_other_threads_run():
    # With so long an interval, a thread runs only if the other one gives way.
    script = """if True:
        import sys, threading, pegasp
        sys.setswitchinterval(1000)
        source, go, ran = "x = 1\\n" * 2000, threading.Event(), []
        threading.Thread(target=lambda: go.wait() and ran.append(True)).start()
        go.set()
        print(any(pegasp.parse(source) and ran for _ in range(1000)))
    """
    assert python("-c", script) == "True\n"


def test_multiprocessing():
    sources = ["x = 1", "lazy import a; t'{b}'"]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert [*map(dump, pool.map(pegasp.parse, sources))] == [
            dump(pegasp.parse(source)) for source in sources
        ]
        with pytest.raises(IndentationError) as raised:
            pool.apply(pegasp.parse, ("if a:\nb", "a.py"))
    assert (raised.value.filename, raised.value.lineno) == ("a.py", 2)


@posix
@pytest.mark.parametrize(
    "command",
    [
        [sys.executable, "-c", "import sys, pegasp; list(pegasp.parse_files(sys.argv[1:]))"],
        [COMMAND, "dump"],
    ],
    ids=["parse_files", "command"],
)
def test_ctrl_c_ends_a_wait(command, tmp_path):
    os.mkfifo(pipe := tmp_path / "slow.py")

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    child = subprocess.Popen(
        [*command, pipe], stderr=subprocess.DEVNULL, preexec_fn=as_in_a_terminal
    )
    # This returns once the child has begun to read.
    with pipe.open("w"):
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == -signal.SIGINT


def test_the_command(files):
    assert python("-m", "pegasp", "unparse", files[1]) == "x = 1\n"
    files[1].write_text("x = = 1")
    done = subprocess.run([COMMAND, "check", files[1]], capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert "invalid syntax" in done.stdout + done.stderr


@pytest.mark.skipif(not find_spec("distributed"), reason="needs Dask")
def test_the_survey_on_a_dask_cluster():
    folders = [LIBRARY / name for name in ("asyncio", "email", "json", "xml")]
    paths = [path for folder in folders for path in folder.rglob("*.py")]
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    report = python(PACKAGE / "examples/survey.py", *folders)
    counts = {name: int(count) for count, name in map(str.split, report.splitlines())}
    assert counts["files"] == len(paths)
    assert counts["Call"] == sum(isinstance(node, ast.Call) for node in nodes)
