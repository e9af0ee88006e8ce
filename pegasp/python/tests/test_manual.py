"""The examples in the manual and in the docstrings."""

import doctest
import re

import pytest
from support import PROJECT

import pegasp


@pytest.mark.parametrize("page", ["docs/python.md", "docs/rewriting.md", "pegasp/python/README.md"])
def test_the_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (PROJECT / page).read_text("utf-8")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(sessions, {}, page, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_the_docstrings():
    failed, attempted = doctest.testmod(pegasp)
    assert attempted and not failed
