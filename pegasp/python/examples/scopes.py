"""Finds the variable that each name in a tree stands for. The other examples use it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from pegasp import ast

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(eq=False)
class Scope:
    node: ast.AST
    parent: "Scope | None" = None
    bound: set[str] = field(default_factory=set)
    declared: dict[str, ast.AST] = field(default_factory=dict)

    def owner(self, name: str, is_inner: bool = False) -> "Scope":
        """The scope whose variable a name is. An inner scope does not see those of a class."""
        if self.parent is None:
            return self
        if is_inner and isinstance(self.node, ast.ClassDef):
            return self.parent.owner(name, True)
        if isinstance(self.declared.get(name), ast.Global):
            return self.top()
        is_own = name in self.bound and name not in self.declared
        return self if is_own else self.parent.owner(name, True)

    def top(self) -> "Scope":
        return self.parent.top() if self.parent else self


def names_of(node: Any) -> list[str]:
    match node:
        case ast.Name(id=name) | ast.arg(arg=name) | ast.MatchMapping(rest=str(name)):
            return [name]
        case ast.alias():
            return [node.asname or node.name.partition(".")[0]]
        case ast.Global() | ast.Nonlocal():
            return node.names
    return [node.name] if isinstance(getattr(node, "name", None), str) else []


def is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)


def variables(tree: ast.Module) -> dict[tuple[Scope, str], list[ast.AST]]:
    """For each variable, the nodes that name it.

    A class that reads a variable of its own may get the module's, so that counts for both.
    """
    found: list[tuple[ast.AST, str, Scope]] = []
    waiting: list[tuple[Any, Scope]] = [(tree, Scope(tree))]
    # The nodes that belong to another scope than their parent gives its children.
    elsewhere: dict[ast.AST, Scope] = {}
    while waiting:
        node, outer = waiting.pop()
        inner = scope = elsewhere.get(node, outer)
        for name in names_of(node):
            found.append((node, name, scope))
            if isinstance(node, (ast.Global, ast.Nonlocal)):
                scope.declared[name] = node
            elif not is_read(node):
                scope.bound.add(name)
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            inside: list[Any] = list(node.body) if isinstance(node.body, list) else [node.body]
            if isinstance(node, FUNCTIONS):
                inside += [it for it in ast.iter_child_nodes(node.args) if type(it) is ast.arg]
            elsewhere |= dict.fromkeys(inside, Scope(node, scope))
        elif isinstance(node, COMPREHENSIONS):
            inner = Scope(node, scope)
            elsewhere[node.generators[0].iter] = scope
        elif isinstance(node, ast.arg):
            inner = outer
        elif isinstance(node, ast.NamedExpr):
            while isinstance(scope.node, COMPREHENSIONS) and scope.parent:
                elsewhere[node.target] = scope = scope.parent
        waiting += [(child, inner) for child in ast.iter_child_nodes(node)]

    nodes = defaultdict(list)
    for node, name, scope in found:
        nodes[owner := scope.owner(name), name].append(node)
        if isinstance(owner.node, ast.ClassDef) and is_read(node):
            nodes[owner.top(), name].append(node)
    return nodes
