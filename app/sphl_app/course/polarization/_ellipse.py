"""The path of the field's tip, as seen by someone who looks into the light."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit.marks import Curve, Lines, Mark, Point, Swing
from sphl_app.kit.space import Camera
from sphl_core.arrays import Floats
from sphl_core.light.polarization import ellipse, stokes

HEAD_ON = Camera(90, 0)  # for light that goes along +x

_TURN = np.exp(-2j * np.pi * np.linspace(0, 1, 65))[:, None]


class State(NamedTuple):
    """A polarization. Angles run counterclockwise from upright, looking into the light."""

    tilt: float | None  # of the long axis, from 0 to 180; a circle has none
    ellipticity: float  # degrees; +45 is circular and counterclockwise
    ratio: float  # the short axis over the long one

    @staticmethod
    def of(field: ArrayLike, direction: ArrayLike = (1, 0, 0)) -> "State":
        tilt, fatness, _ = (round(float(each), 9) + 0.0 for each in ellipse(stokes(direction, field)))
        return State(
            tilt % 180 if abs(fatness) < 45 - 1e-6 else None, fatness, abs(np.tan(np.radians(fatness)))
        )

    @property
    def name(self) -> str:
        return "linear" if self.ratio < 0.005 else "circular" if self.ratio > 0.995 else "elliptical"

    @property
    def words(self) -> str:
        way = "counterclockwise" if self.ellipticity > 0 else "clockwise"
        return self.name if self.name == "linear" else f"{self.name}, {way}"


def tip_path(field: ArrayLike) -> Floats:
    """Where a complex vector's tip is through one period, in order."""
    path: Floats = np.multiply(field, _TURN).real
    return path


def swinging_arrow(at: Point, reach: ArrayLike, color: str, width: float = 3) -> Lines:
    """An arrow from a point of the view, with this complex amplitude in the view."""
    return Lines([(*at, *at)], color, width, arrow=True, swings=[Swing([np.append((0, 0), reach)])])


def ellipse_marks(at: Point, reach: ArrayLike, color: str) -> list[Mark]:
    """The tip's path about a point of the view, with heads that show which way it turns, and the field."""
    path, (across, up) = tip_path(reach) + at, np.asarray(reach)
    marks: list[Mark] = [Curve(path, color, 1.5, 0.8, fill=0.1)]
    if abs((across.conjugate() * up).imag) > 0.08 * (abs(across) ** 2 + abs(up) ** 2):
        marks.append(Lines(np.hstack([path[[10, 42]], path[[14, 46]]]), color, 1.5, 0.8, arrow=True))
    return [*marks, swinging_arrow(at, reach, color)]
