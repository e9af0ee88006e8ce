"""Print a bundle of random programs that are dense in control flow and constants.

bytecode_programs.py COUNT SEED
"""

import json
import random
import sys
from collections.abc import Callable
from typing import NamedTuple

NAMES = ["a", "b", "c", "self", "__p"]
CONSTANTS = """0 1 2 3 -1 7 64 255 256 300 2**64 10**30 0.0 -0.0 1.5 -2.5 1e999 1e-320 2j 0j True False
None ... '' 'ab' 'é%' b'xy' () (1,2) __debug__""".split()
OPERATORS = ["+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^"]
COMPARISONS = ["<", "==", ">=", "is", "is not", "in", "not in"]
# Capitals stand for parts: Expression, Name, Target, Constant, Loops, Pattern and Block.
EXPRESSIONS = """(E and E);(E or E or E);(not E);(E if E else E);(E is None);E .x;N.m(E, k=E);N(*E, E);N(**E)
[E, E];(E, *E);{E, E};{E: E, **E};[C, C, C];{C, C, C};N[E];N[E:E];N[C:C];f'{E!r:{N}}x';t'{N}x{N!s:3}'
('%s%%%5r' % (E, E));[E L];{E L};{E: E L};(E L);[*N L];any(E L);tuple(E L);set(E L);super().x;(-E)
(lambda N=E: E);(N in [C, C]);(N in {C, C})"""
SIMPLE = """E;T = E;T = T = E;N, N = E, E;N, N, N = N, N, N;N += E;N.x -= E;N[E:] *= E;del N;pass;N: E
N: E = E;N[E]: E;assert E, E;raise;raise E from E;import N.x as N;from N import N;type N[U: E] = E;C"""
COMPOUND = """if E:B;if E:B^else:B;if E:B^elif E:B^else:B;try:B^finally:B;try:B^except E:B;with E:B
try:B^except E as N:B^except:B^else:B;try:B^except E as N:B^finally:B;with E as T, E:B"""
PATTERNS = """1;-1+2j;'s';None;N.x;[P, P];[P, *_];[*_, P];[P, *@];[];{1: P};{'k': P, **@};{};N(P, k=P);N()
(P as @);(1 | 2);([@] | N(#));([@, @] | N($, #))"""


class Place(NamedTuple):
    depth: int
    indent: str = ""
    in_function: bool = False
    is_async: bool = False
    in_loop: bool = False
    may_suspend: bool = False


class Writer(random.Random):
    captures = 0

    def pick(self, templates: str) -> str:
        return self.choice(templates.replace("\n", ";").split(";"))

    def fill(self, template: str, place: Place) -> str:
        inner = place._replace(depth=place.depth - 1)
        plain = inner._replace(may_suspend=False)
        is_scope = any(mark in template for mark in ("L", "lambda", "N: E", "]: E", "U:"))
        parts: dict[str, Callable[[], str]] = {
            "E": lambda: self.expression(plain if is_scope else inner),
            "N": lambda: self.choice(NAMES),
            "T": lambda: self.fill(self.pick("N;N;N;N.x;self.y;N[E];(N, *N)"), plain),
            "C": lambda: self.constant(2),
            "L": lambda: self.loops(plain),
            "P": lambda: self.pattern(inner),
            "B": lambda: self.block(inner),
            "^": lambda: "\n" + place.indent,
            "@": self.capture,
            "#": lambda: f"v{self.captures - ('$' in template)}",
            "$": lambda: f"v{self.captures}",
        }
        pairs = zip(template, template[1:] + " ", strict=False)
        return "".join(parts[c]() if c in parts and c + after != "No" else c for c, after in pairs)

    def capture(self) -> str:
        self.captures += 1
        return f"v{self.captures}"

    def constant(self, depth: int) -> str:
        if depth == 0 or self.random() < 0.4:
            return f"({self.choice(CONSTANTS)})"
        a, b = self.constant(depth - 1), self.constant(depth - 1)
        others = [f"(-{a})", f"(~{a})", f"(+{a})", f"({a}, {b})", f"{a}[{b}]", f"{a}[::2]"]
        return self.choice([f"({a} {operator} {b})" for operator in OPERATORS] + others)

    def loops(self, place: Place) -> str:
        forms = "for N in E;for N in E if E;for N, N in E for N in [E];for N in N for N in E if E"
        return self.fill(self.pick(forms + ";async for N in E" * place.is_async), place)

    def expression(self, place: Place) -> str:
        if place.depth <= 0 or self.random() < 0.5:
            return self.choice(NAMES) if self.random() < 0.7 else self.constant(2)
        if self.random() < 0.15:
            rest = (f" {self.choice(COMPARISONS)} E" for _ in range(self.randint(1, 2)))
            return self.fill(f"(E{''.join(rest)})", place)
        if self.random() < 0.01:
            items = ", ".join(str(self.randrange(300)) for _ in range(self.randint(29, 33)))
            display = self.pick("[I];{I};(I);[I, N];[*N, I]").replace("I", items)
            return self.fill(self.pick("D;(N in D);[N for N in D]").replace("D", display), place)
        if place.may_suspend and self.random() < 0.2:
            other = "(await E)" if place.is_async else "(yield from E)"
            return self.fill(self.pick(f"(yield E);(N := E);{other}"), place)
        return self.fill(self.pick(EXPRESSIONS), place)

    def pattern(self, place: Place) -> str:
        is_leaf = place.depth <= 0 or self.random() < 0.3
        return self.fill(self.pick("@;_;0" if is_leaf else PATTERNS), place)

    def block(self, place: Place) -> str:
        place = place._replace(indent=place.indent + " ")
        if self.random() < 0.2:
            return " " + "; ".join(self.simple(place) for _ in range(self.randint(1, 2)))
        lines = (self.statement(place) for _ in range(self.choice([1, 1, 2])))
        return "".join(f"\n{place.indent}{line}" for line in lines)

    def simple(self, place: Place) -> str:
        exits = ";return;return C" * place.in_function + ";break;continue" * 2 * place.in_loop
        exits += ";return E" * (place.in_function and not place.is_async)
        template = self.pick(SIMPLE if self.random() < 0.6 else "pass" + exits)
        return self.fill(template, place._replace(depth=3))

    def statement(self, place: Place) -> str:
        kind = self.random()
        if place.depth <= 0 or kind < 0.3:
            return self.simple(place)
        if kind < 0.6:
            return self.fill(self.pick(COMPOUND + ";async with E as T:B" * place.is_async), place)
        if kind < 0.75:
            heads = "while E:B;while True:B;for T in E:B" + ";async for T in E:B" * place.is_async
            head = self.pick(heads).replace("True", "1")
            loop = self.fill(head, place._replace(in_loop=True))
            return loop + self.fill(self.choice(["", "^else:B"]), place)
        if kind < 0.8:
            groups = self.pick("^except* E:B;^except* E as N:B^except* E:B^else:B")
            handlers = self.fill(groups, place._replace(in_function=False, in_loop=False))
            return self.fill("try:B", place) + handlers
        if kind < 0.9:
            cases = "".join(self.pick("^case [P]:B;^case P if E:B") for _ in range(2))
            cases += self.choice(["", "^case _:B", "^case P:B"])
            inner = place._replace(indent=place.indent + " ")
            return self.fill("match E:", place) + self.fill(cases, inner)
        return self.definition(place)

    def definition(self, place: Place) -> str:
        outside = Place(2, place.indent)
        if self.random() < 0.25:
            head = self.fill(self.pick("class N:;class N(N, k=N):;class N[U, *V](*N):"), outside)
            return head + self.block(Place(place.depth - 1, place.indent))
        forms = "f(a, b):;f(self):;N(a: E, /, c: N = N, *b: N, k=C) -> E:;f[U: E = N](a=1, *, b=2):"
        is_async = self.random() < 0.3
        head = "async " * is_async + "def " + self.fill(self.pick(forms), outside)
        return head + self.block(Place(place.depth - 1, place.indent, True, is_async, False, True))

    def program(self) -> str:
        start = "from __future__ import annotations\n" * (self.random() < 0.1)
        write = self.definition if self.random() < 0.8 else self.statement
        return start + write(Place(self.randint(2, 4))) + "\n"


def main() -> None:
    count, seed = map(int, sys.argv[1:])
    writer = Writer(seed)
    for number in range(count):
        print(json.dumps({"name": f"program-{number}", "source": writer.program()}))


if __name__ == "__main__":
    main()
