"""A batch of rays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.errors import SphlError
from sphl_core.light.polarization import Field, from_jones, power_of, transverse_axes


@dataclass(frozen=True, eq=False)
class Rays:
    """Fully polarized rays, a row each. Make them with `Rays.of`.

    Rays interfere only if they share a wavelength and a coherence id that is not 0. An unpolarized ray is two
    neighboring rows, twins with crossed fields, the coherence ids +c and −c, and one `number`.
    """

    origin: Floats  # (rays, 3), mm
    direction: Floats  # (rays, 3), unit vectors
    field: Field  # (rays, 3), across the direction; its squared length is the power
    wavelength: Floats  # nm, in vacuum
    optical_path: Floats  # mm already traveled at the origin
    coherence: Ints
    source: Ints  # which of a scene's sources gave the ray
    number: Ints  # which ray it was as given, before unpolarized ones were doubled

    @staticmethod
    def of(
        origin: ArrayLike,
        direction: ArrayLike = (1.0, 0.0, 0.0),
        wavelength: ArrayLike = 550.0,
        *,
        field: ArrayLike | None = None,
        jones: ArrayLike | None = None,
        power: ArrayLike = 1.0,
        phase: ArrayLike = 0.0,
        optical_path: ArrayLike = 0.0,
        coherence: ArrayLike = 1,
    ) -> Rays:
        """Rays from values that are each given once for all rays or once for each.

        Vectors are (x, y, z), or (x, y) in the plane z = 0, and directions need not be unit vectors. The
        polarization is either `field`, a real or complex vector whose part across the ray is used, or
        `jones`, two amplitudes on the axes of `polarization.transverse_axes` ((1, 0) is p and (0, 1) is s in
        2D). With neither the light is unpolarized. `power` is that of each ray, and `phase` is in degrees.
        """
        if field is not None and jones is not None:
            raise SphlError("Give a ray's polarization as field or as jones, not both.")
        start, heading = _vectors("origin", origin), _unit(_vectors("direction", direction))
        color, strength = _numbers("wavelength", wavelength), _numbers("power", power)
        turn, path = _numbers("phase", phase), _numbers("optical_path", optical_path)
        ids = _numbers("coherence", coherence).astype(np.intp)
        if (color <= 0).any() or (strength < 0).any():
            raise SphlError("A ray's wavelength must be positive, and its power cannot be negative.")
        state = None if field is None else _vectors("field", field, "iufc")
        if jones is not None:
            state = np.atleast_2d(_numbers("jones", jones, "iufc"))
            if state.ndim != 2 or state.shape[1] != 2:
                raise SphlError("jones must be two amplitudes, or two for each ray.")
        given = [start, heading, color, strength, turn, path, ids, start if state is None else state]
        counts = {len(each) for each in given} - {1}
        if len(counts) > 1 or any(each.ndim > 1 for each in given[2:7]):
            raise SphlError("Each value of a batch of rays must be given once, or once for each ray.")
        count = counts.pop() if counts else 1

        amplitude = np.sqrt(strength) * (np.exp(1j * np.radians(turn)) if turn.any() else 1)
        if state is None:
            vector = np.stack(transverse_axes(heading), 1) * (amplitude * 0.5**0.5)[:, None, None]
            vector = _rows(vector, count).reshape(-1, 3)
        else:
            vector = _across(heading, state if jones is None else from_jones(heading, state))
            vector = _rows(vector * amplitude[:, None], count)
        columns = [_rows(each, count) for each in (start, heading, color, path, ids)]
        columns += [_rows(np.zeros(1, np.intp), count), np.arange(count)]
        if state is None:
            columns = [np.repeat(each, 2, axis=0) for each in columns]
            columns[4][1::2] *= -1
        return Rays(columns[0], columns[1], vector, *columns[2:])

    @staticmethod
    def join(batches: Sequence[Rays], *, coherent: bool | Sequence[bool] = False) -> Rays:
        """One batch from several, each of which becomes a source, numbered in order.

        Their coherence ids are moved apart so that they do not interfere, unless `coherent` keeps those of
        all batches, or of the ones that it marks.
        """
        if not batches:
            return Rays.of(np.empty((0, 3)))
        if len(batches) == 1:
            return replace(batches[0], source=np.zeros(len(batches[0]), np.intp)).copy()
        kept = [coherent] * len(batches) if isinstance(coherent, bool) else coherent
        highest = [int(np.abs(batch.coherence).max(initial=0)) for batch in batches]
        moved, numbers, ids = [], 0, max(compress(highest, kept), default=0)
        for source, batch in enumerate(batches):
            coherence = batch.coherence + (0 if kept[source] else ids) * np.sign(batch.coherence)
            sources = np.full(len(batch), source, np.intp)
            moved.append(replace(batch, coherence=coherence, source=sources, number=batch.number + numbers))
            numbers += int(batch.number.max(initial=-1)) + 1
            ids += 0 if kept[source] else highest[source]
        return Rays(*(np.concatenate([getattr(each, f.name) for each in moved]) for f in fields(Rays)))

    def copy(self) -> Rays:
        return Rays(*(column.copy() for column in vars(self).values()))

    def __len__(self) -> int:
        return len(self.wavelength)

    def __getitem__(self, rows: slice | Ints | Bools) -> Rays:
        return Rays(*(getattr(self, each.name)[rows] for each in fields(self)))

    @property
    def power(self) -> Floats:
        return power_of(self.field.T)


def _numbers(name: str, value: ArrayLike, kinds: str = "iuf") -> NDArray[Any]:
    try:
        array = np.atleast_1d(value)
    except ValueError:
        raise SphlError(f"The rows of a ray's {name} must all have one length.") from None
    if array.dtype.kind not in kinds or not np.isfinite(array).all():
        raise SphlError(f"A ray's {name} must be made of finite numbers.")
    return array.astype(np.complex128 if array.dtype.kind == "c" else np.float64)


def _vectors(name: str, value: ArrayLike, kinds: str = "iuf") -> NDArray[Any]:
    array = np.atleast_2d(_numbers(name, value, kinds))
    if array.ndim != 2 or array.shape[1] not in (2, 3):
        raise SphlError(f"A ray's {name} must be three numbers (x, y, z), or three for each ray.")
    return array if array.shape[1] == 3 else np.concatenate([array, np.zeros((len(array), 1))], axis=1)


def _unit(direction: Floats) -> Floats:
    size = np.sqrt(power_of(direction.T))
    if not ((size > 0) & (size < np.inf)).all():
        raise SphlError("A ray's direction must point somewhere, so it cannot be (0, 0, 0).")
    return direction / size[:, None]


def _across(direction: Floats, field: Field) -> Field:
    """The unit vector along the part of a field that lies across its ray."""
    across = field - np.einsum("ni,ni->n", field, direction)[:, None] * direction
    size = power_of(across.T)
    if (size <= 1e-12 * power_of(field.T)).any():
        raise SphlError(
            "A ray's field must point across the ray, so it cannot be zero or along its direction."
        )
    unit: Field = across / np.sqrt(size)[:, None]
    return unit


def _rows(array: NDArray[Any], count: int) -> NDArray[Any]:
    """A value given once takes no more memory for standing in every row."""
    return array if len(array) == count else np.broadcast_to(array, (count, *array.shape[1:]))
