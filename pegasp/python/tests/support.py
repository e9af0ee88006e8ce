"""What the tests share."""

import ast
import os
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parents[1]
PROJECT = PACKAGE.parents[1]
LIBRARY = Path(os.__file__).parent

reference = pytest.mark.skipif(sys.version_info[:2] != (3, 15), reason="3.15 is the reference")
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and named pipes")


def dump(tree):
    return ast.dump(tree, include_attributes=True)


def fields(error):
    place = (error.lineno, error.offset, error.end_lineno, error.end_offset)
    return (type(error), error.msg, error.filename, place, error.text)


def outcome(parse, *args, action="always", **options):
    """The tree or the fields of the error, and the warnings."""
    with warnings.catch_warnings(record=True, action=action) as caught:
        try:
            result = parse(*args, **options)
        except SyntaxError as error:
            result = fields(error)
    return result, [(it.category, str(it.message), it.filename, it.lineno) for it in caught]


def python(*args, **options):
    """Runs a fresh interpreter, so that a crash fails one test, and gives what it prints."""
    done = subprocess.run([sys.executable, *args], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
