"""A round beam sampled on rings and spokes, and its picture as seen looking into the light."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sphl_core.arrays import Floats, Ints
from sphl_core.light.color import srgb
from sphl_core.sampling import midpoints

_LEVELS = 512
_TINT = np.array([1.0, 0.64, 0.16])  # linear light


@dataclass(frozen=True)
class Pupil:
    """A disk of radius 1, with its center and an even number of `rings`, the last on the rim."""

    rings: int
    spokes: int
    pixels: int

    @cached_property
    def points(self) -> Floats:
        """(y, z), ring by ring."""
        disk = np.outer(
            np.linspace(0, 1, self.rings + 1), np.exp(2j * np.pi * np.arange(self.spokes) / self.spokes)
        )
        return np.stack([disk.real.ravel(), disk.imag.ravel()], 1)

    @cached_property
    def areas(self) -> Floats:
        """The share of the disk that each point stands for, by Simpson's rule."""
        weights = np.where(np.arange(self.rings + 1) % 2, 4.0, 2.0) * np.arange(self.rings + 1)
        weights[-1] /= 2
        return np.repeat(weights / weights.sum() / self.spokes, self.spokes)

    @cached_property
    def _stencil(self) -> tuple[Ints, Floats, NDArray[np.uint8]]:
        """Each pixel's four nearest points, their weights, and how much of the pixel is in the disk."""
        across = 2 * midpoints(self.pixels) - 1
        place = (across[:, None] - 1j * across).ravel()  # y + iz; looking into the light, z runs to the left
        ring, outward = np.divmod(np.minimum(abs(place), 1 - 1e-12) * self.rings, 1)
        spoke, onward = np.divmod(np.angle(place) * self.spokes / (2 * np.pi), 1)
        corners = [(ring + a) * self.spokes + (spoke + b) % self.spokes for a in (0, 1) for b in (0, 1)]
        weights = [a * b for a in (1 - outward, outward) for b in (1 - onward, onward)]
        cover = 255 * np.clip((1 - abs(place)) * self.pixels / 2 + 0.5, 0, 1)
        return np.array(corners, np.intp), np.array(weights), cover.astype(np.uint8)

    @cached_property
    def _shades(self) -> NDArray[np.uint8]:
        """A color for each amplitude from 0 to 1."""
        colors = srgb(np.linspace(0, 1, _LEVELS)[:, None] ** 2 * _TINT)
        return np.rint(255 * np.insert(colors, 3, 1, axis=1)).astype(np.uint8)

    def picture(self, amplitudes: Floats) -> NDArray[np.uint8]:
        """Signed amplitudes are interpolated, so that dark lines stay dark. They saturate at 1."""
        corners, weights, cover = self._stencil
        level = np.minimum(abs(np.einsum("kn,kn->n", amplitudes.take(corners), weights)), 1)
        pixels: NDArray[np.uint8] = self._shades.take((level * (_LEVELS - 1) + 0.5).astype(np.intp), axis=0)
        pixels[:, 3] = cover
        return pixels.reshape(self.pixels, self.pixels, 4)
