"""Stops as a wave sees them: masks over their own height and width."""

from __future__ import annotations

import numpy as np

from sphl_core.arrays import Floats
from sphl_core.elements.stops import Absorber, Aperture, Slits

Stop = Absorber | Aperture | Slits


def _inside(points: Floats, height: float, width: float | None) -> Floats:
    y, z = points[..., 0], points[..., 1]
    if width is None:
        return np.asarray(height / 2 - np.hypot(y, z))
    return np.asarray(np.minimum(height / 2 - abs(y), width / 2 - abs(z)))


def on_sheet(stop: Stop, points: Floats) -> bool:
    return bool((_inside(points, stop.height, stop.width) >= 0).all())


def clearance(stop: Stop, points: Floats) -> Floats:
    """How far (mm) points of a stop's plane lie from its nearest edge: negative where they are blocked."""
    around = -_inside(points, stop.height, stop.width)
    if isinstance(stop, Aperture):
        return np.maximum(around, _inside(points, stop.opening, stop.opening_width))
    if isinstance(stop, Slits):
        y = points[..., 0] + (stop.count - 1) * stop.separation / 2
        nearest = np.clip(np.round(y / stop.separation), 0, stop.count - 1) * stop.separation
        return np.asarray(np.maximum(around, stop.opening / 2 - abs(y - nearest)))
    return around


def reach(stop: Stop) -> Floats:
    """Half the height and width of all its openings together."""
    if isinstance(stop, Aperture):
        return np.array([stop.opening / 2, (stop.opening_width or stop.opening) / 2])
    if isinstance(stop, Slits):
        return np.array([((stop.count - 1) * stop.separation + stop.opening) / 2, np.inf])
    return np.full(2, np.inf)


def detail(stop: Stop) -> Floats:
    """The size of one opening, or of an obstacle, along its height and width."""
    if isinstance(stop, Slits):
        return np.array([stop.opening, np.inf])
    return (
        2 * reach(stop) if isinstance(stop, Aperture) else np.array([stop.height, stop.width or stop.height])
    )


def cuts(stop: Stop, points: Floats) -> bool:
    """Whether it blocks any of a beam through these points. A thin bar may lie between them."""
    low, high = points.min(0), points.max(0)
    line = np.linspace(points[points[:, 0].argmin()], points[points[:, 0].argmax()], 999)
    between = [np.zeros((1, 2))] if ((low <= 0) & (high >= 0)).all() else []
    return bool(clearance(stop, np.concatenate([points, line, *between])).min() < 0)


def transmission(stop: Stop, points: Floats, steps: Floats) -> Floats:
    """The open share of cells about these points, whose sides are the rows of `steps`."""
    slopes = [clearance(stop, points + each / 2) - clearance(stop, points - each / 2) for each in steps]
    across = np.maximum(np.linalg.norm(slopes, axis=0), 1e-12)
    return np.asarray(np.clip(0.5 + clearance(stop, points) / across, 0, 1))
