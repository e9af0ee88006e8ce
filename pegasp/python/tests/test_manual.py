"""The examples in the manual and in the docstrings."""

import doctest
import re

from support import PROJECT

import pegasp


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (PROJECT / "docs/python.md").read_text("utf-8")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(sessions, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_the_docstrings():
    failed, attempted = doctest.testmod(pegasp)
    assert attempted and not failed
