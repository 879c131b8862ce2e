"""How strongly a round system concentrates the light of a distant, evenly glowing disk on its axis, +x."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sphl_core.analysis.paths import follow
from sphl_core.analysis.planes import crossings
from sphl_core.arrays import Floats
from sphl_core.light.rays import Rays
from sphl_core.tracing.scene import Element, Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Fate

_NUDGE = 1e-7  # between neighboring rays: in sine, and in height as a share of the point's x
_ZONES = 64  # of a lens, in the search for its hottest place
_FARTHEST = 10_000  # mm


@dataclass(frozen=True)
class Sky:
    """The light that reaches a point of the axis, in rings of direction about the axis."""

    sines: Floats  # of the angles at which the rings begin and end, rising from 0 to 1
    rings: Floats  # each ring's irradiance at the point, as a multiple of that of the bare source
    strips: Floats  # the same in two dimensions, for the system's cross-section
    heights: Floats  # at which each ring's light meets the system first; 0 if it meets nothing
    source_sine: float

    @property
    def concentration(self) -> float:
        return float(self.rings.sum())

    @property
    def flat_concentration(self) -> float:
        return float(self.strips.sum())


def sky(
    elements: Sequence[Element], x: float, half_angle: float, count: int = 4000, coated: bool = False
) -> Sky:
    """The light that a source of this angular radius sends to the point `x`, which lies beyond x = 0.

    Rays traced back from the point only find the paths. The light is traced forward along them in thin tubes,
    and each tube's power is divided by the area that it lands on. So energy is conserved, but nothing is
    assumed of radiance or étendue. Fresnel's losses are those of unpolarized light; `coated` glass has none.
    """
    sines, limit = (1 - 1e-9) * np.linspace(0, 1, count) ** 2, math.sin(math.radians(half_angle))
    rays = Rays.of((x, 0), np.stack([-np.sqrt(1 - sines**2), sines], axis=1), jones=(1, 1))
    tree = trace(elements, rays, ghosts=False, depth=2 * len(elements) - 1)
    rows = np.flatnonzero((tree.fate == Fate.ESCAPED) & (tree.direction[:, 0] < 0))
    (start, height, _), (back, up, _) = tree.start[rows].T, tree.direction[rows].T
    ends = np.zeros((4, count))
    ends[:, tree.root[rows]] = (height - start * up / back) / x, -up, height, 1 + tree.meetings[rows]
    paths, heights, way = ends[:2], abs(ends[2, 1:]), ends[3]
    seen = share_within(paths[1] / limit) * (way[1:] == way[:-1]) * (way[1:] > 0)

    lit = np.flatnonzero(np.r_[seen, 0] + np.r_[0, seen])
    tubes = np.full((3, count), np.nan)
    tubes[:, lit] = _tubes(elements, x, paths[:, lit], min(start.min(initial=0), 0) - 1)
    power, tall, wide = tubes
    # The paths that end on the point are a curve in the source's phase space, turned about the axis. A step
    # along it, times the thickness that lands within a unit of the point, is a share of the source's light.
    flat = (np.sign(power) if coated else power) / tall
    steps = seen * np.hypot(*np.diff(paths))
    strips, rings = (steps * _between(each) for each in (flat, 2 * flat * np.hypot(*paths) / wide))
    return Sky(sines, rings / limit**2, strips / limit, heights, limit)


def _tubes(elements: Sequence[Element], x: float, paths: Floats, start: float) -> Floats:
    """Each path's power at the plane `x`, and how fast its neighbors part from it there, along y and z.

    `paths` holds the heights at x = 0, in units of `x`, and the sines. A ray that is lost gives NaN.
    """
    count = paths.shape[1]
    if not count:
        return np.empty((3, 0))
    nudges = _NUDGE * np.eye(5, 4, -1)[:, :, None]  # none, then one each in y, its sine, z and its sine
    y, up, z, side = np.hstack(list(np.vstack([paths, 0 * paths]) + nudges))
    heading = np.stack([np.sqrt(1 - up**2 - side**2), up, side], axis=1)
    origin = x * np.stack([0 * y, y, z], axis=1) + heading * start / heading[:, :1]
    tree = trace(elements, Rays.of(origin, heading, jones=(1, 1)), ghosts=False, depth=2 * len(elements) - 1)
    hits = crossings(tree, x)
    landed = np.full((3, 5 * count), np.nan)
    landed[:, hits.number] = hits.power, hits.y / x, hits.z / x
    power, y, z = landed.reshape(3, 5, count)
    return np.array([power[0], np.hypot(*(y[1:3] - y[0])) / _NUDGE, np.hypot(*(z[3:] - z[0])) / _NUDGE])


def hottest_place(lens: Element, r1: float, rim: float, half_angle: float, nearest: float) -> float:
    """The place on the axis, from `nearest` on, that lies between the edge rays of a lens's widest rings.

    The lens's first face is a sphere of radius `r1` through the origin, and reaches `rim` mm from the axis.
    """
    heights = rim * np.tile(np.linspace(0.001, 0.999, _ZONES), 2)
    sines = math.sin(math.radians(half_angle)) * np.repeat([-1, 1], _ZONES)
    heading = np.stack([np.sqrt(1 - sines**2), sines], axis=1)
    on_face = np.stack([heights**2 / r1 / (1 + np.sqrt(1 - (heights / r1) ** 2)), heights], axis=1)
    rays = Rays.of(on_face - 3 * rim * heading, heading, jones=(0, 1))
    out = follow(Scene([lens], depth=1), rays, ghosts=False).places(nearest)
    edges = out.T.reshape(2, 2, _ZONES)
    y, u = edges[:, :, np.isfinite(edges).all(axis=(0, 1))]
    slope = u / np.sqrt(1 - u**2)
    runs = np.divide(y.sum(0), -slope.sum(0), out=np.full(y.shape[1], np.inf), where=slope.sum(0) != 0)
    runs = np.append(0, np.clip(runs, 0, _FARTHEST - nearest))
    low, high = (y[side] + runs[:, None] * slope[side] for side in (0, 1))
    # The margin keeps the choice off the very edge of a ring's light.
    lit = share_within((low + high) / (0.95 * abs(high - low) + 1e-12))
    return nearest + float(runs[np.argmax(lit @ abs(np.diff(u.mean(0) ** 2)))])


def _between(values: Floats) -> Floats:
    """The mean of each pair of neighbors, or the one of them that is a number, or 0."""
    mean: Floats = np.nan_to_num(np.fmin(values[1:], values[:-1]) + np.fmax(values[1:], values[:-1])) / 2
    return mean


def share_within(values: Floats) -> Floats:
    """How much of each step between neighbors on the last axis lies between −1 and 1."""
    step, kept = np.diff(values), np.diff(np.clip(values, -1, 1))
    share: Floats = np.divide(kept, step, out=1.0 * (abs(values[..., 1:]) <= 1), where=step != 0)
    return share


def black_temperature(concentration: Floats | float, source: float, half_angle: float) -> Floats:
    """The temperature at which a black spot radiates from its lit face all that it receives."""
    spot: Floats = source * np.sqrt(np.sqrt(concentration) * math.sin(math.radians(half_angle)))
    return spot
