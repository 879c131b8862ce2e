"""Complex numbers as marks: points, arrows, and arrows that turn."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphl_app.kit.marks import Curve, Lines, Swing
from sphl_core.arrays import Floats


def xy(points: ArrayLike) -> Floats:
    """Complex numbers as points of the plane."""
    return np.stack([np.real(points), np.imag(points)], -1)


def arrows(
    tails: ArrayLike, tips: ArrayLike, color: str, width: float = 2.25, tags: ArrayLike | None = None
) -> Lines:
    """Arrows between complex numbers."""
    ends = np.stack(np.broadcast_arrays(tails, tips), -1)
    return Lines(xy(ends).reshape(-1, 4), color, width, arrow=True, tags=tags)


def turning(points: ArrayLike) -> NDArray[np.complex128]:
    """The amplitude of a `Swing` that turns these complex numbers about the origin."""
    return np.asarray(points, np.complex128)[..., None] * np.array([1, -1j], np.complex128)


def turning_arrow(
    tail: Mapping[float, complex], tip: Mapping[float, complex], color: str, width: float = 2.25
) -> Lines:
    """An arrow whose ends are sums of phasors, each given under the frequency that it turns at."""
    swings = [
        Swing(turning([tail.get(frequency, 0), tip.get(frequency, 0)]).reshape(1, 4), frequency)
        for frequency in {**tail, **tip}
    ]
    return Lines(np.zeros((1, 4)), color, width, arrow=True, swings=swings)


def circle(radius: float, color: str = "faint", center: complex = 0) -> Curve:
    return Curve(xy(center + radius * np.exp(1j * np.linspace(0, 2 * np.pi, 73))), color, 1)
