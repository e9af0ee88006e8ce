"""A program that mypy must accept for each version of Python. CI checks it, and never runs it."""

from typing import assert_type

from pegasp import ast


class Newer(ast.NodeTransformer):
    def visit_Import(self, node: ast.Import) -> ast.AST:
        print(node.is_lazy)
        return ast.Import(node.names, is_lazy=True)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        assert_type(node.type_params, list[ast.type_param])
        return self.generic_visit(node)


tree = ast.parse("lazy from a import b", target_version="3.15")
assert_type(ast.unparse(Newer().visit(tree)) + ast.unparse(tree.body), str)
for node in ast.walk(tree):
    if isinstance(node, ast.ImportFrom):
        print(node.is_lazy)
    elif isinstance(node, ast.TypeVar):
        assert_type(node.default_value, ast.expr | None)
    elif isinstance(node, ast.TemplateStr):
        assert_type(node.values, list[ast.expr])
