"""What light does on a plane: its spot, focus, ray fan, irradiance and polarization.

Means are weighted by power, and a measure of no light at all is None.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sphl_core.analysis.planes import Crossings
from sphl_core.arrays import Floats, Ints
from sphl_core.checks import Vector
from sphl_core.errors import SphlError
from sphl_core.light import polarization


@dataclass(frozen=True)
class Spot:
    """The light on a plane, in the plane's own axes. Spots add up as their light does."""

    power: float
    y: float  # of the centroid
    z: float
    size: float  # the root-mean-square distance from the centroid
    flow: Vector  # the mean of the unit directions, in the scene's axes

    def __add__(self, other: Spot) -> Spot:
        power = self.power + other.power
        mine, theirs = self.power / power, other.power / power
        apart = (self.y - other.y) ** 2 + (self.z - other.z) ** 2
        size = (mine * self.size**2 + theirs * other.size**2 + mine * theirs * apart) ** 0.5
        flow = _vector(mine * np.array(self.flow) + theirs * np.array(other.flow))
        return Spot(power, mine * self.y + theirs * other.y, mine * self.z + theirs * other.z, size, flow)

    @property
    def direction(self) -> Vector | None:
        """The mean direction as a unit vector, or None if the light comes equally from opposite sides."""
        length = float(np.linalg.norm(self.flow))
        return _vector(np.array(self.flow) / length) if length > 1e-12 else None


class Focus(NamedTuple):
    point: Vector
    distance: float  # from the plane that was measured, along its axis
    size: float  # of the spot there


def spot(hits: Crossings) -> Spot | None:
    power = float(hits.power.sum())
    if not power:
        return None
    share = hits.power / power
    y, z = float(share @ hits.y), float(share @ hits.z)
    size = float(share @ ((hits.y - y) ** 2 + (hits.z - z) ** 2)) ** 0.5
    return Spot(power, y, z, size, _vector(share @ hits.direction))


def best_focus(hits: Crossings) -> Focus | None:
    """Where the rays, drawn straight on or back, make the smallest spot. Parallel rays have no focus."""
    if not hits.power.any():
        return None
    share = hits.power / hits.power.sum()
    local = np.array(hits.frame[1:]) @ hits.direction.T
    place, slope = np.array([hits.y, hits.z]), local[1:] / local[0]
    middle, lean = place @ share, slope @ share
    place, slope = place - middle[:, None], slope - lean[:, None]
    spread = float((slope**2).sum(0) @ share)
    if spread < 1e-26:
        return None
    distance = -float((place * slope).sum(0) @ share) / spread
    size = float(((place + distance * slope) ** 2).sum(0) @ share) ** 0.5
    y, z = (middle + distance * lean).tolist()
    return Focus(hits.frame.point(distance, y, z), distance, size)


def ray_fan(hits: Crossings, pupil: Crossings) -> tuple[Floats, Floats]:
    """The height of each ray in the `pupil`, rising, and its height on the plane of `hits`.

    Both come from one tree. Where a ray arrives by several branches, the brightest stands for it.
    """
    (entered, first), (arrived, last) = _brightest(pupil), _brightest(hits)
    _, before, after = np.intersect1d(entered, arrived, assume_unique=True, return_indices=True)
    order = np.argsort(first[before], kind="stable")
    return first[before][order], last[after][order]


def irradiance(hits: Crossings, y_edges: ArrayLike, z_edges: ArrayLike | None = None) -> Floats:
    """Power per mm between rising `y_edges`, or with `z_edges` per mm², shaped (y cells, z cells)."""
    edges = [np.asarray(each, np.float64) for each in (y_edges, z_edges) if each is not None]
    if not all(each.ndim == 1 and len(each) > 1 and (np.diff(each) > 0).all() for each in edges):
        raise SphlError("The edges of the cells must be two or more rising numbers.")
    if z_edges is None:
        line: Floats = np.histogram(hits.y, edges[0], weights=hits.power)[0] / np.diff(edges[0])
        return line
    power = np.histogram2d(hits.y, hits.z, edges, weights=hits.power)[0]
    area: Floats = power / np.outer(np.diff(edges[0]), np.diff(edges[1]))
    return area


def stokes(hits: Crossings) -> Floats:
    """S0 to S3 of all the light, added without interference, on the axes of `light.polarization`."""
    total: Floats = polarization.stokes(hits.direction, hits.field).sum(0)
    return total


def _brightest(hits: Crossings) -> tuple[Ints, Floats]:
    order = np.argsort(-hits.power, kind="stable")
    number, first = np.unique(hits.number[order], return_index=True)
    return number, hits.y[order[first]]


def _vector(array: Floats) -> Vector:
    x, y, z = array.tolist()
    return x, y, z
