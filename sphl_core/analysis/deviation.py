"""How far light is turned on its way, and where that is least: a prism's and a rainbow's angle."""

from collections.abc import Callable

import numpy as np

from sphl_core.analysis.paths import Paths
from sphl_core.arrays import Floats


def turns(paths: Paths, meetings: int) -> Floats:
    """The turns at the last few meetings before each segment, shaped (meetings, segments).

    They are in degrees, in the plane z = 0, and clockwise is positive.
    """
    ways = []
    for _ in range(meetings + 1):
        ways.append(paths.direction @ np.array([1, 1j, 0]))
        paths = paths.previous
    return np.degrees(np.angle(np.divide(ways[1:], ways[:-1])))


def narrowed(measure: Callable[[Floats], Floats], places: Floats, values: Floats) -> tuple[float, float]:
    """Where a sampled curve is least, and its value, from a second fan of rays around its least sample.

    NaN stands for a ray that gives no value.
    """
    best = int(np.nanargmin(values))
    around = np.linspace(places[max(best - 1, 0)], places[min(best + 1, len(places) - 1)], 200)
    places, values = np.append(around, places[best]), np.append(measure(around), values[best])
    best = int(np.nanargmin(values))
    return float(places[best]), float(values[best])
