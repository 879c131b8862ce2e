"""What a picture needs of an element, from the same parts that are traced."""

from sphl_core.geometry.outline import Loop, outline
from sphl_core.tracing.scene import Element


def outlines(element: Element, step: float = 1.5) -> list[Loop]:
    """The element's cross-section in the plane z = 0: closed loops for solids and open ones for sheets."""
    return [loop for part in element.parts for loop in outline(part.shape, step)]
