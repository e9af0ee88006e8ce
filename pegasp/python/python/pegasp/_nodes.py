"""The class of each node in the schema: the host's own, or else one that is made here."""

import _ast
import ast
import sys
from typing import Any, NamedTuple

from pegasp import _native

POSITIONS = ("lineno", "col_offset", "end_lineno", "end_col_offset")
BUILT_IN = {"identifier": str, "string": str, "int": int, "float": float, "bool": bool}

ADDED = _native.added()
"""The classes that the host lacks. `pegasp.ast` has them, which is where pickle looks."""

NEWER_FIELDS: dict[type[ast.AST], tuple[tuple[str, ...], list[str]]] = {}
"""For each class of the host that lacks a field: all its fields, and those that it lacks."""

Field = tuple[str, str, str]
"""A name, a type, and `?`, `*`, `?*` or nothing."""


class Mould(NamedTuple):
    """How to make one kind of node. `mould.rs` describes the fields."""

    node_class: type[ast.AST]
    shared: ast.AST | None
    template: dict[str, None]
    unknown: list[int]
    all_fields: tuple[str, ...]


def find_class(name: str) -> Any:
    return getattr(_ast, name, None) or ADDED.get(name)


def add_class(name: str, base: type[ast.AST], fields: list[Field], positioned: bool) -> None:
    names = tuple(field for field, _, _ in fields)
    signature = ", ".join(f"{held}{shape} {field}" for field, held, shape in fields)
    namespace: dict[str, object] = {
        "__module__": "pegasp.ast",
        "__doc__": f"{name}({signature})" if fields else name,
        "__match_args__": names,
        "_fields": names,
        "_attributes": POSITIONS if positioned else (),
    }
    namespace |= {field: None for field, _, shape in fields if shape == "?"}
    ADDED[name] = type(name, (base,), namespace)


def field_type(held: str, shape: str) -> object:
    one = BUILT_IN.get(held) or find_class(held) or object
    item: Any = one | None if "?" in shape else one
    return list[item] if "*" in shape else item


def template(keys: tuple[str, ...]) -> dict[str, None]:
    """A dict whose copies share its keys: they are quick to make, and a third of the size."""
    holder = type("Holder", (), {})
    # With each instance, Python leaves less room for keys that may be added later.
    for _ in range(32):
        instance = holder()
        for key in keys:
            setattr(instance, key, None)
    shared: dict[str, None] = vars(instance)
    return shared


def mould(name: str, fields: list[Field], positioned: bool, plain: bool) -> Mould:
    node_class = find_class(name)
    names = tuple(sys.intern(field) for field, _, _ in fields)
    keys = names + (POSITIONS if positioned else ())
    unknown = [index for index, field in enumerate(names) if field not in node_class._fields]
    if keys:
        return Mould(node_class, None, template(keys), unknown, names)
    return Mould(node_class, node_class() if plain else None, {}, unknown, names)


def install() -> None:
    schema = _native.schema()
    for name, type_name, positioned, _, fields in schema:
        if name != type_name and not find_class(type_name):
            add_class(type_name, ast.AST, [], positioned)
        if not find_class(name):
            add_class(name, find_class(type_name) or ast.AST, fields, positioned)
    for name, _, _, _, fields in schema:
        if name in ADDED:
            # From 3.13, constructors and `ast.dump` take their defaults from these.
            types = {field: field_type(held, shape) for field, held, shape in fields}
            find_class(name)._field_types = types
    moulds = [mould(name, fields, at, plain) for name, _, at, plain, fields in schema]
    for node_class, _, _, unknown, names in moulds:
        if unknown:
            NEWER_FIELDS[node_class] = names, [names[index] for index in unknown]
    _native.install(moulds)


def hides_nodes() -> bool:
    """Whether a field that the host lacks can hold nodes."""
    return any(
        find_class(held) and field not in find_class(name)._fields
        for name, _, _, _, fields in _native.schema()
        for field, held, _ in fields
    )


install()
