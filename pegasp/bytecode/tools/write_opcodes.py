"""Writes src/opcode/table.rs from the CPython that runs this script, and from its headers."""

import dis
import importlib.util
import opcode
import re
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

TABLE = Path(__file__).parents[1] / "src/opcode/table.rs"
HEADER = (Path(sysconfig.get_path("include")) / "internal/pycore_opcode_metadata.h").read_text()
UNUSED = r"INSTRUMENTED_.*|RESERVED|ENTER_EXECUTOR|TRACE_RECORD|ANNOTATIONS_PLACEHOLDER|INTERPRETER_EXIT|EXIT_INIT_CHECK"
NAMES = sorted(name for name in opcode.opmap if not re.fullmatch(UNUSED, name))
FLAGS = dict(re.findall(r"\[(\w+)\] = \{ true, \S+, (.*) \}", HEADER))
PRIVATE: Any = opcode


def row(name: str) -> str:
    number = opcode.opmap[name]
    traits = {
        "ARGUMENT": number in opcode.hasarg,
        "JUMP": number in opcode.hasjump,
        "HANDLER": number in opcode.hasexc,
        "EXIT": name in ("RETURN_VALUE", "RAISE_VARARGS", "RERAISE"),
        "ALWAYS": name in ("JUMP", "JUMP_NO_INTERRUPT", "JUMP_FORWARD")
        or name.startswith("JUMP_BACKWARD"),
        "INTERRUPT": "HAS_EVAL_BREAK_FLAG" in FLAGS[name],
        "NAME": number in opcode.hasname,
        "SLOT": number in opcode.haslocal or number in opcode.hasfree,
    }
    flags = " | ".join(trait for trait, holds in traits.items() if holds) or "0"
    return f"Row::new({number}, {PRIVATE._inline_cache_entries.get(name, 0)}, {flags}),"


def counts(direction: str) -> str:
    """The arms of a `match` that give how many values each instruction pops, or pushes."""
    body = HEADER.split(f"int _PyOpcode_num_{direction}(int opcode, int oparg)  {{")[1].split(
        "default"
    )[0]
    formulas = dict(re.findall(r"case (\w+):\s+return (.*);", body))
    groups: dict[str, list[str]] = {}
    for name in NAMES:
        groups.setdefault(formulas[name].replace("oparg", "arg"), []).append(name)
    return "\n".join(f"{' | '.join(names)} => {formula}," for formula, names in groups.items())


def counters() -> str:
    """The arms of a `match` that give what the counter of each instruction is before it runs."""
    sample = """async def f(a):
        for b, c in a: a.b = a[b] = g(a.c + 1, d=a in b) < super().x(await a) or g(*a)
        if a is None: g()
        if not a: g(1 if a is not None else 2 if a else __class__)"""
    body = compile(f"class C:\n  {sample}", "", "exec").co_consts[0]
    code = next(it for it in body.co_consts if isinstance(it, type(body)))
    found = {
        it.opname: int.from_bytes(it.cache_info[0][2], "little")
        for it in dis.get_instructions(code, adaptive=True)
        if it.cache_info
    }
    assert found.keys() == PRIVATE._cache_format.keys(), PRIVATE._cache_format.keys() - found.keys()
    return "\n".join(f"{name} => {value}," for name, value in sorted(found.items()))


def strings(name: str, meaning: str, values: list[str]) -> str:
    quoted = ", ".join(f'"{value}"' for value in values)
    return f"/// {meaning}\npub(crate) const {name}: [&str; {len(values)}] = [{quoted}];\n"


def main() -> None:
    common = [it.__name__ if isinstance(it, type) else repr(it) for it in PRIVATE._common_constants]
    caches = "\n".join(
        f"{name} => &{list(fields.items())},".replace("'", '"')
        for name, fields in PRIVATE._cache_format.items()
    )
    rows = "\n".join(f"{row(name)} // {name}" for name in NAMES)
    TABLE.write_text(f"""\
//! The instructions of CPython {sys.version_info.major}.{sys.version_info.minor}. `tools/write_opcodes.py` writes this file.

use super::{{ALWAYS, ARGUMENT, EXIT, HANDLER, INTERRUPT, JUMP, NAME, Row, SLOT}};

/// The four bytes that a `.pyc` file starts with.
pub const MAGIC: [u8; 4] = {list(importlib.util.MAGIC_NUMBER)};

/// What stands between the name of a module and `.pyc` in `__pycache__`.
pub const CACHE_TAG: &str = "{sys.implementation.cache_tag}";

/// An instruction, by the name that `dis` gives it. Some exist only while code is compiled.
#[allow(missing_docs, non_camel_case_types, clippy::upper_case_acronyms)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {{ {", ".join(NAMES)} }}

pub(super) const ALL: [Op; {len(NAMES)}] = [{", ".join(f"Op::{name}" for name in NAMES)}];

{strings("NAMES", "The name of each `Op`.", NAMES)}
pub(super) static ROWS: [Row; {len(NAMES)}] = [
{rows}
];

#[inline]
pub(super) const fn pops(op: Op, arg: i32) -> i32 {{ use Op::*; match op {{ {counts("popped")} }} }}

#[inline]
pub(super) const fn pushes(op: Op, arg: i32) -> i32 {{ use Op::*; match op {{ {counts("pushed")} }} }}

pub(super) fn first_counter(op: Op) -> u16 {{ use Op::*; match op {{ {counters()} _ => 0 }} }}

/// The name and the size of each field in the cache of an instruction.
pub(crate) fn cache_fields(op: Op) -> &'static [(&'static str, usize)] {{ use Op::*; match op {{ {caches} _ => &[] }} }}

{strings("OPERATORS", "The arguments of `BINARY_OP`.", [symbol for _, symbol in PRIVATE._nb_ops])}
{strings("COMPARISONS", "The arguments of `COMPARE_OP`, less their low five bits.", list(opcode.cmp_op))}
{strings("COMMON_CONSTANTS", "The arguments of `LOAD_COMMON_CONSTANT`.", common)}
{strings("INTRINSICS_1", "The arguments of `CALL_INTRINSIC_1`.", PRIVATE._intrinsic_1_descs)}
{strings("INTRINSICS_2", "The arguments of `CALL_INTRINSIC_2`.", PRIVATE._intrinsic_2_descs)}
{strings("SPECIAL_METHODS", "The arguments of `LOAD_SPECIAL`.", PRIVATE._special_method_names)}""")
    subprocess.run(["rustfmt", "--edition", "2024", TABLE], check=True)


if __name__ == "__main__":
    main()
