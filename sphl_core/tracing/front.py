"""Rays on their way through a trace. Vectors are held by component, shaped (3, rays)."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sphl_core.arrays import Floats, Ints
from sphl_core.light.polarization import Field, power_of
from sphl_core.light.rays import Rays


class Front(NamedTuple):
    """Rays that have no row yet. The fields are columns of the tree."""

    start: Floats
    direction: Floats
    field: Field
    power: Floats
    optical_path: Floats
    parent: Ints
    root: Ints  # within the batch
    meetings: NDArray[np.int16]
    reflections: NDArray[np.int16]
    branch: NDArray[np.int16]


def emitted(rays: Rays) -> Front:
    """The rays that have any power."""
    start, direction, field = (
        np.ascontiguousarray(each.T) for each in (rays.origin, rays.direction, rays.field)
    )
    count = len(rays)
    none, parent = np.zeros(count, np.int16), np.full(count, -1, np.intp)
    front = Front(
        start,
        direction,
        field,
        power_of(field),
        rays.optical_path,
        parent,
        np.arange(count),
        none,
        none,
        none,
    )
    return front if front.power.all() else Front._make(taken(front, np.flatnonzero(front.power)))


def taken(columns: Iterable[Any], rays: Ints) -> list[Any]:
    return [column.take(rays, -1) for column in columns]


def joined(tables: Iterable[Sequence[Any]]) -> list[Any]:
    return [np.concatenate(column, axis=-1) for column in zip(*tables, strict=True)]
