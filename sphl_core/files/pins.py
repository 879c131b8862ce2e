"""Sliders pinned on the numbers of a scene."""

import math
from dataclasses import dataclass, is_dataclass, replace
from typing import Any

from sphl_core import checks
from sphl_core.elements.design import design_focal_length, lens_from_focal_length
from sphl_core.elements.lens import Lens
from sphl_core.errors import SphlError
from sphl_core.files.records import read_record, shown, write_record
from sphl_core.files.schema import Key, keys
from sphl_core.labels import check_text
from sphl_core.tracing.scene import Scene

_TILT = Key("tilt", "number", 0.0, False, True, False, "°", -180, 180)
_FOCAL_LENGTH = Key("focal_length", "number", 0.0, False, True, False, "mm", -200, 200)


@dataclass(frozen=True, kw_only=True)
class Pin:
    """A slider from `low` to `high` on one number of an `element` or a `source`, given by its place.

    `key` leads to the number: "thickness", "rim.radius", "position.0" or "surfaces.1.radius". Besides, "tilt"
    is the angle of an axis or direction about z, in degrees from +x, and a lens's "focal_length" sets both
    radii and keeps its shape factor.
    """

    element: int | None = None
    source: int | None = None
    key: str
    label: str = ""
    low: float
    high: float

    def __post_init__(self) -> None:
        if (self.element is None) == (self.source is None):
            raise SphlError("A pin needs either an element or a source, as its place in the list from 0.")
        owner = "source" if self.element is None else "element"
        checks.settle(
            self,
            **{owner: checks.whole(owner, getattr(self, owner), 0, 10**6)},
            key=check_text("key", self.key),
            label=check_text("label", self.label),
            low=checks.number("low", self.low),
            high=checks.number("high", self.high),
        )
        if self.low >= self.high:
            raise SphlError(f"low must be less than high, and {self.low:g} is not less than {self.high:g}.")

    @property
    def owner(self) -> tuple[str, int]:
        """("elements" or "sources", the place in that list)."""
        return ("sources", self.source or 0) if self.element is None else ("elements", self.element)


def pinned(scene: Scene, pin: Pin) -> tuple[Key, float]:
    """The kind and unit of a pin's number, and its value."""
    family, place = pin.owner
    items = getattr(scene, family)
    if place >= len(items):
        raise SphlError(f"There is no {family}[{place}]: the scene has {len(items)}, counted from 0.")
    value, key, way = items[place], _TILT, f"{family}[{place}]"
    if pin.key == _TILT.name and hasattr(value, "frame"):
        return _TILT, math.degrees(math.atan2(value.frame.x[1], value.frame.x[0]))
    if pin.key == _FOCAL_LENGTH.name and isinstance(value, Lens):
        focal_length = design_focal_length(value, scene.medium)
        if focal_length is None or value.r1 == value.r2:
            raise SphlError(f"{way} has no focal length or no shape factor to keep: pin a radius instead.")
        return _FOCAL_LENGTH, focal_length
    for step in pin.key.split("."):
        known = keys(type(value)) if is_dataclass(value) else {}
        places = [str(each) for each in range(len(value))] if isinstance(value, tuple) else []
        if step not in (*known, *places):
            options = f" It has {', '.join([*known, *places])}." if known or places else ""
            raise SphlError(f"{way} has no {shown(step)}.{options}")
        key, value = (known[step], getattr(value, step)) if known else (key, value[int(step)])
        way += f".{step}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        part = f': pin one of its parts, such as "{pin.key}.0"' if isinstance(value, tuple) else ""
        raise SphlError(f"{way} is not a number, so it cannot have a slider{part}.")
    return key, value


def adjusted(scene: Scene, pin: Pin, value: float) -> Scene:
    """The scene with a pin's number changed. A count is rounded."""
    (family, place), (key, _) = pin.owner, pinned(scene, pin)
    items, value = list(getattr(scene, family)), checks.number(pin.label or pin.key, value)
    item = items[place]
    data = write_record(item, defaults=True)
    if key is _TILT:
        heading = data.get("axis") or data["direction"]
        size, turn = math.hypot(*heading[:2]), math.radians(value)
        heading[:2] = size * math.cos(turn), size * math.sin(turn)
    elif key is _FOCAL_LENGTH:
        first, second = (1 / radius if radius else 0.0 for radius in (item.r1, item.r2))
        kept = {name: getattr(item, name) for name in ("thickness", "rim", "material")}
        lens = lens_from_focal_length(value, (first + second) / (first - second), medium=scene.medium, **kept)
        data |= {"r1": lens.r1, "r2": lens.r2}
    else:
        holder: Any = data
        *way, last = (int(step) if step.isdecimal() else step for step in pin.key.split("."))
        for step in way:
            holder = holder[step]
        holder[last] = round(value) if key.kind == "integer" else value
    items[place] = read_record(type(item), data, f"{family}[{place}]")
    changed: dict[str, Any] = {family: items}
    return replace(scene, **changed)
