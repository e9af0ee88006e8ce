"""Answer requests with one function of this folder: serve.py MODULE.FUNCTION

A request is a line of JSON and then the source's bytes. An answer is a line with its length and
then its UTF-8, or an empty line if there is none. src/oracle.rs is the other end.
"""

import importlib
import json
import sys
import warnings
from collections.abc import Callable

VERSION = (3, 15, 1)


def serve(module: str, function: str) -> None:
    from protocol import Case

    answer_to: Callable[[Case], str | None] = getattr(importlib.import_module(module), function)
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    while header := requests.readline():
        length, name, mode, type_comments, feature_version, is_text = json.loads(header)
        data = requests.read(length)
        source = data.decode(errors="replace") if is_text else data
        try:
            answer = answer_to(Case(name, source, mode, type_comments, feature_version))
        except (RecursionError, MemoryError):
            answer = None
        if answer is None:
            answers.write(b"\n")
        else:
            encoded = answer.encode(errors="backslashreplace")
            answers.write(b"%d\n%b" % (len(encoded), encoded))
        answers.flush()


def main() -> None:
    if sys.version_info[:3] != VERSION:
        wanted = ".".join(map(str, VERSION))
        sys.exit(f"the oracle must be CPython {wanted}, not {sys.version.split()[0]}")
    warnings.simplefilter("ignore")
    sys.setrecursionlimit(100_000)
    serve(*sys.argv[1].split("."))


if __name__ == "__main__":
    main()
