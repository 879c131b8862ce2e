"""Sunlight traced through one round drop, and the sky that many such drops make."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphl_app.course.lenses._rays import narrowed
from sphl_app.kit.angles import turn
from sphl_core.arrays import Floats, Ints
from sphl_core.elements.round import Ball
from sphl_core.light.color import rgb_weights, srgb_bytes
from sphl_core.light.materials import Material
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Fate, RayTree

INCIDENCES = np.linspace(0.01, 89.99, 121)  # degrees, where sunlight meets the drop
SPECTRUM = np.linspace(400, 700, 21)
YELLOW = 589.0  # nm; any color would do for a plain index
SUN = 0.53  # degrees across
SKY = (-90.0, 90.0, 0.0, 60.0)  # degrees from the point opposite the Sun
_STEP = 0.1  # degrees between the rings that the sky's light is gathered in
_RINGS = 1801
_EXPOSURE = 750
_CLOUD = np.array([0.012, 0.015, 0.022])  # linear sRGB


class Exits(NamedTuple):
    """The light that leaves after one and after two inner reflections. Arrays are (2, rays), NaN for none."""

    tree: RayTree
    deviation: Floats  # degrees: all of a ray's turns added up, so it can exceed 180
    s: Floats  # the power with its field across the plane of the figure, of an unpolarized ray of power 1
    p: Floats


class Bow(NamedTuple):
    incidence: float
    angle: float  # from the point opposite the Sun
    polarization: float  # (s − p) / (s + p)


def drop(material: Material) -> Ball:
    return Ball(radius=1, material=material)


def from_antisun(deviation: ArrayLike) -> Floats:
    """The angle between the point opposite the Sun and a drop that sends this light to the eye."""
    angle: Floats = abs(np.mod(deviation, 360.0) - 180)
    return angle


def exits(material: Material, incidences: Floats, wavelengths: ArrayLike) -> Exits:
    """In the plane s and p never mix, so one ray with equal parts of them stands for unpolarized light."""
    starts = np.stack([np.full(len(incidences), -9.0), np.sin(np.radians(incidences))], 1)
    tree = trace(drop(material), Rays.of(starts, wavelength=wavelengths, jones=(1, 1)), depth=3, min_power=0)
    deviation, s, p = np.full((3, 2, len(incidences)), np.nan)
    for order in (0, 1):
        out = np.flatnonzero((tree.fate == Fate.ESCAPED) & (tree.meetings == order + 3))
        rows, total, ray = out, np.zeros(len(out)), tree.root[out]
        for _ in range(order + 3):
            total += abs(turn(tree.direction[tree.parent[rows]], tree.direction[rows]))
            rows = tree.parent[rows].astype(np.intp)
        deviation[order, ray], s[order, ray] = total, abs(tree.field[out, 2]) ** 2
        p[order, ray] = tree.power[out] - s[order, ray]
    return Exits(tree, deviation, s, p)


@lru_cache(maxsize=4)
def fan(material: Material, wavelength: float) -> Exits:
    """One color at every one of INCIDENCES."""
    return exits(material, INCIDENCES, wavelength)


@lru_cache(maxsize=4)
def sunlight(material: Material) -> Exits:
    """Every color of SPECTRUM in turn."""
    return exits(material, np.tile(INCIDENCES, len(SPECTRUM)), np.repeat(SPECTRUM, len(INCIDENCES)))


@lru_cache(maxsize=8)
def bows(material: Material, wavelength: float, refine: bool) -> tuple[Bow | None, ...]:
    """A bow lies where the deviation is least, unless that is for the ray through the center."""
    coarse, found = fan(material, wavelength), list[Bow | None]()
    for order, values in enumerate(coarse.deviation):
        if np.isnan(values).all():
            found.append(None)
            continue

        def measure(incidences: Floats, order: int = order) -> Floats:
            deviations: Floats = exits(material, incidences, wavelength).deviation[order]
            return deviations

        best = int(np.nanargmin(values))
        incidence, least = (
            narrowed(measure, INCIDENCES, values) if refine else (INCIDENCES[best], values[best])
        )
        light = exits(material, np.array([incidence]), wavelength) if refine else coarse
        s, p = (float(each[order, 0 if refine else best]) for each in (light.s, light.p))
        bow = Bow(float(incidence), float(from_antisun(least)), (s - p) / (s + p))
        found.append(bow if incidence > INCIDENCES[0] else None)
    return tuple(found)


def radiance(light: Exits) -> Floats:
    """The sky's brightness in each ring, shaped (s and p, colors, rings), blurred by the Sun's width."""
    between = np.linspace(INCIDENCES[0], INCIDENCES[-1], 2000)
    area = np.sin(np.radians(2 * between)) / len(between)  # of the ring of the drop that each ray stands for
    deviation, *powers = (np.nan_to_num(each).reshape(2, -1, len(INCIDENCES)) for each in light[1:])
    rings = np.zeros((2, deviation.shape[1], _RINGS + 1))
    for order, color in np.ndindex(deviation.shape[:2]):
        place = from_antisun(np.interp(between, INCIDENCES, deviation[order, color])) / _STEP
        ring, past = place.astype(np.intp), place % 1
        for total, power in zip(rings, powers, strict=True):
            weight = area * np.interp(between, INCIDENCES, power[order, color])
            total[color] += np.bincount(ring, weight * (1 - past), _RINGS + 1)
            total[color] += np.bincount(ring + 1, weight * past, _RINGS + 1)
    disk = np.sqrt(np.maximum((SUN / 2) ** 2 - (_STEP * np.arange(-3, 4)) ** 2, 0))
    solid_angle = np.maximum(np.sin(np.radians(_STEP * np.arange(_RINGS + 1))), _STEP / 360)
    blurred = [
        np.convolve(np.pad(row, 3, "reflect"), disk / disk.sum(), "valid")
        for row in (rings / solid_angle).reshape(-1, _RINGS + 1)
    ]
    return np.reshape(blurred, rings.shape)


@cache
def _pixels(rows: int, sectors: int) -> tuple[Ints, Ints]:
    """Each pixel's ring, and its sector from the foot of the bow to the top."""
    y = SKY[3] * midpoints(rows)[:, None]
    x = SKY[1] * (2 * midpoints(round(rows * 2 * SKY[1] / SKY[3])) - 1)
    sector = (sectors - 1) * np.arctan2(y, abs(x)) / (np.pi / 2)
    return np.rint(np.hypot(x, y) / _STEP).astype(np.intp), np.rint(sector).astype(np.intp)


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
