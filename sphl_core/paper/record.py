"""The paper's linearly polarized ray, and any light as a sum of such rays."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sphl_core import checks
from sphl_core.arrays import Floats
from sphl_core.checks import Vector
from sphl_core.errors import SphlError
from sphl_core.geometry.axes import Axes, cross, unit
from sphl_core.light.polarization import Field
from sphl_core.light.rays import Rays

_FAINT = 1e-24  # a share of the intensity this small is rounding


@dataclass(frozen=True)
class LinearRay:
    """The record {P₀, d, X, Y, I, λ, L_id, Op, Σ}, whose field is √I·exp(iΣ)·X.

    `direction` and `x_axis` are stored as unit vectors at right angles. With no `x_axis` it lies in the plane
    z = 0. Rays are coherent if they share a `source_id` that is not 0. `phase_jump` is in degrees.
    """

    origin: Vector
    direction: Vector = (1.0, 0.0, 0.0)
    x_axis: Vector = (0.0, 0.0, 0.0)
    intensity: float = 1.0
    wavelength: float = 550.0
    source_id: int = 1
    optical_path: float = 0.0
    phase_jump: float = 0.0

    def __post_init__(self) -> None:
        direction = unit(checks.direction("direction", self.direction))
        given = checks.point("x_axis", self.x_axis)
        across = cross(direction, unit(given) if any(given) else Axes.at(direction, direction).y)
        if math.hypot(*across) < 1e-6:
            raise SphlError("x_axis must point across the ray, not along its direction.")
        checks.settle(
            self,
            origin=checks.point("origin", self.origin),
            direction=direction,
            x_axis=unit(cross(across, direction)),
            intensity=checks.number("intensity", self.intensity, 0, 1e30),
            wavelength=checks.number("wavelength", self.wavelength, 1e-3, 1e9),
            source_id=checks.whole("source_id", self.source_id, -(2**31) + 1, 2**31 - 1),
            optical_path=checks.number("optical_path", self.optical_path, -1e30, 1e30),
            phase_jump=checks.number("phase_jump", self.phase_jump),
        )

    @property
    def y_axis(self) -> Vector:
        """X, Y and d are right-handed."""
        return cross(self.direction, self.x_axis)

    @property
    def field(self) -> Field:
        amplitude = cmath.rect(math.sqrt(self.intensity), math.radians(self.phase_jump))
        return np.array([amplitude * each for each in self.x_axis])

    def with_jones(self, jones: Sequence[complex]) -> list[LinearRay]:
        """This ray's light in the state with these amplitudes along X and Y: one or two coherent rays."""
        amplitudes = _numbers("A Jones vector", jones, 2, "iufc")
        if not amplitudes.any():
            raise SphlError("A Jones vector cannot be (0, 0).")
        one, two = amplitudes / np.linalg.norm(amplitudes)
        rays = linear_parts(self, one * self.field + two * np.cross(self.direction, self.field))
        if len(rays) > 1 and not self.source_id:
            raise SphlError("Elliptical light is two coherent rays, so its source_id cannot be 0.")
        return rays

    def with_stokes(self, parameters: Sequence[float]) -> list[LinearRay]:
        """This ray's light in the state (S0, S1, S2, S3) on the axes X and Y: one to four rays.

        (1, 0, 0, 0) is unpolarized. Partly polarized light is two opposite states that do not interfere, and
        the weaker has the negative of the `source_id`. The intensities add up to this ray's.
        """
        total, *state = _numbers("A Stokes vector", parameters, 4, "iuf").tolist()
        if total <= 0 or math.hypot(*state) > total * (1 + 1e-9):
            raise SphlError("A Stokes vector needs S0 > 0 and S1² + S2² + S3² ≤ S0².")
        degree = min(math.hypot(*state) / total, 1)
        turn, oval = math.atan2(state[1], state[0]) / 2, math.atan2(state[2], math.hypot(*state[:2])) / 2
        major, minor = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
        rays = []
        for sign, long, short in [(1, major, minor), (-1, minor, major)][: 1 + (degree < 1 - 1e-14)]:
            share = replace(
                self, intensity=self.intensity * (1 + sign * degree) / 2, source_id=sign * self.source_id
            )
            rays += share.with_jones(math.cos(oval) * long + 1j * math.sin(oval) * short)
        return rays


def to_rays(records: LinearRay | Iterable[LinearRay]) -> Rays:
    """A batch for the tracer, with a row for each record."""
    rays = [records] if isinstance(records, LinearRay) else list(records)
    if not rays:
        return Rays.join([])
    return Rays.of(
        [ray.origin for ray in rays],
        [ray.direction for ray in rays],
        [ray.wavelength for ray in rays],
        field=[ray.x_axis for ray in rays],
        power=[ray.intensity for ray in rays],
        phase=[ray.phase_jump for ray in rays],
        optical_path=[ray.optical_path for ray in rays],
        coherence=[ray.source_id for ray in rays],
    )


def from_rays(rays: Rays) -> list[LinearRay]:
    """One record for each linear row of a batch, and two for an elliptical one: the axes of its ellipse."""
    records = []
    for row in range(len(rays)):
        carrier = LinearRay(
            tuple(rays.origin[row]),
            tuple(rays.direction[row]),
            wavelength=rays.wavelength[row],
            source_id=int(rays.coherence[row]),
            optical_path=rays.optical_path[row],
        )
        records += linear_parts(carrier, rays.field[row])
    return records


def linear_parts(carrier: LinearRay, field: Field) -> list[LinearRay]:
    """A field as linear rays on the carrier's line, along the major axis of its ellipse and then the minor.

    X and Σ + 180° describe the same wave as −X and Σ. The X that is nearer to the carrier's is taken.
    """
    major = (field * cmath.exp(-0.5j * cmath.phase(field @ field))).real
    if not major @ major:
        return [replace(carrier, intensity=0.0)]
    major /= np.linalg.norm(major)
    along, across = major @ carrier.x_axis, major @ carrier.y_axis
    major *= math.copysign(1, along if abs(along) > 1e-9 else across)
    first, second = (part_along(carrier, field, axis) for axis in (major, np.cross(carrier.direction, major)))
    return [first, second] if second.intensity > _FAINT * first.intensity else [first]


def part_along(carrier: LinearRay, field: Field, axis: Floats) -> LinearRay:
    """The part of a field along a unit axis, as a ray on the carrier's line, with Σ in (−180°, 180°]."""
    size, phase = cmath.polar(field @ axis)
    jump = 180.0 if phase < 1e-12 - math.pi else math.degrees(phase) + 0.0
    return replace(carrier, x_axis=tuple(axis), intensity=size**2, phase_jump=jump)


def _numbers(name: str, values: object, count: int, kinds: str) -> Field:
    given = list(values) if isinstance(values, Iterable) else []
    array = np.array(given if all(map(np.isscalar, given)) else [])
    if array.shape != (count,) or array.dtype.kind not in kinds or not np.isfinite(array).all():
        raise SphlError(f"{name} must be {count} finite numbers, not {values!r}.")
    return array
