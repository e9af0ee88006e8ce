"""Compares `pegasp.parse` with the host's `ast.parse` on the Python files under some folders.

On 3.15 the trees must pass `ast.compare`, and on older hosts their dumps must be equal but for what
docs/python.md lists. Positions count, and the code compiled from both must be equal too.
"""

import argparse
import ast
import sys
import warnings
from pathlib import Path

import pegasp


def without_fstring_positions(tree: ast.Module) -> ast.Module:
    """Before 3.12, the parts of an f-string have no true positions."""
    for string in [node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)]:
        for node in ast.walk(string):
            if node is not string and node._attributes:
                vars(node).update(dict.fromkeys(node._attributes, 1))
    return tree


def compiled(tree: ast.Module) -> object:
    try:
        return compile(tree, "file", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error.msg


def difference(source: bytes, theirs: ast.Module) -> str | None:
    try:
        ours = pegasp.parse(source)
    except SyntaxError as error:
        return f"refused: {error}"
    if sys.version_info < (3, 12):
        ours, theirs = without_fstring_positions(ours), without_fstring_positions(theirs)
    if sys.version_info >= (3, 15):
        if not ast.compare(ours, theirs, compare_attributes=True):
            return "the trees differ"
    elif ast.dump(ours, include_attributes=True) != ast.dump(theirs, include_attributes=True):
        return "the dumps differ"
    # A constant NaN makes even two compilations of one tree unequal.
    code = compiled(theirs)
    return "the code differs" if compiled(ours) != code and compiled(theirs) == code else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every n-th file")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(20_000)
    paths = [
        path
        for folder in arguments.folders
        for path in sorted(folder.rglob("*.py"))
        if "site-packages" not in path.relative_to(folder).parts
    ]
    equal = different = 0
    for path in paths[:: arguments.every]:
        source = path.read_bytes()
        try:
            theirs = ast.parse(source)
        except (SyntaxError, ValueError):
            continue
        if reason := difference(source, theirs):
            print(f"{path}: {reason}", file=sys.stderr)
            different += 1
        else:
            equal += 1
    print(f"{equal} files equal, {different} different")
    return 1 if different or not equal else 0


if __name__ == "__main__":
    sys.exit(main())
