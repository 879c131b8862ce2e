"""The paper's function Fresnel: one linear ray at one boundary."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sphl_core import checks
from sphl_core.analysis.transport import turned
from sphl_core.checks import Vector
from sphl_core.errors import SphlError
from sphl_core.geometry.axes import cross, dot, unit
from sphl_core.light.fresnel import split
from sphl_core.light.materials import Material, complex_index
from sphl_core.light.polarization import Field
from sphl_core.paper.events import Result
from sphl_core.paper.record import LinearRay, linear_parts, part_along
from sphl_core.tracing.medium import Structured


class Boundary(NamedTuple):
    """`reflected` holds one ray, or after total reflection its s and p parts."""

    result: Result
    reflected: tuple[LinearRay, ...] = ()
    refracted: LinearRay | None = None


def fresnel(ray: LinearRay, point: Vector, normal: Vector, before: Material, beyond: Material) -> Boundary:
    """Split a ray in the medium `before` at the plane through `point`. `normal` may face either way.

    The result is SUCCESS, TIR, or NO_INTERSECTION if the ray never reaches the plane.
    """
    point, normal = checks.point("point", point), unit(checks.direction("normal", normal))
    n1, n2 = (clear_index(each, ray.wavelength) for each in (before, beyond))
    gap, climb = dot(point, normal) - dot(ray.origin, normal), dot(ray.direction, normal)
    if abs(climb) < 1e-15 or (gap * climb < 0 and abs(gap) > 1e-9):
        return Boundary(Result.NO_INTERSECTION)
    old, distance = np.array(ray.direction), max(gap / climb, 0.0)
    arrived = replace(
        ray, origin=tuple(ray.origin + distance * old), optical_path=ray.optical_path + n1 * distance
    )
    *waves, total = split(old[:, None], ray.field[:, None], np.array(normal)[:, None], np.array([n1 / n2]))

    def leaving(reflected: bool) -> tuple[LinearRay, Field]:
        wave = waves[reflected]
        assert wave is not None
        new = wave.direction[:, 0]
        x_axis = turned(np.array(ray.x_axis), old, new, reflected=reflected)
        return replace(arrived, direction=tuple(new), x_axis=tuple(x_axis)), wave.field[:, 0]

    if total[0]:
        return Boundary(Result.TIR, s_and_p(*leaving(True), normal))
    return Boundary(Result.SUCCESS, (linear_parts(*leaving(True))[0],), linear_parts(*leaving(False))[0])


def clear_index(material: Material, wavelength: float) -> float:
    index = complex_index(material, wavelength)
    if index.imag or isinstance(material, Structured):
        raise SphlError("The paper's model has clear, uniform materials only: use trace for this one.")
    return float(index.real)


def s_and_p(carrier: LinearRay, field: Field, normal: Vector) -> tuple[LinearRay, LinearRay]:
    """A reflected field as its s and p parts, each with its X on the side of the carrier's."""
    s = np.array(unit(cross(carrier.direction, normal)))
    axes = (axis if axis @ carrier.x_axis >= 0 else -axis for axis in (s, np.cross(carrier.direction, s)))
    first, second = (part_along(carrier, field, axis) for axis in axes)
    return first, second
