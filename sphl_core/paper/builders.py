"""Builders for the six spherical lenses.

The front face looks along the axis, so light that travels along the axis meets the back face first. Radii are
positive: the type of lens says which way a face curves. The center is midway between the vertices.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Self

from sphl_core import checks
from sphl_core.checks import Vector
from sphl_core.elements.lens import ConeRim, CylinderRim, Lens, LensType
from sphl_core.errors import SphlError
from sphl_core.geometry.axes import Axes
from sphl_core.light.materials import Material, check_material
from sphl_core.paper.single_ray import LensData

Bulges = tuple[float | None, float | None]  # back and front radius: positive if convex, None if flat


@dataclass(frozen=True)
class _CenteredCone:
    vertex_distance: float
    angle: float
    opaque: bool


def cylinder_rim(radius: float, opaque: bool = True) -> CylinderRim:
    return CylinderRim(radius, opaque)


def cone_rim(vertex_distance: float, angle: float, opaque: bool = True) -> _CenteredCone:
    """A cone whose vertex lies this far along the axis from the lens's center, with this full angle there."""
    return _CenteredCone(checks.number("vertex_distance", vertex_distance), angle, opaque)


@dataclass(kw_only=True)
class LensBuilder(ABC):
    """Takes a lens's values as keywords or through its `set_` methods, which chain."""

    center: Vector = (0.0, 0.0, 0.0)
    axis: Vector = (1.0, 0.0, 0.0)
    front_radius: float | None = None
    back_radius: float | None = None
    width: float | None = None
    inner_material: Material = "N-BK7"
    outer_material: Material = 1.0
    rim: CylinderRim | _CenteredCone | None = None

    _type: ClassVar[LensType]

    def set_center(self, center: Vector) -> Self:
        self.center = center
        return self

    def set_axis(self, axis: Vector) -> Self:
        self.axis = axis
        return self

    def set_front_radius(self, radius: float | None) -> Self:
        self.front_radius = radius
        return self

    def set_back_radius(self, radius: float | None) -> Self:
        self.back_radius = radius
        return self

    def set_width(self, width: float) -> Self:
        self.width = width
        return self

    def set_inner_material(self, material: Material) -> Self:
        self.inner_material = material
        return self

    def set_outer_material(self, material: Material) -> Self:
        self.outer_material = material
        return self

    def set_rim(self, rim: CylinderRim | _CenteredCone | None) -> Self:
        self.rim = rim
        return self

    def build(self) -> LensData:
        """The lens with standard handlers. Its `element` is a `Lens` that can stand in any scene."""
        width = checks.length("width", self.width)
        frame = Axes.at(checks.point("center", self.center), checks.direction("axis", self.axis))
        material = check_material("inner_material", self.inner_material)
        back, front = self._bulges()
        rim = self._rim(width)
        try:
            lens = Lens(
                position=frame.point(-width / 2),
                axis=self.axis,
                r1=back,
                r2=front and -front,
                thickness=width,
                material=material,
                rim=rim,
            )
        except SphlError as error:
            raise SphlError(f"{error} (r1 is the back face, r2 the front and thickness the width.)") from None
        if lens.type not in (self._type, LensType.BALL):
            raise SphlError(f"These values give a {lens.type} lens, not a {self._type} one.")
        return LensData(lens, check_material("outer_material", self.outer_material))

    @abstractmethod
    def _bulges(self) -> Bulges: ...

    def _both(self) -> tuple[float, float]:
        return checks.length("back_radius", self.back_radius), checks.length(
            "front_radius", self.front_radius
        )

    def _one(self, sign: int) -> Bulges:
        if (self.back_radius is None) == (self.front_radius is None):
            raise SphlError(
                f"A {self._type} lens needs either front_radius or back_radius: one face is flat."
            )
        if self.front_radius is None:
            return sign * checks.length("back_radius", self.back_radius), None
        return None, sign * checks.length("front_radius", self.front_radius)

    def _rim(self, width: float) -> CylinderRim | ConeRim | None:
        if isinstance(self.rim, CylinderRim | None):
            return self.rim
        if not isinstance(self.rim, _CenteredCone):
            raise SphlError(f"rim must come from cylinder_rim or cone_rim, not be {self.rim!r}.")
        if abs(self.rim.vertex_distance) < width / 2:
            raise SphlError(
                f"The cone's vertex must lie outside the lens, at least {width / 2:g} from its center, "
                f"not {abs(self.rim.vertex_distance):g}."
            )
        return ConeRim(width / 2 + self.rim.vertex_distance, self.rim.angle, self.rim.opaque)


class BiconvexLensBuilder(LensBuilder):
    _type = LensType.BICONVEX

    def _bulges(self) -> Bulges:
        radii, half = self._both(), checks.length("width", self.width) / 2
        if min(radii) < half:
            raise SphlError(f"Each radius must be at least half the width, {half:g}, not {min(radii):g}.")
        return radii


class PlanoConvexLensBuilder(LensBuilder):
    """The face that is given no radius is flat."""

    _type = LensType.PLANO_CONVEX

    def _bulges(self) -> Bulges:
        return self._one(1)


class ConcaveConvexLensBuilder(LensBuilder):
    """The meniscus that is thicker at its center: the face with the smaller radius is convex."""

    _type = LensType.CONCAVE_CONVEX

    def _bulges(self) -> Bulges:
        back, front = self._both()
        return (back, -front) if back < front else (-back, front)


class BiconcaveLensBuilder(LensBuilder):
    _type = LensType.BICONCAVE

    def _bulges(self) -> Bulges:
        back, front = self._both()
        return -back, -front


class PlanoConcaveLensBuilder(LensBuilder):
    """The face that is given no radius is flat."""

    _type = LensType.PLANO_CONCAVE

    def _bulges(self) -> Bulges:
        return self._one(-1)


class ConvexConcaveLensBuilder(LensBuilder):
    """The meniscus that is thicker at its edge: the face with the smaller radius is concave."""

    _type = LensType.CONVEX_CONCAVE

    def _bulges(self) -> Bulges:
        back, front = self._both()
        return (-back, front) if back < front else (back, -front)
