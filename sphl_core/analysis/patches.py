"""Patches of the phase plane (y, n sin θ): the rays that mark them out, and their areas."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from sphl_core.arrays import Floats, Ints
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints

Opening = tuple[float, float]  # its place on the axis, and its height


def rays_at(y: ArrayLike, sine: ArrayLike, x: ArrayLike = 0.0) -> Rays:
    """The rays that leave a plane at these places in phase space, which broadcast. Each has one row."""
    x, y, sine = (each.ravel() for each in np.broadcast_arrays(x, y, sine))
    return Rays.of(np.stack([x, y], axis=1), np.stack([np.sqrt(1 - sine**2), sine], axis=1), jones=(0, 1))


def round_the_edge(extent: Sequence[float], per_side: int) -> Floats:
    """Points that go round a rectangle (left, right, bottom, top) from a corner, shaped (2, points)."""
    steps, corners = np.arange(4 * per_side) / per_side, np.take(extent, [[0, 1, 1, 0], [2, 2, 3, 3]])
    return np.array([np.interp(steps, range(4), values, period=4) for values in corners])


def enclosed_area(y: Floats, u: Floats) -> Floats:
    """The signed area inside a loop of rays, which runs along the last axis. The loop need not be convex."""
    area: Floats = np.sum((u + np.roll(u, -1, axis=-1)) * (y - np.roll(y, -1, axis=-1)), axis=-1) / 2
    return area


@cache
def grid_loops(side: int, step: int) -> Ints:
    """The rays round each square of `step` cells in a grid of `side` by `side` rays, as places in it."""
    run = np.arange(step)
    loop = np.r_[run * side, step * side + run, (step - run) * side + step, step - run]
    first = np.arange(0, side - 1, step)
    loops: Ints = (first[:, None] * side + first).reshape(-1, 1) + loop
    return loops


def grid_area(grid: Floats) -> float:
    """The sum of the cells of a square grid of points (y, u) whose four corners are all there, not NaN."""
    side = math.isqrt(len(grid))
    step = side - 1 if np.isfinite(grid).all() else 1  # the inner edges of a whole patch cancel
    return float(np.nansum(enclosed_area(*grid.T[:, grid_loops(side, step)])))


def in_line(openings: Sequence[Opening], sines: Floats, x: float) -> tuple[Floats, Floats]:
    """For each direction, the lowest and highest place on the plane `x` in line with every opening."""
    slope = sines / np.sqrt(1 - sines**2)
    low = np.max([(x - place) * slope - size / 2 for place, size in openings], axis=0)
    return low, np.min([(x - place) * slope + size / 2 for place, size in openings], axis=0)


def in_line_area(openings: Sequence[Opening], limit: float) -> float:
    """The étendue that passes every opening with sines up to `limit`, which some ray must reach."""
    low, high = in_line(openings, limit * (2 * midpoints(400) - 1), 0)
    return 2 * limit * float((high - low).mean())


def scattered_area(y: Floats, u: Floats) -> float:
    """The area that random rays of equal power fill: the exponential of their entropy.

    For an evenly lit patch this is its area, and for a fuzzy one the area of an even patch that is as spread
    out. A long or bent patch would be lost between the cells of a grid, so it is first stood upright by a
    shear along y, which keeps its area. With 25,000 rays the result is good to 3 %, and with 1,500 to 10 %.
    """
    if len(y) < 16 or not (np.ptp(y) and np.ptp(u)):
        return 0.0
    powers = np.vander((u - u.mean()) / u.std(), 4)
    y = y - powers @ np.linalg.solve(powers.T @ powers, powers.T @ y)
    # Large cells blur the edge, and small ones hold too few rays. This side balances the two errors.
    height, sine = (3.2 * len(y) ** -0.38 * float(each.std()) for each in (y, u))
    column, row = ((y - y.min()) / height).astype(np.intp), ((u - u.min()) / sine).astype(np.intp)
    return float(height * sine * math.exp(_entropy(np.bincount(column * (row.max() + 1) + row))))


def _entropy(counts: Ints) -> float:
    """Grassberger's estimate (2003), which replaces ln n to make up for cells with few rays."""
    logs = np.append(0, np.cumsum(2 / np.arange(1, counts.max() + 2, 2))) - np.euler_gamma - math.log(2)
    return math.log(counts.sum()) - float(counts @ logs[counts // 2] / counts.sum())


@lru_cache(maxsize=4)
def blurred_area(size: float, spread: float, distance: float, roughness: float) -> float:
    """What `scattered_area` should give for a glowing strip, behind a diffuser at a distance from it.

    Each height's range of directions is blurred by a Gaussian. `spread` and `roughness` are in degrees.
    """
    sine, blur = math.sin(math.radians(spread)), math.radians(roughness)
    if blur < 1e-4:
        return 2 * size * sine
    tall, wide = size / 2 + distance * math.tan(math.radians(spread)), sine + 5 * blur
    y, u = tall * midpoints(60)[:, None], wide * (2 * midpoints(120) - 1)
    low = np.maximum((y - size / 2) / np.hypot(y - size / 2, distance), -sine)
    above, below = (np.interp((u - edge) / blur, *_normal_share()) for edge in (low, sine))
    share = (above - below)[above > below] / (above - below).sum()
    return 2 * (tall / 60) * (2 * wide / 120) * math.exp(-float(share @ np.log(share)))


@cache
def _normal_share() -> tuple[Floats, Floats]:
    scores = np.linspace(-6, 6, 601)
    return scores, np.array([math.erfc(-score / math.sqrt(2)) / 2 for score in scores])
