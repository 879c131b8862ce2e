"""The seam for how light crosses a material. Vectors are held by component, shaped (3, rays).

A clear, uniform material needs no medium: its rays run straight, and the tracer does not ask.
"""

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar, NamedTuple, Protocol

from sphl_core.arrays import Floats
from sphl_core.geometry.axes import Axes
from sphl_core.geometry.shapes import Box
from sphl_core.light.materials import Indices, Substance
from sphl_core.light.polarization import Field
from sphl_core.tracing.surface import Surface


class Flight(NamedTuple):
    """Rays that set out within a medium."""

    start: Floats
    direction: Floats  # of the energy, which in a crystal is not that of the wave's normal
    field: Field
    wavelength: Floats
    material_index: Indices
    ahead: Callable[[Floats], Floats]  # the distance from `start` to the next surface, along unit vectors


class Bend(NamedTuple):
    """A stretch of a curved ray, which becomes a segment of the tree. Its length sets the error."""

    chord: Floats  # unit vectors toward its far end
    length: Floats  # at most `ahead(chord)`; with exactly that the ray meets the surface there
    direction: Floats  # at the far end
    field: Field  # at the far end, with the power that it set out with


class Passage(NamedTuple):
    """How rays fare up to the next surface, or to the end of a `bend`."""

    ray_index: Floats  # optical path for each mm
    decay: Floats | float = 0.0  # per mm: the power falls as exp(−decay × length)
    bend: Bend | None = None


class Medium(Protocol):
    """What a material does to the light within it. It is hashable, and gets a step's rays at once."""

    surface: ClassVar[Surface]  # what its bare faces do, from either side: `Refract()` if that is nothing new

    def cross(self, flight: Flight) -> Passage: ...

    def index_at(self, point: Floats, nominal: Indices) -> Indices:
        """The index that a surface finds at these points."""
        return nominal


class Structured(Substance):
    """A material whose index varies with place or direction. `index` gives a nominal one."""

    uniform = False

    def check(self, box: Box) -> None:
        """Raise `SphlError` if it cannot fill a solid of this extent."""

    @abstractmethod
    def medium(self, frame: Axes) -> Medium:
        """The material as it fills an element with these axes."""
