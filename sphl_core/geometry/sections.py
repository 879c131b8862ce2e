"""The curves in which a plane cuts a quadric, in a form that stays exact as they straighten into lines.

Lengths here are in units of the shape's size, measured from its center.
"""

import math
from typing import NamedTuple

import numpy as np

from sphl_core.arrays import Floats
from sphl_core.geometry.profile import roots

Pair = tuple[float, float]

_TINY = 1e-12


class Section(NamedTuple):
    """The function xx·x² + 2·xy·x·y + yy·y² + 2·x·(x) + 2·y·(y) + constant, which is 0 on a conic section."""

    xx: float
    xy: float
    yy: float
    x: float
    y: float
    constant: float

    def form(self, a: Pair, b: Pair) -> float:
        return self.xx * a[0] * b[0] + self.xy * (a[0] * b[1] + a[1] * b[0]) + self.yy * a[1] * b[1]

    def slope(self, point: Pair, along: Pair) -> float:
        """Half the derivative at a point, along a vector."""
        return self.form(point, along) + self.x * along[0] + self.y * along[1]

    def value(self, point: Pair) -> float:
        return self.form(point, point) + 2 * (self.x * point[0] + self.y * point[1]) + self.constant


class Track(NamedTuple):
    """A line or conic, as vertex + (s·tangent + bend·s²·normal) / (1 + closing·s²) with a divisor > 0."""

    vertex: Pair
    tangent: Pair
    bend: float = 0.0  # half the curvature at the vertex, toward the left of the tangent
    closing: float = 0.0  # positive for an ellipse, negative for a hyperbola

    @property
    def normal(self) -> Pair:
        return -self.tangent[1], self.tangent[0]

    def points(self, s: Floats) -> Floats:
        """Shaped (points, 2)."""
        along = s / (1 + self.closing * s * s)
        points: Floats = (
            np.array([along, self.bend * s * along]).T @ [self.tangent, self.normal] + self.vertex
        )
        return points

    def crossings(self, other: Section) -> list[float]:
        """Every s at which the track meets another section, and perhaps some at which it only comes close."""
        v, t, n, bend, closing = self.vertex, self.tangent, self.normal, self.bend, self.closing
        value, along, across = other.value(v), other.slope(v, t), other.slope(v, n)
        if not bend:
            return roots(other.form(t, t), along, value)
        middle = value * closing + 2 * across * bend
        if not any(other[:3]):
            return roots(middle, along, value)
        square = other.form(t, t)
        if abs(closing * square - other.form(n, n) * bend**2) + abs(other.form(t, n) * bend) <= 1e-14 * abs(
            closing * square
        ):
            return roots(middle + square, along, value)  # similar conics, such as two circles, meet twice
        quartic = [
            middle * closing + other.form(n, n) * bend**2,
            2 * (along * closing + other.form(t, n) * bend),
            middle + value * closing + square,
            2 * along,
            value,
        ]
        if abs(quartic[1]) + abs(quartic[3]) <= 1e-15 * abs(
            quartic[2]
        ):  # both are symmetric about the normal
            squares = roots(quartic[0], quartic[2] / 2, quartic[4])
            if len(squares) == 2:
                return [side * math.sqrt(each) for each in squares if each >= 0 for side in (-1, 1)]
        # Terms too small to matter within the shape would only cost the other roots their digits.
        reach = 1e6 if closing > 1e-3 else 10.0
        sizes = [abs(each) * reach ** (4 - power) for power, each in enumerate(quartic)]
        leading = next(power for power, size in enumerate(sizes) if size >= 1e-15 * max(sizes))
        found = np.roots(quartic[leading:]).tolist()
        return [_polished(quartic, s.real) for s in found if abs(s.imag) <= 1e-6 * (1 + abs(s))]


def _polished(coefficients: list[float], s: float) -> float:
    """A root after a step of Newton's method, unless it is a double root that the step would throw off."""
    value = slope = 0.0
    for each in coefficients:
        value, slope = value * s + each, slope * s + value
    return s - value / slope if abs(value) < 1e-4 * abs(slope) * (1 + abs(s)) else s


def tracks(section: Section) -> list[Track]:
    """The zeros of a section: an ellipse, a parabola, a hyperbola's branches, or up to two lines."""
    xx, xy, yy, x, y, constant = section
    size, slope = abs(xx) + abs(yy) + abs(xy), math.hypot(x, y)
    if size <= _TINY * slope or not size:
        if slope <= _TINY * abs(constant) or not slope:
            return []
        offset = -constant / (2 * slope**2)
        return [Track((x * offset, y * offset), (-y / slope, x / slope))]

    # Principal axes u and v, with the greater curvature along u. Any will do for a circle.
    circle = math.hypot(xx - yy, 2 * xy) <= 1e-9 * size
    turn = math.atan2(y, x) if circle else math.atan2(2 * xy, xx - yy) / 2
    u, v = (math.cos(turn), math.sin(turn)), (-math.sin(turn), math.cos(turn))
    if not circle and abs(section.form(u, u)) < abs(section.form(v, v)):
        u, v = v, u
    uu, vv, gu, gv = section.form(u, u), section.form(v, v), x * u[0] + y * u[1], x * v[0] + y * v[1]

    def at(a: float, b: float) -> Pair:
        return a * u[0] + b * v[0], a * u[1] + b * v[1]

    straight = abs(vv) <= 1e-14 * size
    if straight and abs(gv) <= 1e-11 * (size + abs(gu)):
        places = roots(uu, gu, constant)
        cuts = len(places) == 2 and places[1] - places[0] > 1e-7  # a plane may only touch a cylinder
        return [Track(at(a, 0), v) for a in places] if cuts else []
    u0, v0 = -gu / uu, 0.0 if straight else -gv / vv
    terms = (constant, gu * u0, gv * v0)
    if not straight and uu * vv < 0 and abs(sum(terms)) <= _TINY * (size + sum(map(abs, terms))):
        angle = math.atan(math.sqrt(-vv / uu))
        lines = [(at(u0, v0), at(sign * math.sin(angle), math.cos(angle))) for sign in (1, -1)]
        return [Track(_nearest(apex, along), along) for apex, along in lines]

    vertices = [(at(u0, b), u) for b in roots(0.0 if straight else vv, gv, constant + gu * u0)]
    if not straight:
        vertices += [(at(a, v0), v) for a in roots(uu, gu, constant + gv * v0)]
    if not vertices:
        return []
    if straight or uu * vv > 0:
        vertices = [min(vertices, key=lambda each: math.hypot(*each[0]))]
    found = []
    for vertex, tangent in vertices:
        normal = (-tangent[1], tangent[0])
        if rise := section.slope(vertex, normal):
            bend = -section.form(tangent, tangent) / (2 * rise)
            found.append(Track(vertex, tangent, bend, -bend * section.form(normal, normal) / (2 * rise)))
    return found


def _nearest(point: Pair, along: Pair) -> Pair:
    """The point of a line that is nearest the center."""
    distance = point[0] * along[0] + point[1] * along[1]
    return point[0] - distance * along[0], point[1] - distance * along[1]
