"""What the other functions of ast give, and tokenize, and the hints of traceback."""

import ast
import contextlib
import io
import itertools
import re
import tempfile
import tokenize
import traceback
from pathlib import Path
from typing import Any

from protocol import Case, outcome

SEGMENTS = 12
DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def text_of(case: Case) -> str | None:
    """The source as text, if tokenize can decode it."""
    if isinstance(case.source, str):
        return case.source
    try:
        return case.source.decode(tokenize.detect_encoding(io.BytesIO(case.source).readline)[0])
    except (SyntaxError, UnicodeError, LookupError):
        return None


def unparsed(case: Case) -> str | None:
    tree = case.tree()
    if tree is None:
        return None
    try:
        source = ast.unparse(tree)
        source.encode()
    except (ValueError, AssertionError):
        return None
    try:
        is_told = case.mode != "exec" or ast.dump(ast.parse(source)) == ast.dump(tree)
    except SyntaxError:
        is_told = False
    return source + ("\n" if is_told else "\n(parses to another tree)\n")


def optimized(case: Case) -> str | None:
    trees = [tree for tree in (case.tree(), case.tree(1), case.tree(2)) if tree]
    try:
        plain, first, second = (ast.dump(tree, include_attributes=True) for tree in trees)
    except ValueError:
        return None
    if plain == second and "optimize" not in case.name:
        return None
    return f"1: {'same' if first == plain else first}\n2: {'same' if second == first else second}\n"


def literal(case: Case) -> str | None:
    """A set prints in the order of its hashes, so a case lists its items in that order."""
    tree = case.tree()
    if "tools/literal" not in case.name or tree is None:
        return None
    try:
        return f"{ast.literal_eval(tree)!r}\n"
    except (ValueError, TypeError, OverflowError) as error:
        return f"{type(error).__name__} {error}\n"


def built(case: Case) -> str | None:
    """The case is a tree, as the calls that ast.dump prints."""
    if "tools/built" not in case.name:
        return None
    tree = eval(case.source, {**vars(ast), "nan": float("nan")})
    if "unplaced" not in case.name:
        ast.fix_missing_locations(tree)
    mode = {"Module": "exec", "Expression": "eval", "Interactive": "single"}[type(tree).__name__]
    try:
        with contextlib.suppress(SyntaxError):
            compile(tree, "<tree>", mode, ast.PyCF_OPTIMIZED_AST)
        _, findings = outcome(lambda: compile(tree, "<tree>", mode, dont_inherit=True))
        verdict = f"valid\n{findings}"
    except SystemError:
        verdict = "valid\n(no code)\n"
    except (ValueError, TypeError) as error:
        verdict = f"{type(error).__name__}: {error}\n"
    source = "(no source)"
    if not any(map(loses_a_part, ast.walk(tree))):
        with contextlib.suppress(ValueError, AttributeError):
            source = ast.unparse(tree)
    return f"{verdict}{source}\n"


def loses_a_part(node: ast.AST) -> bool:
    """Whether ast.unparse leaves out a part of the node, where Pegasp refuses."""
    match node:
        case (
            ast.Dict(left, right) | ast.Compare(_, left, right) | ast.MatchClass(_, _, left, right)
        ):
            return len(left) != len(right)
        case ast.arguments(first, second, _, named, named_defaults, _, defaults):
            is_spare = len(defaults) > len(first + second) or any(named_defaults[len(named) :])
            return is_spare or len(named) > len(named_defaults)
        case ast.MatchAs(pattern, None):
            return pattern is not None
    return False


def excerpts(case: Case) -> str | None:
    tree, source = case.tree(), text_of(case)
    if tree is None or source is None:
        return None
    found = (ast.get_docstring(node) for node in ast.walk(tree) if isinstance(node, DOCUMENTED))
    docstrings = [re.sub("[\ud800-\udfff]", "\ufffd", text) for text in found if text is not None]
    if not docstrings and "excerpts" not in case.name:
        return None
    segments = (ast.get_source_segment(source, node, padded=True) for node in ast.walk(tree))
    first = itertools.islice((text for text in segments if text is not None), SEGMENTS)
    return "".join(f"{text!r}\n" for text in [*docstrings, *first])


def tokens(case: Case) -> str | None:
    """Python's tokenize misreads a lone carriage return, and decodes by rules of its own."""
    source = text_of(case)
    is_odd = "encodings" in case.name and case.tree() is None
    if source is None or is_odd or re.search("\r(?!\n)|\0", source):
        return None
    if isinstance(case.source, str):
        found = tokenize.generate_tokens(io.StringIO(case.source, newline="").readline)
    else:
        found = tokenize.tokenize(io.BytesIO(case.source).readline)
    try:
        listed = list(found)
    except tokenize.TokenError as error:
        message, (line, column) = error.args
        return f"TokenError {line}:{column} {message}\n"
    except IndentationError as error:
        return f"{type(error).__name__} {error.lineno}:{error.offset} {error.msg}\n"
    except UnicodeError:
        return None
    # It loses count of the columns at an INDENT inside an f-string.
    if any(token.start[1] < 0 for token in listed):
        return None
    return "".join(map(shown, listed)).rstrip() + "\n"


def shown(token: tokenize.TokenInfo) -> str:
    place = "{},{}-{},{}".format(*token.start, *token.end)
    after = "\n" if token.type == tokenize.NEWLINE else " "
    return f"{tokenize.tok_name[token.exact_type]} {token.string!r} {place}{after}"


def hint(case: Case) -> str | None:
    source = text_of(case)
    if case.mode != "exec" or source is None:
        return None
    try:
        case.parse()
    except SyntaxError as error:
        if error.msg == "invalid syntax" or "forgot a comma" in error.msg:
            return hint_for_file(error, source)
    except ValueError:
        pass
    return None


def hint_for_file(error: Any, source: str) -> str:
    """An error of a script that is run carries no source: traceback reads that from the file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "script.py")
        path.write_text(source, encoding="utf-8", newline="")
        error.filename, error._metadata = str(path), (*error._metadata[:2], None)
        report: Any = traceback.TracebackException.from_exception(error)
        list(report.format_exception_only())
    if report.msg == error.msg:
        return "no hint\n"
    return f"{report.text[report.offset - 1 : report.end_offset - 1]}: {report.msg}\n"
