"""Answers each line [source, is_text, mode] with the verdict of compile(), on Python 3.9 and up."""

import json
import sys
import warnings


def verdict(text: str, is_text: bool, mode: str) -> str:
    try:
        compile(text if is_text else text.encode("latin-1"), "<unknown>", mode, dont_inherit=True)
    except (SyntaxError, ValueError):
        return "refused"
    except (RecursionError, MemoryError, SystemError):
        return "unknown"
    return "taken"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for line in sys.stdin:
        print(verdict(*json.loads(line)), flush=True)
