"""Samples on a line or a square, with the axis at index `count // 2`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sphl_core.arrays import Complexes, Floats
from sphl_core.errors import SphlError

MOST_SAMPLES = 2**24  # in one array: 4,096 by 4,096, or 268 MB


def places(count: int, step: float) -> Floats:
    return (np.arange(count, dtype=np.float64) - count // 2) * step


def squares(along: Floats, dimensions: int) -> Floats:
    """The squared distance from the origin of each point of a grid with these coordinates on every axis."""
    return along**2 if dimensions == 1 else along[:, None] ** 2 + along**2


def power(values: Complexes) -> Floats:
    return values.real**2 + values.imag**2


def allow(count: float, dimensions: int, purpose: str) -> None:
    if not count <= MOST_SAMPLES ** (1 / dimensions):
        raise SphlError(
            f"{purpose} takes {count:,.0f} samples across, and the most is "
            f"{MOST_SAMPLES ** (1 / dimensions):,.0f}."
        )


def quick_size(least: float) -> int:
    """The next count of 4, 5, 6 or 8 times a power of two, at which a Fourier transform is quick."""
    unit = 2 ** max(int(np.log2(least)) - 2, 1)
    return int(next(unit * each for each in (4, 5, 6, 8, 10) if unit * each >= least))


def resized(values: NDArray[Any], count: int) -> NDArray[Any]:
    """Cut or padded with zeros, about the axis."""
    shift = count // 2 - len(values) // 2
    if count <= len(values):
        return values[(slice(-shift, count - shift),) * values.ndim]
    return np.pad(values, (shift, count - len(values) - shift))


def transform(values: Complexes, sign: int = -1) -> Complexes:
    """The discrete Fourier transform with exp(sign·2πi·fx), centered, which keeps the sum of the squares."""
    return np.fft.fftshift(
        (np.fft.fftn if sign < 0 else np.fft.ifftn)(np.fft.ifftshift(values), norm="ortho")
    )


def refined(values: Complexes, count: int) -> Complexes:
    """The same window in `count` samples, with no finer detail than it had. Its ends should be dark."""
    gain: float = (count / len(values)) ** (values.ndim / 2)
    return transform(resized(transform(values), count), 1) * gain


def extent(weights: Floats, lost: float) -> int:
    """How many samples either side of the axis hold all but the share `lost` of the weight, on each axis."""
    sums = weights if weights.ndim == 1 else weights.sum(0) + weights.sum(1)
    outside = np.cumsum(np.bincount(abs(np.arange(len(sums)) - len(sums) // 2), sums)[::-1])
    return max(int(np.count_nonzero(outside > lost * weights.sum())) - 1, 0)
