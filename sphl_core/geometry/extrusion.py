"""A polygon, convex or not, drawn out along the z of its frame."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from sphl_core.arrays import Bools, Floats
from sphl_core.geometry.primitives import as_points
from sphl_core.geometry.quadrics import CONTACT
from sphl_core.geometry.shapes import Body


@dataclass(frozen=True)
class Extrusion(Body):
    """It has a face for each side, which ends at its corners, and then the two faces across z.

    `corners` run counterclockwise in the frame of the box, and side k runs from corner k to the next.
    """

    corners: tuple[tuple[float, float], ...]

    @cached_property
    def sides(self) -> tuple[Floats, Floats]:
        """Where each side starts, and the step to its end. Both are shaped (2, sides, 1)."""
        starts = np.array(self.corners).T[:, :, None]
        return starts, np.roll(starts, -1, axis=1) - starts

    def local(self, points: Floats) -> Floats:
        """Points shaped (3, points) in the frame of the box."""
        frame = self.box.frame
        local: Floats = np.array(frame[1:]) @ (points - np.array(frame.origin)[:, None])
        return local

    def encloses(self, x: Floats, y: Floats) -> Bools:
        """Which points of the section lie within the polygon or on it."""
        (x0, y0), (dx, dy) = self.sides
        left, along = dx * (y - y0) - dy * (x - x0), dx * (x - x0) + dy * (y - y0)
        length, below = np.hypot(dx, dy), y0 <= y
        on = (abs(left) <= CONTACT * length) & (abs(along / length - length / 2) <= length / 2 + CONTACT)
        passes = (below != np.roll(below, -1, axis=0)) & ((left > 0) == below)
        found: Bools = (passes.sum(axis=0) % 2 == 1) | on.any(axis=0)
        return found

    def contains(self, points: ArrayLike) -> Bools:
        array = as_points(points)
        x, y, z = self.local(array.reshape(-1, 3).T)
        found: Bools = (self.encloses(x, y) & (abs(z) <= self.box.high[2] + CONTACT)).reshape(
            array.shape[:-1]
        )
        return found[()]

    @cached_property
    def volume(self) -> float:
        return area(np.array(self.corners)) * 2 * self.box.high[2]

    def quadrilaterals(self) -> list[Floats]:
        """For each face, those that cover it: shaped (count, 4, 3), and counterclockwise from outside."""
        frame, across, strips = self.box.frame, self.box.high[2], self._strips()
        ends = pairwise((*self.corners, self.corners[0]))
        faces = [np.array([[(*a, -across), (*b, -across), (*b, across), (*a, across)]]) for a, b in ends]
        level = np.full((*strips.shape[:2], 1), across)
        faces += [np.dstack([strips[:, ::-1], -level]), np.dstack([strips, level])]
        return [each @ np.array(frame[1:]) + frame.origin for each in faces]

    def _strips(self) -> Floats:
        """Trapezoids that tile the section, counterclockwise and shaped (trapezoids, 4, 2)."""
        (x0, y0), (dx, dy) = (each[:, :, 0] for each in self.sides)
        levels, found = np.unique(y0), []
        for low, high in pairwise(levels):
            crossing = (y0 <= low) != (np.roll(y0, -1) <= low)
            ends = x0[crossing] + (np.array([[low], [high]]) - y0[crossing]) * dx[crossing] / dy[crossing]
            for a, b, c, d in ends.T[np.argsort(ends.sum(axis=0))].reshape(-1, 4).tolist():
                found.append([(a, low), (c, low), (d, high), (b, high)])
        return np.array(found)


def area(corners: Floats) -> float:
    """Of a polygon shaped (corners, 2). It is negative if they run clockwise."""
    x, y = (corners - corners[0]).T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def touching_sides(corners: Floats) -> tuple[int, int] | None:
    """Two sides that cross or touch, other than neighbors at their common corner."""
    start = corners[:, 0] + 1j * corners[:, 1]
    step = np.roll(start, -1) - start
    seen = (start - start[:, None]) / step[
        :, None
    ]  # each corner, with the side of its row running from 0 to 1
    places = np.arange(len(start))
    own = (places - places[:, None]) % len(start) <= 1
    touches = (abs(seen - seen.real.clip(0, 1)) * abs(step)[:, None] < 100 * CONTACT) & ~own
    straddles = (seen.imag * np.roll(seen.imag, -1, axis=1) < 0) & ~own & ~np.roll(own, -1, axis=1)
    at = seen.real + (np.roll(seen, -1, axis=1) - seen).real * seen.imag / np.where(
        straddles, seen.imag - np.roll(seen.imag, -1, axis=1), 1
    )
    found = np.argwhere(touches | (straddles & straddles.T & (at > 0) & (at < 1)))
    return (int(found[0].min()), int(found[0].max())) if len(found) else None
