"""Glass with flat sides: blocks, wedges, prisms and cylindrical lenses."""

import math
from dataclasses import dataclass
from typing import Annotated

from sphl_core.elements.lens import lens_faces
from sphl_core.elements.placed import Placed
from sphl_core.elements.thin import past, slab
from sphl_core.facts import (
    CONIC,
    LENGTH,
    RADIUS,
    ROLL,
    SIZE,
    number,
)
from sphl_core.geometry.primitives import HalfSpace
from sphl_core.geometry.profile import Curve, cut_by_cylinder
from sphl_core.geometry.shapes import Body, Box, Face
from sphl_core.light.materials import MATERIAL, Material
from sphl_core.light.stacks import COATING, Coating
from sphl_core.tracing.coatings import finished
from sphl_core.tracing.scene import Part, Solid


@dataclass(frozen=True, kw_only=True)
class Extruded(Placed):
    """Glass whose section is the same across its `width`. Its sides are clear unless `opaque`.

    The height lies in the plane of a 2D figure, until `roll` turns it (degrees) about the axis.
    """

    height: Annotated[float, SIZE] = 25.0
    width: Annotated[float, SIZE.but(rare=True)] = 25.0
    material: Annotated[Material, MATERIAL] = "N-BK7"
    opaque: bool = False
    roll: Annotated[float, ROLL] = 0.0
    coating: Annotated[Coating, COATING] = ()

    def _bottom_and_top(self) -> list[Face]:
        frame, up = self.frame, self.height / 2
        bottom, top = slab(frame, frame.y, -up, up)
        return [Face(bottom, "bottom", self.opaque), Face(top, "top", self.opaque)]

    def _solid(self, faces: list[Face], low: float, high: float) -> tuple[Part, ...]:
        frame, up, across = self.frame, self.height / 2, self.width / 2
        left, right = slab(frame, frame.z, -across, across)
        sides = Face(left, "left", self.opaque), Face(right, "right", self.opaque)
        box = Box(frame, (low, -up, -across), (high, up, across))
        return (Solid(Body((*faces, *sides), box), self.material, finished(self.coating, "first", "second")),)


@dataclass(frozen=True, kw_only=True)
class Block(Extruded, key="block"):
    """A plate or cube with the center of its first face at `position`.

    Its faces are "first" and "second" along the axis, "bottom" and "top", "left" and "right".
    """

    thickness: Annotated[float, LENGTH] = 10.0

    def _build(self) -> tuple[Part, ...]:
        first, second = slab(self.frame, self.frame.x, 0, self.thickness)
        return self._solid(
            [Face(first, "first"), Face(second, "second"), *self._bottom_and_top()], 0, self.thickness
        )


@dataclass(frozen=True, kw_only=True)
class Wedge(Extruded, key="wedge"):
    """A block whose second face is tilted by `angle` degrees, so that a positive angle thickens the top.

    `thickness` is measured on the axis. Faces that meet within the height end there in a knife edge.
    """

    thickness: Annotated[float, LENGTH] = 5.0
    angle: Annotated[float, number(-89, 89, "°", (-45, 45))] = 10.0

    def _build(self) -> tuple[Part, ...]:
        frame, tilt = self.frame, math.radians(self.angle)
        second = HalfSpace(frame.point(self.thickness), frame.vector(-math.cos(tilt), math.sin(tilt)))
        faces = [Face(past(frame, frame.x, 0), "first"), Face(second, "second"), *self._bottom_and_top()]
        return self._solid(faces, 0, self.thickness + abs(math.tan(tilt)) * self.height / 2)


@dataclass(frozen=True, kw_only=True)
class Prism(Extruded, key="prism"):
    """An isosceles prism whose base runs along the axis, with `position` halfway from base to apex.

    Its faces are "first" and "second", which meet at `apex_angle` degrees, "bottom", "left" and "right".
    """

    apex_angle: Annotated[float, number(0.001, 179, "°", (1, 179))] = 60.0

    def _build(self) -> tuple[Part, ...]:
        frame, half = self.frame, math.radians(self.apex_angle) / 2
        faces = [
            Face(
                HalfSpace(
                    frame.point(0, self.height / 2), frame.vector(sign * math.cos(half), -math.sin(half))
                ),
                name,
            )
            for name, sign in (("first", 1), ("second", -1))
        ]
        reach = self.height * math.tan(half)
        return self._solid([*faces, self._bottom_and_top()[0]], -reach, reach)


@dataclass(frozen=True, kw_only=True)
class CylindricalLens(Extruded, key="cylindrical_lens"):
    """A lens that curves along its height only, and so focuses to a line.

    Position, radii, thickness and conic constants are as for `Lens`, and its faces are named as a block's.
    """

    r1: Annotated[float | None, RADIUS.but(label="First radius")] = None
    r2: Annotated[float | None, RADIUS.but(label="Second radius")] = None
    thickness: Annotated[float, LENGTH]
    conic1: Annotated[float, CONIC.but(label="First conic")] = 0.0
    conic2: Annotated[float, CONIC.but(label="Second conic")] = 0.0

    def _build(self) -> tuple[Part, ...]:
        curves = Curve("r1", 0.0, self.r1, self.conic1), Curve("r2", self.thickness, self.r2, self.conic2)
        caps = cut_by_cylinder(*curves, self.height / 2, "half height")
        faces, low, high = lens_faces(self.frame, curves, caps, extruded_roll=self.roll)
        return self._solid([*faces, *self._bottom_and_top()], low, high)
