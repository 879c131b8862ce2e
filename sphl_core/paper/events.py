"""The result codes, and the standard handlers of the three events."""

from dataclasses import dataclass, field
from enum import Enum

from sphl_core.checks import Vector
from sphl_core.paper.record import LinearRay


class Result(Enum):
    """The last event of a trace. They are checked for in this order."""

    DATA_ERROR = "data error"
    NO_ENERGY = "no energy"
    NO_INTERSECTION = "no intersection"
    RIM = "rim"
    TIR = "total internal reflection"
    SUCCESS = "success"


@dataclass
class OutputHandler:
    """Keeps the output rays of the last trace: `rays[k]` is Out_k."""

    rays: list[LinearRay] = field(default_factory=list)

    def __call__(self, ray: LinearRay) -> None:
        self.rays.append(ray)

    def reset(self) -> None:
        self.rays = []


@dataclass
class TirHandler:
    """Keeps the s and the p part of the totally reflected ray, if the last trace had one."""

    rays: tuple[LinearRay, LinearRay] | None = None

    def __call__(self, s: LinearRay, p: LinearRay) -> None:
        self.rays = s, p

    @property
    def occurred(self) -> bool:
        return self.rays is not None

    def reset(self) -> None:
        self.rays = None


@dataclass
class RimHandler:
    """Keeps the ray that hit an opaque rim in the last trace, and the point that it hit."""

    ray: LinearRay | None = None
    point: Vector | None = None

    def __call__(self, ray: LinearRay, point: Vector) -> None:
        self.ray, self.point = ray, point

    @property
    def occurred(self) -> bool:
        return self.ray is not None

    def reset(self) -> None:
        self.ray = self.point = None
