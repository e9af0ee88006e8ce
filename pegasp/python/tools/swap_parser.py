"""A pytest plugin that puts `pegasp.parse` in the place of `ast.parse`, and counts its calls."""

import ast
from typing import Any

import pytest

import pegasp

calls = 0


def counted(*args: Any, **options: Any) -> Any:
    global calls
    calls += 1
    return pegasp.parse(*args, **options)


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    terminalreporter.write_line(f"pegasp.parse was called {calls} times")


ast.parse = counted
