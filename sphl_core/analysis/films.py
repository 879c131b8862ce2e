"""A parallel film between two unbounded media: the sum of all its reflections, in closed form."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sphl_core.arrays import Complexes, Floats
from sphl_core.light.color import VISIBLE, rgb_weights


class Film(NamedTuple):
    r: Complexes  # the reflected amplitude, referred to the first surface
    R: Floats
    T: Floats


def airy(
    indices: tuple[float, float, float], thickness: ArrayLike, angle: float, wavelength: ArrayLike
) -> tuple[Film, Film]:
    """For s and for p light that comes from the first index. Thickness (mm) and wavelength (nm) broadcast.

    Airy's sum is written with the film's characteristic matrix, scaled by exp(iβ). So it has no 0/0 at the
    critical angle, and past that angle it does not overflow as the light tunnels.
    """
    n1 = indices[0]
    normal = [
        np.sqrt(n * n - n1 * n1 + (n1 * np.cos(np.radians(angle))) ** 2 + 0j) for n in indices
    ]  # n cos θ
    depth = 2e6 * np.pi * np.divide(thickness, wavelength)
    trip = np.expm1(2j * depth * normal[1])
    cosine, sine = 1 + trip / 2, -trip / (2 * normal[1]) if normal[1] else -1j * depth  # −i sin β / n cos θ

    def film(weights: tuple[float, ...]) -> Film:
        first, inner, last = (each / weight for each, weight in zip(normal, weights, strict=True))
        near = first * (cosine + sine * weights[1] * last)
        far = sine * weights[1] * inner**2 + cosine * last
        r = (near - far) / (near + far)
        return Film(r, abs(r) ** 2, 4 * first.real * last.real * abs(1 + trip) / abs(near + far) ** 2)

    return film((1.0, 1.0, 1.0)), film(tuple(n * n for n in indices))


@lru_cache(maxsize=8)
def _spectrum(samples: int) -> tuple[Floats, Floats]:
    wavelengths = 1 / np.linspace(1 / VISIBLE[0], 1 / VISIBLE[1], samples)
    return wavelengths, rgb_weights(wavelengths)


def daylight_colors(
    indices: tuple[float, float, float], thicknesses: Floats, angle: float, *, rough: bool = False
) -> Floats:
    """The linear sRGB in which a film reflects unpolarized daylight, for each thickness in mm."""
    # Too few wavelengths for the fringes across the spectrum would give a thick film false colors.
    fringes = int(2e6 * indices[1] * thicknesses.max() * (1 / VISIBLE[0] - 1 / VISIBLE[1]))
    wavelengths, weights = _spectrum(max(36, 4 * fringes) if rough else max(121, 8 * fringes))
    s, p = airy(indices, thicknesses[:, None], angle, wavelengths)
    return (s.R + p.R) / 2 @ weights
