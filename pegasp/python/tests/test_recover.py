"""`pegasp.recover`, and `pegasp.check` with all errors."""

import ast
import json
import pickle
import warnings

import pytest
from support import dump, fields, outcome

import pegasp

SLIPS = ["x = = 1", "f(é b)", "s = 'a", "y = 1 $ 2", "print 'a'"]


def program(*slips):
    return "".join(f"{slip if slip in slips else 'pass'}\n" for slip in SLIPS)


def test_valid_source_gives_the_tree_of_parse():
    tree, errors = pegasp.recover("x = 1  # type: int", type_comments=True)
    assert dump(tree) == dump(pegasp.parse("x = 1  # type: int", type_comments=True))
    assert (errors, tree.repairs) == ([], [])
    copy, errors = pegasp.recover(tree)
    assert (dump(copy), errors, copy.repairs) == (dump(tree), [], [])


@pytest.mark.parametrize("is_file", [False, True])
def test_each_error_is_what_parse_raises_for_it_alone(tmp_path, is_file):
    source, path = program(*SLIPS), tmp_path / "a.py"
    if is_file:
        path.write_text(source, encoding="utf-8")
    _, errors = pegasp.recover(source, path)
    assert fields(errors[0]) == outcome(pegasp.parse, source, path)[0]
    alone = [outcome(pegasp.parse, program(slip), path)[0] for slip in SLIPS]
    assert sorted(map(fields, errors), key=lambda error: error[3]) == alone


def test_holes_and_repairs():
    tree, errors = pegasp.recover(b"if a\n    obj.\n")
    assert [error.lineno for error in errors] == [1, 2]
    assert tree.body[0].body[0].value.attr == ""
    assert tree.repairs[0] == pegasp.Repair(1, 4, 1, 4, ":")
    assert pickle.loads(pickle.dumps(tree)).repairs == tree.repairs
    for refuse in (pegasp.unparse, pegasp.parse):
        with pytest.raises(ValueError, match="has a hole"):
            refuse(tree)


@pytest.mark.parametrize(
    ("mode", "root"),
    [("eval", ast.Expression), ("single", ast.Interactive), ("func_type", ast.FunctionType)],
)
def test_modes(mode, root):
    tree, errors = pegasp.recover("(a b)", mode=mode)
    assert type(tree) is root
    assert fields(errors[0]) == outcome(pegasp.parse, "(a b)", mode=mode)[0]


@pytest.mark.parametrize(
    "source", [b"a = 1\n\xff", "a = 1\n\0", "a = 1\n'\ud800'", b"# coding: nothing\na = 1"]
)
def test_what_is_no_text_still_has_a_tree(source):
    tree, errors = pegasp.recover(source)
    assert isinstance(tree.body[0], ast.Assign)
    assert isinstance(errors[0], SyntaxError)


def test_a_codec_of_the_host():
    tree, errors = pegasp.recover(b"# coding: utf-7\na = '+AOk-'\nx = = 1")
    assert (tree.body[0].value.value, [error.lineno for error in errors]) == ("é", [3])


def test_warnings_follow_the_filters():
    source = "'\\d'\nx = = 1\n"
    with pytest.warns(SyntaxWarning, match="invalid escape"):
        assert len(pegasp.recover(source)[1]) == 1
    with warnings.catch_warnings(action="error"):
        errors = pegasp.recover(source)[1]
    assert [error.lineno for error in errors] == [1, 2]
    assert fields(errors[0]) == outcome(pegasp.parse, source, action="error")[0]


def test_a_file_is_read_once_for_all_its_errors(tmp_path):
    path = tmp_path / "a.py"
    path.write_text("x = = 1\n" * 5000)
    errors = pegasp.recover(path.read_bytes(), path)[1]
    assert [error.lineno for error in errors] == list(range(1, 5001))


def test_check_gives_all_errors_on_request(tmp_path):
    source = "def f(a, a): pass\nreturn 1\nbreak\na is 1"
    assert [finding.lineno for finding in pegasp.check(source)] == [1]
    assert [finding.lineno for finding in pegasp.check(source, all_errors=True)] == [1, 2, 3, 4]
    (tmp_path / "a.py").write_text(source)
    cells = [{"cell_type": "code", "source": source}]
    (tmp_path / "b.ipynb").write_text(json.dumps({"cells": cells}))
    for file in pegasp.check_files(sorted(tmp_path.iterdir()), all_errors=True):
        assert [finding.lineno for finding in file.findings] == [1, 2, 3, 4]
