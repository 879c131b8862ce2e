"""The numbers along an axis. Its length is not known here, so there are several sets to choose from."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from sphl_app.kit.lettering import text_width
from sphl_app.kit.quantities import superscript
from sphl_app.kit.style import Axes, Type
from sphl_app.kit.views import Axis

_MOST = 9
_DEGREES = (15, 30, 45, 90, 180, 360)


class Ticks(NamedTuple):
    room: int  # the shortest axis that has room for them, in pixels
    margin: int  # what they and the caption need beside an upright axis
    values: list[float]
    texts: list[str]


def _multiples(step: float, low: float, high: float) -> range:
    return range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)


def _even(low: float, high: float, unit: str) -> Iterator[list[float]]:
    decade = 10.0 ** math.floor(math.log10((high - low) / _MOST))
    angles = unit == "°" and 90 <= high - low <= 1440
    for step in _DEGREES if angles else [decade * factor for factor in (1, 2, 5, 10, 20, 50)]:
        if 2 <= len(counts := _multiples(step, low, high)) <= _MOST:
            yield [float(f"{count * step:.13g}") for count in counts]


def _logarithmic(low: float, high: float) -> Iterator[list[float]]:
    first, last = math.log10(low), math.log10(high)
    between = (float(f"{m}e{n}") for n in range(math.floor(first), math.ceil(last) + 1) for m in (1, 2, 5))
    if 3 <= len(values := [each for each in between if 0.9999 * low <= each <= 1.0001 * high]) <= _MOST:
        yield values
    for stride in (1, 2, 3, 5, 10, 20, 50):
        if 2 <= len(counts := _multiples(stride, first, last)) <= _MOST:
            yield [float(f"1e{count * stride}") for count in counts]


def _texts(values: list[float]) -> list[str]:
    if all(1e-4 <= abs(value) < 1e6 for value in values if value):
        return [f"{value:.13g}".replace("-", "−") for value in values]
    return [_as_power(value) if value else "0" for value in values]


def _as_power(value: float) -> str:
    mantissa, power = f"{value:.12e}".split("e")
    digits = mantissa.rstrip("0").rstrip(".")
    factor = "" if digits == "1" else f"{digits.replace('-', '−')} × "
    return f"{factor}10{superscript(int(power))}"


def tick_sets(axis: Axis, upright: bool) -> list[Ticks]:
    """From the densest to the sparsest. An axis takes the first that it has room for, or else the last."""
    low, high = sorted((float(axis.low), float(axis.high)))
    warp: Callable[[float], float] = math.log if axis.log else float
    if not high - low > 1e-11 * max(abs(low), abs(high)):
        return [Ticks(0, Axes.left, [], [])]
    sets = []
    choices = list(_logarithmic(low, high)) if axis.log else []
    for values in choices or list(_even(low, high, axis.unit)):
        texts = _texts(values)
        widest = max(text_width(text, Type.axis) for text in texts)
        pitch = Axes.pitch[1] if upright else max(Axes.pitch[0], widest + Type.axis)
        closest = min(warp(b) - warp(a) for a, b in pairwise(values)) / (warp(high) - warp(low))
        margin = max(Axes.left, math.ceil(widest + 3 * Type.axis))
        sets.append(Ticks(round(pitch / closest), margin, values, texts))
    return sets
