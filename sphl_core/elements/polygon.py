"""Glass of any straight-sided section."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from sphl_core import checks
from sphl_core.checks import Vector
from sphl_core.elements.placed import Placed
from sphl_core.elements.thin import slab
from sphl_core.errors import SphlError
from sphl_core.facts import POINT, ROLL, SIZE
from sphl_core.geometry.extrusion import Extrusion, area, touching_sides
from sphl_core.geometry.primitives import HalfSpace
from sphl_core.geometry.shapes import Box, Face
from sphl_core.light.materials import MATERIAL, Material
from sphl_core.light.stacks import COATING, Coating
from sphl_core.tracing.coatings import finished
from sphl_core.tracing.scene import Part, Solid

MAX_POINTS = 500


def _points(name: str, value: object) -> tuple[Vector, ...]:
    given = list(value) if isinstance(value, Iterable) else []
    if len(given) > MAX_POINTS:
        raise SphlError(f"A polygon can have {MAX_POINTS} points, not {len(given)}.")
    points = [checks.point(name, each) for each in given]
    if any(z for _, _, z in points):
        raise SphlError(f"{name} must lie in the plane z = 0: move the polygon by its position.")
    # A point that repeats the one before it adds no side, nor does a last one that closes the outline.
    points = [each for place, each in enumerate(points) if not place or each != points[place - 1]]
    points = points[:-1] if points[:1] == points[-1:] else points
    if len(points) < 3:
        raise SphlError(f"A polygon needs 3 different points or more, not {len(points)}.")
    return tuple(points)


@dataclass(frozen=True, kw_only=True)
class Polygon(Placed, key="polygon"):
    """Glass with this section, convex or not. `points` run either way round, as (x, y) in its own axes.

    Face "1" runs from the first point to the second, and so on. "left" and "right" end it across its `width`.
    """

    points: Annotated[tuple[Vector, ...], POINT.but(check=_points)]
    material: Annotated[Material, MATERIAL] = "N-BK7"
    width: Annotated[float, SIZE.but(rare=True)] = 25.0
    roll: Annotated[float, ROLL] = 0.0
    coating: Annotated[Coating, COATING] = ()

    def _build(self) -> tuple[Part, ...]:
        frame, corners, across = self.frame, np.array(self.points)[:, :2], self.width / 2
        if sides := touching_sides(corners):
            raise SphlError(
                f"Sides {sides[0] + 1} and {sides[1] + 1} of the polygon cross or touch: "
                "give its points in their order round the outline."
            )
        names = [str(side + 1) for side in range(len(corners))]
        if area(corners) < 0:
            corners, names = np.roll(corners[::-1], 1, axis=0), names[::-1]
        steps = (np.roll(corners, -1, axis=0) - corners).tolist()
        faces = [
            Face(HalfSpace(frame.point(x, y), frame.vector(-dy, dx)), name)
            for (x, y), (dx, dy), name in zip(corners.tolist(), steps, names, strict=True)
        ]
        faces += map(Face, slab(frame, frame.z, -across, across), ("left", "right"))
        (left, bottom), (right, top) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        box = Box(frame, (left, bottom, -across), (right, top, across))
        body = Extrusion(tuple(faces), box, tuple((x, y) for x, y in corners.tolist()))
        return (Solid(body, self.material, finished(self.coating, *names)),)
