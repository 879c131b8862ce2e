"""Who looks: the rays that leave each point of a picture, backward, through each point of a pupil."""

import math
from dataclasses import dataclass

import numpy as np

from sphl_core.arrays import Floats
from sphl_core.checks import Vector
from sphl_core.elements.stops import Screen
from sphl_core.pictures.cards import Places, view_axes


def _spread(places: Places, axes: Floats) -> Floats:
    across: Floats = places.real[:, None] * axes[1] + places.imag[:, None] * axes[2]
    return across


@dataclass(frozen=True)
class Observer:
    """A perfect eye, which sees things the way up that they appear to it.

    Its view is `field` degrees wide, and it is focused `focus` mm ahead of its pupil.
    """

    position: Vector
    looking: Vector = (-1.0, 0.0, 0.0)
    field: float = 40.0
    pupil: float = 4.0
    focus: float = math.inf
    up: Vector = (0.0, 1.0, 0.0)

    def rays(self, places: Places, pupil: Places) -> tuple[Floats, Floats, Floats]:
        """Starts, directions and weights. Both the picture and the pupil run from −1 to 1 across."""
        axes = view_axes(self.looking, self.up)
        offset = _spread(pupil * (self.pupil / 2), axes)
        chief = axes[0] + _spread(places * math.tan(math.radians(self.field / 2)), axes)
        return self.position + offset, chief - offset / self.focus, np.ones(len(places))


@dataclass(frozen=True)
class Sensor:
    """A screen, seen from behind like frosted glass, or turned `upright` as a camera shows it.

    All of its light comes through a disk of diameter `pupil` about the point `through`: the last lens or
    opening. A brightness of 1 is that behind an opening as wide as it is far away.
    """

    screen: Screen
    through: Vector
    pupil: float
    upright: bool = False
    up: Vector = (0.0, 1.0, 0.0)

    def rays(self, places: Places, pupil: Places) -> tuple[Floats, Floats, Floats]:
        """As an observer's. A slanting ray brings less light, by the fourth power of its cosine."""
        screen = self.screen
        away = float(np.subtract(self.through, screen.position) @ screen.frame.x)
        x, y, z = (math.copysign(1, away) * each for each in screen.frame.x)
        axes, half = view_axes((x, y, z), self.up), (screen.width or screen.height) / 2
        start = screen.position + _spread(places * (-half if self.upright else half), axes)
        direction = self.through + _spread(pupil * (self.pupil / 2), axes) - start
        return start, direction, (self.pupil * away / (direction**2).sum(1)) ** 2


Viewer = Observer | Sensor
