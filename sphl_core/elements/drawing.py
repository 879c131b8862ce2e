"""What a picture needs of an element, from the same parts that are traced.

Most elements stand still while a figure is dragged, so results are remembered, in read-only arrays.
"""

from functools import lru_cache

from sphl_core.geometry.mesh import Facets, mesh
from sphl_core.geometry.outline import Loop, outline
from sphl_core.tracing.scene import Element


def outlines(element: Element, step: float = 1.5) -> list[Loop]:
    """The element's cross-section in the plane z = 0: closed loops for solids and open ones for sheets."""
    return list(_outlines(element, step))


def meshes(element: Element, steps: int = 32) -> list[Facets]:
    """The element's faces in 3D, with `steps` facets to a full circle."""
    return list(_meshes(element, steps))


@lru_cache(maxsize=128)
def _outlines(element: Element, step: float) -> list[Loop]:
    loops = [loop for part in element.parts for loop in outline(part.shape, step)]
    for loop in loops:
        for stroke in loop.strokes:
            stroke.points.flags.writeable = False
    return loops


@lru_cache(maxsize=32)
def _meshes(element: Element, steps: int) -> list[Facets]:
    faces = [facets for part in element.parts for facets in mesh(part.shape, steps)]
    for facets in faces:
        facets.corners.flags.writeable = facets.normals.flags.writeable = False
    return faces
