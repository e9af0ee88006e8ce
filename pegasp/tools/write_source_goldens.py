"""Write the goldens of src/source/tests.rs from how CPython 3.15 decodes sources."""

import ast
import encodings.aliases
import itertools
import json
import random
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

from write_codecs import MULTIBYTE, TARGET, kind_of

FOLDER = Path(__file__).parent.parent / "tests" / "goldens"
NAMES = """
    utf-8 UTF_8 utf-8-unix utf8 utf-8x utf.8 -utf-8- utf--8--sig cp65001 latin-1 Latin_1-dos latin1
    iso-latin-1x ISO_8859_1_x iso-8859-15 iso8859.15 iso.8859.15 ansi_x3.4_1968 ascii cp1252 KOI8--R_
    Shift-JIS cp932 euc-jp euc.jp gbk gb18030 euc-kr big5 hex Rot13 nothing - aliases
""".split()
ENDINGS = [b"\n", b"\r\n", b"\r"]
FILLERS = [
    *"a : = é 語 😀 \ufeff \x85".encode().split(),
    *b"\x80 \x81 \x8f \xa4\xd4 \xe9 \xff \xe2\x82 \xf0\x9f\x98 \xed\xa0\x80 \xc0\x80 \x810".split(),
]


def sources(count: int, seed: int) -> Iterator[bytes]:
    """Comments only, and a last line that shows which codec was used."""
    rng = random.Random(seed)

    def line() -> bytes:
        start = rng.choice([b"#", b"#", b"# -*- ", b" \t\f#", b"pass #", b""])
        key = rng.choice([*[b"coding: "] * 3, b"encoding=\t", b"coding :", b"coding:!coding="])
        before, after = (b"".join(rng.choices(FILLERS, k=rng.choice([0, 0, 1, 2]))) for _ in "12")
        cookie = rng.choice([b"", *[key + rng.choice(NAMES).encode() + b" "] * 2])
        return start + before + cookie + after if start else b""

    yield from [b"", b"\0", b"#\xff\0", b"#coding:nothing\n\0", b"\xff\xfea\0", b"\xef\xbb"]
    for alias, name in sorted(encodings.aliases.aliases.items()):
        if kind_of(name) != "refused":
            yield b"#coding:%s\n'\xd0\xa4\xd1\xa5'" % alias.encode()
    for _ in range(count):
        lines = [line() + rng.choice(ENDINGS) for _ in range(rng.randint(1, 3))]
        last = rng.choice([b"", b"'\xc3\xa9'", b"#\x8f", b"#\x810", b"#\xe2\x82", b"#\xa4\xd4"])
        bom = rng.choice([b"", b"", b"", b"\xef\xbb\xbf"])
        yield bom + b"".join(lines) + last + rng.choice([b"", *ENDINGS])


def outcome(source: bytes) -> object:
    """The string on the last line, if any, or the fields of the error."""
    try:
        nodes = ast.walk(ast.parse(source))
        return next((node.value for node in nodes if isinstance(node, ast.Constant)), None)
    except SyntaxError as e:
        return [e.msg, e.lineno, e.offset, e.end_lineno, e.end_offset, e.text]


def sequences(codec: str) -> Iterator[tuple[int, ...]]:
    """The same as in src/source/tests.rs."""
    high, seconds = range(0x80, 0x100), range(0x20, 0x100)
    yield from itertools.product(range(1, 0x100))
    if codec in MULTIBYTE:
        yield from itertools.product(high, seconds)
    if codec == "euc_jp":
        yield from itertools.product([0x8F], seconds, seconds)
    if codec == "gb18030":
        leads, digits = b"\x80\x81\x82\x83\x84\x8f\x90\xe3\xff", range(0x2F, 0x3B)
        yield from itertools.product(leads, digits, high, digits)
    if codec == "euc_kr":
        consonants, vowels = range(0xA0, 0xD6), b"\xbe\xbf\xc8\xd3\xd4"
        filler, row = [0xD4], [0xA4]
        yield from itertools.product(row, filler, row, consonants, row, vowels, row, consonants)


def checksum(codec: str) -> int:
    def decoded(sequence: tuple[int, ...]) -> str:
        try:
            return bytes(sequence).decode(codec)
        except UnicodeDecodeError as error:
            return str(error)

    return zlib.crc32("".join(map(decoded, sequences(codec))).encode())


def main(count: int = 600, seed: int = 1) -> None:
    if sys.version_info[:2] != (3, 15):
        sys.exit("run this with CPython 3.15")
    FOLDER.mkdir(parents=True, exist_ok=True)
    rows = ([source.decode("latin-1"), outcome(source)] for source in sources(count, seed))
    text = "".join(json.dumps(row) + "\n" for row in rows)
    (FOLDER / "sources.jsonl").write_text(text, newline="\n")

    sections = TARGET.read_text(encoding="utf-8").split("\n@")[1:]
    names = [section.split()[0] for section in sections]
    checksums = {
        name: checksum(name) for name in names if kind_of(name) not in ("binary", "refused")
    }
    (FOLDER / "codecs.json").write_text(json.dumps(checksums, indent=2) + "\n", newline="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
