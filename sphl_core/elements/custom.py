"""A solid of one's own."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from sphl_core import checks
from sphl_core.elements.placed import Placed
from sphl_core.errors import SphlError
from sphl_core.geometry.extent import extent
from sphl_core.geometry.primitives import Primitive
from sphl_core.geometry.shapes import Body, Box, Face
from sphl_core.light.materials import Material, check_material
from sphl_core.tracing.scene import Part, Solid

MAX_FACES = 32

_extent = lru_cache(maxsize=64)(extent)  # so that moving a solid does not measure it again


@dataclass(frozen=True, kw_only=True)
class CustomSolid(Placed):
    """The intersection of primitives, which traces and draws like any other solid.

    Each of `faces` is a `Face(primitive, name, opaque)`, or a bare primitive, whose face is clear and named
    by its place: "1", "2" and so on. They are given in the element's own frame, which is the scene's until
    `position`, `axis` or `roll` moves it. The solid must be neither empty nor endless.
    """

    faces: tuple[Face, ...]
    material: Material = "N-BK7"
    roll: float = 0.0

    def _checked(self) -> dict[str, object]:
        given: list[object] = list(self.faces) if isinstance(self.faces, Iterable) else []
        if not 1 <= len(given) <= MAX_FACES:
            raise SphlError(f"A solid needs from 1 to {MAX_FACES} faces, not {len(given)}.")
        faces = [
            Face(each, str(place)) if isinstance(each, Primitive) else each
            for place, each in enumerate(given, 1)
        ]
        for face in faces:
            if not isinstance(face, Face):
                raise SphlError(f"A solid's faces are primitives or Faces, not {face!r}.")
        material = check_material("material", self.material)
        return {"faces": tuple(faces), "material": material, "roll": checks.number("roll", self.roll)}

    def _build(self) -> tuple[Part, ...]:
        frame = self.frame
        box = Box(frame, *_extent(tuple(face.primitive for face in self.faces)))
        faces = tuple(replace(face, primitive=face.primitive.placed(frame)) for face in self.faces)
        return (Solid(Body(faces, box), self.material),)
