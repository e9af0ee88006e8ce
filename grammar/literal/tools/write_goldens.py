"""Write tests/goldens from what CPython 3.15 makes of seeded literals and of every character."""

import ast
import json
import random
import struct
import sys
import unicodedata
import warnings
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "tests" / "goldens"
PIECES = [
    *r"\\ \' \" \a \b \t \n \v \f \r \0 \7 \8 \101 \377 \400 \777 \d \{ \é \x \x4 \x41 \xff".split(),
    *r"\u \u12 \u00e9 \ud800 \udc00 \U \U0001f600 \U0010FFFF \U00110000 \N \N{ \N{} \N{lf}".split(),
    *r"\N{SNOWMAN} \N{é} \N{a\é} \N{\} a 1 f } ' '' é 語 😀 long_enough_text".split(),
    *["\n", "\r", "\r\n", "\\\n", "\\\r", "\\\r\n", "\\ ", "\t", "\x7f", "\xa0", "\u2028"],
]
NUMBERS = """
    0 00 0_0 7 1_000 999999999999999999 9223372036854775807 9223372036854775808 0x0 0X_fF 0xe5
    0x7fffffffffffffff 0x8000000000000000 0xffff_ffff_ffff_ffff_ffff 0o17 0O1_7 0b1 0B1_0 0. .0 1.
    .5 09.5 1_0.0_1 1e0 1E+5 1.e-5 1e1_0 0.0001 0.00001 0.00009999 1e15 1e16 9999999999999998.
    1e22 1e23 1e400 1e-400 5e-324 1.7976931348623157e308 1e99999999999999999999 0j 09j 100J 1.5j
    1e16j 1e-5j 1e400j 2.98023223876953125e-8
""".split()
NAMES = """
    LATIN SMALL LETTER A;latin small Letter a;LATIN_SMALL_LETTER_A;LATIN SMALL LETTER  A;LF;nbsp
    LATIN SMALL LETTER A ; LF;A;ZZZ;-;ABACUS;ZWSP;ZWNBSP;BYTE ORDER MARK;KEYCAP DIGIT ONE;ſNOWMAN
    HANGUL SYLLABLE ;hangul syllable ga;HANGUL SYLLABLE A;HANGUL SYLLABLE HIH;HANGUL SYLLABLE GAX
    HANGUL JUNGSEONG O-E;HANGUL JUNGSEONG OE;cjk unified ideograph-4e00;CJK UNIFIED IDEOGRAPH-
    CJK UNIFIED IDEOGRAPH-04E00;CJK UNIFIED IDEOGRAPH-+4E00;CJK UNIFIED IDEOGRAPH-FA0E
    CJK UNIFIED IDEOGRAPH-33479;CJK UNIFIED IDEOGRAPH-3347A;TANGUT IDEOGRAPH-17000
    TANGUT IDEOGRAPH-4E00;nushu character-1b170;TANGUT COMPONENT-001;VARIATION SELECTOR-256
"""


def literals(count: int, seed: int) -> Iterator[str]:
    rng = random.Random(seed)
    yield from NUMBERS
    yield from ["9" * 4300, "9_" * 4300 + "9", "0" * 4301, "1" * 4301 + ".", "0o" + "7" * 50]
    for line in NAMES.strip().splitlines():
        yield from (f'"""\\N{{{name}}}"""' for name in line.strip().split(";"))
    for length in range(1, 20):
        yield from (f'"""{"a" * at}\r{"b" * (length - at - 1)}"""' for at in range(length))
    for _ in range(count):
        body = "".join(rng.choices(PIECES, k=rng.randrange(6)))
        yield f'{rng.choice(["", "", "", "r", "b", "b", "rb"])}"""{body}"""'
    for _ in range(count // 8):
        [anywhere] = struct.unpack("d", struct.pack("Q", rng.randrange(0x7FF << 52)))
        yield f"{anywhere:.17e}"
        yield f"{rng.randrange(10 ** rng.randrange(1, 18))}e{rng.randrange(-25, 15)}"


def outcome(literal: str) -> list[str]:
    """The repr and the warning if there is one, or "error" and the message."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            return [repr(ast.literal_eval(literal)), *(str(found.message) for found in caught)]
        except SyntaxError as error:
            return ["error", error.msg]


def checksums() -> dict[str, int]:
    def crc(texts: Iterable[str]) -> int:
        return zlib.crc32("".join(texts).encode())

    everything = [chr(code) for code in range(sys.maxunicode + 1)]
    in_names = [c for c in everything if f"a{c}".isidentifier()]
    return {
        "repr": crc(map(repr, everything)),
        "identifier start": crc(filter(str.isidentifier, everything)),
        "identifier continue": crc(in_names),
        "nfkc": crc(unicodedata.normalize("NFKC", f"a{c}{c}ᄀ{c}가{c}") for c in in_names),
    }


def main(count: int = 1200, seed: int = 1) -> None:
    if sys.version_info[:2] != (3, 15):
        sys.exit("run this with CPython 3.15")
    rows = (json.dumps([literal, *outcome(literal)]) + "\n" for literal in literals(count, seed))
    (FOLDER / "literals.jsonl").write_text("".join(dict.fromkeys(rows)), newline="\n")
    (FOLDER / "characters.json").write_text(json.dumps(checksums(), indent=2) + "\n", newline="\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
