"""Quadrics that are flat, which need a small part of the arithmetic. Rays are shaped (3, rays) here."""

from collections.abc import Sequence

import numpy as np

from sphl_core.arrays import Bools, Floats
from sphl_core.geometry.axes import dot
from sphl_core.geometry.quadrics import CONTACT, PARALLEL, Quadric, Quadrics, settle_on_surface


class Planes:
    """Half-spaces stacked in arrays. Results have a row for each."""

    def __init__(self, quadrics: Sequence[Quadric]) -> None:
        rows = [(*q.frame.x, dot(q.frame.x, q.frame.origin), q.g, q.h / 2) for q in quadrics]
        table = np.array(rows, dtype=np.float64).reshape(-1, 6)
        self._normals = table[:, :3] * table[:, 4:5]
        self._levels = table[:, 3:4] * table[:, 4:5] - table[:, 5:]
        self._lean = np.full((len(table), 1), PARALLEL)

    def part_at_seams(self) -> None:
        """Of two half-spaces that meet back to back, leave a ray along the seam to the first alone."""
        planes, taken = np.round(np.hstack([self._normals, self._levels]), 9), set()
        for row, (plane, opposite) in enumerate(zip(planes.tolist(), (-planes).tolist(), strict=True)):
            if tuple(opposite) in taken:
                self._lean[row] = -PARALLEL
            else:
                taken.add(tuple(plane))

    def contains(self, points: Floats) -> Bools:
        return self._normals @ points <= self._levels + CONTACT

    def along(self, origin: Floats, direction: Floats, on: Bools | None) -> tuple[Floats, Floats]:
        """How far each line is from each plane, and how fast it moves out of the half-space."""
        depth = self._levels - self._normals @ origin
        settle_on_surface(depth, CONTACT, on)
        rate = self._normals @ direction
        rate -= self._lean
        depth /= rate
        return depth, rate

    def spans(self, origin: Floats, direction: Floats, on: Bools | None) -> tuple[Floats, Floats]:
        """Where each line enters and leaves each half-space."""
        t, rate = self.along(origin, direction, on)
        inward = rate < 0
        return np.where(inward, t, -np.inf), np.where(inward, np.inf, t)


def stacked(quadrics: Sequence[Quadric]) -> Planes | Quadrics:
    return Planes(quadrics) if all(each.flat for each in quadrics) else Quadrics(quadrics)
