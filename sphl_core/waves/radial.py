"""Round openings, by an integral along the radius: cheaper than a square of samples, with no staircase."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from sphl_core import checks
from sphl_core.arrays import Complexes, Floats
from sphl_core.errors import SphlError

Pupil = Callable[[Floats], ArrayLike]

_MOST_PANELS = 20_000
_NEAR, _STEPS = 128, 1024  # J₀ is tabulated up to 128, in steps of 1/1024


def round_opening(
    radii: ArrayLike,
    distance: float,
    wavelength: float,
    diameter: float,
    *,
    inner_diameter: float = 0.0,
    curvature: float = 0.0,
    pupil: Pupil | None = None,
) -> Complexes:
    """The field at `radii` from the axis, `distance` behind a hole or a ring, in Fresnel's approximation.

    The wave that arrives has a `curvature` (−1/f behind a lens), and the amplitude `pupil(radius)` or 1.
    """
    area = checks.length("distance", distance) * checks.number("wavelength", wavelength, 1e-3) * 1e-6
    bend = np.pi * (1 + distance * checks.number("curvature", curvature)) / area
    out = np.asarray(radii, np.float64)
    total = _hankel(2 * np.pi * out / area, inner_diameter, diameter, bend, pupil)
    field: Complexes = total * np.exp(1j * np.pi * out**2 / area) / (1j * area)
    return field


def round_far_field(
    sines: ArrayLike,
    wavelength: float,
    diameter: float,
    *,
    inner_diameter: float = 0.0,
    pupil: Pupil | None = None,
) -> Complexes:
    """The amplitude that a hole or a ring sends toward each sin θ, on the scale of `far_field`."""
    toward, length = np.asarray(sines, np.float64), checks.number("wavelength", wavelength, 1e-3) * 1e-6
    if not abs(toward).max(initial=0) <= 1:
        raise SphlError("sines must be from -1 to 1.")
    return _hankel(2 * np.pi * toward / length, inner_diameter, diameter, 0, pupil) / length


def _hankel(rates: Floats, inner: float, outer: float, bend: float, pupil: Pupil | None) -> Complexes:
    """The integral of pupil(ρ)·exp(i·bend·ρ²)·J₀(rate·ρ) over the ring between two diameters."""
    high = checks.length("diameter", outer) / 2
    low = checks.number("inner_diameter", inner, 0, outer) / 2
    nodes, weights = _gauss()

    def integral(panels: float) -> tuple[Complexes, float]:
        if not panels <= _MOST_PANELS:
            raise SphlError("The wave changes too quickly across this opening to be summed without aliasing.")
        width = (high - low) / int(panels)
        radius = (low + width * (np.arange(int(panels))[:, None] + nodes)).ravel()
        ring = 2 * np.pi * radius * width * np.tile(weights, int(panels)) * np.exp(1j * bend * radius**2)
        if pupil:
            ring = ring * np.asarray(pupil(radius), np.complex128)
        parts = np.stack([ring.real, ring.imag], 1)
        blocks = np.array_split(abs(rates).ravel(), 1 + rates.size * len(radius) // 30_000)
        total = np.concatenate([_bessel(each[:, None] * radius) @ parts for each in blocks])
        return (total[:, 0] + 1j * total[:, 1]).reshape(rates.shape), float(abs(ring).sum())

    # Eight Gauss nodes follow a turn and a half of phase to a part in ten million.
    panels = 1 + (abs(rates).max(initial=0) + 2 * abs(bend) * high) * (high - low) / (3 * np.pi)
    total, _ = integral(panels)
    while pupil:  # Its detail is unknown, so the panels are narrowed until the sum stands still.
        panels, before = 2 * panels + 5, total
        total, size = integral(panels)
        if abs(total - before).max(initial=0) <= max(1e-4 * abs(total).max(initial=0), 1e-7 * size):
            break
    return total


@cache
def _gauss() -> tuple[Floats, Floats]:
    nodes, weights = np.polynomial.legendre.leggauss(8)
    return (nodes + 1) / 2, weights / 2


def _bessel(x: Floats) -> Floats:
    """J₀ at x ≥ 0, to 1e-7."""
    table, slopes = _bessel_table()
    place = np.minimum(x, _NEAR) * _STEPS
    below = place.astype(np.intp)
    value: Floats = table.take(below) + (place - below) * slopes.take(below)
    if (far := x > _NEAR).any():
        value[far] = _far_bessel(x[far])
    return value


def _far_bessel(x: Floats) -> Floats:
    """Hankel's expansion, good to 1e-7 from x = 20 on."""
    small = 1 / (x * x)
    size = np.sqrt(2 / np.pi / x) * (1 - small / 16 + 53 / 512 * small**2)
    value: Floats = size * np.cos(x - np.pi / 4 - (1 / 8 - 25 / 384 * small) / x)
    return value


@cache
def _bessel_table() -> tuple[Floats, Floats]:
    """Up to 20 it is the mean of cos(x·sin t) over a quarter turn, for which midpoints converge at once."""
    near, far = np.split(np.arange(_NEAR * _STEPS + 2) / _STEPS, [20 * _STEPS])
    means = np.cos(near[:, None] * np.sin((np.arange(10) + 0.5) * np.pi / 20)).mean(1)
    table = np.append(means, _far_bessel(far))
    return table, np.diff(table)
