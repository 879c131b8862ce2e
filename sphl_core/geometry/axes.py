"""A right-handed set of axes at a point."""

from __future__ import annotations

import math
from typing import NamedTuple

from sphl_core.checks import Vector


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def scaled(vector: Vector, factor: float) -> Vector:
    return vector[0] * factor, vector[1] * factor, vector[2] * factor


def unit(vector: Vector) -> Vector:
    size = math.hypot(*vector)
    return vector[0] / size, vector[1] / size, vector[2] / size


class Axes(NamedTuple):
    """An element's own axes: x is its optical axis, y runs along its height and z along its width."""

    origin: Vector = (0.0, 0.0, 0.0)
    x: Vector = (1.0, 0.0, 0.0)
    y: Vector = (0.0, 1.0, 0.0)
    z: Vector = (0.0, 0.0, 1.0)

    @staticmethod
    def at(origin: Vector, axis: Vector, roll: float = 0.0) -> Axes:
        """The frame with x along `axis` and y level with the plane z = 0, then turned `roll` degrees about x.

        So an element whose axis lies in the plane of a 2D figure has its height in that plane too.
        """
        x = unit(axis)
        y = unit((-x[1], x[0], 0.0)) if math.hypot(x[0], x[1]) >= 1e-12 else (1.0, 0.0, 0.0)
        level = Axes(origin, x, y, cross(x, y))
        if not roll:
            return level
        cos, sin = math.cos(math.radians(roll)), math.sin(math.radians(roll))
        return Axes(origin, x, level.vector(0, cos, sin), level.vector(0, -sin, cos))

    def vector(self, x: float, y: float = 0.0, z: float = 0.0) -> Vector:
        """The vector with these components along the frame's axes."""
        _, a, b, c = self
        return x * a[0] + y * b[0] + z * c[0], x * a[1] + y * b[1] + z * c[1], x * a[2] + y * b[2] + z * c[2]

    def point(self, x: float, y: float = 0.0, z: float = 0.0) -> Vector:
        """The point with these coordinates in the frame."""
        step = self.vector(x, y, z)
        return self.origin[0] + step[0], self.origin[1] + step[1], self.origin[2] + step[2]

    def coordinates(self, point: Vector) -> Vector:
        """Where a point lies in the frame."""
        offset = point[0] - self.origin[0], point[1] - self.origin[1], point[2] - self.origin[2]
        return dot(offset, self.x), dot(offset, self.y), dot(offset, self.z)
