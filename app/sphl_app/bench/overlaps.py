"""Solids that cut into each other. One that lies wholly within another is a bubble, and is no mistake."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from sphl_app.bench.items import bounds, loops, solids
from sphl_app.kit.marks import Point
from sphl_core.arrays import Floats
from sphl_core.tracing.scene import Scene

_MOST = 8


class Overlap(NamedTuple):
    first: int
    second: int
    at: Point


def _just_inside(element: Any) -> Floats:
    """Points along the outline, moved inward so that faces which only touch do not count."""
    left, right, bottom, top = bounds(element)
    found = [np.empty((0, 3))]
    for loop in loops(element):
        if loop.closed:
            points = np.ascontiguousarray(loop.points).view(complex).ravel()
            step = np.diff(points)
            shares = (np.arange(count := max(200 // len(step), 1)) + 0.5) / count
            inward = 1j * step / np.maximum(abs(step), 1e-300) * 5e-4 * max(right - left, top - bottom)
            along = (points[:-1] + inward + shares[:, None] * step).ravel()
            found.append(np.stack([along.real, along.imag, np.zeros(len(along))], 1))
    return np.concatenate(found)


def _within(points: Floats, element: Any) -> Floats:
    inside: Floats = points[np.any([solid.shape.contains(points) for solid in solids(element)], axis=0)]
    return inside


def overlaps(scene: Scene) -> list[Overlap]:
    """The first few, as they show in the plane z = 0."""
    found = []
    glass = [(place, each, bounds(each)) for place, each in enumerate(scene.elements) if solids(each)]
    for (first, one, a), (second, other, b) in combinations(glass, 2):
        if min(a[1], b[1]) - max(a[0], b[0]) > 1e-6 and min(a[3], b[3]) - max(a[2], b[2]) > 1e-6:
            mine, theirs = _just_inside(one), _just_inside(other)
            mine_in, theirs_in = _within(mine, other), _within(theirs, one)
            nested = (len(mine_in) == len(mine)) != (len(theirs_in) == len(theirs))
            if len(shared := np.concatenate([mine_in, theirs_in])) and not nested:
                x, y, _ = shared[np.argmin(((shared - shared.mean(0)) ** 2).sum(1))].tolist()
                found.append(Overlap(first, second, (x, y)))
        if len(found) == _MOST:
            break
    return found
