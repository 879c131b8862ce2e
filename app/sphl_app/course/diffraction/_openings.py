"""Openings to shine light through. Each is given by how far inside it a point x + iy lies, in mm."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from sphl_app.course.diffraction._film import centers
from sphl_core.arrays import Complexes, Floats

HALF = 1.0  # mm from the middle of the plate to its sides
SIDE = 1.6  # mm, of the square
PEN, JOINED = 0.09, 0.3  # mm: the pen's radius, and the gap within which two dabs are one stroke
LETTER = (-0.6 - 0.8j, 0.8j), (0.8j, 0.6 - 0.8j), (-0.38 - 0.25j, 0.38 - 0.25j)


def _polygon(at: Complexes, sides: int, inradius: float) -> Floats:
    normals = -1j * np.exp(2j * np.pi * np.arange(sides) / sides)
    return np.asarray(inradius - (at[..., None] / normals).real.max(-1))


def _stroke(at: Complexes, start: complex, end: complex) -> Floats:
    along = ((at - start) / (end - start)).real.clip(0, 1) if end != start else 0
    return np.asarray(PEN - abs(at - start - along * (end - start)))


def _grid(at: Complexes) -> Floats:
    nearest = (np.floor(at.real / 0.5) + 1j * np.floor(at.imag / 0.5) + 0.5 + 0.5j) * 0.5
    return np.asarray(0.13 - abs(at - nearest))


SHAPES: dict[str, Callable[[Complexes], Floats]] = {
    "triangle": lambda at: _polygon(at, 3, HALF / 2),
    "square": lambda at: _polygon(at, 4, SIDE / 2),
    "hexagon": lambda at: _polygon(at, 6, 0.85),
    "circle": lambda at: HALF - abs(at),
    "pair": lambda at: 0.3 - abs(abs(at.real) - 0.65 + 1j * at.imag),
    "grid": _grid,
    "drawn": lambda at: np.max([_stroke(at, *ends) for ends in LETTER], 0),  # until something is drawn
}


@cache
def _tiles(samples: int) -> Complexes:
    across = centers(-HALF, HALF, samples)
    return across + 1j * across[:, None]


@lru_cache(maxsize=8)
def _drawn(points: tuple[complex, ...], samples: int) -> Floats:
    """It builds on the drawing as it was a few dabs ago, which is kept while the pen moves."""
    at, done = _tiles(samples), (len(points) - 1) // 10 * 10
    depth = _drawn(points[:done], samples).copy() if done else np.full(at.shape, -1.0)
    for before, point in pairwise([points[max(done - 1, 0)], *points[done:]]):
        start = before if abs(point - before) < JOINED else point
        near = tuple(
            slice(*np.searchsorted(at[0].real, (min(ends) - 2 * PEN, max(ends) + 2 * PEN)))
            for ends in ((start.imag, point.imag), (start.real, point.real))
        )
        depth[near] = np.maximum(depth[near], _stroke(at[near], start, point))
    return depth


@lru_cache(maxsize=4)
def transmission(shape: str, dabs: Sequence[float], samples: int) -> Floats:
    """The open share of each of the plate's tiles."""
    points = tuple(map(complex, dabs[::2], dabs[1::2]))
    depth = _drawn(points, samples) if shape == "drawn" and points else SHAPES[shape](_tiles(samples))
    return (depth * (samples / (2 * HALF)) + 0.5).clip(0, 1)
