"""One control taken through a range, and what the figure reads at each setting.

The command, the animations and the lab all sweep with this.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sphl_app.kit.definition import Figure, Values
from sphl_app.kit.frame import Readout
from sphl_app.kit.kinds import Medium, Radius, Slider, quoted
from sphl_app.kit.links import read_value
from sphl_core.errors import SphlError

MOST_STEPS = 10_000
Pairs = list[tuple[str, str]]


def sweepable(figure: Figure[Any]) -> dict[str, Slider | Radius]:
    return {name: kind for name, kind in figure.kinds.items() if isinstance(kind, Slider | Radius)}


def whole_range(kind: Slider | Radius) -> tuple[float, float]:
    return (kind.low, kind.high) if isinstance(kind, Slider) else (kind.least, -kind.least)


def example_range(figure: Figure[Any]) -> str:
    """For the end of a message."""
    for name, kind in sweepable(figure).items():
        if not (kind.hidden or kind.more):
            return f", such as {name}={':'.join(map(kind.text, whole_range(kind)))}"
    return ""


@dataclass(frozen=True)
class Sweep:
    name: str
    kind: Slider | Radius
    first: float
    last: float

    def settings(self, steps: int, *, log: bool = False) -> list[float]:
        """Evenly spaced, or in equal ratios, with both ends. A whole number is not taken twice.

        A radius that must pass through flat is evenly spaced in curvature.
        """
        if not 2 <= steps <= MOST_STEPS:
            raise SphlError(f"A sweep takes from 2 to {MOST_STEPS:,} steps, not {steps}.")
        if log and not self.has_ratios:
            raise SphlError(f"Equal ratios need both ends of {self.name} finite and on one side of zero.")
        if isinstance(self.kind, Radius) and not self.has_ratios:
            return self._by_curvature(steps)
        spaced = (np.geomspace if log else np.linspace)(self.first, self.last, steps).tolist()
        if isinstance(self.kind, Slider) and self.kind.whole:
            return list(dict.fromkeys(round(each) for each in spaced))
        noise = 0 if log else 1e-14 * abs(self.last - self.first)
        return self._tidy(0.0 if abs(each) < noise else each for each in spaced)

    def along_slider(self, steps: int) -> list[float]:
        """The settings that a thumb passes at a steady pace."""
        if isinstance(self.kind, Radius):
            return self._by_curvature(steps)
        return self.settings(steps, log=self.kind.scale == "log" and self.has_ratios)

    @property
    def has_ratios(self) -> bool:
        return 0 < self.first * self.last < math.inf

    def _by_curvature(self, steps: int) -> list[float]:
        curvatures = np.linspace(1 / self.first, 1 / self.last, steps)
        flat = 1e-14 * abs(curvatures).max()
        return self._tidy(1 / each if abs(each) > flat else math.inf for each in curvatures.tolist())

    def _tidy(self, spaced: Iterable[float]) -> list[float]:
        """0.3 rather than 0.30000000000000004, and the ends exactly as they were given."""
        return [self.first, *[float(f"{each:.14g}") for each in spaced][1:-1], self.last]


def read_sweep(figure: Figure[Any], name: str, first: str, last: str, *, on_screen: bool = False) -> Sweep:
    """A material at an end stands for its index in yellow light."""
    ends = [read_value(figure.kinds, name, end, on_screen=on_screen) for end in (first, last)]
    kind = figure.kinds[name]
    if not isinstance(kind, Slider | Radius):
        raise SphlError(f"{name} is not a number, so it has no range. These have: {_names(figure)}.")
    if isinstance(kind, Medium):
        ends = [kind.names.get(end, end) for end in ends]
    if ends[0] == ends[1]:
        raise SphlError(f"The range of {name} starts and ends at {kind.text(ends[0])}: its ends must differ.")
    return Sweep(name, kind, *ends)


def _names(figure: Figure[Any]) -> str:
    return ", ".join(sweepable(figure)) or "none"


def split_sweep(figure: Figure[Any], pairs: Pairs) -> tuple[Sweep | None, Pairs]:
    """The one setting that is written LOW:HIGH, and the others."""
    free = [name for name, kind in figure.kinds.items() if kind.hidden and name not in sweepable(figure)]
    ranges = [(name, text) for name, text in pairs if ":" in text and name not in free]
    others = [pair for pair in pairs if pair not in ranges]
    if not ranges:
        return None, others
    if len(ranges) > 1:
        raise SphlError(f"Only one control can have a range, and {ranges[0][0]} and {ranges[1][0]} both do.")
    name, text = ranges[0]
    ends = text.split(":")
    if len(ends) != 2 or not all(ends):
        raise SphlError(f"{quoted(text)} is not a range. Write it as {name}=LOW:HIGH.")
    if name in dict(others):
        raise SphlError(f"{name} has both a range and a value. Give it one of them.")
    return read_sweep(figure, name, ends[0], ends[1]), others


@dataclass(frozen=True)
class Reading:
    values: Values  # of every control
    readouts: Sequence[Readout] = ()
    refusal: str = ""  # why the figure has no picture at this setting


def take_reading(figure: Figure[Any], values: Values) -> Reading:
    try:
        return Reading(values, figure.frame(values).readouts)
    except SphlError as error:
        return Reading(values, refusal=str(error))
