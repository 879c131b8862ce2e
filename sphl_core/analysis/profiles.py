"""Measuring fringes in a sampled profile of intensity."""

from typing import NamedTuple

import numpy as np

from sphl_core.arrays import Floats

_FLAT = 1e-9  # a profile that varies by less than this share of its peak holds only rounding


class Extremes(NamedTuple):
    place: Floats
    level: Floats


def dark_fringes(places: Floats, profile: Floats) -> Extremes:
    """The minima of a profile at rising places, each from a parabola through three samples."""
    before, middle, after = profile[:-2], profile[1:-1], profile[2:]
    varies = np.ptp(profile) > _FLAT * abs(profile).max()
    at = np.flatnonzero((middle < before) & (middle <= after) & varies)
    back, ahead = places[at + 1] - places[at], places[at + 2] - places[at + 1]
    fall, rise = (middle[at] - before[at]) / back, (after[at] - middle[at]) / ahead
    slope, bend = (fall * ahead + rise * back) / (back + ahead), 2 * (rise - fall) / (back + ahead)
    shift = -slope / bend
    return Extremes(places[at + 1] + shift, middle[at] + slope * shift / 2)


def bright_fringes(places: Floats, profile: Floats) -> Extremes:
    place, level = dark_fringes(places, -profile)
    return Extremes(place, -level)


def visibility(bright: float, dark: float) -> float:
    """Michelson's contrast: 1 if the dark fringes are black, and 0 if there are none."""
    dark = max(dark, 0.0)
    return float((bright - dark) / (bright + dark)) if bright + dark > 0 else 0.0
