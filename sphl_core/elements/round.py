"""The ball and the rod."""

from dataclasses import dataclass
from typing import Annotated

from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.elements.placed import Placed
from sphl_core.facts import (
    LENGTH,
    SIZE,
)
from sphl_core.geometry.primitives import Sphere
from sphl_core.geometry.shapes import Body, Box, Face
from sphl_core.light.materials import MATERIAL, Material
from sphl_core.light.stacks import COATING, Coating
from sphl_core.tracing.coatings import finished
from sphl_core.tracing.scene import Part, Solid


@dataclass(frozen=True, kw_only=True)
class Ball(Placed, key="ball"):
    """A ball, drop or bubble with its center at `position`. Its one face is named "surface"."""

    radius: Annotated[float, LENGTH] = 5.0
    material: Annotated[Material, MATERIAL] = "N-BK7"
    coating: Annotated[Coating, COATING] = ()

    def _build(self) -> tuple[Part, ...]:
        size = self.radius
        box = Box(self.frame, (-size, -size, -size), (size, size, size))
        body = Body((Face(Sphere(self.position, size), "surface"),), box)
        return (Solid(body, self.material, finished(self.coating, "surface")),)


@dataclass(frozen=True, kw_only=True)
class Rod(Placed, key="rod"):
    """A cylinder or light guide that starts at `position`. Its faces are "first", "second" and "rim"."""

    length: Annotated[float, SIZE] = 50.0
    radius: Annotated[float, LENGTH] = 5.0
    material: Annotated[Material, MATERIAL] = "N-BK7"
    opaque: bool = False
    coating: Annotated[Coating, COATING] = ()

    def _build(self) -> tuple[Part, ...]:
        rim = CylinderRim(self.radius, self.opaque)
        return Lens(
            position=self.position,
            axis=self.axis,
            thickness=self.length,
            material=self.material,
            rim=rim,
            coating=self.coating,
        ).parts
