"""Scalar diffraction of a plane wave by long slits, centered on y = 0 and lit square on.

The near field is Fresnel's approximation, which holds at small angles. In it the light is the geometrical
beam plus one wave from each edge.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from sphl_core import checks
from sphl_core.analysis.superposition import resolved
from sphl_core.arrays import Complexes, Floats
from sphl_core.errors import SphlError
from sphl_core.waves.edges import edge_wave

_TABLE = 16_384


@dataclass(frozen=True)
class Grating:
    """`slits` slits, each `width` mm wide and `separation` mm from center to center."""

    slits: int
    width: float
    separation: float = 0.0

    def __post_init__(self) -> None:
        checks.settle(
            self,
            slits=checks.whole("slits", self.slits, 1, 1000),
            width=checks.length("width", self.width),
            separation=checks.number("separation", self.separation, 0),
        )
        if self.slits > 1 and self.separation < self.width:
            raise SphlError(
                f"Slits {self.width:g} mm wide would overlap at a separation of {self.separation:g} mm."
            )

    @property
    def edges(self) -> Floats:
        """The lower and then the upper edge of each slit."""
        centers = self.separation * (np.arange(self.slits) - (self.slits - 1) / 2)
        return (centers[:, None] + [-self.width / 2, self.width / 2]).ravel()

    def field(self, y: ArrayLike, distance: ArrayLike, wavelength: ArrayLike) -> Complexes:
        """Over the incident wave, at heights and distances (mm) and wavelengths (nm) that broadcast."""
        offset = np.asarray(y, np.float64)[..., None] - self.edges
        reach = offset * np.sqrt(2e6 / np.multiply(distance, wavelength))[..., None]
        shadow = np.where(offset < 0, -0.5, 0.5) * np.resize([1, -1], 2 * self.slits)
        total: Complexes = (shadow * (1 - edge_wave(abs(reach)) * np.exp(0.5j * np.pi * reach**2))).sum(-1)
        return total

    def picture(self, y: Floats, distances: Floats, wavelength: float, pixel: float) -> Floats:
        """Intensity, shaped (distances, heights), with fringes too fine for a `pixel` faded to their mean.

        It works in single precision, and is good to about a thousandth of each distance's peak.
        """
        edges, scale = self.edges, (1e6 / (wavelength * distances))[:, None, None]
        offset = y[:, None] - edges
        shadow = (np.where(offset < 0, -0.5, 0.5) * np.resize([1, -1], len(edges))).astype(np.float32)
        turns = offset**2 / 2 * scale
        size, lag = _edge_table()
        place = (_TABLE / (1 + 2 * np.sqrt(turns, dtype=np.float32))).astype(np.intp)
        phase = (turns - np.rint(turns)).astype(np.float32) * np.float32(2 * np.pi) + lag.take(place)
        size = size.take(place) * -shadow
        real, imaginary = size * np.cos(phase), size * np.sin(phase)
        # Two waves make fringes as fine as the angle between them, and a wave from an edge comes from there.
        cycles = (pixel * scale).astype(np.float32)
        kept = resolved(cycles * (edges[:, None] - edges).astype(np.float32))
        total: Floats = np.einsum("zye,zye->zy", real @ kept, real)
        total += np.einsum("zye,zye->zy", imaginary @ kept, imaginary)
        lit = np.flatnonzero(shadow.sum(1) > 0.5)
        total[:, lit] += 1 + 2 * (real[:, lit] * resolved(cycles * offset[lit].astype(np.float32))).sum(2)
        return np.maximum(total, 0)

    def far_field(self, angle: ArrayLike, wavelength: ArrayLike) -> Floats:
        """Fraunhofer's intensity at angles in degrees, which is 1 straight ahead."""
        cycles = np.sin(np.radians(angle)) * 1e6 / np.asarray(wavelength, np.float64)  # a mm across the slits
        chain = np.cos(2 * np.pi * cycles[..., None] * (self.edges[::2] + self.width / 2)).mean(-1)
        intensity: Floats = (np.sinc(self.width * cycles) * chain) ** 2
        return intensity


@cache
def _edge_table() -> tuple[Floats, Floats]:
    """The size and the phase of `edge_wave` in equal steps of 1/(1 + v)."""
    wave = edge_wave(np.maximum(_TABLE / (np.arange(_TABLE + 1) + 0.5) - 1, 0))
    return abs(wave).astype(np.float32), np.angle(wave).astype(np.float32)
