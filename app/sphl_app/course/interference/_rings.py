"""A plano-convex lens on a flat, and what can be measured in its rings."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sphl_app.course.interference._gap import (
    CLEARANCE,
    GLASS,
    GapControls,
    Indices,
    Traced,
    amplitudes,
    gap_scene,
)
from sphl_app.kit.controls import slider, toggle
from sphl_core.analysis.profiles import bright_fringes, dark_fringes, visibility
from sphl_core.arrays import Floats
from sphl_core.elements.lens import CylinderRim, Lens

RINGS = 10  # that are measured
_SUNK = 1e-3  # of a fringe: a dark ring nearer to the center than this is the dark center itself


class Settings(GapControls):
    radius = slider("Radius of the lens", 1000, 20, 6000, "mm", scale="log", color="blue")
    lift_nm = slider("Lift", 0, 0, 1500, "nm", color="violet")
    ruler = toggle("Ruler", False, color="green", when={"light": ["one", "sodium"]})
    glow = toggle("Glow of the outer faces", False, more=True)
    spacer = slider("Spacer under the lens", 0, 0, 0.3, "mm", color="violet", more=True)
    view = slider("Radius in view at 1×", 2.6, 0.3, 8, "mm", scale="log", more=True)
    probe = slider("Probe", 1.66, -8, 8, "mm", hidden=True)
    inner = slider("First mark of the ruler", 0.6, 0, 8, "mm", hidden=True)
    outer = slider("Second mark of the ruler", 2, 0, 8, "mm", hidden=True)

    @property
    def lift(self) -> float:
        return self.lift_nm * 1e-6 + self.spacer

    @property
    def zoom(self) -> int:
        """Rings shrink as √R. The view follows in steps, so that between the steps they are seen to."""
        return 1 << max(math.ceil(math.log2(500 / self.radius) / 2), 0)

    @property
    def reach(self) -> float:
        """The radius in view."""
        return self.view / self.zoom


@lru_cache(maxsize=4)
def _traced(indices: Indices, radius: float, lift: float, reach: float, glow: bool, fine: bool) -> Traced:
    lit = 1.1 * max(reach, math.sqrt((RINGS + 1) * 780e-6 * radius))
    rim, top = CylinderRim(lit + 3), -GLASS - lift - CLEARANCE
    glasses = [
        Lens(position=(top, 0, 0), r2=-radius, thickness=GLASS, material=indices[0], rim=rim),
        Lens(thickness=GLASS, material=indices[2], rim=rim),
    ]
    screens, focus = (top + GLASS / 2, GLASS / 2), (0.0, 0.0)
    if glow:
        screens = (top - 0.5, GLASS + 0.5)
        focus = (top - top / indices[0], GLASS - GLASS / indices[2])  # where the gap seems to be
        if indices[1] != 1:  # a drop around the gap; the glasses are smaller, so they displace it
            drop = CylinderRim(2 * rim.radius)
            glasses.append(Lens(position=(-2, 0, 0), thickness=GLASS, material=indices[1], rim=drop))
    # The rings are round, so one fan of rays along a radius gives them all.
    scene = gap_scene(glasses, indices, (-0.01 * lit, lit), screens, fine, outer_faces=glow)
    return Traced.of(scene, 40 if fine else 12, focus)


def traced(s: Settings, fine: bool) -> Traced:
    """The indices do not depend on the wavelength, so one trace serves every color."""
    return _traced(s.indices, s.radius, s.lift, s.reach, s.glow, fine)


def period(s: Settings) -> float:
    """The step in the squared radius from one ring to the next."""
    return s.spectrum.wavelength * 1e-6 * s.radius / s.n2


def squares(s: Settings, fine: bool) -> Floats:
    """Squared radii to measure at. Rings are about evenly spaced in them.

    They crowd at the center, to catch a ring about to sink, and are close for the fringes that give the
    contrast.
    """
    rings, each = (RINGS, 48) if fine else (6, 14)
    center, outer = np.array([0, 1, 3, 9]) * _SUNK, np.arange(1.25, rings + 0.3, 1 / each)
    return period(s) * np.concatenate([center, np.arange(1, 60) / 48, outer])


class Rings(NamedTuple):
    dark: Floats  # radii in reflection, from the first ring out
    contrasts: tuple[float, ...]  # reflected and transmitted

    def line(self) -> tuple[float, float]:
        """The slope and intercept of the squared radius against the ring's number, by least squares."""
        number = np.arange(1.0, len(self.dark) + 1)
        slope = float((number - number.mean()) @ self.dark**2 / ((number - number.mean()) ** 2).sum())
        return slope, float((self.dark**2).mean() - slope * number.mean())

    def nearest(self, radius: float) -> int:
        """The number of the dark ring nearest to a radius."""
        slope, intercept = self.line()
        return round((radius**2 - intercept) / slope)


def measure(s: Settings, squared: Floats, shares: Floats, own: Floats) -> Rings:
    """`shares` is all the light at the `squared` radii, and `own` is the part that has met only the gap.

    Rings are found in the latter, since a strongly curved lens focuses a ghost that ripples them. Their
    brightness is read from all the light.
    """
    if not all(amplitudes(s.indices)):
        return Rings(np.empty(0), (0.0, 0.0))
    contrasts = []
    for side, glow in zip(own, shares - own, strict=True):
        bright, dark = (
            each.level + np.interp(each.place, squared, glow)
            for each in (bright_fringes(squared, side), dark_fringes(squared, side))
        )
        contrasts.append(abs(visibility(bright[0], dark[0])) if len(bright) and len(dark) else 0.0)
    places = dark_fringes(squared, own[0]).place
    radii = np.sqrt(places[places > _SUNK * period(s)])
    return Rings(radii if len(radii) >= 5 and s.light != "white" else radii[:0], tuple(contrasts))


def ring_theory(s: Settings) -> float | None:
    """√(mλR/n) for the first order m past the lift: a half-integer unless just one reflection turns over."""
    if s.light == "sodium" and s.spacer:  # its two lines no longer act as one
        return None
    first, second = amplitudes(s.indices)
    rise, half = s.spectrum.wavelength * 1e-6 / (2 * s.n2), 0.5 * (first * second > 0)
    order = math.ceil(s.lift / rise + _SUNK - half) + half
    return math.sqrt(2 * s.radius * (order * rise - s.lift))


def contrast_theory(s: Settings) -> tuple[float | None, float | None]:
    """From Airy's sum, which holds for one color and a thin gap between unbounded glasses."""
    if s.glow or s.light == "white" or s.spacer:
        return None, None
    first, second = (abs(each) for each in amplitudes(s.indices))
    most, least = (((first + sign * second) / (1 + sign * first * second)) ** 2 for sign in (1, -1))
    return visibility(most, least), visibility(1 - least, 1 - most)
