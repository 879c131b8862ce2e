"""The area of a patch of the phase plane, from rays along its edge or from scattered rays inside it."""

import math

import numpy as np

from sphl_core.arrays import Floats, Ints


def enclosed_area(y: Floats, u: Floats) -> Floats:
    """The signed area inside a loop of rays, which runs along the last axis. The loop need not be convex."""
    area: Floats = np.sum((u + np.roll(u, -1, axis=-1)) * (y - np.roll(y, -1, axis=-1)), axis=-1) / 2
    return area


def scattered_area(y: Floats, u: Floats) -> float:
    """The area that rays of equal power fill: the exponential of their entropy.

    For an evenly lit patch this is its area, and for a fuzzy one the area of an even patch that is as spread
    out. A long or bent patch would be lost between the cells of a grid, so it is first straightened by
    shears, which keep its area. With 30,000 rays the result is good to a few percent.
    """
    if len(y) < 16 or not (np.ptp(y) and np.ptp(u)):
        return 0.0
    y = _without_trend(y, u, 3)
    u = _without_trend(u, y, 3)
    y = _without_trend(y, u, 3)
    side = 9 / math.sqrt(len(y))  # of a cell, in standard deviations
    column, row = (
        np.floor((each - each.min()) / (side * each.std()) + 0.5).astype(np.intp) for each in (y, u)
    )
    fine, coarse = (_entropy(column // k, row // k) + 2 * math.log(k) for k in (1, 2))
    # Cells that straddle the edge add entropy in proportion to their side, so two sizes extrapolate to none.
    return float(side**2 * y.std() * u.std() * math.exp(2 * fine - coarse))


def _without_trend(values: Floats, along: Floats, degree: int) -> Floats:
    powers = np.vander((along - along.mean()) / along.std(), degree + 1)
    rest: Floats = values - powers @ np.linalg.solve(powers.T @ powers, powers.T @ values)
    return rest


def _entropy(column: Ints, row: Ints) -> float:
    counts = np.bincount(column * (row.max() + 1) + row)
    share = counts[counts > 0] / len(row)
    return float(-share @ np.log(share)) + (len(share) - 1) / (2 * len(row))
