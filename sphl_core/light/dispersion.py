"""How an index changes with color: Lorentz's oscillator, and the index that a pulse travels by."""

import numpy as np
from numpy.typing import ArrayLike

from sphl_core.arrays import Complexes, Floats
from sphl_core.light.materials import Material, refractive_index

_STEP = 0.05  # nm


def response(wavelength: ArrayLike, resonance: float, damping: float) -> Complexes:
    """The swing of a driven charge on a spring, relative to its shift in a steady field.

    `resonance` is a wavelength, and `damping` is the width of the resonance over its frequency.
    """
    ratio = resonance / np.asarray(wavelength, np.float64)
    return np.asarray(1 / (1 - ratio**2 - 1j * damping * ratio), np.complex128)


def group_index(material: Material, wavelength: ArrayLike) -> Floats:
    """n − λ·dn/dλ, at each wavelength (nm)."""
    below, index, above = refractive_index(material, np.add.outer((-_STEP, 0, _STEP), wavelength))
    group: Floats = index - np.asarray(wavelength) * (above - below) / (2 * _STEP)
    return group
