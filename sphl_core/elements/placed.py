"""What all elements have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

from sphl_core import checks
from sphl_core.checks import Vector
from sphl_core.geometry.frame import Frame
from sphl_core.labels import check_text
from sphl_core.tracing.scene import Part


@dataclass(frozen=True, kw_only=True)
class Placed(ABC):
    """An element at a `position`, facing along an `axis`. Its fields are the keys of a scene file."""

    position: Vector = (0.0, 0.0, 0.0)
    axis: Vector = (1.0, 0.0, 0.0)
    name: str = ""

    def __post_init__(self) -> None:
        checks.settle(
            self,
            position=checks.point("position", self.position),
            axis=checks.direction("axis", self.axis),
            name=check_text("name", self.name),
            **self._checked(),
        )
        _ = self.parts  # an impossible element is refused when it is made

    @abstractmethod
    def _checked(self) -> dict[str, object]:
        """The element's other fields, each checked by itself."""

    @abstractmethod
    def _build(self) -> tuple[Part, ...]: ...

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """The solids and sheets that are traced and drawn."""
        return self._build()

    @property
    def frame(self) -> Frame:
        """The element's own axes, turned by its `roll` if it has one."""
        return Frame.at(self.position, self.axis, getattr(self, "roll", 0.0))
