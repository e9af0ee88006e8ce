"""Print, as a .jsonl bundle, the invalid programs that CPython's own tests contain.

    python3.15 harvest_invalid.py LIB_TEST_FOLDER > .cache/invalid.jsonl

The tests may come from an older CPython: only their inputs are taken, and only those that this
interpreter's compile() rejects.
"""

import ast
import contextlib
import doctest
import json
import sys
import textwrap
import warnings
from collections.abc import Iterator
from pathlib import Path

TOPICS = """
    annotations ast asyncgen class codeop compile coroutines decorators eof except_star exceptions
    flufl fstring future generators genexps global grammar keywordonlyarg listcomps
    named_expressions patma positional_only_arg scope setcomps string_literals syntax tokenize
    tstring type_aliases type_annotations type_comments type_params unicode_identifiers unpack
    unpack_ex utf8source with
""".split()


def programs_in(text: str) -> Iterator[str]:
    """The examples of a doctest, or else the text itself, which tests often dedent."""
    if ">>>" in text:
        with contextlib.suppress(ValueError):
            yield from (example.source for example in doctest.DocTestParser().get_examples(text))
    else:
        yield text
        yield textwrap.dedent(text)


def is_invalid(source: str) -> bool:
    try:
        compile(source, "<unknown>", "exec", dont_inherit=True)
    except SyntaxError:
        return True
    except (ValueError, RecursionError, MemoryError):
        pass
    return False


def harvest(folder: Path) -> dict[str, str]:
    """Map each invalid program to a name that says where it stands."""
    names: dict[str, str] = {}
    patterns = [
        shape.format(topic) for topic in TOPICS for shape in ("test_{}.py", "test_{}*/*.py")
    ]
    for path in sorted({path for pattern in patterns for path in folder.glob(pattern)}):
        try:
            tree = ast.parse(path.read_bytes())
        except SyntaxError:
            continue
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                for source in filter(is_invalid, programs_in(node.value)):
                    names.setdefault(source, f"{path.stem}-line{node.lineno}-{len(names)}")
    return names


def main() -> None:
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(__doc__)
    warnings.simplefilter("ignore")
    for source, name in harvest(Path(sys.argv[1])).items():
        print(json.dumps({"name": name, "source": source}))


if __name__ == "__main__":
    main()
