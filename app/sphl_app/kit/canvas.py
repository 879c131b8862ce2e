"""Painting test objects from a few smooth-edged shapes."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit.marks import Extent, Point
from sphl_core.arrays import Floats
from sphl_core.pictures.cards import Light, Painting

# Each letter is some strokes, and a stroke is pairs of digits: x from 0 to 4, and y from 0 to 4.
_LETTERS = {
    "E": "40000444 0232", "F": "000444 0232", "H": "0004 4044 0242", "L": "040040", "N": "00044044",
    "T": "0444 2420", "Z": "04440040", "P": "0004444202", "V": "042044", "K": "0004 441240 0212",
}  # fmt: skip


def _linear(color: str) -> Floats:
    level = np.array(list(bytes.fromhex(color[1:]))) / 255
    light: Floats = np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)
    return light


class Canvas:
    """An extent, `rows` pixels tall and clear at first. Colors are `#rrggbb`, and later shapes lie on top."""

    def __init__(self, extent: Extent, rows: int) -> None:
        left, right, bottom, top = self.extent = extent
        self.pixel = (top - bottom) / rows
        self.x = (left + self.pixel * (np.arange(round((right - left) / self.pixel)) + 0.5)).astype(
            np.float32
        )
        self.y = (bottom + self.pixel * (np.arange(rows) + 0.5)).astype(np.float32)
        self.light = np.zeros((4, rows, len(self.x)), np.float32)

    @property
    def painting(self) -> Painting:
        return Painting(self.light)

    def _fill(
        self, box: Extent, outside: Callable[[Light, Light], object], color: str, glow: float = 1
    ) -> None:
        """Within a box, wherever the distance `outside` the shape is negative."""
        columns = slice(*self.x.searchsorted((box[0] - self.pixel, box[1] + self.pixel)))
        rows = slice(*self.y.searchsorted((box[2] - self.pixel, box[3] + self.pixel)))
        distance = np.asarray(outside(self.x[columns], self.y[rows, None]), np.float32)
        part, paint = self.light[:, rows, columns], np.append(glow * _linear(color), 1).astype(np.float32)
        part += (paint[:, None, None] - part) * (0.5 - distance / self.pixel).clip(0, 1)

    def wash(self, *bands: tuple[float, str]) -> None:
        """Covers all with colors that blend from one height to the next, from the bottom up."""
        heights, colors = [y for y, _ in bands], np.array([_linear(color) for _, color in bands])
        self.light[:3] = np.array([np.interp(self.y, heights, each) for each in colors.T])[:, :, None]
        self.light[3] = 1

    def box(self, left: float, right: float, bottom: float, top: float, color: str, glow: float = 1) -> None:
        def outside(x: Light, y: Light) -> object:
            return np.maximum(np.maximum(left - x, x - right), np.maximum(bottom - y, y - top))

        self._fill((left, right, bottom, top), outside, color, glow)

    def oval(self, at: Point, size: float | Point, color: str, turn: float = 0, glow: float = 1) -> None:
        """`size` is a radius or two, and `turn` is in degrees. A `glow` above 1 is brighter than white."""
        (a, b), cos, sin = (
            np.broadcast_to(size, 2).tolist(),
            np.cos(np.radians(turn)),
            np.sin(np.radians(turn)),
        )

        def outside(x: Light, y: Light) -> object:
            u, v = ((x - at[0]) * cos + (y - at[1]) * sin) / a, ((y - at[1]) * cos - (x - at[0]) * sin) / b
            radius = np.hypot(u, v) + 1e-9
            return (radius - 1) * radius / (np.hypot(u / a, v / b) + 1e-12)

        wide, tall = np.hypot(a * cos, b * sin), np.hypot(a * sin, b * cos)
        self._fill((at[0] - wide, at[0] + wide, at[1] - tall, at[1] + tall), outside, color, glow)

    def stroke(self, points: ArrayLike, width: float, color: str) -> None:
        for start, end in pairwise(np.asarray(points, float).tolist()):
            self._dash(complex(*start), complex(*end), width / 2, color)

    def _dash(self, a: complex, b: complex, radius: float, color: str) -> None:
        def outside(x: Light, y: Light) -> object:
            place = x + 1j * y - a
            return abs(place - (place / (b - a)).real.clip(0, 1) * (b - a)) - radius

        (left, right), (bottom, top) = sorted((a.real, b.real)), sorted((a.imag, b.imag))
        self._fill((left - radius, right + radius, bottom - radius, top + radius), outside, color)

    def polygon(self, corners: Sequence[Point], color: str) -> None:
        """A convex one, counterclockwise."""

        def outside(x: Light, y: Light) -> object:
            sides = pairwise([*corners, corners[0]])
            past = [
                ((x - a) * (d - b) - (y - b) * (c - a)) / abs(complex(c - a, d - b))
                for (a, b), (c, d) in sides
            ]
            return np.max(past, 0)

        across, up = zip(*corners, strict=True)
        self._fill((min(across), max(across), min(up), max(up)), outside, color)

    def land(self, skyline: ArrayLike, color: str, floor: float = -np.inf) -> None:
        """All that is under a line, which has a height for each of `x`."""
        line = np.asarray(skyline, np.float32)
        box = (-np.inf, np.inf, floor, float(line.max()))
        self._fill(box, lambda _, y: np.maximum(y - line, floor - y), color)

    def write(self, text: str, at: Point, size: float, color: str) -> None:
        """Capitals of an eye chart, `size` tall, about a middle."""
        for place, letter in enumerate(text):
            corner = np.add(at, (size * (1.5 * (place - (len(text) - 1) / 2) - 0.35), -0.4 * size))
            for digits in _LETTERS[letter].split():
                points = np.array(list(digits), float).reshape(-1, 2) * (0.175 * size, 0.2 * size)
                self.stroke(corner + points, size / 5, color)
