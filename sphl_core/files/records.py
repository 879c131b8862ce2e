"""Dataclasses to and from plain JSON data. A refusal names the place, such as `elements[2].rim.radius`."""

import difflib
import json
import math
import re
import sys
from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from typing import Any, NoReturn, TypeVar

from sphl_core.errors import SphlError
from sphl_core.files.schema import Key, keys, tag_of

Record = TypeVar("Record")

_WANTED = {
    "number": "a number",
    "integer": "a whole number",
    "flag": "true or false",
    "text": "text in quotes",
    "choice": "a word in quotes",
    "material": "an index or the name of a material",
    "vector": "three numbers [x, y, z]",
    "record": "an object {…}",
}


class Repeating(dict[str, Any]):
    """A JSON object that was written with one key twice."""

    repeated: str


def read_record(record: type[Record], data: object, place: str) -> Record:
    """One dataclass from a JSON object. `place` is where that stands in the file."""
    given, known, tag = _object(data, place), keys(record), tag_of(record)
    what = "".join(f" for {tag_key} {name}" for tag_key, name in tag.items())
    for name in given:
        if name not in known and name not in tag:
            refuse(place, f"the key {shown(name)} is not known{what}{_hint(name, [*tag, *known])}")
    for name, key in known.items():
        if key.required and name not in given:
            refuse(place, f'the key "{name}" is missing: give {_wanted(key)}.')
    values = {
        name: read_value(key, given[name], f"{place}.{name}".lstrip("."))
        for name, key in known.items()
        if name in given
    }
    try:
        return record(**values)
    except SphlError as error:
        refuse(place, str(error))


def read_value(key: Key, value: object, place: str) -> Any:
    if value is None and key.nullable:
        return None
    if key.several and isinstance(value, list | tuple):
        one = key.item
        return tuple(read_value(one, each, f"{place}[{number}]") for number, each in enumerate(value))
    if not key.single or not _fits(key, value):
        quoted = isinstance(value, str) and re.fullmatch(r"[-+−\d.,eE ]+|true|false|null", value[:40])
        advice = " Write it without quotes, and any decimals after a point." if quoted else ""
        raise SphlError(f"{place} must be {_wanted(key)}, not {shown(value)}.{advice}")
    if key.kind == "choice":
        return _chosen(value, key.options, place)
    if key.kind == "record" or isinstance(value, Mapping):
        return read_record(_class_of(key, _object(value, place), place), value, place)
    return value


def write_record(record: Any, *, defaults: bool = False) -> dict[str, Any]:
    """A dataclass as a JSON object. Values that equal their defaults are left out, unless asked for."""
    kind: type = type(record)
    values = ((key, getattr(record, name)) for name, key in keys(kind).items())
    return tag_of(kind) | {
        key.name: _written(key, value, defaults) for key, value in values if defaults or value != key.default
    }


def refuse(place: str, message: str) -> NoReturn:
    message = message if len(message) < 600 else f"{message[:200]} … {message[-300:]}"
    raise SphlError(f"{place}: {message}" if place else message[0].upper() + message[1:]) from None


def shown(value: object) -> str:
    """A value as a file spells it, cut short."""
    if isinstance(value, Mapping):
        return "an object"
    if isinstance(value, list | tuple):
        items = ["[…]" if isinstance(each, list | tuple) else shown(each) for each in value[:4]]
        return f"[{', '.join(items + ['…'] * (len(value) > 4))}]"
    if isinstance(value, int) and not _is_number(value) and not isinstance(value, bool):
        return "a number of over 300 digits"
    text = json.dumps(value, ensure_ascii=not str(value).isprintable(), default=repr)
    return text if len(text) <= 60 else text[:59] + "…"


def _written(key: Key, value: Any, defaults: bool) -> Any:
    if isinstance(value, tuple):
        return [_written(key, each, defaults) for each in value]
    if key.kind == "material" and callable(value):
        raise SphlError("A scene file cannot hold a material that is a function.")
    if is_dataclass(value):
        if type(value) not in key.classes.values():
            raise SphlError(f"A scene file cannot hold a {type(value).__name__} among its {key.name}.")
        return write_record(value, defaults=defaults)
    if isinstance(value, float):
        return (
            None if math.isinf(value) else int(value) if value.is_integer() and abs(value) < 1e15 else value
        )
    return str(value) if isinstance(value, str) else value


def _object(data: object, place: str) -> Mapping[str, object]:
    if not isinstance(data, dict):
        raise SphlError(f"{place or 'A scene'} must be an object {{…}}, not {shown(data)}.")
    if isinstance(data, Repeating):
        refuse(place, f"the key {shown(data.repeated)} is given twice: keep one.")
    return data


def _is_number(value: object) -> bool:
    whole = isinstance(value, int) and not isinstance(value, bool) and abs(value) <= sys.float_info.max
    return whole or isinstance(value, float)


def _fits(key: Key, value: object) -> bool:
    match key.kind:
        case "number" | "integer":
            return _is_number(value)
        case "flag":
            return isinstance(value, bool)
        case "text" | "choice":
            return isinstance(value, str)
        case "material":
            named = isinstance(value, str) and len(value) < 100
            return _is_number(value) or named or (isinstance(value, Mapping) and bool(key.classes))
        case "vector":
            return isinstance(value, list | tuple) and len(value) in (2, 3) and all(map(_is_number, value))
        case "record":
            return isinstance(value, Mapping)


def _wanted(key: Key) -> str:
    forms = [_WANTED[key.kind]] * key.single + ["a list […]"] * key.several + ["null"] * key.nullable
    return " or ".join(forms)


def _class_of(key: Key, given: Mapping[str, object], place: str) -> type:
    if "" in key.classes:
        return key.classes[""]
    if not key.tag:
        marks = {name: tag_of(each) for name, each in key.classes.items()}
        if tag := next((tag for mark in marks.values() for tag in mark if tag in given), None):
            marked = [name for name in marks if tag in marks[name]]
            return key.classes[_chosen(given[tag], marked, f"{place}.{tag}")]
        # The class that knows most of the keys, which then names any that are wrong.
        return max(
            key.classes.values(),
            key=lambda each: (len(given.keys() & keys(each)), -len(keys(each)), not tag_of(each)),
        )
    if key.tag in given:
        return key.classes[_chosen(given[key.tag], sorted(key.classes), f"{place}.{key.tag}")]
    if key.tag == "shape":  # its keys may leave no doubt
        fitting = [each for each in key.classes.values() if given.keys() <= keys(each).keys()]
        if len(fitting) == 1:
            return fitting[0]
    typed = next((name for name in given if _nearest(name, [key.tag], 0.75)), None)
    found = "" if typed is None else f" (is {shown(typed)} meant to be it?)"
    refuse(place, f'the key "{key.tag}" is missing{found}. It is one of {", ".join(sorted(key.classes))}.')


def _chosen(word: object, options: Iterable[str], place: str) -> str:
    """The option that a word spells, whatever its case, spaces and hyphens."""
    for option in options:
        if isinstance(word, str) and _bare(word) == _bare(option):
            return option
    refuse(place, f"{shown(word)} is not known{_hint(word, options)}")


def _hint(word: object, options: Iterable[str]) -> str:
    near = _nearest(word, options, 0.6)
    return (f' (did you mean "{near}"?)' if near else "") + f". Use one of {', '.join(options)}."


def _nearest(word: object, options: Iterable[str], cutoff: float) -> str | None:
    spelled = {_bare(option): option for option in options}
    near = difflib.get_close_matches(_bare(word), spelled, 1, cutoff) if isinstance(word, str) else []
    return spelled[near[0]] if near else None


def _bare(word: str) -> str:
    return re.sub(r"[\s_-]", "", word[:100]).casefold()
