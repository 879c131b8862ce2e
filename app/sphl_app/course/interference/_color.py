"""Light as linear sRGB."""

import numpy as np

from sphl_core.arrays import Floats
from sphl_core.light.color import wavelength_rgb

LUMINANCE = np.array([0.2126, 0.7152, 0.0722])  # of linear sRGB


def hue(wavelength: float) -> Floats:
    """The linear sRGB of one wavelength at full brightness. Scale it, then encode it with `srgb_bytes`."""
    encoded = wavelength_rgb(wavelength)
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)
