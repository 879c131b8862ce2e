"""Spectra as plots, and as the colors that one would see in daylight."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphl_app.kit import Axis, Sketch
from sphl_app.kit.plot import PlotDrawing
from sphl_core.arrays import Floats
from sphl_core.light.color import VISIBLE, rgb_weights, srgb_bytes, wavelength_rgb

SPECTRUM = np.linspace(*VISIBLE, 161)
_LEVELS = np.linspace(0, 1, 64, dtype=np.float32)[:, None]
_EYE = np.interp(SPECTRUM, (380, 420, 670, 780), (0.25, 1, 1, 0.15))  # the ends of the spectrum fade out


@cache
def _weights() -> Floats:
    return rgb_weights(SPECTRUM)


def seen(shares: Floats) -> Floats:
    """The linear sRGB of daylight of which these shares, along the last axis, are left."""
    return shares @ _weights()


def hex_of(linear: Floats) -> str:
    return "#" + srgb_bytes(linear).tobytes().hex()


def cut_out(linear: Floats, cover: ArrayLike) -> NDArray[np.uint8]:
    """RGBA pixels, which hide what is behind them as far as `cover` goes from 0 to 1."""
    pixels = np.empty((*np.shape(cover), 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = srgb_bytes(linear), 255 * np.clip(cover, 0, 1)
    return pixels


def spectrum_plot(
    sketch: Sketch, label: str, shares: Floats, top: float = 100, title: str = ""
) -> PlotDrawing:
    """The view "spectrum", in percent, with the area under these shares filled in their own colors."""
    plot = sketch.plot("spectrum", Axis("wavelength", *VISIBLE, "nm"), Axis(label, 0, top, "%"), title)
    pixels = np.empty((len(_LEVELS), len(SPECTRUM), 4), np.uint8)
    pixels[..., :3] = 255 * wavelength_rgb(SPECTRUM)
    pixels[..., 3] = ((100 * shares / top - _LEVELS) * len(_LEVELS) + 0.8).clip(0, 1) * (150 * _EYE)
    plot.image(pixels, (*VISIBLE, 0, top))
    return plot
