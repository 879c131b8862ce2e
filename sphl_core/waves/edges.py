"""Fresnel's integrals, and the light behind a straight edge."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from sphl_core.arrays import Complexes, Floats
from sphl_core.errors import SphlError


def fresnel_integral(v: ArrayLike) -> Complexes:
    """C(v) + iS(v), the integral of exp(iπt²/2) from 0 to v. In the complex plane it is Cornu's spiral."""
    # Farther out than this the spiral has closed to rounding, and infinity would give no phase.
    end = np.clip(np.asarray(v, np.float64), -1e16, 1e16)
    rest = edge_wave(abs(end)) * np.exp(0.5j * np.pi * end**2)
    integral: Complexes = np.sign(end) * (0.5 + 0.5j) * (1 - rest)
    return integral


def straight_edge(heights: ArrayLike, distance: ArrayLike, wavelength: ArrayLike) -> Complexes:
    """The field behind a screen that covers the negative heights. The arguments broadcast."""
    if not (np.all(np.greater(distance, 0)) and np.all(np.greater(wavelength, 0))):
        raise SphlError("The distance behind an edge and the wavelength must be above 0.")
    v = np.multiply(heights, np.sqrt(2e6 / np.multiply(distance, wavelength)))
    field: Complexes = 0.5 + fresnel_integral(v) / (1 + 1j)
    return field


def edge_wave(reach: Floats) -> Complexes:
    """Twice the wave from an edge without its phase πv²/2, at v ≥ 0: Faddeeva's function w(√(iπ/2)·v).

    By the rational series of Weideman, SIAM J. Numer. Anal. 31, 1497 (1994).
    """
    width, coefficients = _series()
    turned = (1j - 1) * np.sqrt(np.pi) / 2 * reach
    series = np.polyval(coefficients, (width + turned) / (width - turned))
    wave: Complexes = (2 * series / (width - turned) + 1 / np.sqrt(np.pi)) / (width - turned)
    return wave


@cache
def _series(terms: int = 32) -> tuple[float, Floats]:
    width, angle = (terms / 2**0.5) ** 0.5, np.pi * np.arange(1 - 2 * terms, 2 * terms) / (2 * terms)
    t = width * np.tan(angle / 2)
    samples = np.exp(-t * t) * (width**2 + t * t)
    return width, np.cos(np.arange(terms, 0, -1)[:, None] * angle) @ samples / (4 * terms)
