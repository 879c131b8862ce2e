"""Repeatable random and evenly spread numbers, the same on every machine and in the browser."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphl_core.arrays import Floats

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def _scramble(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """One step of SplitMix64 (Steele, Lea and Flood, 2014). Overflow is the arithmetic modulo 2⁶⁴."""
    with np.errstate(over="ignore"):
        bits = bits + _GOLDEN
        bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


def hashed(*counters: ArrayLike) -> Floats:
    """A number in (0, 1) for each tuple of integers, which broadcast. Equal tuples give equal numbers."""
    bits = np.zeros((), np.uint64)
    for counter in counters:
        bits = _scramble(bits ^ np.asarray(counter, np.int64).view(np.uint64))
    return ((bits >> np.uint64(12)).astype(np.float64) + 0.5) / 2.0**52


def uniform(count: int, dimensions: int = 1, seed: int = 0) -> Floats:
    """Independent numbers in (0, 1), shaped (dimensions, count). A larger count keeps the earlier points."""
    return hashed(seed, np.arange(dimensions)[:, None], np.arange(count))


def spread(count: int, dimensions: int = 1, seed: int = 0) -> Floats:
    """Points that fill the unit cube evenly (low discrepancy), shaped (dimensions, count).

    Each coordinate steps by a power of the generalized golden ratio, from an offset that the seed picks.
    A larger count keeps the earlier points.
    """
    ratio = 2.0
    for _ in range(60):  # converges on the root of x^(dimensions + 1) = x + 1
        ratio = (1 + ratio) ** (1 / (dimensions + 1))
    steps = ratio ** -np.arange(1.0, dimensions + 1)
    return (uniform(1, dimensions, seed) + steps[:, None] * np.arange(count)) % 1.0


def midpoints(count: int) -> Floats:
    """The centers of `count` equal cells of (0, 1)."""
    return (np.arange(count, dtype=np.float64) + 0.5) / count


def gaussian(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Two standard normal numbers from two uniform ones in (0, 1), by the Box–Muller transform."""
    radius, turn = np.sqrt(-2 * np.log(first)), 2 * np.pi * second
    return radius * np.cos(turn), radius * np.sin(turn)
