"""Removes the imports that nothing reads, and prints the diffs.

    python unused_imports.py FILE...

It spares what may be there for others: all of an `__init__.py`, an import in a `try` or a class,
`import a as a`, and a name that a string has, as in `__all__`.
"""

import re
import sys
from pathlib import Path
from typing import Any

from scopes import is_read, variables

import pegasp
from pegasp import ast


class RemoveUnused(ast.NodeTransformer):
    def visit_Module(self, tree: ast.Module) -> ast.AST:
        texts = [it.value for it in ast.walk(tree) if isinstance(it, ast.Constant)]
        words = {word for it in texts if isinstance(it, str) for word in re.findall(r"\w+", it)}
        updated = {it.target for it in ast.walk(tree) if isinstance(it, ast.AugAssign)}
        deleted = {it for it in ast.walk(tree) if isinstance(getattr(it, "ctx", 0), ast.Del)}
        self.unused = {
            node
            for (scope, name), nodes in variables(tree).items()
            if name not in words and name != "*" and not isinstance(scope.node, ast.ClassDef)
            if not any(is_read(it) or it in updated or it in deleted for it in nodes)
            for node in nodes
        }
        return super().generic_visit(tree)

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.AST | None:
        if getattr(node, "module", None) != "__future__":
            node.names = [it for it in node.names if it not in self.unused or it.asname == it.name]
        return node if node.names else None

    def visit_Try(self, node: ast.Try | ast.TryStar) -> ast.AST:
        return node

    visit_ImportFrom, visit_TryStar = visit_Import, visit_Try

    def generic_visit(self, node: Any) -> Any:
        """A block that is left empty gets a `pass`."""
        blocks = [it for _, it in ast.iter_fields(node) if isinstance(it, list) and it]
        super().generic_visit(node)
        for block in blocks:
            block += [] if block else [ast.Pass()]
        return node


if __name__ == "__main__":
    paths = [path for path in sys.argv[1:] if Path(path).name != "__init__.py"]
    results = pegasp.rewrite_files(paths, RemoveUnused, diff=True)
    print(*(it.diff for it in results), sep="", end="")
    sys.exit("\n".join(f"{it.path!s}: {it.error}" for it in results if it.error) or 0)
