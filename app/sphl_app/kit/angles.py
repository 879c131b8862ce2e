"""Directions in the plane of a figure, in degrees counterclockwise from +x, and the marks that show them."""

import math

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit.marks import Curve, Label, Lines, Mark, Point
from sphl_core.arrays import Floats


def heading(degrees: ArrayLike) -> Floats:
    """Unit vectors, shaped (..., 2)."""
    radians = np.radians(np.asarray(degrees, np.float64))
    return np.stack([np.cos(radians), np.sin(radians)], -1)


def bearing(vectors: Floats) -> Floats:
    return np.degrees(np.arctan2(vectors[..., 1], vectors[..., 0]))


def turn(before: Floats, after: Floats) -> Floats:
    """From one direction to another by the shorter way; counterclockwise is positive."""
    return (bearing(after) - bearing(before) + 180) % 360 - 180


def polar(radius: float, degrees: float, center: Point = (0, 0)) -> Point:
    angle = math.radians(degrees)
    return center[0] + radius * math.cos(angle), center[1] + radius * math.sin(angle)


def angle_marks(
    center: Point, radius: float, start: float, end: float, color: str, name: str = "", fill: float = 0.16
) -> list[Mark]:
    """A sector between two directions, labeled with its size."""
    arc = center + radius * heading(np.linspace(start, end, 25))
    middle = (start + end) / 2
    text = f"{name} {abs(end - start):.1f}°".strip()
    offset = polar(1, middle)
    return [
        Curve(np.vstack([center, arc]), color, width=0, fill=fill, closed=True),
        Curve(arc, color, 1.5),
        Label(
            polar(radius, middle, center),
            text,
            color,
            offset=((8 + 3.6 * len(text)) * offset[0], (12 + 0.8 * len(text)) * offset[1]),
            size=14,
        ),
    ]


def arrowheads(points: ArrayLike, directions: ArrayLike, size: float, color: str = "amber") -> Lines:
    """Arrows that show which way rays run. `size` is in the view's units."""
    tips = np.reshape(points, (-1, 2))
    return Lines(np.hstack([tips - size * np.reshape(directions, (-1, 2)), tips]), color, 2.8, arrow=True)
