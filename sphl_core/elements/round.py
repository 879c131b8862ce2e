"""The ball and the rod."""

from dataclasses import dataclass

from sphl_core import checks
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.elements.placed import Placed
from sphl_core.geometry.primitives import Sphere
from sphl_core.geometry.shapes import Body, Box, Face
from sphl_core.light.materials import Material, check_material
from sphl_core.tracing.scene import Part, Solid


@dataclass(frozen=True, kw_only=True)
class Ball(Placed):
    """A ball, drop or bubble with its center at `position`. Its one face is named "surface"."""

    radius: float = 5.0
    material: Material = "N-BK7"

    def _checked(self) -> dict[str, object]:
        return {
            "radius": checks.length("radius", self.radius),
            "material": check_material("material", self.material),
        }

    def _build(self) -> tuple[Part, ...]:
        size = self.radius
        box = Box(self.frame, (-size, -size, -size), (size, size, size))
        return (Solid(Body((Face(Sphere(self.position, size), "surface"),), box), self.material),)


@dataclass(frozen=True, kw_only=True)
class Rod(Placed):
    """A cylinder or light guide that starts at `position`. Its faces are "first", "second" and "rim"."""

    length: float = 50.0
    radius: float = 5.0
    material: Material = "N-BK7"
    opaque: bool = False

    def _checked(self) -> dict[str, object]:
        return {
            "length": checks.length("length", self.length),
            "radius": checks.length("radius", self.radius),
            "material": check_material("material", self.material),
            "opaque": checks.flag("opaque", self.opaque),
        }

    def _build(self) -> tuple[Part, ...]:
        rim = CylinderRim(self.radius, self.opaque)
        return Lens(
            position=self.position, axis=self.axis, thickness=self.length, material=self.material, rim=rim
        ).parts
