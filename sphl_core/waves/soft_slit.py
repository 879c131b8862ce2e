"""Partly coherent light behind a slit with soft, Gaussian edges. Lengths here are in µm.

The slit's `width` runs between the points where it passes 1/e² of the power. The light has the wavelength
`lam`, and comes from a lamp whose sines have a Gaussian spread with the standard deviation `lamp`.
"""

from functools import lru_cache

import numpy as np

from sphl_core.arrays import Complexes, Floats
from sphl_core.sampling import midpoints

STEP, SAMPLES = 0.4, 512
HEIGHTS = STEP * (np.arange(SAMPLES, dtype=np.float64) - SAMPLES // 2)
FREQUENCIES = np.fft.fftfreq(SAMPLES, STEP).astype(np.float64)  # times λ, these are sines
# The lamp's upward directions, in standard deviations, and their shares of its power (Gauss–Hermite).
TILTS, SHARES = (each[7:] for each in np.polynomial.hermite_e.hermegauss(14))


def deviation(values: Floats, weights: Floats) -> Floats:
    spread: Floats = np.sqrt(weights @ values**2 / weights.sum(axis=-1))
    return spread


def amplitude(width: Floats | float) -> Floats:
    """What the slit passes at each height."""
    passed: Floats = np.exp(-(np.multiply.outer(2 / np.asarray(width), HEIGHTS) ** 2))
    return passed


def _behind(width: Floats | float, lam: float, lamp: float) -> Complexes:
    """The field just behind the slit for each upward direction of the lamp, shaped (..., tilts, heights)."""
    return np.asarray(
        amplitude(width)[..., None, :] * np.exp(2j * np.pi * lamp / lam * TILTS[:, None] * HEIGHTS)
    )


def _power(fields: Complexes) -> Floats:
    """The lamp's directions do not interfere, and the downward ones mirror the upward ones."""
    upward = SHARES / SHARES.sum() @ (fields.real**2 + fields.imag**2)
    power: Floats = (upward + np.roll(upward[..., ::-1], 1, axis=-1)) / 2
    return power


def patch(width: Floats | float, lam: float, lamp: float) -> tuple[Floats, Floats]:
    """The standard deviations of height and of sin θ in the field just behind the slit."""
    fields = _behind(width, lam, lamp)
    return deviation(HEIGHTS, _power(fields)), deviation(lam * FREQUENCIES, _power(np.fft.fft(fields)))


@lru_cache(maxsize=2)
def brightness(width: float, lam: float, lamp: float, length: float, columns: int) -> tuple[Floats, Floats]:
    """Distances, and the brightness across the beam at each. Each plane wave gains its own phase."""
    x = length * midpoints(columns)
    forward = np.sqrt(np.maximum(1 / lam**2 - FREQUENCIES**2, 0))
    gained = np.exp(2j * np.pi * forward * x[:, None, None])
    return x, _power(np.fft.ifft(np.fft.fft(_behind(width, lam, lamp)) * gained))
