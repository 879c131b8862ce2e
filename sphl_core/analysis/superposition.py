"""Adding the waves that reach a point by different paths.

The irradiance is the sum over all pairs of paths of Eᵢ·Eⱼ*, each weighted by how well the light agrees with
itself across their difference in optical path, and by whether a pixel can show their fringes.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from sphl_core.arrays import Complexes, Floats, Ints
from sphl_core.light.color import VISIBLE, rgb_weights
from sphl_core.light.polarization import Field

MOST_PATHS = 48  # at one point; fainter ones than these add their power only
_BLOCK = 200_000  # pairs times points that are worked on at once


class Light(Protocol):
    """A spectrum, as interference sees it. Its channels are one for power, or three for linear sRGB."""

    @property
    def wavelength(self) -> float:
        """A typical one, in nm."""

    def correlation(self, difference: Floats) -> Complexes:
        """The mean of exp(ik·difference) over the spectrum, for differences in mm: (..., channels)."""


@dataclass(frozen=True)
class SpectralLines:
    """Narrow lines with `shares` of the power. Fringes fall to 1/e at a difference of `coherence_length`."""

    wavelengths: tuple[float, ...]
    shares: tuple[float, ...] = (1.0,)
    coherence_length: float | None = None

    @property
    def wavelength(self) -> float:
        return sum(each * share for each, share in zip(self.wavelengths, self.shares, strict=True))

    def correlation(self, difference: Floats) -> Complexes:
        lines = zip(self.wavelengths, self.shares, strict=True)
        total = sum(share * np.exp(2e6j * np.pi / each * difference) for each, share in lines)
        if self.coherence_length is not None:
            total = total * np.exp(-((difference / self.coherence_length) ** 2))
        return np.asarray(total)[..., None]


@dataclass(frozen=True)
class Daylight:
    """White light in the three channels of sRGB. It suits paths that are the same at every wavelength."""

    wavelength: float = 550.0

    def correlation(self, difference: Floats) -> Complexes:
        step, table = _daylight_table()
        place = np.minimum(abs(difference) / step, len(table) - 2)
        below = place.astype(np.intp)
        value: Complexes = table[below] + (place - below)[..., None] * (table[below + 1] - table[below])
        value.imag *= np.sign(difference)[..., None]
        return value


@cache
def _daylight_table() -> tuple[float, Complexes]:
    """Out to 10 µm, past which less than a thousandth of the fringes is left. Then it is 0."""
    step, wavelengths = 8e-6, np.arange(VISIBLE[0], VISIBLE[1] + 1, 4)
    table = np.exp(2e6j * np.pi * step * np.arange(1250)[:, None] / wavelengths) @ rgb_weights(wavelengths)
    table[-2:] = 0
    return step, table.astype(np.complex128)


def resolved(cycles: NDArray[Any]) -> NDArray[Any]:
    """The share of their contrast that fringes keep at so many cycles a pixel.

    It is 0.99 at ten pixels a fringe and under 0.003 at two, where false patterns would begin.
    """
    square = cycles * cycles * (1 / 0.32**2)
    share: NDArray[Any] = np.exp(-np.minimum(square * square, 50))
    return share


class Samples(NamedTuple):
    """One field value for each path at each point that it reaches, a row each."""

    point: Ints
    field: Field  # (rows, 3); its squared length is the irradiance, and it lacks the phase of the path
    optical_path: Floats
    slope: Floats  # (rows, 2): the optical path's gradient along the screen


@dataclass(frozen=True, eq=False)
class Arrivals:
    """Paths that can interfere, shaped (paths, points, ...), about in order of brightness at each point."""

    field: Field
    optical_path: Floats
    slope: Floats
    apart: Floats  # (points,): the irradiance if nothing interfered

    @staticmethod
    def of(pieces: Sequence[Samples], points: int) -> Arrivals:
        point, *columns = (np.concatenate(each) for each in zip(*pieces, strict=True))
        power = np.einsum("ni,ni->n", columns[0], columns[0].conj()).real
        order = np.argsort(point + 0.5 - 0.5 * power / (power.max(initial=0) or 1))
        counts = np.bincount(point, minlength=points)
        rank = np.empty_like(order)
        rank[order] = np.arange(len(order)) - np.repeat(np.cumsum(counts) - counts, counts)
        paths = min(int(counts.max(initial=1)), MOST_PATHS)
        rows = np.full((paths + 1, points), len(point))
        rows[np.minimum(rank, paths), point] = np.arange(len(point))
        field, path, slope = (
            np.concatenate([each, np.zeros((1, *each.shape[1:]))]).take(rows[:paths], axis=0)
            for each in columns
        )
        return Arrivals(field, path, slope, np.bincount(point, power, points).astype(np.float64))

    def irradiance(self, light: Light, pixel: float | Floats = 0.0, floor: float = 1e-6) -> Floats:
        """Shaped (points, channels). Fringes too fine for a `pixel` (mm; one, or one a point) fade away.

        Pairs of paths whose fringes stay below `floor` times the brightest path's irradiance are left out.
        """
        size = np.sqrt(np.einsum("kni,kni->kn", self.field, self.field.conj()).real.max(1))
        first, second = np.nonzero(np.triu(np.outer(size, size) > floor * size[0] ** 2, 1))
        total = self.apart[:, None] * light.correlation(np.zeros(1)).real
        stride = max(1, _BLOCK // len(self.apart))
        for start in range(0, len(first), stride):
            i, j = first[start : start + stride], second[start : start + stride]
            cross = np.einsum("kni,kni->kn", self.field[i], self.field[j].conj())
            tilt = self.slope[i] - self.slope[j]
            cross *= resolved(np.hypot(tilt[..., 0], tilt[..., 1]) * (pixel * 1e6 / light.wavelength))
            agreement = light.correlation(self.optical_path[i] - self.optical_path[j])
            total += 2 * (cross[..., None] * agreement).real.sum(0)
        return np.maximum(total, 0) if total.shape[1] == 1 else total
