"""What a drag means. A figure says where a handle is for any value of its controls, and this finds the
values that bring it nearest to the pointer."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from sphl_app.kit.kinds import Control, Radius, Slider
from sphl_app.kit.marks import Point

_GOLDEN = (5**0.5 - 1) / 2
_SAMPLES = 24
_CLOSE = 2e-5  # of a slider's travel, and finer than the step that a dragged value is rounded to


@dataclass(frozen=True)
class Gesture:
    """Where a handle was dragged or a view was pressed, in the view's units."""

    x: float
    y: float
    detail: Mapping[str, Any] = field(default_factory=dict)  # unchecked data from the figure's own script


# It gives new values for some controls, which are then rounded and held within their ranges.
Move = Callable[[Gesture], Mapping[str, object]]


def value_at(kind: Control, travel: float) -> float:
    """A slider's value, from 0 at its left end to 1 at its right."""
    if isinstance(kind, Radius):
        return kind.least / (2 * travel - 1) if travel != 0.5 else math.inf
    assert isinstance(kind, Slider), f"{kind.label} is not a slider"
    if kind.scale == "log":
        return float(kind.low * (kind.high / kind.low) ** travel)
    return kind.low + travel * (kind.high - kind.low)


def travel_of(kind: Control, value: float) -> float:
    if isinstance(kind, Radius):
        return (kind.least / value + 1) / 2
    assert isinstance(kind, Slider), f"{kind.label} is not a slider"
    if kind.scale == "log":
        return math.log(value / kind.low, kind.high / kind.low)
    return (value - kind.low) / (kind.high - kind.low)


@dataclass(frozen=True)
class Rail:
    """All the places that a handle can take, with one slider or two."""

    kinds: Mapping[str, Control]
    now: Sequence[float]
    place: Callable[..., Point]
    size: Point  # of the view, which makes the distances across and up comparable

    def _seen(self, travels: Sequence[float]) -> complex:
        x, y = self.place(*map(value_at, self.kinds.values(), travels))
        return complex(x / self.size[0], y / self.size[1])

    @property
    def axis(self) -> Literal["x", "y", "xy"]:
        """The way that it moves."""
        if len(self.now) > 1:
            return "xy"
        first, second = self._seen([0.23]), self._seen([0.61])
        return "y" if first.real == second.real else "x" if first.imag == second.imag else "xy"

    def __call__(self, to: Gesture) -> dict[str, float]:
        target = complex(to.x / self.size[0], to.y / self.size[1])
        travels = list(map(travel_of, self.kinds.values(), self.now))
        if len(travels) > 1:
            travels = self._descend(travels, target)
        # Newton's steps stop short where a slider is at its end; the others then do what they can.
        if len(travels) == 1 or {0, 1} & set(travels):
            for which in range(len(travels)):
                travels[which] = self._nearest(travels, which, target)
        return dict(zip(self.kinds, map(value_at, self.kinds.values(), travels), strict=True))

    def _nearest(self, travels: list[float], which: int, target: complex) -> float:
        """The best place for one slider: the best of a few, then a golden-section search around it."""

        def gap(travel: float) -> float:
            return abs(self._seen([*travels[:which], travel, *travels[which + 1 :]]) - target)

        gaps = [gap(step / _SAMPLES) for step in range(_SAMPLES + 1)]
        if max(gaps) - min(gaps) < 1e-3:  # seen end on, the handle would jump at the least touch
            return travels[which]
        best = gaps.index(min(gaps))
        low, high = max(best - 1, 0) / _SAMPLES, min(best + 1, _SAMPLES) / _SAMPLES
        inner = low + _GOLDEN * (high - low)
        least = gap(inner)
        while abs(high - low) > _CLOSE:
            other = low + high - inner
            if (found := gap(other)) < least:
                inner, other, least = other, inner, found
            low, high = (low, other) if other > inner else (other, high)
        return 0 if low == 0 else 1 if high == 1 else inner

    def _descend(self, travels: list[float], target: complex) -> list[float]:
        """Newton's method, which leaves alone a direction that points at the eye."""
        at = np.array(travels)
        for _ in range(10):
            here, nudges = self._seen(at.tolist()), np.where(at > 0.5, -1e-5, 1e-5)
            slopes = (
                np.array([self._seen(each) for each in (at + np.diag(nudges)).tolist()]) - here
            ) / nudges
            wanted, gains = target - here, np.maximum(abs(slopes), 1e-3)
            across = np.array([slopes.real, slopes.imag]) / gains
            step = np.linalg.lstsq(across, [wanted.real, wanted.imag], rcond=0.05)[0] / gains
            tries = ((at + step / 2**halved).clip(0, 1) for halved in range(5))
            better = next(
                (each for each in tries if abs(self._seen(each.tolist()) - target) < abs(wanted)), at
            )
            at, moved = better, abs(better - at).max()
            if moved < _CLOSE:
                break
        return [float(each) for each in at]
