"""Each conformance case, beside the running CPython: trees, errors and warnings in every field."""

import ast
import json
import os
import re

import pytest
from support import PROJECT, outcome, reference

import pegasp

CASES = PROJECT / "conformance/cases"
BUNDLES = [path for path in sorted(CASES.rglob("*.jsonl")) if path.stem not in ("built", "limits")]
pytestmark = reference


def each(bundles):
    return pytest.mark.parametrize("bundle", bundles, ids=lambda it: f"{it.parent.name}/{it.stem}")


def cases(bundle):
    """Each source, as bytes and as text, with the arguments that its name asks for."""
    for line in bundle.read_text("utf-8").split("\n"):
        if not line or "repeat" in (case := json.loads(line)):
            continue
        options = {}
        for word in case["name"].split(".")[1:]:
            if word in ("eval", "single", "func_type"):
                options["mode"] = word
            elif word == "type-comments":
                options["type_comments"] = True
            elif version := re.fullmatch(r"feature-(\d+)", word):
                options["feature_version"] = int(version[1])
        if "bytes" in case:
            yield case["bytes"].encode("latin-1"), options
        else:
            yield case["source"], options
            yield case["source"].encode(), options


def differences(bundle, file=None, **more):
    found = []
    for source, options in cases(bundle):
        if file:
            file.write_bytes(source if isinstance(source, bytes) else source.encode())
            options = options | {"filename": file}
        try:
            theirs, their_warnings = outcome(ast.parse, source, **options, **more)
        except ValueError:
            continue
        ours, our_warnings = outcome(pegasp.parse, source, **options, **more)
        if isinstance(ours, ast.AST) and isinstance(theirs, ast.AST):
            is_same = ast.compare(ours, theirs, compare_attributes=True)
        else:
            is_same = ours == theirs
        if not is_same or our_warnings != their_warnings:
            found.append((source, options, (ours, our_warnings), (theirs, their_warnings)))
    return found


@each(BUNDLES)
def test_as_it_is(bundle):
    assert differences(bundle) == []


@each([it for it in BUNDLES if it.parent.name == "invalid" or it.stem == "encodings"])
def test_with_a_real_file_named(bundle, tmp_path):
    assert differences(bundle, tmp_path / "case.py") == []


def test_with_warnings_as_errors():
    for source, _, (ours, _), (theirs, _) in differences(CASES / "warnings.jsonl", action="error"):
        # After a prefix, CPython's columns miss the escape.
        assert re.search(rb"""[bftu]['"]""", os.fsencode(source), re.IGNORECASE)
        assert (ours[:3], ours[3][0]) == (theirs[:3], theirs[3][0])


def test_optimized():
    assert differences(CASES / "tools/optimize.jsonl", optimize=2) == []
