"""Write src/source/codecs.txt from CPython 3.15's codecs. src/source/codec.rs gives the format."""

import codecs
import contextlib
import encodings.aliases
import importlib
import itertools
import pkgutil
import sys
from collections.abc import Iterator
from pathlib import Path

TARGET = Path(__file__).parent.parent / "src" / "source" / "codecs.txt"
# Each codec, and one whose sequences it all has. Only the differences are stored.
MULTIBYTE = {
    "big5": "-",
    "big5hkscs": "-",
    "cp932": "shift_jis",
    "cp949": "euc_kr",
    "cp950": "big5",
    "euc_jp": "-",
    "euc_kr": "-",
    "gb18030": "gbk",
    "gb2312": "-",
    "gbk": "gb2312",
    "shift_jis": "-",
}
ASCII = bytes(range(128))


def kind_of(name: str) -> str | None:
    try:
        info = codecs.lookup(name)
    except LookupError:
        return None
    if not info._is_text_encoding:
        return "binary"
    if name in ("utf_8", "utf_8_sig"):
        return "utf-8"
    if name == "ascii":
        return "ascii"
    table = getattr(importlib.import_module(f"encodings.{name}"), "decoding_table", "")
    if name in ("latin_1", "charmap") or table.startswith(ASCII.decode()):
        return "charmap"
    return "multibyte" if name in MULTIBYTE else "refused"


def table_of(name: str) -> dict[bytes, str]:
    """What each sequence of up to three bytes stands for, ASCII aside."""
    assert ASCII.decode(name) == ASCII.decode()
    table: dict[bytes, str] = {}

    def add(prefix: bytes, first: int = 0) -> None:
        for byte in range(first, 256):
            with contextlib.suppress(UnicodeDecodeError):
                table[prefix + bytes([byte])] = (prefix + bytes([byte])).decode(name)

    add(b"", first=128)
    for lead in range(128, 256):
        if bytes([lead]) not in table:
            add(bytes([lead]))
    if name == "euc_jp":
        for second in range(256):
            add(bytes([0x8F, second]))
    return table


def table_lines(name: str) -> Iterator[str]:
    table = table_of(name)
    base = table_of(MULTIBYTE[name]) if MULTIBYTE.get(name, "-") != "-" else {}
    assert base.keys() <= table.keys()
    own = {int.from_bytes(key): text for key, text in table.items() if base.get(key) != text}
    yield from (f"{key:X}={text}" for key, text in own.items() if len(text) > 1)
    single = sorted(key for key, text in own.items() if len(text) == 1)
    for _, pairs in itertools.groupby(enumerate(single), lambda pair: pair[1] - pair[0]):
        run = [key for _, key in pairs]
        yield f"{run[0]:X} {''.join(own[key] for key in run)}"


def four_byte_lines() -> Iterator[str]:
    """GB 18030's four-byte sequences, numbered in order, map to ranges of characters."""
    leads, digits = range(0x81, 0xFF), b"0123456789"
    codes = []
    for number, sequence in enumerate(itertools.product(leads, digits, leads, digits)):
        with contextlib.suppress(UnicodeDecodeError):
            codes.append((number, ord(bytes(sequence).decode("gb18030"))))
    for _, pairs in itertools.groupby(codes, lambda pair: pair[1] - pair[0]):
        run = list(pairs)
        yield f"{run[0][0]:X}-{run[-1][0]:X} {run[0][1]:X}"


def lines() -> Iterator[str]:
    yield "Written by tools/write_codecs.py from the codecs of CPython 3.15."
    aliases = encodings.aliases.aliases
    for name in sorted(module.name for module in pkgutil.iter_modules(encodings.__path__)):
        if name.startswith("_") or aliases.get(name, name) != name or not (kind := kind_of(name)):
            continue
        known_as = sorted(alias for alias in aliases if aliases[alias] == name)
        yield " ".join([f"@{name}", kind, MULTIBYTE.get(name, "-"), *known_as])
        if kind in ("charmap", "multibyte"):
            yield from table_lines(name)
        if name == "gb18030":
            yield from four_byte_lines()


if __name__ == "__main__":
    if sys.version_info[:2] != (3, 15):
        sys.exit("run this with CPython 3.15")
    TARGET.write_text("\n".join([*lines(), ""]), encoding="utf-8", newline="\n")
