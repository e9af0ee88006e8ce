"""What `rewrite` makes of each kind of edit."""

import ast
import copy
import sys

import pytest

import pegasp
from pegasp import expression, rewrite, statement, statements

# A source, code that changes its tree, and the result. `b` is the body, `s` its first statement
# and `v` the value of that.
EDITS = [
    # Names, operators and constants
    ("def  f (a ,b):  # c\n  pass\n", "s.name = 'g'", "def  g (a ,b):  # c\n  pass\n"),
    ("import a.b  as c\n", "s.names[0].name = 'x.y.z'", "import x.y.z  as c\n"),
    ("from . import a\n", "s.module, s.level = 'm', 0", "from m import a\n"),
    ("global a,b\n", "s.names[1] = 'c'", "global a,c\n"),
    ("x = a+b\n", "v.op = Sub()", "x = a-b\n"),
    ("x = a+b+c\n", "v.op = Mult()", "x = (a+b)*c\n"),
    ("x = a*b + c\n", "v.left.op = BitOr()", "x = (a|b) + c\n"),
    ("x = a==b\n", "v.ops = [IsNot()]", "x = a is not b\n"),
    ("x = -a\n", "v.op = Not()", "x = not a\n"),
    ("x += 0x10\n", "s.op = Pow()", "x **= 0x10\n"),
    ("x = a ** 2\n", "v.left = Constant(-1)", "x = (-1) ** 2\n"),
    ("x = a.real\n", "v.value = Constant(1)", "x = (1).real\n"),
    ("x = 0.0\n", "v.value = -0.0", "x = -0.0\n"),
    ("x = 1\n", "v.value = (1, 'a')", "x = (1, 'a')\n"),
    ('x = "a"; y = \'\' \'\'\n', "v.value = 'b'", 'x = "b"; y = \'\' \'\'\n'),
    ("x = r'\\d'\n", r"v.value = r'\w+'", "x = r'\\w+'\n"),
    ('"""a\r\nb"""\r\n', r"v.value = 'c\nd'", '"""c\r\nd"""\r\n'),
    ('f("a")\n', "v.args += [Constant('b'), Constant('\"')]", 'f("a", "b", \'"\')\n'),
    ("('a'  # 1\n 'b'\n \"c\")\n", "v.value = 'axc'", "('a'  # 1\n 'x'\n \"c\")\n"),
    ("('a'\n 'b'\n 'c')\n", "v.value = 'ac'", "('a'\n 'c')\n"),
    ("('a'\n 'b')\n", "v.value = 'b'", "('b')\n"),
    # Brackets
    ("x = (a + b) * c\n", "v.left = E('f(X)', X=v.left)", "x = f(a + b) * c\n"),
    ("x = (a +\n     b)\n", "s.value = E('-X', X=v)", "x = -(a +\n     b)\n"),
    ("x = (  # c\n  a + b\n)\n", "s.value = E('f(X)', X=v)", "x = (  # c\n  f(a + b)\n)\n"),
    ("f(a +\n  b)\n", "s.value = v.args[0]", "(a +\n  b)\n"),
    ("x = a, b\n", "s.value = E('f(X)', X=v)", "x = f((a, b))\n"),
    ("f(x for x in y)\n", "v.args.append(Name('z'))", "f((x for x in y), z)\n"),
    ("if(a):b\n", "s.test = E('c.d')", "if c.d:b\n"),
    ("with a: b\n", "s.items[0].context_expr = E('a, c')", "with ((a, c)): b\n"),
    ("f(a,  b)  # c\n", "s.value = copy_location(E('g(X)', X=v), v)", "g(f(a,  b))  # c\n"),
    ("x = [a,  b]\n", "s.value = Tuple(v.elts)", "x = (a,  b)\n"),
    # Lists
    ("x = a, b\n", "v.elts.pop()", "x = a,\n"),
    ("x = (a,)\n", "v.elts.append(Name('b'))", "x = (a, b)\n"),
    ("x = a,\n", "v.elts.pop()", "x = ()\n"),
    ("f(a=1, *b)\n", "v.keywords += E('f(c=2)').keywords", "f(a=1, *b, c=2)\n"),
    ("[\n  a,  # 1\n  b,  # 2\n]\n", "v.elts.reverse()", "[\n  b,  # 2\n  a,  # 1\n]\n"),
    ("[\n  a,  # 1\n  b,  # 2\n]\n", "v.elts.pop(0)", "[\n  b,  # 2\n]\n"),
    ("[\n  a,  # 1\n  b  # 2\n]\n", "v.elts.pop()", "[\n  a  # 1\n]\n"),
    ("[\n  a  # 1\n]\n", "v.elts.append(Name('b'))", "[\n  a,  # 1\n  b\n]\n"),
    ("[\n  # 1\n  a,\n  # 2\n  b,\n]\n", "v.elts.reverse()", "[\n  # 2\n  b,\n  # 1\n  a,\n]\n"),
    ("[a, b,\n c, d]\n", "v.elts.pop(2)", "[a, b,\n d]\n"),
    ("{\n  a: 1,\n  **b,\n}\n", "del v.keys[0], v.values[0]", "{\n  **b,\n}\n"),
    ("from m import (a,\n   b)  # c\n", "s.names.pop()", "from m import (a)  # c\n"),
    ("from m import a, \\\n  b, c\n", "s.names.pop(1)", "from m import a, \\\n  c\n"),
    ("def f(a, *, b=1): c\n", "s.args.kwonlyargs = s.args.kw_defaults = []", "def f(a): c\n"),
    ("def f(a=1): c\n", "s.args.args[0].annotation = Name('T')", "def f(a: T = 1): c\n"),
    ("def f( a ): c\n", "s.returns = Name('T')", "def f( a ) -> T: c\n"),
    ("x = lambda: 0\n", "v.args.args.append(arg('a'))", "x = lambda a: 0\n"),
    ("class A: b\n", "s.bases.append(Name('B'))", "class A(B): b\n"),
    ("class A(): b\n", "s.name = 'B'", "class B(): b\n"),
    ("(a  # 1\n and b\n and c)\n", "v.values.pop(1)", "(a  # 1\n and c)\n"),
    ("[a for a in b]\n", "v.generators[0].ifs.append(E('c if d else e'))", "[a for a in b if (c if d else e)]\n"),
    # Statements
    ("# 1\na  # 2\n\n# 3\nb\n", "b.reverse()", "# 3\nb\n\n# 1\na  # 2\n"),
    ("#!/bin/x\na\nb", "b.reverse()", "#!/bin/x\nb\na"),
    ("# Licence\nimport a\n", "b.insert(0, S('import z'))", "# Licence\nimport z\nimport a\n"),
    ("a\n# 1\nb  # 2\nc\n", "del b[1]", "a\n# 1\nc\n"),
    ("a\n\nb\nc\n", "del b[1]", "a\n\nc\n"),
    ("a\n\nb\n", "del b[0]", "b\n"),
    ("a = 1  # c\n", "b[0] = S('del a')", "del a  # c\n"),
    ("a; b; c  # 1\n", "del b[1]", "a; c  # 1\n"),
    ("a; b  # 1\n", "del b[1]", "a  # 1\n"),
    ("a; b\n", "b.insert(1, S('if c: d'))", "a\nif c:\n    d\nb\n"),
    ("if a: b  # c\n", "s.body.append(S('d'))", "if a:\n    b  # c\n    d\n"),
    ("if a: b  # c\n", "s.body[0] = Pass()", "if a: pass  # c\n"),
    ("if a:\r\n\tb\r\n", "s.body.append(S('if c: d'))", "if a:\r\n\tb\r\n\tif c:\r\n\t\td\r\n"),
    ("import a\nb\n", "b.insert(1, S('def f(): \"d\"'))", 'import a\n\n\ndef f():\n    """d"""\n\n\nb\n'),
    ("# c\n", "b.append(Pass())", "# c\npass\n"),
    (
        "# 1\nx = '''\n a''', (\n  b)\n\n# 2\ny\n",
        "b[:] = [S('with c: X', X=b)]",
        "with c:\n    # 1\n    x = '''\n a''', (\n      b)\n\n    # 2\n    y\n",
    ),
    ("if a:\n  # 1\n  b\n  # 2\nc\n", "b[:1] = s.body", "# 1\nb\n# 2\nc\n"),
    (
        "def f():\n  a\n  # 1\n\n\ndef g():\n  b\n",
        "b.reverse()",
        "def g():\n  b\n\n\ndef f():\n  a\n  # 1\n",
    ),
    ("def f(a,  b):  # 1\n  c\n", "b[0] = AsyncFunctionDef(**dict(iter_fields(s)))", "async def f(a,  b):  # 1\n  c\n"),
    # Clauses and decorators
    ("if a:\n  b\nelif c:  # 1\n  d\n", "b[0] = s.orelse[0]", "if c:  # 1\n  d\n"),
    ("if a:\n  b\nif c:  # 1\n  d\n", "s.orelse = [b.pop()]", "if a:\n  b\nelif c:  # 1\n  d\n"),
    ("if a:\n  b\nelif c:\n  d\n", "s.orelse.append(S('e'))", "if a:\n  b\nelse:\n  if c:\n    d\n  e\n"),
    ("if a:\n  b  # 1\nelse:\n  c  # 2\n", "s.body, s.orelse = s.orelse, s.body", "if a:\n  c  # 2\nelse:\n  b  # 1\n"),
    ("for a in b:\n  c\nelse:\n  d\ne\n", "s.orelse = []", "for a in b:\n  c\ne\n"),
    ("try: a\nexcept B: c\n# 1\nexcept D: e\n", "s.handlers.reverse()", "try: a\n# 1\nexcept D: e\nexcept B: c\n"),
    ("try: a\nexcept B: c\n", "b[0] = TryStar(**dict(iter_fields(s)))", "try: a\nexcept* B: c\n"),
    ("match a:\n case 1: b  # 1\n case 2: c\n", "s.cases.reverse()", "match a:\n case 2: c\n case 1: b  # 1\n"),
    ("# 0\n@a  # 1\n@b\ndef f(): c\n", "s.decorator_list.reverse()", "# 0\n@b\n@a  # 1\ndef f(): c\n"),
    ("# 0\n@a\ndef f(): c\n", "s.decorator_list = []", "# 0\ndef f(): c\n"),
    ("# 0\nclass A: c\n", "s.decorator_list = [Name('d')]", "# 0\n@d\nclass A: c\n"),
    # F-strings and t-strings
    ("f'\\x41{a !r:>{w}}'\n", "v.values[1].value.id = 'b'", "f'\\x41{b !r:>{w}}'\n"),
    ("f'{a=}'\n", "v.values[1].value.id = 'b'", "f'a={b!r}'\n"),
    ("f'{a=}'\n", "v.values[0].value, v.values[1].value.id = 'b=', 'b'", "f'{b=}'\n"),
    ("f'{a}'\n", "v.values[0].value = E('{1: \"b\"}')", "f'{ {1: \"b\"}}'\n"),
    ("f'{a}'\n", "v.values[0].value = E('lambda: 0')", "f'{(lambda: 0)}'\n"),
    ("(f'a{b}'  # 1\n f'{c}')\n", "v.values[0].value = '{'", "(f'{{{b}'  # 1\n f'{c}')\n"),
    ("'%s' % a['k']\n", "s.value = JoinedStr([FormattedValue(v.right, -1)])", "f'{a[\"k\"]}'\n"),
    ("t'{a}'\n", "v.values[0].value = E('b + 1')", "t'{b + 1}'\n"),
]  # fmt: skip


def edited(tree, code):
    first = tree.body[0] if tree.body else None
    names = {"b": tree.body, "s": first, "v": getattr(first, "value", None)}
    exec(code, vars(pegasp.ast) | names | {"E": expression, "S": statement})
    return tree


@pytest.mark.parametrize(("source", "code", "expected"), EDITS)
def test_an_edit(source, code, expected):
    assert rewrite(source, edited(pegasp.parse(source), code)) == expected


def test_the_standard_parser_will_do():
    source = "x = f'é{a!r:>{w}}' 'b'  # c\nif (y):\n  z\n"
    assert rewrite(source, ast.parse(source)) == source
    tree = ast.fix_missing_locations(edited(ast.parse(source), "b[1].body.append(S('if a: b'))"))
    assert rewrite(source, tree) == source + "  if a:\n    b\n"


def test_positions_are_only_hints():
    source = "import a  # 1\nf(a,  b)  # 2\n"
    tree = ast.increment_lineno(pegasp.parse(source), 7)
    tree.body[1].value.args[1].id = "c"
    assert rewrite(source, tree) == "import a  # 1\nf(a,  c)  # 2\n"
    tree = pegasp.parse(source)
    tree.body.insert(0, pegasp.parse("import z").body[0])
    tree.body.append(copy.deepcopy(tree.body[2]))
    assert rewrite(source, tree) == "import z\n" + source + "f(a,  b)  # 2\n"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (b"\xef\xbb\xbfx = 1\r\n", "\ufeffx = 'é€'\r\n".encode()),
        (b"# coding: latin-1\nx = 1  # \xe9\n", b"# coding: latin-1\nx = '\xe9\\u20ac'  # \xe9\n"),
        (b"# coding: gb18030\nx = 1\n", "# coding: gb18030\nx = 'é€'\n".encode("gb18030")),
        # The comment has the second of two sequences for its character.
        (b"# coding: cp932\nx = 1 #\x87\x90\n", b"# coding: cp932\nx = '\\xe9\\u20ac' #\x87\x90\n"),
        (b"# coding: utf-7\nx = 1\n", "# coding: utf-7\nx = 'é€'\n".encode("utf-7")),
    ],
)
def test_bytes_keep_their_encoding(source, expected):
    assert rewrite(source, edited(pegasp.parse(source), "v.value = 'é€'")) == expected


@pytest.mark.parametrize(
    ("source", "code", "message"),
    [
        ("if a: b", "s.body.clear()", "cannot write If: its body is empty"),
        ("a", "v.id = 'a b'", "no source parses to this tree"),
        ("a", "v.id = 'a.b'", "the text of a node `Name` means something else: `a.b`"),
        ("a", "v.id = 'None'", "means something else"),
        ("a", "v.id = 'if'", "invalid syntax"),
        ("a = 1", "s.targets = [v]", "cannot assign to literal"),
        (b"# coding: latin-1\na", "v.id = 'я'", r"encoding has no U\+044F"),
        (b"a\nb\n# coding: latin-1\n'\xc3\xa9'", "del b[:2]", "names another encoding"),
    ],
)
def test_a_tree_with_no_text_is_refused(source, code, message):
    with pytest.raises(ValueError, match=message):
        rewrite(source, edited(pegasp.parse(source), code))


def test_wrong_arguments():
    with pytest.raises(SyntaxError):
        rewrite("a b", pegasp.parse("a"))
    with pytest.raises(TypeError, match="expected the root of a tree, found `Name`"):
        rewrite("a", ast.Name("a"))


def test_type_comments():
    source = "a = 1  # type: A\ndef f():  # c\n  # type: () -> B\n  b = 2\n"
    code = "s.type_comment, b[1].body[0].type_comment = None, 'C'"
    new = rewrite(source, edited(pegasp.parse(source, type_comments=True), code))
    assert new == "a = 1\ndef f():  # c\n  # type: () -> B\n  b = 2  # type: C\n"
    assert rewrite(source, pegasp.parse(source)) == source


def test_other_modes():
    tree = pegasp.parse("a  # c", mode="eval")
    tree.body = expression("X + 1", X=tree.body)
    assert rewrite("a  # c", tree) == "a + 1  # c"


def test_templates():
    target, call = expression("(a, *b)"), expression("f(ARGS, key=key)", ARGS=[], key=ast.Name("k"))
    text = """
        def NAME(p):
            for T in CALL:
                BODY
            return p.NAME, 'NAME', CALL
    """
    [made] = statements(text, NAME="g", T=target, CALL=call, BODY=[statement("pass"), call])
    expected = "def g(p):\n for a, *b in f(key=k): pass; f(key=k)\n return p.g, 'NAME', f(key=k)"
    assert pegasp.unparse(made) == pegasp.unparse(pegasp.parse(expected))
    assert isinstance(made.body[0].target.elts[1].value.ctx, ast.Store)
    assert isinstance(target.ctx, ast.Load)
    with pytest.raises(TypeError, match="no place for `b`"):
        expression("a", b=call)
    with pytest.raises(TypeError, match="given for `a` cannot stand"):
        expression("-a", a=[call, call])
    with pytest.raises(ValueError, match="expected one statement, found 2"):
        statement("a; b")


@pytest.mark.skipif(sys.version_info < (3, 12), reason="freeing is recursive")
def test_a_deep_tree():
    source = "x = a" + " + a" * 20_000 + "\n"
    tree = pegasp.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp):
            node.op = ast.Sub()
    assert rewrite(source, tree) == source.replace("+", "-")
