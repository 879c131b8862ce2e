"""Glass with flat sides: blocks, wedges, prisms and cylindrical lenses."""

import math
from dataclasses import dataclass

from sphl_core import checks
from sphl_core.elements.lens import checked_faces, lens_faces
from sphl_core.elements.placed import Placed
from sphl_core.elements.thin import past, slab
from sphl_core.geometry.primitives import HalfSpace
from sphl_core.geometry.profile import Curve, cut_by_cylinder
from sphl_core.geometry.shapes import Body, Box, Face
from sphl_core.light.materials import Material, check_material
from sphl_core.tracing.scene import Part, Solid


@dataclass(frozen=True, kw_only=True)
class Extruded(Placed):
    """Glass whose section is the same across its `width`. Its sides are clear unless `opaque`.

    The height lies in the plane of a 2D figure, until `roll` turns it (degrees) about the axis.
    """

    height: float = 25.0
    width: float = 25.0
    material: Material = "N-BK7"
    opaque: bool = False
    roll: float = 0.0

    def _checked(self) -> dict[str, object]:
        return {
            "height": checks.length("height", self.height),
            "width": checks.length("width", self.width),
            "material": check_material("material", self.material),
            "opaque": checks.flag("opaque", self.opaque),
            "roll": checks.number("roll", self.roll),
        }

    def _bottom_and_top(self) -> list[Face]:
        frame, up = self.frame, self.height / 2
        bottom, top = slab(frame, frame.y, -up, up)
        return [Face(bottom, "bottom", self.opaque), Face(top, "top", self.opaque)]

    def _solid(self, faces: list[Face], low: float, high: float) -> tuple[Part, ...]:
        frame, up, across = self.frame, self.height / 2, self.width / 2
        left, right = slab(frame, frame.z, -across, across)
        sides = Face(left, "left", self.opaque), Face(right, "right", self.opaque)
        box = Box(frame, (low, -up, -across), (high, up, across))
        return (Solid(Body((*faces, *sides), box), self.material),)


@dataclass(frozen=True, kw_only=True)
class Block(Extruded):
    """A plate or cube with the center of its first face at `position`.

    Its faces are "first" and "second" along the axis, "bottom" and "top", "left" and "right".
    """

    thickness: float = 10.0

    def _checked(self) -> dict[str, object]:
        return super()._checked() | {"thickness": checks.length("thickness", self.thickness)}

    def _build(self) -> tuple[Part, ...]:
        first, second = slab(self.frame, self.frame.x, 0, self.thickness)
        return self._solid(
            [Face(first, "first"), Face(second, "second"), *self._bottom_and_top()], 0, self.thickness
        )


@dataclass(frozen=True, kw_only=True)
class Wedge(Extruded):
    """A block whose second face is tilted by `angle` degrees, so that a positive angle thickens the top.

    `thickness` is measured on the axis. Faces that meet within the height end there in a knife edge.
    """

    thickness: float = 5.0
    angle: float = 10.0

    def _checked(self) -> dict[str, object]:
        return super()._checked() | {
            "thickness": checks.length("thickness", self.thickness),
            "angle": checks.number("angle", self.angle, -89, 89),
        }

    def _build(self) -> tuple[Part, ...]:
        frame, tilt = self.frame, math.radians(self.angle)
        second = HalfSpace(frame.point(self.thickness), frame.vector(-math.cos(tilt), math.sin(tilt)))
        faces = [Face(past(frame, frame.x, 0), "first"), Face(second, "second"), *self._bottom_and_top()]
        return self._solid(faces, 0, self.thickness + abs(math.tan(tilt)) * self.height / 2)


@dataclass(frozen=True, kw_only=True)
class Prism(Extruded):
    """An isosceles prism whose base runs along the axis, with `position` halfway from base to apex.

    Its faces are "first" and "second", which meet at `apex_angle` degrees, "bottom", "left" and "right".
    """

    apex_angle: float = 60.0

    def _checked(self) -> dict[str, object]:
        return super()._checked() | {"apex_angle": checks.number("apex_angle", self.apex_angle, 0.001, 179)}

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
class CylindricalLens(Extruded):
    """A lens that curves along its height only, and so focuses to a line.

    Position, radii, thickness and conic constants are as for `Lens`, and its faces are named as a block's.
    """

    r1: float | None = None
    r2: float | None = None
    thickness: float
    conic1: float = 0.0
    conic2: float = 0.0

    def _checked(self) -> dict[str, object]:
        faces = checked_faces(self.r1, self.r2, self.thickness, self.material, self.conic1, self.conic2)
        return super()._checked() | faces

    def _build(self) -> tuple[Part, ...]:
        curves = Curve("r1", 0.0, self.r1, self.conic1), Curve("r2", self.thickness, self.r2, self.conic2)
        caps = cut_by_cylinder(*curves, self.height / 2, "half height")
        faces, low, high = lens_faces(self.frame, curves, caps, extruded_roll=self.roll)
        return self._solid([*faces, *self._bottom_and_top()], low, high)
