"""Renames a top-level function of a package, and leaves other variables of its name alone.

    python rename.py PACKAGE OLD NEW FILE...

It follows the function through the package's imports, `module.OLD` and `__all__`. No file is
changed unless all can be.
"""

import sys
from functools import partial
from typing import Any

from scopes import variables

import pegasp
from pegasp import ast


def rename(package: str, old: str, new: str, tree: ast.Module) -> None:
    imports, found = own_imports(package, tree), variables(tree)
    for (scope, name), nodes in found.items():
        kinds = () if scope.parent else (ast.FunctionDef, ast.AsyncFunctionDef)
        named = [it for it in imports if it.name == old and it.asname in (None, old)]
        functions = [it for it in nodes if isinstance(it, kinds) or it in named]
        if name != old or not functions:
            continue
        if any(name == new for _, name in found):
            raise ValueError(f"`{new}` is in use")
        others = [it for key in found if key[1] == old and key[0] is not scope for it in found[key]]
        for node in nodes:
            is_plain = isinstance(node, (ast.Name, ast.Global, ast.Nonlocal))
            if not (is_plain or node in functions) or node in others:
                raise ValueError(f"on line {vars(node)['lineno']}, `{old}` may be something else")
            replace(node, old, new)
        for statement in [] if scope.parent else tree.body:
            if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "__all__":
                for node in ast.walk(statement.value):
                    if isinstance(node, ast.Constant):
                        replace(node, old, new)

    modules = {it for nodes in found.values() if not imports.isdisjoint(nodes) for it in nodes}
    for node in ast.walk(tree):
        root = node
        while isinstance(root, ast.Attribute):
            root = root.value
        if node in imports or (root is not node and root in modules):
            replace(node, old, new)


def own_imports(package: str, tree: ast.Module) -> set[ast.alias]:
    return {
        alias
        for node in ast.walk(tree)
        if isinstance(node, (ast.Import, ast.ImportFrom))
        for alias in node.names
        if getattr(node, "level", 0) or getattr(node, "module", alias.name).split(".")[0] == package
    }


def replace(node: Any, old: str, new: str) -> None:
    for field, value in ast.iter_fields(node):
        if value == old:
            setattr(node, field, new)
        elif field == "names":
            node.names = [new if name == old else name for name in value]


if __name__ == "__main__":
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    package, old, new, *paths = sys.argv[1:]
    transformer = partial(rename, package, old, new)
    for dry_run in (True, False):
        for file in pegasp.rewrite_files(paths, transformer, dry_run=dry_run, diff=not dry_run):
            if file.error:
                sys.exit(f"{file.path!s}: {file.error}")
            print(file.diff, end="")
