"""What a picture needs of an element, from the same parts that are traced."""

from sphl_core.geometry.mesh import Facets, mesh
from sphl_core.geometry.outline import Loop, outline
from sphl_core.tracing.scene import Element


def outlines(element: Element, step: float = 1.5) -> list[Loop]:
    """The element's cross-section in the plane z = 0: closed loops for solids and open ones for sheets."""
    return [loop for part in element.parts for loop in outline(part.shape, step)]


def meshes(element: Element, steps: int = 32) -> list[Facets]:
    """The element's faces in 3D, with `steps` facets to a full circle."""
    return [facets for part in element.parts for facets in mesh(part.shape, steps)]
