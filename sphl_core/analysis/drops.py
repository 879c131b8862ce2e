"""Sunlight traced through one round drop: its two bows, and the brightness of a sky full of such drops."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sphl_core.analysis.deviation import narrowed, turns
from sphl_core.analysis.paths import follow
from sphl_core.arrays import Floats
from sphl_core.elements.round import Ball
from sphl_core.light.fresnel import fresnel
from sphl_core.light.materials import Material
from sphl_core.light.rays import Rays
from sphl_core.tracing.scene import Scene

INCIDENCES = np.linspace(0.01, 89.99, 121)  # degrees, where sunlight meets the drop
SPECTRUM = np.linspace(400, 700, 21)
SUN = 0.53  # degrees across
STEP = 0.1  # degrees between the rings that the sky's light is gathered in
_RINGS = 1801


class Exits(NamedTuple):
    """The light that leaves after one and after two inner reflections. Arrays are (2, rays), NaN for none."""

    deviation: Floats  # degrees: all of a ray's turns added up, so it can exceed 180
    s: Floats  # the power with its field across the plane of the figure, of an unpolarized ray of power 1
    p: Floats


class Bow(NamedTuple):
    incidence: float
    angle: float  # from the point opposite the Sun
    polarization: float  # (s − p) / (s + p)


def from_antisun(deviation: ArrayLike) -> Floats:
    """The angle between the point opposite the Sun and a drop that sends this light to the eye."""
    angle: Floats = abs(np.mod(deviation, 360.0) - 180)
    return angle


def exits(material: Material, incidences: Floats, wavelengths: ArrayLike) -> Exits:
    """In the plane s and p never mix, so one ray with equal parts of them stands for unpolarized light."""
    starts = np.stack([np.full(len(incidences), -9.0), np.sin(np.radians(incidences))], 1)
    scene = Scene([Ball(radius=1, material=material)], depth=3, min_power=0)
    light = follow(scene, Rays.of(starts, wavelength=wavelengths, jones=(1, 1))).escaped
    found = []
    for meetings in (3, 4):
        out = light.after(meetings)
        s = abs(out.field[:, 2]) ** 2
        found.append(out.by_ray(np.stack([abs(turns(out, meetings)).sum(0), s, out.power - s], 1)))
    return Exits(*np.moveaxis(np.array(found), 2, 0))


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


def descartes_bow(index: float, reflections: int) -> Bow | None:
    """The bow by the closed form of its ray."""
    square = (index**2 - 1) / (reflections * (reflections + 2))
    if not 0 < square < 1:
        return None
    incidence = math.degrees(math.acos(math.sqrt(square)))
    face = fresnel(1, index, incidence)
    inside = float(face.refraction_angle)
    deviation = 2 * (incidence - inside) + reflections * (180 - 2 * inside)
    s, p = float(face.T_s**2 * face.R_s**reflections), float(face.T_p**2 * face.R_p**reflections)
    return Bow(incidence, float(from_antisun(deviation)), (s - p) / (s + p))


def radiance(light: Exits) -> Floats:
    """The sky's brightness in each ring, shaped (s and p, colors, rings), blurred by the Sun's width."""
    between = np.linspace(INCIDENCES[0], INCIDENCES[-1], 2000)
    area = np.sin(np.radians(2 * between)) / len(between)  # of the ring of the drop that each ray stands for
    deviation, *powers = (np.nan_to_num(each).reshape(2, -1, len(INCIDENCES)) for each in light)
    rings = np.zeros((2, deviation.shape[1], _RINGS + 1))
    for order, color in np.ndindex(deviation.shape[:2]):
        place = from_antisun(np.interp(between, INCIDENCES, deviation[order, color])) / STEP
        ring, past = place.astype(np.intp), place % 1
        for total, power in zip(rings, powers, strict=True):
            weight = area * np.interp(between, INCIDENCES, power[order, color])
            total[color] += np.bincount(ring, weight * (1 - past), _RINGS + 1)
            total[color] += np.bincount(ring + 1, weight * past, _RINGS + 1)
    disk = np.sqrt(np.maximum((SUN / 2) ** 2 - (STEP * np.arange(-3, 4)) ** 2, 0))
    solid_angle = np.maximum(np.sin(np.radians(STEP * np.arange(_RINGS + 1))), STEP / 360)
    blurred = [
        np.convolve(np.pad(row, 3, "reflect"), disk / disk.sum(), "valid")
        for row in (rings / solid_angle).reshape(-1, _RINGS + 1)
    ]
    return np.reshape(blurred, rings.shape)
