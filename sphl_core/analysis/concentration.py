"""How strongly a round system concentrates the light of a distant, evenly glowing disk on its axis, +x."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sphl_core.arrays import Floats
from sphl_core.light.rays import Rays
from sphl_core.tracing.scene import Element
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Fate


@dataclass(frozen=True)
class Sky:
    """What a point of the axis sees when it looks back, in rings about the axis."""

    sines: Floats  # of the angles at which the rings begin and end, rising from 0 to 1
    brightness: Floats  # of each ring, as a share of the source's radiance
    heights: Floats  # at which each ring's light meets the system first; 0 if it meets nothing
    source_sine: float

    @property
    def rings(self) -> Floats:
        """Each ring's irradiance at the point, as a multiple of that of the bare source."""
        return self.brightness * np.diff(self.sines**2) / self.source_sine**2

    @property
    def concentration(self) -> float:
        return float(self.rings.sum())

    @property
    def flat_concentration(self) -> float:
        """The same in two dimensions, for the system's cross-section."""
        return float(self.brightness @ np.diff(self.sines)) / self.source_sine


def sky(
    elements: Sequence[Element], x: float, half_angle: float, count: int = 4000, coated: bool = False
) -> Sky:
    """Traces back from a point to find the directions in which it sees a source of this angular radius.

    Light paths can be reversed, and so can Fresnel's losses, which are those of unpolarized light.
    `coated` glass has none.
    """
    sines, limit = (1 - 1e-9) * np.linspace(0, 1, count) ** 2, math.sin(math.radians(half_angle))
    rays = Rays.of((x, 0), np.stack([-np.sqrt(1 - sines**2), sines], axis=1), jones=(1, 1))
    tree = trace(elements, rays, ghosts=False, depth=2 * len(elements) - 1)
    rows = np.flatnonzero((tree.fate == Fate.ESCAPED) & (tree.direction[:, 0] < 0))
    ends = np.zeros((4, count))
    ends[:, tree.root[rows]] = (
        tree.direction[rows, 1],
        tree.power[rows],
        tree.start[rows, 1],
        1 + tree.meetings[rows],
    )
    leaving, power, height, way = ends
    power = np.sign(power) if coated else power
    seen = share_within(leaving / limit) * (way[1:] == way[:-1]) * (power[1:] + power[:-1]) / 2
    return Sky(sines, seen, abs(height[1:]), limit)


def share_within(values: Floats) -> Floats:
    """How much of each step between neighbors on the last axis lies between −1 and 1."""
    step, kept = np.diff(values), np.diff(np.clip(values, -1, 1))
    share: Floats = np.divide(kept, step, out=1.0 * (abs(values[..., 1:]) <= 1), where=step != 0)
    return share


def black_temperature(concentration: Floats | float, source: float, half_angle: float) -> Floats:
    """The temperature at which a black spot radiates from its lit face all that it receives."""
    spot: Floats = source * np.sqrt(np.sqrt(concentration) * math.sin(math.radians(half_angle)))
    return spot
