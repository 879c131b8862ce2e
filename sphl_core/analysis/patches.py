"""The area of a patch of the phase plane, from rays along its edge or from scattered rays inside it."""

import math

import numpy as np

from sphl_core.arrays import Floats, Ints


def enclosed_area(y: Floats, u: Floats) -> Floats:
    """The signed area inside a loop of rays, which runs along the last axis. The loop need not be convex."""
    area: Floats = np.sum((u + np.roll(u, -1, axis=-1)) * (y - np.roll(y, -1, axis=-1)), axis=-1) / 2
    return area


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
