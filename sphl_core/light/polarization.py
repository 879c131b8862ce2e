"""The polarization of a ray, read from or written into its field vector. Vectors here are shaped (..., 3).

Across a ray there are two axes. The first lies in the plane z = 0 (it is +y for a ray along +x), and the
second is direction × first (+z for any ray in that plane). So in a 2D figure the first is p and the second
is s. Angles of polarization run from the first toward the second.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphl_core.arrays import Complexes, Floats

Field = NDArray[Any]  # float64 as long as every phase is 0 or π, and complex128 otherwise

CIRCULAR = (0.5**0.5, 0.5**0.5 * 1j)  # the Jones vector that turns from the first axis toward the second


def transverse_axes(direction: ArrayLike) -> tuple[Floats, Floats]:
    """The two axes across each unit direction. For a ray along z the first is +x."""
    x, y, z = np.moveaxis(np.asarray(direction, dtype=np.float64), -1, 0)
    level = np.hypot(x, y)
    upright = level < 1e-12
    safe = np.where(upright, 1.0, level)
    u, v = np.where(upright, 1.0, -y / safe), np.where(upright, 0.0, x / safe)
    return np.stack([u, v, np.zeros_like(u)], -1), np.stack([-z * v, z * u, x * v - y * u], -1)


def linear(angle: ArrayLike) -> Floats:
    """The Jones vector of light polarized `angle` degrees from the first axis: 0 is p and 90 is s in 2D."""
    radians = np.radians(np.asarray(angle, dtype=np.float64))
    return np.stack([np.cos(radians), np.sin(radians)], -1)


def from_jones(direction: ArrayLike, jones: ArrayLike) -> Field:
    """The field vector with these two amplitudes, shaped (..., 2), on the axes across a unit direction."""
    first, second = transverse_axes(direction)
    pair = np.asarray(jones)
    field: Field = pair[..., :1] * first + pair[..., 1:] * second
    return field


def to_jones(direction: ArrayLike, field: ArrayLike) -> Complexes:
    """The amplitudes of a field on the two axes across a unit direction, shaped (..., 2)."""
    vector = np.asarray(field, dtype=np.complex128)
    return np.stack([(vector * axis).sum(-1) for axis in transverse_axes(direction)], -1)


def stokes(direction: ArrayLike, field: ArrayLike) -> Floats:
    """S0 to S3 of each ray, shaped (..., 4). Those of incoherent rays add up.

    S3 > 0 when the field turns from the first axis toward the second: counterclockwise as seen looking into
    the source, which is positive helicity.
    """
    first, second = np.moveaxis(to_jones(direction, field), -1, 0)
    one, two, cross = abs(first) ** 2, abs(second) ** 2, 2 * first.conj() * second
    return np.stack([one + two, one - two, cross.real, cross.imag], -1)


def ellipse(parameters: ArrayLike) -> tuple[Floats, Floats, Floats]:
    """Azimuth (degrees), ellipticity angle (degrees, ±45 is circular) and degree of polarization."""
    power, s1, s2, s3 = np.moveaxis(np.asarray(parameters, dtype=np.float64), -1, 0)
    straight = np.hypot(s1, s2)
    degree = np.hypot(straight, s3) / np.where(power > 0, power, 1.0)
    return np.degrees(np.arctan2(s2, s1)) / 2, np.degrees(np.arctan2(s3, straight)) / 2, degree


def power_of(components: Field) -> Floats:
    """The squared length of fields that are held by component, shaped (3, rays)."""
    power: Floats = np.einsum("in,in->n", components.real, components.real)
    if components.dtype.kind == "c":
        power += np.einsum("in,in->n", components.imag, components.imag)
    return power


def cross_of(a: Field, b: Field) -> Field:
    """The cross product of vectors that are held by component. NumPy's is slow for a few rays."""
    return np.array([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])
