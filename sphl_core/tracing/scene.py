"""A scene, and the two kinds of part that the tracer knows: solids and thin sheets."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Protocol

from sphl_core import checks
from sphl_core.errors import SphlError
from sphl_core.geometry.shapes import Body, Patch
from sphl_core.light.materials import Material, check_uniform
from sphl_core.light.rays import Rays
from sphl_core.tracing.surface import Surface

MAX_ELEMENTS = 500
MAX_DEPTH = 10_000


@dataclass(frozen=True)
class Solid:
    """A body filled with a material. `finishes` give faces, by name, a surface in place of the bare one."""

    shape: Body
    material: Material
    finishes: tuple[tuple[str, Surface], ...] = ()


@dataclass(frozen=True)
class Sheet:
    """A patch with no thickness that acts on light from both sides."""

    shape: Patch
    surface: Surface


Part = Solid | Sheet


class Element(Hashable, Protocol):
    """Anything hashable that is made of solids and sheets."""

    @property
    def parts(self) -> tuple[Part, ...]: ...


class Source(Hashable, Protocol):
    """Anything hashable that gives rays."""

    def rays(self) -> Rays: ...


@dataclass(frozen=True)
class Scene:
    """Elements and sources in a medium, with the limits to trace them to.

    `depth` k follows a path through at most k + 1 meetings with a surface, and a ray weaker than `min_power`
    meets no more. Solids whose faces coincide are cemented. Where solids overlap, the one of smaller volume
    fills the shared space, so a solid inside another always shows. Of two equal ones the later does.
    """

    elements: Sequence[Element] = ()
    sources: Sequence[Source] = ()
    medium: Material = 1.0
    depth: int = 20
    min_power: float = 1e-9

    def __post_init__(self) -> None:
        checks.settle(
            self,
            elements=tuple(self.elements),
            sources=tuple(self.sources),
            medium=check_uniform("medium", self.medium),
            depth=checks.whole("depth", self.depth, 0, MAX_DEPTH),
            min_power=checks.number("min_power", self.min_power, 0, 1e30),
        )
        if len(self.elements) > MAX_ELEMENTS:
            raise SphlError(f"A scene can hold {MAX_ELEMENTS} elements, not {len(self.elements)}.")
        for element in self.elements:
            if not hasattr(element, "parts"):
                raise SphlError(f"A scene's elements are lenses, mirrors and the like, not {element!r}.")

    def rays(self) -> Rays:
        """The rays of all sources. Two sources interfere only if they state the same `coherence` id."""
        stated = [getattr(source, "coherence", None) is not None for source in self.sources]
        return Rays.join([source.rays() for source in self.sources], coherent=stated)
