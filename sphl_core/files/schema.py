"""The keys of a scene file, read from the facts of the dataclasses that it holds."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from sphl_core.checks import Vector
from sphl_core.elements.catalog import ELEMENTS
from sphl_core.facts import Fact, declared
from sphl_core.light.materials import MATERIALS, Substance
from sphl_core.sources.shapes import SOURCES

Kind = Literal["number", "integer", "flag", "text", "choice", "material", "vector", "record"]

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
    label: str = ""  # on screen
    blank: str = "none"  # what null stands for
    rare: bool = False  # a panel may fold it away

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
    known = declared(record)
    return {each.name: _key(each.name, *known[each.name], each.default) for each in fields(record)}


def tag_of(record: type) -> dict[str, str]:
    """What marks a class in a file, such as {"type": "lens"}. A class that needs no mark has none."""
    tag, kinds = getattr(record, "tag", ""), getattr(record, "kinds", {})
    return next(({tag: name} for name, each in kinds.items() if tag and each is record), {})


def catalog() -> dict[str, dict[str, list[dict[str, Any]]]]:
    """Every type of element and source with its keys, as plain JSON data to build an inspector from."""
    return {"elements": _described(ELEMENTS), "sources": _described(SOURCES)}


def _described(classes: Mapping[str, type]) -> dict[str, list[dict[str, Any]]]:
    return {name: [_plain(key) for key in keys(each).values()] for name, each in classes.items()}


def _plain(key: Key) -> dict[str, Any]:
    default = None if key.required else list(key.default) if isinstance(key.default, tuple) else key.default
    classes = {} if key.kind == "material" else _described(key.classes)  # materials hold materials in turn
    changed = {"default": default, "options": list(key.options), "classes": classes}
    return vars(key) | changed | {"required": key.required}


def _key(name: str, hint: Any, fact: Fact, default: Any) -> Key:
    members = get_args(hint) if get_origin(hint) in (UnionType, Union) else (hint,)
    lists = [each for each in members if get_origin(each) is tuple and ... in get_args(each)]
    singles = [each for each in members if each not in (*lists, NoneType)]
    first = singles[0] if singles else get_args(lists[0])[0]
    low, high = fact.slider or (None, None)
    label, rare = fact.label or name.replace("_", " ").capitalize(), fact.rare and default is not MISSING
    form = default, NoneType in members, bool(singles), bool(lists)
    key = Key(name, "record", *form, fact.unit, low, high, label=label, blank=fact.blank, rare=rare)
    if Substance in singles:
        return replace(key, kind="material", options=(*MATERIALS, "air"), classes=Substance.kinds)
    if first in _PLAIN:
        return replace(key, kind=_PLAIN[first])
    if issubclass(first, Enum):
        return replace(key, kind="choice", options=tuple(each.value for each in first))
    if getattr(first, "tag", ""):
        return replace(key, tag=first.tag, classes=first.kinds)
    return replace(key, classes={"": first})
