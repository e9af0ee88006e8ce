"""Write the Unicode tables in src/unicode from CPython 3.15's own database."""

import ctypes
import itertools
import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "src" / "unicode"
CODES = range(sys.maxunicode + 1)
HANGUL = "HANGUL SYLLABLE "
NAMES_PER_RUN = 32
CREDIT = (
    "Written by tools/write_tables.py from CPython. "
    f"Unicode {unicodedata.unidata_version} data, (c) Unicode, Inc., Unicode-3.0 licence."
)


def aliases() -> Iterator[tuple[str, int]]:
    """Only the C interface lists them: it keeps them as the names of private code points."""
    get_pointer = ctypes.pythonapi.PyCapsule_GetPointer
    get_pointer.argtypes = [ctypes.py_object, ctypes.c_char_p]
    get_pointer.restype = ctypes.POINTER(ctypes.c_void_p)
    table = get_pointer(vars(unicodedata)["_ucnhash_CAPI"], b"unicodedata._ucnhash_CAPI")
    number = ctypes.c_int
    get_name = ctypes.PYFUNCTYPE(number, ctypes.c_uint32, ctypes.c_char_p, number, number)(table[0])
    buffer = ctypes.create_string_buffer(256)
    for code in itertools.count(0xF0000):
        if not get_name(code, buffer, len(buffer), 1):
            return
        name = buffer.value.decode()
        if len(named := unicodedata.lookup(name)) == 1:
            yield name, ord(named)


def bounds(codes: Iterable[int]) -> list[int]:
    """Where each range of the codes starts, and where it has ended."""
    members = set(codes)
    return sorted(members ^ {code + 1 for code in members})


def constant(name: str, kind: str, items: Iterable[str]) -> str:
    body = textwrap.fill(
        ", ".join(items) + ",", 100, initial_indent="    ", subsequent_indent="    "
    )
    return f"pub(super) const {name}: &[{kind}] = &[\n{body}\n];\n"


def char_set(name: str, contains: Callable[[str], bool]) -> str:
    return constant(name, "u32", map(hex, bounds(code for code in CODES if contains(chr(code)))))


def inert_in_nfkc() -> Callable[[str], bool]:
    """A text of such characters alone is its own NFKC form."""
    decomposed = (unicodedata.normalize("NFD", chr(code)) for code in CODES)
    joins_previous = {c for text in decomposed for c in text[1:]}
    return lambda c: (
        f"a{c}".isidentifier()
        and unicodedata.normalize("NFKC", c) == c
        and not unicodedata.combining(c)
        and unicodedata.normalize("NFD", c)[0] not in joins_previous
    )


def hangul_tables() -> Iterator[str]:
    def syllable(initial: int, vowel: int, final: int) -> str:
        return unicodedata.name(chr(0xAC00 + (initial * 21 + vowel) * 28 + final))[len(HANGUL) :]

    silent = 11
    tables = {
        "HANGUL_INITIALS": [syllable(index, 0, 0).removesuffix("A") for index in range(19)],
        "HANGUL_VOWELS": [syllable(silent, index, 0) for index in range(21)],
        "HANGUL_FINALS": [syllable(silent, 0, index).removeprefix("A") for index in range(28)],
    }
    for name, jamo in tables.items():
        yield constant(name, "&str", (f'"{letters}"' for letters in jamo))


def numbered_table(numbered: dict[str, list[int]]) -> str:
    rows = "".join(
        f'    ("{prefix}", {start:#x}..{end:#x}),\n'
        for prefix, codes in numbered.items()
        for start, end in itertools.batched(bounds(codes), 2)
    )
    return f"pub(super) const NUMBERED_NAMES: &[(&str, std::ops::Range<u32>)] = &[\n{rows}];\n"


def listed_lines(listed: dict[str, int]) -> Iterator[str]:
    for run in itertools.batched(sorted(listed), NAMES_PER_RUN):
        for previous, name in itertools.pairwise(("", *run)):
            kept = max(n for n in range(len(name)) if previous.startswith(name[:n]))
            yield f"{chr(ord(' ') + kept)}{name[kept:]};{listed[name]:X}"


def main() -> None:
    if sys.version_info[:2] != (3, 15):
        sys.exit("run this with CPython 3.15")
    listed = dict(aliases())
    numbered: dict[str, list[int]] = {}
    for code in CODES:
        name = unicodedata.name(chr(code), "")
        prefix, _, digits = name.rpartition("-")
        if digits == f"{code:04X}":
            numbered.setdefault(prefix, []).append(code)
        elif name and not name.startswith(HANGUL):
            listed[name] = code

    tables = [
        textwrap.fill(CREDIT, 100, initial_indent="// ", subsequent_indent="// ") + "\n",
        char_set("IDENTIFIER_START", str.isidentifier),
        char_set("IDENTIFIER_CONTINUE", lambda c: f"a{c}".isidentifier()),
        char_set("PRINTABLE", str.isprintable),
        char_set("INERT_IN_NFKC", inert_in_nfkc()),
        *hangul_tables(),
        numbered_table(numbered),
    ]
    (FOLDER / "tables.rs").write_text("\n".join(tables), newline="\n")
    (FOLDER / "names.txt").write_text("\n".join([CREDIT, *listed_lines(listed), ""]), newline="\n")


if __name__ == "__main__":
    main()
