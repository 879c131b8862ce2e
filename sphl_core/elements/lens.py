"""Round lenses: the six types and the ball, with spherical or conic faces."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from sphl_core import checks
from sphl_core.elements.placed import Placed
from sphl_core.errors import SphlError
from sphl_core.geometry.frame import Frame, scaled
from sphl_core.geometry.primitives import Cone, Conic, Cylinder, widest
from sphl_core.geometry.profile import (
    Cap,
    Curve,
    Edge,
    cut_by_cone,
    cut_by_cylinder,
    meeting,
)
from sphl_core.geometry.shapes import Body, Box, Face
from sphl_core.light.materials import Material, check_material
from sphl_core.tracing.scene import Part, Solid


class LensType(StrEnum):
    BICONVEX = "biconvex"
    PLANO_CONVEX = "plano-convex"
    CONCAVE_CONVEX = "concave-convex"  # the meniscus that is thicker at its center
    BICONCAVE = "biconcave"
    PLANO_CONCAVE = "plano-concave"
    CONVEX_CONCAVE = "convex-concave"  # the meniscus that is thicker at its edge
    BALL = "ball"
    PLATE = "plate"


@dataclass(frozen=True)
class CylinderRim:
    radius: float
    opaque: bool = True

    def __post_init__(self) -> None:
        radius = checks.length("rim radius", self.radius)
        checks.settle(self, radius=radius, opaque=checks.flag("opaque", self.opaque))


@dataclass(frozen=True)
class ConeRim:
    """`apex` is its distance along the axis from the first vertex, and `angle` the full angle there."""

    apex: float
    angle: float
    opaque: bool = True

    def __post_init__(self) -> None:
        checks.settle(
            self,
            apex=checks.number("rim apex", self.apex),
            angle=checks.number("rim angle", self.angle, 0.001, 179.999),
            opaque=checks.flag("opaque", self.opaque),
        )


@dataclass(frozen=True, kw_only=True)
class Lens(Placed):
    """A lens whose first vertex is at `position`. Its faces are named "first", "second" and "rim".

    A radius is positive when its center lies further along the axis, and None (or infinity) is flat.
    `thickness` is measured on the axis. With no `rim` the faces must meet. A conic constant of 0 is a sphere,
    −1 a paraboloid, and below −1 a hyperboloid.
    """

    r1: float | None = None
    r2: float | None = None
    thickness: float
    material: Material = "N-BK7"
    rim: CylinderRim | ConeRim | None = None
    conic1: float = 0.0
    conic2: float = 0.0

    def _checked(self) -> dict[str, object]:
        check_rim(self.rim)
        return checked_faces(self.r1, self.r2, self.thickness, self.material, self.conic1, self.conic2)

    @property
    def type(self) -> LensType:
        first, second = self._curves
        bulges = sorted([first.curvature, -second.curvature])
        if self._is_ball:
            return LensType.BALL
        if bulges[0] > 0 or bulges[1] < 0:
            return LensType.BICONVEX if bulges[0] > 0 else LensType.BICONCAVE
        if bulges[0] == bulges[1]:
            return LensType.PLATE
        if 0 in bulges:
            return LensType.PLANO_CONVEX if bulges[1] > 0 else LensType.PLANO_CONCAVE
        height = min(edge.radius for edge in self.edges)
        thins = self.rim is None or second.x(height) - first.x(height) < self.thickness * (1 - 1e-12)
        return LensType.CONCAVE_CONVEX if thins else LensType.CONVEX_CONCAVE

    @property
    def edges(self) -> tuple[Edge, Edge]:
        """The circles in which the two faces end, each as (x from the first vertex, radius)."""
        return self._caps[0].edge, self._caps[1].edge

    @property
    def _curves(self) -> tuple[Curve, Curve]:
        return Curve("r1", 0.0, self.r1, self.conic1), Curve("r2", self.thickness, self.r2, self.conic2)

    @property
    def _is_ball(self) -> bool:
        half = self.thickness / 2
        radii = (self.r1 or 0, -(self.r2 or 0))
        spherical = self.conic1 == self.conic2 == 0
        return self.rim is None and spherical and all(math.isclose(r, half, rel_tol=1e-12) for r in radii)

    @cached_property
    def _caps(self) -> tuple[Cap, Cap]:
        first, second = self._curves
        if isinstance(self.rim, CylinderRim):
            return cut_by_cylinder(first, second, self.rim.radius)
        if isinstance(self.rim, ConeRim):
            return cut_by_cone(first, second, self.rim.apex, self.rim.angle)
        half = self.thickness / 2
        if self._is_ball:
            return Cap(Edge(half, half), half), Cap(Edge(half, half), half)
        edge = meeting(first, second)
        convex = [face for face, sign in ((first, 1), (second, -1)) if sign * face.curvature > 0]
        short = min((2 * face.equator for face in convex), default=math.inf)
        if edge is None or self.thickness >= short:
            curable = first.curvature > second.curvature and first.curvature * second.curvature <= 0
            thinner = f", or a thickness below {short:g}" if curable and short < math.inf else ""
            raise SphlError(
                f"With {first}, {second} and thickness {self.thickness:g} the faces never meet: "
                f"give the lens a rim{thinner}."
            )
        # Surfaces that meet stay whole, but a concave one must not let glass reappear behind itself.
        hollow = (first.curvature < 0, second.curvature > 0)
        one, two = (
            Cap(
                edge,
                1.001 * abs(edge.x - face.vertex)
                if concave and any((self.conic1, self.conic2))
                else math.inf,
            )
            for face, concave in zip((first, second), hollow, strict=True)
        )
        return one, two

    def _build(self) -> tuple[Part, ...]:
        return (Solid(self.body, self.material),)

    @cached_property
    def body(self) -> Body:
        """The lens's shape, as the intersection of primitives."""
        frame, curves = self.frame, self._curves
        faces, low, high = lens_faces(frame, curves, self._caps)
        if isinstance(self.rim, CylinderRim):
            rim = Cylinder(self.position, self.axis, self.rim.radius)
            faces.append(Face(rim, "rim", self.rim.opaque))
        elif isinstance(self.rim, ConeRim):
            opening = scaled(frame.x, 1 if self.rim.apex <= 0 else -1)
            faces.append(
                Face(Cone(frame.point(self.rim.apex), opening, self.rim.angle), "rim", self.rim.opaque)
            )
        size = max(edge.radius for edge in self.edges)
        for face, edge in zip(curves, self.edges, strict=True):
            if abs(edge.x - face.vertex) > face.equator:  # more than a hemisphere
                size = max(size, face.equator * math.sqrt(1 + face.conic))
        box = Box(frame, (low, -size, -size), (high, size, size))
        return Body(tuple(faces), box)


def check_rim(rim: object) -> CylinderRim | ConeRim | None:
    if not isinstance(rim, CylinderRim | ConeRim | None):
        raise SphlError(f"rim must be a CylinderRim, a ConeRim or None, not {rim!r}.")
    return rim


def checked_faces(
    r1: object, r2: object, thickness: object, material: object, conic1: object, conic2: object
) -> dict[str, object]:
    return {
        "r1": checks.radius("r1", r1),
        "r2": checks.radius("r2", r2),
        "thickness": checks.length("thickness", thickness),
        "material": check_material("material", material),
        "conic1": checks.number("conic1", conic1, -1e6, 1e6),
        "conic2": checks.number("conic2", conic2, -1e6, 1e6),
    }


def lens_faces(
    frame: Frame, curves: tuple[Curve, Curve], caps: tuple[Cap, Cap], extruded_roll: float | None = None
) -> tuple[list[Face], float, float]:
    """The two optical faces, and the least and greatest x between them."""
    places = [curve.vertex for curve in curves] + [cap.edge.x for cap in caps]
    low, high = min(places), max(places)
    # A ray along the rim slips past the equator of a hemisphere, and must then find no face beyond.
    dome = any(cap.edge.radius > 0.999999 * widest(*face[2:]) for face, cap in zip(curves, caps, strict=True))
    faces = []
    for curve, cap, name, sign in zip(curves, caps, ("first", "second"), (1, -1), strict=True):
        # A convex face whose far half lies clear of the lens can stay whole, which traces faster.
        whole = sign * curve.curvature > 0 and cap.depth > max(high - curve.vertex, curve.vertex - low)
        surface = Conic(
            frame.point(curve.vertex),
            frame.x,
            curve.radius,
            curve.conic,
            extruded=extruded_roll is not None,
            roll=extruded_roll or 0.0,
            depth=None if (whole and not dome) or cap.depth == math.inf else cap.depth,
            inside=sign > 0,
        )
        faces.append(Face(surface, name))
    return faces, low, high
