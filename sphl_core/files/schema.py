"""The keys of a scene file, read from the fields of the dataclasses that it holds."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from sphl_core.checks import Vector
from sphl_core.elements.catalog import ELEMENTS, PRIMITIVES, RIMS
from sphl_core.files.quantities import quantity
from sphl_core.light.materials import MATERIALS
from sphl_core.sources.shapes import SOURCES

Kind = Literal["number", "integer", "flag", "text", "choice", "material", "vector", "record"]

_FAMILIES: list[tuple[str, Mapping[str, type]]] = [
    ("type", ELEMENTS),
    ("type", SOURCES),
    ("shape", RIMS),
    ("shape", PRIMITIVES),
]
_PLAIN: dict[object, Kind] = {float: "number", int: "integer", bool: "flag", str: "text", Vector: "vector"}


@dataclass(frozen=True)
class Key:
    """One key of a record. `low` to `high` is a range for a slider: typed values may go further."""

    name: str
    kind: Kind
    default: Any  # MISSING if the key is required
    nullable: bool
    single: bool  # it may hold one value
    several: bool  # it may hold a list of values
    unit: str = ""
    low: float | None = None
    high: float | None = None
    options: tuple[str, ...] = ()  # of a choice or a material
    tag: str = ""  # the key that tells which of `classes` a record is, if there are several
    classes: Mapping[str, type] = field(default_factory=dict)

    @property
    def required(self) -> bool:
        return self.default is MISSING

    @property
    def item(self) -> "Key":
        """What one item of the key's list must be."""
        return replace(self, nullable=False, single=True, several=False)


def keys(record: type) -> Mapping[str, Key]:
    """The keys of an element, a source or a part of one, by name."""
    return _keys(record)


@cache
def _keys(record: type) -> dict[str, Key]:
    hints = get_type_hints(record)
    return {each.name: _key(record, each.name, hints[each.name], each.default) for each in fields(record)}


def tag_of(record: type) -> dict[str, str]:
    """What marks a class in a file, such as {"type": "lens"}. A class that needs no mark has none."""
    return {tag: name for tag, table in _FAMILIES for name, each in table.items() if each is record}


def catalog() -> dict[str, dict[str, list[dict[str, Any]]]]:
    """Every type of element and source with its keys, as plain JSON data to build an inspector from."""
    return {"elements": _described(ELEMENTS), "sources": _described(SOURCES)}


def _described(classes: Mapping[str, type]) -> dict[str, list[dict[str, Any]]]:
    return {name: [_plain(key) for key in keys(each).values()] for name, each in classes.items()}


def _plain(key: Key) -> dict[str, Any]:
    default = None if key.required else list(key.default) if isinstance(key.default, tuple) else key.default
    changed = {"default": default, "options": list(key.options), "classes": _described(key.classes)}
    return vars(key) | changed | {"required": key.required, "label": key.name.replace("_", " ")}


def _key(record: type, name: str, hint: Any, default: Any) -> Key:
    members = get_args(hint) if isinstance(hint, UnionType) else (hint,)
    lists = [each for each in members if get_origin(each) is tuple and ... in get_args(each)]
    singles = [each for each in members if each not in (*lists, NoneType)]
    types = singles or [get_args(lists[0])[0]]
    form = default, NoneType in members, bool(singles), bool(lists)
    if set(types) == {float, str}:
        return Key(name, "material", *form, "", 1.0, 2.5, options=(*MATERIALS, "air"))
    if types[0] in _PLAIN:
        kind = _PLAIN[types[0]]
        return Key(
            name, kind, *form, *(("", None, None) if kind in ("flag", "text") else quantity(record, name))
        )
    if issubclass(types[0], Enum):
        return Key(name, "choice", *form, options=tuple(each.value for each in types[0]))
    for tag, table in _FAMILIES:
        if classes := {word: each for word, each in table.items() if issubclass(each, tuple(types))}:
            return Key(name, "record", *form, tag=tag, classes=classes)
    return Key(name, "record", *form, classes={"": types[0]})
