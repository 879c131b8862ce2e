"""Picking out and measuring the traced rays of the lens figures."""

from collections.abc import Callable

import numpy as np

from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.light.color import wavelength_rgb
from sphl_core.tracing.tree import Fate, RayTree


def passed(tree: RayTree, faces: int) -> Bools:
    """Which segments escape after passing straight through this many faces."""
    found: Bools = (tree.fate == Fate.ESCAPED) & (tree.meetings == faces) & (tree.reflections == 0)
    return found


def axis_crossing(tree: RayTree, rows: Ints, axis: Floats | float = 0.0) -> Floats:
    """The x at which each segment, drawn on or back, reaches the height `axis`. Level ones give infinity."""
    (x, y, _), (ahead, up, _) = tree.start[rows].T, tree.direction[rows].T
    run = np.divide((axis - y) * ahead, up, out=np.full(len(x), np.inf), where=up != 0)
    crossing: Floats = x + run
    return crossing


def clipped(start: Floats, direction: Floats, length: Floats, low: Floats, high: Floats) -> Floats:
    """The parts of rays within boxes, as (x0, y0, x1, y1). One that misses its box has no length."""
    safe = np.where(direction == 0, 1e-30, direction)
    one, other = (low - start) / safe, (high - start) / safe
    last = np.clip(np.maximum(one, other).min(1), 0, length)
    first = np.clip(np.minimum(one, other).max(1), 0, last)
    return np.hstack([start + first[:, None] * direction, start + last[:, None] * direction])


def narrowed(measure: Callable[[Floats], Floats], places: Floats, values: Floats) -> tuple[float, float]:
    """Where a sampled curve is least, and its value, from a second fan of rays around its least sample.

    NaN stands for a ray that gives no value.
    """
    best = int(np.nanargmin(values))
    around = np.linspace(places[max(best - 1, 0)], places[min(best + 1, len(places) - 1)], 200)
    places, values = np.append(around, places[best]), np.append(measure(around), values[best])
    best = int(np.nanargmin(values))
    return float(places[best]), float(values[best])


def white_shares(wavelengths: Floats) -> Floats:
    """The colors (wavelengths, 3) to draw a spectrum with, scaled so that together they make white."""
    colors = wavelength_rgb(wavelengths)
    shares: Floats = colors / colors.sum(0)
    return shares
