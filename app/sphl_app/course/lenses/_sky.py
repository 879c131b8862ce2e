"""The picture of a sky full of drops."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from sphl_core.analysis.drops import SPECTRUM, STEP, fan, radiance, sunlight
from sphl_core.arrays import Ints
from sphl_core.light.color import rgb_weights, srgb_bytes
from sphl_core.light.materials import Material
from sphl_core.sampling import midpoints

YELLOW = 589.0  # nm; any color would do for a plain index
SKY = (-90.0, 90.0, 0.0, 60.0)  # degrees from the point opposite the Sun
_EXPOSURE = 750
_CLOUD = np.array([0.012, 0.015, 0.022])  # linear sRGB


@cache
def _pixels(rows: int, sectors: int) -> tuple[Ints, Ints]:
    """Each pixel's ring, and its sector from the foot of the bow to the top."""
    y = SKY[3] * midpoints(rows)[:, None]
    x = SKY[1] * (2 * midpoints(round(rows * 2 * SKY[1] / SKY[3])) - 1)
    sector = (sectors - 1) * np.arctan2(y, abs(x)) / (np.pi / 2)
    return np.rint(np.hypot(x, y) / STEP).astype(np.intp), np.rint(sector).astype(np.intp)


@lru_cache(maxsize=6)
def sky(material: Material, polarizer: str, rows: int) -> NDArray[np.uint8]:
    """The view away from a setting Sun. The exposure is the same for every drop and every polarizer."""
    if isinstance(material, str):
        s, p = radiance(sunlight(material)).transpose(0, 2, 1) @ rgb_weights(SPECTRUM)
    else:
        s, p = radiance(fan(material, YELLOW)).transpose(0, 2, 1) * np.ones(3)
    sectors = rows // 6
    ring, sector = _pixels(rows, sectors)
    s, p = s[: ring[-1, 0] + 1], p[: ring[-1, 0] + 1]
    if polarizer == "none":
        return srgb_bytes(_CLOUD + _EXPOSURE * (s + p)).take(ring, axis=0)
    # The field of s light runs along the bow.
    share = (
        np.sin(np.linspace(0, np.pi / 2, sectors))[:: 1 if polarizer == "horizontal" else -1, None, None] ** 2
    )
    colors = srgb_bytes(_CLOUD / 2 + _EXPOSURE * (share * s + (1 - share) * p)).reshape(-1, 3)
    return colors.take(sector * len(s) + ring, axis=0)
