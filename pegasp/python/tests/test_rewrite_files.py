"""`rewrite_files`, and the examples that use it."""

import os
import stat
import threading

import pytest
from support import PACKAGE, posix, python

import pegasp
from pegasp import ast


class Number(ast.NodeTransformer):
    """Shows if it is used for a second file, or twice for one."""

    count = 0

    def visit_Name(self, node):
        if node.id == "fail":
            raise KeyError(node.id)
        self.count += 1
        return ast.Name(f"{node.id}{self.count}")


def write(folder, **sources):
    for name, source in sources.items():
        (folder / f"{name}.py").write_bytes(source)
    return [folder / f"{name}.py" for name in sources]


@pytest.mark.parametrize("processes", [1, 2])
@pytest.mark.parametrize("transformer", [Number, Number(), lambda tree: Number().visit(tree)])
def test_each_file_has_its_own_outcome(tmp_path, transformer, processes):
    paths = write(tmp_path, a=b"a  # c\r\n", same=b"1", invalid=b"a b", fails=b"a, fail", b=b"b")
    os.utime(paths[1], (0, 0))
    paths.append(tmp_path / "missing.py")
    results = pegasp.rewrite_files(paths, transformer, processes=processes)
    assert [it.path for it in results] == paths
    assert [it.changed for it in results] == [True, False, False, False, True, False]
    errors = [type(it.error) for it in results if it.error]
    assert errors == [SyntaxError, KeyError, FileNotFoundError]
    assert [it.read_bytes() for it in paths[:5]] == [
        b"a1  # c\r\n",
        b"1",
        b"a b",
        b"a, fail",
        b"b1",
    ]
    assert paths[1].stat().st_mtime == 0
    assert len(os.listdir(tmp_path)) == 5


def test_a_dry_run_gives_the_diff(tmp_path):
    [path] = write(tmp_path, a=b"1\na\n")
    [result] = pegasp.rewrite_files([path], Number, dry_run=True, diff=True)
    assert result.diff == f"--- {path}\n+++ {path}\n@@ -1,2 +1,2 @@\n 1\n-a\n+a1\n"
    assert result.changed and path.read_bytes() == b"1\na\n"


def test_with_other_threads_it_does_not_fork(tmp_path):
    paths, results = write(tmp_path, a=b"a", b=b"b"), []
    work = threading.Thread(
        target=lambda: results.extend(pegasp.rewrite_files(paths, Number, processes=2))
    )
    work.start()
    work.join()
    assert [it.read_bytes() for it in paths] == [b"a1", b"b1"]


@posix
def test_modes_and_links_are_kept(tmp_path):
    plain, linked, locked = write(tmp_path, plain=b"a", linked=b"b", locked=b"c")
    plain.chmod(0o751)
    locked.chmod(0o444)
    (soft := tmp_path / "soft.py").symlink_to(plain)
    (hard := tmp_path / "hard.py").hardlink_to(linked)
    results = pegasp.rewrite_files([soft, plain, linked, hard, locked], Number)
    assert [it.path for it in results] == [soft, linked, locked]
    assert soft.is_symlink() and stat.S_IMODE(plain.stat().st_mode) == 0o751
    assert [it.read_bytes() for it in (plain, hard, locked)] == [b"a1", b"b1", b"c"]
    assert isinstance(results[2].error, PermissionError)


def test_a_file_that_changes_meanwhile_is_left(tmp_path):
    [path] = write(tmp_path, a=b"a")

    def transform(tree):
        path.write_bytes(b"saved")
        return Number().visit(tree)

    [result] = pegasp.rewrite_files([path], transform)
    assert "has changed since" in str(result.error) and path.read_bytes() == b"saved"


SAMPLES = PACKAGE.parent / "tests" / "rewrite"


@pytest.mark.parametrize(
    ("example", "arguments"), [("unused_imports", []), ("rename", ["shapes", "area", "size"])]
)
def test_the_examples(tmp_path, example, arguments):
    """The examples in Rust are held to the same files."""
    [path] = write(tmp_path, a=(SAMPLES / f"{example}.before").read_bytes())
    python(PACKAGE / "examples" / f"{example}.py", *arguments, path)
    assert path.read_bytes() == (SAMPLES / f"{example}.after").read_bytes()
