"""A solid of one's own."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated

from sphl_core.elements.placed import Placed
from sphl_core.errors import SphlError
from sphl_core.facts import (
    ROLL,
    Fact,
)
from sphl_core.geometry.extent import extent
from sphl_core.geometry.primitives import Primitive
from sphl_core.geometry.shapes import Body, Box, Face
from sphl_core.light.materials import MATERIAL, Material
from sphl_core.light.stacks import COATING, Coating
from sphl_core.tracing.coatings import finished
from sphl_core.tracing.scene import Part, Solid

MAX_FACES = 32

_extent = lru_cache(maxsize=64)(extent)  # so that moving a solid does not measure it again


def _faces(_: str, value: object) -> tuple[Face, ...]:
    given: list[object] = list(value) if isinstance(value, Iterable) else []
    if not 1 <= len(given) <= MAX_FACES:
        raise SphlError(f"A solid needs from 1 to {MAX_FACES} faces, not {len(given)}.")
    return tuple(_face(each, place) for place, each in enumerate(given, 1))


def _face(given: object, place: int) -> Face:
    if isinstance(given, Primitive):
        return Face(given, str(place))
    if not isinstance(given, Face):
        raise SphlError(f"A solid's faces are primitives or Faces, not {given!r}.")
    return given


@dataclass(frozen=True, kw_only=True)
class CustomSolid(Placed, key="custom_solid"):
    """The intersection of primitives, which traces and draws like any other solid.

    Each of `faces` is a `Face(primitive, name, opaque)`, or a bare primitive, whose face is clear and named
    by its place: "1", "2" and so on. They are given in the element's own frame, which is the scene's until
    `position`, `axis` or `roll` moves it. The solid must be neither empty nor endless.
    """

    faces: Annotated[tuple[Face, ...], Fact(_faces)]
    material: Annotated[Material, MATERIAL] = "N-BK7"
    roll: Annotated[float, ROLL] = 0.0
    coating: Annotated[Coating, COATING] = ()

    def _build(self) -> tuple[Part, ...]:
        frame = self.frame
        box = Box(frame, *_extent(tuple(face.primitive for face in self.faces)))
        faces = tuple(replace(face, primitive=face.primitive.placed(frame)) for face in self.faces)
        return (
            Solid(Body(faces, box), self.material, finished(self.coating, *(face.name for face in faces))),
        )
