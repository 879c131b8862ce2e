"""Checks that turn given values into plain floats and tuples, or refuse them in one sentence."""

import math
from collections.abc import Iterable
from numbers import Real

from sphl_core.errors import SphlError

Vector = tuple[float, float, float]

LONGEST = 1e9  # mm
SHORTEST = 1e-7  # mm, a thousand times the distance within which two faces count as one


def number(name: str, value: object, low: float = -LONGEST, high: float = LONGEST) -> float:
    """A number from `low` to `high`."""
    if (type(value) is float or type(value) is int) and low <= value <= high:
        return float(value)
    if isinstance(value, bool) or not isinstance(value, float | int | Real):
        raise SphlError(f"{name} must be a number, not {value!r}.")
    if value < low or not value <= high:
        raise SphlError(f"{name} must be from {low:g} to {high:g}, not {value}.")
    return float(value)


def whole(name: str, value: object, low: int, high: int) -> int:
    """A whole number from `low` to `high`."""
    checked = number(name, value, low, high)
    if not checked.is_integer():
        raise SphlError(f"{name} must be a whole number, not {checked:g}.")
    return int(checked)


def length(name: str, value: object) -> float:
    """A positive length in mm."""
    return number(name, value, SHORTEST, LONGEST)


def radius(name: str, value: object) -> float | None:
    """A signed radius of curvature. Flat is None, and infinity means the same."""
    if value is None or (isinstance(value, float) and math.isinf(value)):
        return None
    checked = number(name, value, -1e30, 1e30)
    if abs(checked) < SHORTEST:
        raise SphlError(f"{name} cannot be {checked:g}: a flat face has no radius (None, or null in a file).")
    return checked


def flag(name: str, value: object) -> bool:
    if value not in (True, False):
        raise SphlError(f"{name} must be true or false, not {value!r}.")
    return bool(value)


def point(name: str, value: object) -> Vector:
    """Three coordinates. With two, z is 0."""
    if type(value) is tuple and len(value) == 3:
        return number(name, value[0]), number(name, value[1]), number(name, value[2])
    parts = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else []
    if len(parts) not in (2, 3):
        raise SphlError(f"{name} must be three numbers (x, y, z), not {value!r}.")
    x, y, z = (number(name, part) for part in [*parts, 0.0][:3])
    return x, y, z


def direction(name: str, value: object) -> Vector:
    """A vector that is not zero. Its length is left as given, so that it survives saving and loading."""
    vector = point(name, value)
    if math.hypot(*vector) < 1e-100:
        raise SphlError(f"{name} must point somewhere, so it cannot be (0, 0, 0).")
    return vector


def settle(instance: object, **values: object) -> None:
    """Store checked values in a frozen dataclass, from its `__post_init__`."""
    for name, value in values.items():
        object.__setattr__(instance, name, value)
