"""The ways in which the interpreter is run: its options, its tracebacks and its builds."""

import ast
import sys
import sysconfig
import traceback
from importlib.util import find_spec

import pytest
from support import python

import pegasp
from pegasp import _native


@pytest.mark.parametrize("option", ["-O", "-OO"])
def test_docstrings_go_when_the_hosts_do(option, tmp_path):
    (file := tmp_path / "a.py").write_text(
        "'a'\n'b'\ndef f(): 'c'\nclass C:\n 'd'\n __debug__, '%s' % (e,)\n"
        "match f:\n case -1 | {-2: _}: pass"
    )
    script = """if True:
        import ast, pathlib, sys, pegasp
        source = pathlib.Path(sys.argv[1]).read_text()
        dump = lambda tree: print(ast.dump(tree, include_attributes=True))
        dump(ast.parse(source))
        dump(pegasp.parse(source))
        dump(pegasp.parse(source, target_version=15))
        dump(next(pegasp.parse_files(sys.argv[1:])).tree)
        print(ast.get_docstring(pegasp.parse(source, optimize=0)))
    """
    *trees, kept = python(option, "-c", script, file).splitlines()
    assert (trees, kept) == (trees[:1] * 4, "a")


@pytest.mark.skipif(sys.version_info < (3, 14), reason="older tracebacks give no hints")
@pytest.mark.parametrize(
    "source",
    [
        "improt os",
        b"x = 1\r\nwhille x:\r\n    pass",
        "f(a iff b else c)",
        "if a:\n    pass\n" * 100 + "form a import b",
        "def f():\n    def g():\n        pass\n    retrun g",
    ],
    ids=["plain", "bytes", "comma", "long", "nested"],
)
def test_a_traceback_names_the_keyword(source):
    def shown(parse):
        with pytest.raises(SyntaxError) as raised:
            parse(source)
        return traceback.format_exception_only(raised.value)

    assert shown(pegasp.parse) == shown(ast.parse)
    assert "Did you mean" in shown(pegasp.parse)[-1]


def test_the_module_ast_is_a_command(tmp_path):
    (file := tmp_path / "a.py").write_text("x = 1  # type: int")
    for args in ([file], ["-a", "-i", "1", "--no-type-comments", file]):
        assert python("-m", "pegasp.ast", *args) == python("-m", "ast", *args) != ""
    assert "is_lazy=1" in python("-m", "pegasp.ast", input="lazy import a")


@pytest.mark.skipif(not find_spec("_testcapi"), reason="needs CPython's test module")
@pytest.mark.parametrize("before", ["", "import pegasp"])
def test_a_subinterpreter_is_refused(before):
    script = f"""if True:
        import _testcapi, ast
        {before}
        _testcapi.run_in_subinterp(
            "try: import pegasp\\nexcept ImportError as error: print(error, flush=True)"
        )
        import pegasp
        print(len(list(ast.walk(pegasp.parse("x")))))
    """
    assert python("-c", script) == "pegasp cannot be imported in a subinterpreter\n4\n"


def test_a_second_import_has_the_same_classes():
    script = """if True:
        import sys, pegasp
        for name in [name for name in sys.modules if name.startswith("pegasp")]:
            del sys.modules[name]
        from pegasp import ast
        print(isinstance(ast.parse("t''").body[0].value, ast.TemplateStr))
    """
    assert python("-c", script) == "True\n"


def test_only_tested_builds_use_the_layout_of_a_dict():
    is_unusual = any(map(sysconfig.get_config_var, ["Py_GIL_DISABLED", "Py_DEBUG"]))
    is_tested = sys.version_info.minor in (11, 15) and sys.maxsize > 2**32 and not is_unusual
    assert is_tested == _native.USES_DICT_LAYOUT
