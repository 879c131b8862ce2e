"""Light as pixels, and what the chapter's figures measure it with."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sphl_app.kit.marks import Extent
from sphl_core.arrays import Floats, Ints
from sphl_core.light.color import srgb, wavelength_rgb

Pixels = NDArray[np.uint8]
_FULL, _SHADES = 6, 1024  # the exposure past which the film shows no more, and the shades up to it


def exposed(exposure: NDArray[Any], wavelength: float) -> Pixels:
    """RGBA light of one hue, on a film that saturates gently: its brightness is 1 − exp(−exposure)."""
    shade = np.sqrt(np.clip(exposure, 0, _FULL, dtype=np.float32)) * np.float32((_SHADES - 1) / _FULL**0.5)
    return looked_up(_shades(wavelength), shade.astype(np.intp))


@lru_cache(maxsize=2)
def _shades(wavelength: float) -> Pixels:
    shades = np.empty((_SHADES, 4))
    shades[:, :3] = wavelength_rgb(wavelength)
    shades[:, 3] = srgb(-np.expm1(-_FULL * np.linspace(0, 1, _SHADES) ** 2))
    return np.rint(255 * shades).astype(np.uint8)


def looked_up(colors: Pixels, index: Ints) -> Pixels:
    """Rows of RGBA by their numbers. Moving each as one word is several times quicker."""
    return colors.view(np.uint32)[:, 0].take(index)[..., None].view(np.uint8)


def spun(colors: Pixels, pixels: int) -> Pixels:
    """A round picture, from its colors at even steps from the center to the rim."""
    return looked_up(np.pad(colors, ((0, 1), (0, 0))), _rings(len(colors), pixels))


@cache
def _rings(steps: int, pixels: int) -> Ints:
    across = centers(-1, 1, pixels)
    radius: Floats = np.hypot(across, across[:, None])
    return np.rint(radius * (steps - 1)).clip(0, steps).astype(np.intp)


def centers(low: float, high: float, pixels: int) -> Floats:
    return low + (high - low) * (np.arange(pixels) + 0.5) / pixels


def square(half: float) -> Extent:
    return -half, half, -half, half


def xy(points: Any) -> Floats:
    """Complex numbers as points of the plane."""
    return np.stack([np.real(points), np.imag(points)], -1)


def first_zero(places: Floats, amplitude: Floats) -> float:
    """Where a real amplitude that starts positive first changes sign."""
    after = int(np.argmax(amplitude < 0))
    return float(np.interp(0, amplitude[[after, after - 1]], places[[after, after - 1]]))
