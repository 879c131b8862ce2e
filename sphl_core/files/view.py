"""How the bench shows a scene. Nothing here changes the trace."""

from dataclasses import dataclass
from enum import StrEnum

from sphl_core import checks
from sphl_core.checks import Vector
from sphl_core.errors import SphlError

MAX_RULERS = 100


class Show(StrEnum):
    """What to plot of the light on a screen."""

    IRRADIANCE = "irradiance"
    SPOT = "spot"
    POLARIZATION = "polarization"
    PHASE = "phase"  # phase space
    PATTERN = "pattern"  # of interference


@dataclass(frozen=True, kw_only=True)
class Ruler:
    """Two points to measure a distance, or three to measure the angle at the second."""

    points: tuple[Vector, ...]

    def __post_init__(self) -> None:
        checks.settle(self, points=tuple(checks.point("points", each) for each in self.points))
        if len(self.points) not in (2, 3):
            raise SphlError(f"A ruler needs 2 or 3 points, not {len(self.points)}.")


@dataclass(frozen=True, kw_only=True)
class View:
    """At least `width` mm of the plane z = 0, and `height` mm if given, about `center`.

    `screen` is the place among the elements of the screen to `show`, and `ghosts` is whether they are drawn.
    `images` is whether images and cardinal points are marked.
    """

    center: Vector = (0.0, 0.0, 0.0)
    width: float = 200.0
    height: float | None = None
    screen: int | None = None
    show: Show = Show.IRRADIANCE
    ghosts: bool = True
    rulers: tuple[Ruler, ...] = ()
    images: bool = True

    def __post_init__(self) -> None:
        if self.show not in list(Show):
            raise SphlError(f"show must be one of {', '.join(Show)}, not {self.show!r}.")
        checks.settle(
            self,
            center=checks.point("center", self.center),
            width=checks.length("width", self.width),
            height=None if self.height is None else checks.length("height", self.height),
            screen=None if self.screen is None else checks.whole("screen", self.screen, 0, 10**6),
            show=Show(self.show),
            ghosts=checks.flag("ghosts", self.ghosts),
            images=checks.flag("images", self.images),
            rulers=tuple(self.rulers),
        )
        if len(self.rulers) > MAX_RULERS:
            raise SphlError(f"A view can hold {MAX_RULERS} rulers, not {len(self.rulers)}.")
