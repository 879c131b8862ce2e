"""What all elements have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated

from sphl_core.checks import Vector
from sphl_core.facts import DIRECTION, POINT, Record
from sphl_core.geometry.axes import Axes
from sphl_core.tracing.medium import Structured
from sphl_core.tracing.scene import Part, Solid


@dataclass(frozen=True, kw_only=True)
class Placed(Record, ABC, tag="type"):
    """An element at a `position`, facing along an `axis`. Its fields are the keys of a scene file."""

    position: Annotated[Vector, POINT] = (0.0, 0.0, 0.0)
    axis: Annotated[Vector, DIRECTION] = (1.0, 0.0, 0.0)
    name: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        # An impossible element is refused when it is made. Most were made before, for the last picture.
        self.__dict__.update(_first_like(self).__dict__)

    @abstractmethod
    def _build(self) -> tuple[Part, ...]: ...

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """The solids and sheets that are traced and drawn."""
        return self._build()

    @cached_property
    def frame(self) -> Axes:
        """The element's own axes, turned by its `roll` if it has one."""
        return Axes.at(self.position, self.axis, getattr(self, "roll", 0.0))


@lru_cache(maxsize=512)
def _first_like(element: Placed) -> Placed:
    for part in element.parts:
        if isinstance(part, Solid) and isinstance(part.material, Structured):
            part.material.check(part.shape.box)
    return element
