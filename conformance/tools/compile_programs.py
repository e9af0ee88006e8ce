"""Writes random programs, as cases, that are dense in what scopes and code generation check.

    python compile_programs.py COUNT SEED > programs.jsonl

Slips in real code seldom get past the parser. These all do, and each is followed by its repairs.
"""

import ast
import json
import random
import re
import sys
import warnings
from collections.abc import Iterator
from itertools import chain, islice

# In a form, `<kind>` is another form, and `<B>` a block. Earlier forms are likelier.
FORMS = {
    "N": "a | b | a | b | c | T | __p | _K__p | super | __class__ | K | __debug__",
    "E": """<N> | <N> | <L> | <C> | lambda <P>: <E> | (<N> := <E>) | <A>(<G>) | <A>[<I>] | <A>.<N>
        | (<E>, <S>) | [<S>, <S>] | {<E>: <E>, **<A>} | {<S>} | <A> + <A> | <A> is <A> | not <A>
        | (yield <E>) | (await <A>) | <A> if <A> else <A> | <A> < <A> is not <A> | (yield from <E>)
        | f'{<A>:{<N>}}' | f"{<A>!r}" | '%s' % (<S>,) | -<A> | t'{<A>}' | f'{*<A>}' | <A> and <A>""",
    "A": "<N> | (<E>) | <L> | <C> | __classdict__",
    "L": "1 | 's' | None | () | [] | {} | 1.5 | b'' | ... | True | 2j | f''",
    "S": "<E> | <E> | *<A>",
    "I": "<E> | <L> | <A>:<A> | <A>, <S> | <A>:, (<S>,) | <N> := <A> | *<A>",
    "G": " | <S> | <N>=<E> | <S>, <N>=<A>, <N>=<A> | <N>=<A>, **<A>, <N>=1, <N>=2 | <A> <F>",
    "C": "[<E> <F>] | (<E> <F>) | {<A>: <A> <F>} | {<S> <F>} | [<N> := <A> <F>] | {**<A> <F>}",
    "F": "for <T> in <A> | for <N> in <N> | <F> if <A> | <F> <F> | async for <T> in <A>",
    "T": "<N> | <N> | (<T>, <T>) | <A>[<I>] | (<A>).<N> | [*<N>, <T>] | *<N> | (*<N>, *<N>)",
    "U": "<N> | <N> | (<N>) | <A>[<I>] | (<A>).<N>",
    "P": " | <N> | <N>=<E> | <N>, /, <N>=<A> | *<N>, <N>=<A>, **<N>",
    "Q": """<P> | <N>: <E> | <N>: <A>, /, <N>: <A> = <A> | *<N>: <A>, <N>: <A>, **<N>: <A>
        | *<N>: *<A>""",
    "R": " | | -> <E>",
    "Y": " | | | [<V>] | [<V>, <V>]",
    "V": "<N> | <N>: <E> | <N> = <E> | *<N> | **<N> = <A> | *<N> = <S> | <N>: (<A>, <A>) = <A>",
    "M": """<N> | <K> | [<M>, <M>] | (<M> \\| <M>) | _ | (<M> as <N>) | {<K>: <M>, <K>: _}
        | K(<M>, <N>=<M>, <N>=_) | [*<N>, <M>] | {<K>: _, **<N>} | [*_, *<N>]""",
    "K": "1 | 1.0 | True | a.b | 's' | -0.0 | 0 | 1+0j | None | -1 | 0j | f'' | +1 | b's' | 1-2j",
    "simple": """<E> | <T> = <E> | <N> | <N> = 1 | <U>: <E> | <U>: <E> = <E> | return <E>
        | global <N> | nonlocal <N> | pass | return | break | continue | del <U> | <U> += <E>
        | import <N>.b | from m import <N> as <N> | assert <E>, <E> | type <N><Y> = <E>
        | return <L> | raise <A> from <A> | <T> = <T> = <S> | from m import * | lazy import <N>
        | lazy from m import <N> | from __future__ import annotations | lazy from m import *""",
    "compound": """def <N><Y>(<Q>)<R>:<B> | class K<Y>:<B> | def f():<B> | async def <N>(<Q>):<B>
        | for <T> in <S>:<B> | try:<B>finally:<B> | class <N><Y>(<G>):<B> | if <E>:<B>else:<B>
        | try:<B>except <A> as <N>:<B>else:<B> | while <E>:<B>else:<B> | with <A> as <T>, <A>:<B>
        | try:<B>except* <A>:<B>else:<B>finally:<B> | match <A>:<cases> | try:<B>except* a:<B>
        | @<A><line>def <N>(<P>):<B> | async for <T> in <A>:<B> | async with <A>:<B>
        | try:<B>except:<B>except <A>:<B> | @<A><line>class _<Y>:<B>""",
    "case": "case <M>:<B> | case <M> if <E>:<B>",
}
CHOICES = {
    kind: [form.strip().replace("\\|", "|") for form in re.split(r"(?<!\\)\|", forms)]
    for kind, forms in FORMS.items()
}
HEADS = ["", "", "", "from __future__ import annotations\n"]
OUTERS = ["", "", "async def f(a, b):\n", "def f(a):\n", "class K:\n"]
STAND_INS = ["case 1:", "except* a:", "except a:", "match a:", "def f(a):", "class K:"]

# Each opens blocks around its body, and closes with what follows the `|`.
NESTS = [
    *["for a in b:|", "while a:|", "with a, b:|", "with a:|", "if a:|", "async with a:|"],
    *["try:|finally: pass", "try:|except: pass", "try:|except a: pass\nfinally: pass"],
    *["try: pass\nfinally:|", "try: pass\nexcept a:|", "try: pass\nexcept a as b:|"],
    *["try: pass\nexcept a: pass\nelse:|", "try: pass\nexcept* a:|", "try:|except* a: pass"],
    *["try: return a\nfinally:|", "async for a in b:|", "try: pass\nexcept* a: pass\nelse:|"],
]
CORES = ["pass", "yield", "return a", "break", "[a async for a in b]", "[a for a in b]", "1()"]


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def form(self, kind: str, fuel: int, indent: str = "") -> str:
        forms = CHOICES[kind]
        form = forms[int(len(forms) * self.random.random() ** 1.7) if fuel > 0 else 0]
        return re.sub(r"<(\w+)>", lambda part: self.part(part[1], fuel, indent), form)

    def part(self, kind: str, fuel: int, indent: str) -> str:
        if kind == "line":
            return f"\n{indent}"
        if kind in ("B", "cases"):
            count = self.random.choice([1, 1, 2, 3])
            lines = (self.line(kind == "cases", fuel - 1, indent + " ") for _ in range(count))
            return "\n" + "".join(lines) + indent
        if kind in ("N", "L", "K"):
            return self.form(kind, 1)
        return self.form(kind, min(fuel, 4) - self.random.choice([0, 1, 1, 2]))

    def line(self, is_case: bool, fuel: int, indent: str) -> str:
        if is_case:
            text = self.form("case", max(fuel, 2), indent)
        elif self.random.random() < fuel / 4:
            text = self.form("compound", fuel, indent)
        else:
            text = self.form("simple", self.random.randint(1, 4))
        return f"{indent}{text.rstrip()}\n"

    def nest(self) -> str:
        """Blocks nested to about the limit."""
        head = self.random.choice(["def f():|", "async def f():|"])
        nests = [nest for nest in NESTS if "async" in head or "async" not in nest]
        nests = self.random.sample(nests, 3)
        lines = [self.random.choice(CORES)]
        for nest in [*self.random.choices(nests, k=self.random.randint(9, 22)), head]:
            before, after = nest.split("|")
            lines = [*before.split("\n"), *(f" {line}" for line in lines), *after.splitlines()]
        return "\n".join(lines) + "\n"

    def program(self) -> str:
        if self.random.random() < 0.03:
            return self.nest()
        outer = self.random.choice(OUTERS)
        indent = " " if outer else ""
        lines = (self.line(False, self.random.randint(0, 4), indent) for _ in range(2))
        return self.random.choice(HEADS) + outer + "".join(lines)


def repairs(source: str) -> Iterator[str]:
    """The program, and then what is left of it as each line that CPython refuses is replaced."""
    seen = set()
    while source not in seen:
        seen.add(source)
        try:
            ast.parse(source)
        except SyntaxError:
            return
        try:
            compile(source, "<unknown>", "exec")
        except SystemError:
            # CPython trips over a few uses of `__class__` and `__classdict__`.
            return
        except SyntaxError as error:
            yield source
            lines, at = source.splitlines(), max(error.lineno or 1, 1) - 1
            lines[at] = harmless(lines[at])
            source = "\n".join(lines) + "\n"
        else:
            yield source


def harmless(line: str) -> str:
    text = line.lstrip()
    stand_in = next((it for it in STAND_INS if text.startswith(it.split()[0])), None)
    stand_in = stand_in or ("while a:" if text.endswith(":") else "pass")
    return line.removesuffix(text) + stand_in


def main(count: int, seed: int) -> None:
    warnings.simplefilter("ignore")
    programs = chain.from_iterable(map(repairs, iter(Writer(seed).program, None)))
    for number, source in enumerate(islice(programs, count), 1):
        print(json.dumps({"name": f"program-{number}", "source": source}))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
