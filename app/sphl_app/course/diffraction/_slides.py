"""Slides for the 4f system, with their spectra."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from sphl_core.arrays import Complexes, Floats
from sphl_core.waves.grids import places, power

SAMPLES, STEP = 256, 1 / 32  # mm
LIT = 2.9  # mm, the beam's radius; the dark margin keeps a blurred image from wrapping around
PERIOD = 0.25  # mm from one bar to the next


def _soft(depth: Floats) -> Floats:
    """1 inside a shape and 0 outside, with an edge that the samples can hold."""
    return 0.5 + 0.5 * np.tanh(depth / (0.7 * STEP))


def _oval(at: Complexes, center: complex, wide: float, tall: float) -> Floats:
    off = at - center
    return _soft((1 - np.hypot(off.real / wide, off.imag / tall)) * min(wide, tall))


def _bars(across: Floats) -> Floats:
    return _soft(abs(across % PERIOD - PERIOD / 2) - 0.16 * PERIOD)


def _cat(at: Complexes) -> Floats:
    at = abs(at.real) + 1j * at.imag
    corners = np.array([1.5 + 0.1j, 1.4 + 1.9j, 0.2 + 0.8j])
    sides = np.roll(corners, -1) - corners
    ear = _soft(((at[..., None] - corners) * abs(sides) / sides).imag.min(-1))
    face = np.maximum(_oval(at, -0.25j, 1.65, 1.35), ear)
    eye = _oval(at, 0.68 + 0.05j, 0.42, 0.3) * (1 - _oval(at, 0.68 + 0.05j, 0.16, 0.27))
    smile = _soft(0.05 - abs(abs(at - 0.3 + 0.7j) - 0.3)) * _soft(-0.7 - at.imag)
    amplitude: Floats = 0.35 * (1 - face) + face * (
        1 - np.maximum.reduce([eye, _oval(at, -0.55j, 0.22, 0.14), smile])
    )
    return amplitude


def _cells(at: Complexes) -> Floats:
    """The phase that they add, in radians. They are laid out like a sunflower's seeds."""
    phase = np.zeros(at.shape)
    for each in range(13):
        local = at * np.exp(-2.4j * each) - 0.64 * (each + 0.4) ** 0.5
        local = local * np.exp(1.3j * each**2)
        phase += 0.5 * _oval(local, 0, 0.42, 0.26) + 0.5 * _oval(local, 0.1, 0.11, 0.11)
    return phase


@cache
def slide(name: str) -> tuple[Floats, NDArray[np.complex64]]:
    """The intensity behind it, and the field's Fourier transform. Neither depends on the wavelength."""
    across = places(SAMPLES, STEP)
    at = across + 1j * across[:, None]
    if name == "cells":
        values = np.exp(1j * _cells(at))
    else:
        values = (_bars(at.imag) if name == "mesh" else _cat(at)) * (
            1 if name == "cat" else _bars(at.real)
        ) + 0j
    values *= _soft((LIT - abs(at)) / 4)
    return power(values), np.fft.fftshift(np.fft.fft2(values, norm="ortho")).astype(np.complex64)
