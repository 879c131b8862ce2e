"""A sampled wave on a line or a square across the axis, and the thin things that it passes through."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from sphl_core import checks
from sphl_core.arrays import Complexes, Floats
from sphl_core.errors import SphlError
from sphl_core.waves import grids

_BLURRED = 0.1  # the share of a mask's light that may be lost to detail within single samples


@dataclass(frozen=True, eq=False)
class WaveField:
    """Complex `values`, shaped (n,) or (n, n) and `step` mm apart, with darkness all around them.

    The values multiply a spherical wave (a cylindrical one, on a line) of this `curvature` in 1/mm, which is
    positive if it diverges. Kept apart from the samples, a lens's steep phase cannot alias.
    """

    values: Complexes
    step: float
    wavelength: float
    curvature: float = 0.0

    def __post_init__(self) -> None:
        values = np.asarray(self.values, np.complex128)
        if values.ndim not in (1, 2) or len(set(values.shape)) > 1 or len(values) < 2:
            raise SphlError(f"values must be a line or a square of 2 or more, not shaped {values.shape}.")
        if not np.isfinite(values).all():
            raise SphlError("values must all be finite.")
        checks.settle(
            self,
            values=values,
            step=checks.number("step", self.step, 1e-12),
            wavelength=checks.number("wavelength", self.wavelength, 1e-3),
            curvature=checks.number("curvature", self.curvature),
        )

    @staticmethod
    def plane(width: float, samples: int, wavelength: float, dimensions: int = 1) -> WaveField:
        """A plane wave of intensity 1 that fills a window `width` mm across."""
        samples = checks.whole("samples", samples, 2, grids.MOST_SAMPLES)
        dimensions = checks.whole("dimensions", dimensions, 1, 2)
        grids.allow(samples, dimensions, "This field")
        values = np.ones((samples,) * dimensions, np.complex128)
        return WaveField(values, checks.length("width", width) / samples, wavelength)

    @property
    def positions(self) -> Floats:
        """Of the samples along either side, in mm. The axis is at index `n // 2`."""
        return grids.places(len(self.values), self.step)

    @property
    def intensity(self) -> Floats:
        return grids.power(self.values)

    @property
    def power(self) -> float:
        """The intensity summed over the window, in mm on a line and mm² on a square."""
        return float(self.intensity.sum() * self.step**self.values.ndim)

    def through_lens(self, focal_length: float) -> WaveField:
        """Just behind an ideal thin lens on the axis."""
        if abs(checks.number("focal_length", focal_length)) < checks.SHORTEST:
            raise SphlError(f"focal_length cannot be {focal_length:g}.")
        return replace(self, curvature=self.curvature - 1 / focal_length)

    def through_mask(self, transmission: ArrayLike | Callable[..., ArrayLike]) -> WaveField:
        """Just behind a mask: one amplitude for each sample, or a function of position.

        The function takes x, or x (along a row) and y. It is averaged over each sample's cell, so that an
        edge lies where it should and not on a staircase.
        """
        if not callable(transmission):
            mask = np.asarray(transmission, np.complex128)
            if mask.shape not in ((), self.values.shape):
                raise SphlError(f"The mask is shaped {mask.shape}, and the field {self.values.shape}.")
            return replace(self, values=self.values * mask)
        x, line = self.positions, self.values.ndim == 1
        shifts = list(
            product(grids.places(31 if line else 5, self.step / (31 if line else 5)), repeat=2 - line)
        )
        mean, passed = np.zeros_like(self.values), np.zeros(self.values.shape)
        for shift in shifts:
            where = (x + shift[0],) if line else (x + shift[0], x[:, None] + shift[1])
            mask = np.asarray(transmission(*where), np.complex128)
            mean += mask / len(shifts)
            passed += grids.power(mask) / len(shifts)
        after = replace(self, values=self.values * mean)
        if after.intensity.sum() < (1 - _BLURRED) * (self.intensity * passed).sum():
            raise SphlError(f"The mask has detail too fine for samples {self.step:.3g} mm apart: use more.")
        return after

    def cropped(self, width: float) -> WaveField:
        """In a window about `width` mm across, at the same step. A wider one is filled with darkness."""
        count = checks.length("width", width) / self.step
        grids.allow(count, self.values.ndim, "This window")
        return replace(self, values=grids.resized(self.values, max(round(count), 2)))

    def refined(self, factor: int) -> WaveField:
        """The same wave in the same window, with `factor` times the samples across."""
        count, factor = len(self.values), checks.whole("factor", factor, 1, grids.MOST_SAMPLES)
        if factor == 1:
            return self
        padded = grids.quick_size(1.25 * count)
        grids.allow(padded * factor, self.values.ndim, "Refining this field")
        values = grids.refined(grids.resized(self.values, padded), padded * factor)
        return replace(self, values=grids.resized(values, count * factor), step=self.step / factor)

    def flattened(self) -> WaveField:
        """The same wave with its curvature in the values' phase, and as many more samples as that takes."""
        if not self.curvature:
            return self
        rim = grids.extent(self.intensity, 1e-9) * self.step * self.curvature
        cycles = abs(rim) / np.hypot(1, rim) * self.step * 1e6 / self.wavelength  # a sample, at the rim
        spectrum = grids.power(grids.transform(grids.resized(self.values, 2 * len(self.values))))
        fine = self.refined(int(2.5 * cycles + grids.extent(spectrum, 1e-6) / len(self.values)) + 1)
        square = grids.squares(fine.positions, self.values.ndim)
        sag = self.curvature * square / (1 + np.sqrt(1 + self.curvature**2 * square))
        return replace(fine, values=fine.values * np.exp(2e6j * np.pi / self.wavelength * sag), curvature=0.0)
