"""Writes short random sources, as cases, that slips in real code seldom come near.

    python odd_sources.py FAMILY COUNT SEED > sources.jsonl

Most are invalid, and many in several ways at once, which tests the choice between errors.
"""

import json
import random
import re
import sys

# In a form, `«kind»` is another form. The forms of a kind are separated by ` ¦ `.
FORMS = {
    "name": "a ¦ a ¦ b ¦ f ¦ print ¦ print ¦ match ¦ _ ¦ type ¦ lazy",
    "atom": """«name» ¦ «name» ¦ «name» ¦ «name» ¦ 1 ¦ 's' ¦ None ¦ () ¦ [] ¦ («items») ¦ [«items»]
        ¦ {«items»} ¦ «atom»(«items») ¦ «name»(«items») ¦ «atom»[«items»] ¦ «atom».a ¦ f'{«expr»}'""",
    "expr": """«atom» ¦ «atom» ¦ «atom» ¦ «atom» ¦ «atom» ¦ «atom» ¦ «atom» «op» «expr» ¦ «atom»«op»
        ¦ «prefix» «expr» ¦ «atom» «atom» ¦ «atom» if «expr» else «expr» ¦ lambda «items»: «expr»""",
    "op": "+ ¦ - ¦ * ¦ ** ¦ | ¦ < ¦ in ¦ and ¦ or ¦ if ¦ .",
    "prefix": "- ¦ not ¦ * ¦ await ¦ yield",
    "item": """«expr» ¦ «expr» ¦ «expr» ¦ «expr» ¦ «name»=«expr» ¦ *«expr» ¦ **«expr» ¦ «expr»: «expr»
        ¦ «name» := «expr» ¦ «expr» for «exprs» in «expr» ¦ «expr»=«expr»""",
    "items": "«item» ¦ «item» ¦ «item» ¦ «item», ¦ «item», «items»",
    "exprs": "«expr» ¦ «expr» ¦ «expr», «exprs»",
    "statement": """«exprs» ¦ «items» ¦ «exprs» = «exprs» ¦ «atom» = «atom» = «exprs» ¦ «atom»=«atom»=
        ¦ «exprs»: «expr» ¦ «atom»: «expr» = «exprs» ¦ «exprs» += «exprs» ¦ del «exprs»
        ¦ for «exprs» in «exprs»: a ¦ with «expr» as «exprs»: a ¦ with («expr» as «exprs»): a
        ¦ if «item»: «statement» ¦ def f(«items»): a ¦ class a(«items»): a ¦ assert «items»
        ¦ return «exprs» ¦ raise «expr» from «expr» ¦ match «exprs»:\n case «items»: a
        ¦ try: a\nexcept «exprs» as «expr»: a ¦ type a[«items»] = «expr» ¦ @«item»\ndef f(): a
        ¦ from a import b as «expr» ¦ «statement»; «statement» ¦ «statement»\n$""",
    "text": r"""a ¦ \d ¦ \8 ¦ \777 ¦ \{ ¦ \} ¦ \{{ ¦ \}} ¦ {{ ¦ }} ¦ \\ ¦ \n ¦ \N{DASH} ¦ \N{LF} ¦ é
        ¦ \é ¦ «field» ¦ «field» ¦ \«field» ¦ «text»«text» ¦ «text»«text» ¦ «text»«text»«text»
        ¦ «text»«break»«text»""",
    "break": "\\\n ¦ \n",
    "field": "{«value»} ¦ {«value»:«text»} ¦ {«value»!r:«text»} ¦ {«value»=}",
    "value": "a ¦ a ¦ a ¦ a ¦ «string» ¦ 1if a else «value» ¦ («value»«break») ¦ «value», «value»",
    "string": """f"«text»" ¦ f'«text»' ¦ f'''«text»''' ¦ t'''«text»''' ¦ rf'«text»' ¦ '\\q' ¦ b'\\q'
        ¦ f\"\"\"«text»«text»\"\"\" ¦ «string» «string»""",
    "strings": """«string» ¦ «string» ¦ «string» ¦ a = «string», «value» ¦ f(«value», «string»)
        ¦ «string»\n«strings» ¦ from . lazy import a; «string» ¦ «string» «value»""",
    "closer": ") ¦ ) ¦ ] ¦ } ¦ ( ¦ { ¦ : ¦ a ¦ \n ¦ ! ¦ = ¦ # ¦ «stray» ¦ «closer»«closer»«closer»",
    "stray": """f"{a«closer»«closer»}b" ¦ f'''{«closer»«closer»}''' ¦ t'{a:{«closer»}«closer»}'
        ¦ (f'{a«closer»«closer»')\n b ¦ f"{«closer»«closer»«closer» ¦ f'{a:«closer»'""",
    "sign": "<> ¦ <> ¦ <> ¦ != ¦ < > ¦ <>= ¦ <>> ¦ <<> ¦ <>== ¦ <><>",
    "compared": """«atom» «sign» «expr» ¦ a«sign»b ¦ «statement» «sign» ¦ «sign» a ¦ f'{a«sign»b}'
        ¦ f'{«compared»}' ¦ («compared») ¦ «compared»\n«compared» ¦ «compared»; «statement»""",
    "barry": "from __future__ import barry_as_FLUFL ¦ from __future__ import (barry_as_FLUFL)",
    "diamonds": """«barry»\n«compared» ¦ «barry»; «compared» ¦ «compared»\n«barry»\n«compared»
        ¦ «barry»«compared»""",
}
CHOICES = {kind: re.split(r"(?: |\n {8})¦ ", forms) for kind, forms in FORMS.items()}
FAMILIES = ["statement", "strings", "stray", "diamonds"]
SLIPS = ["", "", "", *"()[]{},:=*'\"\n", " a ", " not ", " for "]
MAX_DEPTH = 9
MAX_LENGTH = 100


def expand(kind: str, rng: random.Random, depth: int = 0) -> str:
    form = rng.choice(CHOICES[kind]) if depth < MAX_DEPTH else "a"
    return re.sub("«(.*?)»", lambda inner: expand(inner[1], rng, depth + 1), form)


def source(family: str, rng: random.Random) -> str:
    while len(text := expand(family, rng)) > MAX_LENGTH:
        pass
    if rng.randrange(4) == 0:
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(SLIPS) + text[at + rng.randrange(2) :]
    return text


def main(family: str, count: int, seed: int) -> None:
    if family not in FAMILIES:
        raise SystemExit(f"the families are {', '.join(FAMILIES)}")
    rng = random.Random(seed)
    sources: dict[str, None] = {}
    while len(sources) < count:
        sources[source(family, rng)] = None
    for number, text in enumerate(sources, 1):
        print(json.dumps({"name": f"{family}-{number}", "source": text}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
