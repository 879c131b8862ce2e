"""The marks that a view is drawn with.

Positions are in the view's own units with y up. Widths, sizes and offsets are in pixels. A color is a name
from the palette or `#rrggbb`.

Marks with `tags` can be pointed at: every item with the same tag then lights, in all of the figure's views.
A negative tag means none. A mark with a `name` appears in its view's legend.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

from sphl_app.kit.style import Type

Point = tuple[float, float]
Extent = tuple[float, float, float, float]  # left, right, bottom, top


@dataclass(frozen=True)
class Swing:
    """An oscillation that the browser plays: it adds Re(amplitude · exp(−i · frequency · phase))."""

    amplitude: ArrayLike  # complex, shaped like the positions that it moves
    frequency: float = 1


@dataclass(frozen=True)
class Glow:
    """Many rays as light: they add up, so caustics glow."""

    segments: ArrayLike  # (N, 4): x0, y0, x1, y1
    levels: ArrayLike  # (N,): 1 is the light of the source
    spacing: float  # the width of beam that one ray stands for; it makes brightness independent of ray count
    color: str = "orange"
    colors: ArrayLike | None = None  # (N, 3) from 0 to 1, instead of one color
    tags: ArrayLike | None = None


@dataclass(frozen=True)
class Lines:
    segments: ArrayLike  # (N, 4): x0, y0, x1, y1
    color: str = "ink"
    width: ArrayLike = 1.5  # one, or (N,)
    opacity: ArrayLike = 1.0  # one, or (N,)
    dashed: bool = False
    arrow: bool = False
    rays: bool = False  # whether these are traced ray segments
    tags: ArrayLike | None = None
    only_lit: bool = False  # drawn only while pointed at, as the whole path of a branch is
    swings: Sequence[Swing] = ()
    name: str = ""


@dataclass(frozen=True)
class Curve:
    points: ArrayLike  # (N, 2)
    color: str = "ink"
    width: float = 2
    opacity: float = 1
    fill: float = 0  # the opacity of the inside, by the even-odd rule
    dashed: bool = False
    closed: bool = False
    breaks: Sequence[int] = ()  # the rows at which a new piece starts
    swings: Sequence[Swing] = ()
    name: str = ""


@dataclass(frozen=True)
class Points:
    points: ArrayLike  # (N, 2)
    color: str = "ink"
    size: float = 6  # diameter
    opacity: ArrayLike = 1.0  # one, or (N,)
    shape: Literal["dot", "ring", "cross", "diamond"] = "dot"
    tags: ArrayLike | None = None
    swings: Sequence[Swing] = ()
    name: str = ""


@dataclass(frozen=True)
class Facets:
    """Shaded polygons, painted in order: a mesh seen from somewhere."""

    corners: ArrayLike  # (N, K, 2)
    color: str = "glass"
    opacity: ArrayLike = 0.2  # one, or (N,)
    shade: ArrayLike = 1.0  # one, or (N,): 0 is the background and 1 the color


@dataclass(frozen=True)
class Label:
    """Text at a point. It is kept inside the view and steps aside from the labels before it."""

    at: Point
    text: str
    color: str = "muted"
    align: Literal["left", "center", "right"] = "center"
    offset: Point = (0, 0)  # right and up
    size: float = Type.label


@dataclass(frozen=True)
class Handle:
    """Something to drag, by pointer or arrow keys. Moving it calls the figure's gesture of this name."""

    name: str
    at: Point
    label: str  # what it is, for a screen reader and a tooltip
    color: str = "muted"
    axis: Literal["x", "y", "xy"] = "xy"


@dataclass(frozen=True)
class Image:
    """A picture, smoothed where it is enlarged and averaged as light where it is finer than the screen.

    One with a fourth channel is light on darkness, as `Waves` are: its view is dark in either theme.
    """

    pixels: ArrayLike  # (rows, columns, 3 or 4) sRGB bytes; the first row is the bottom one
    extent: Extent


@dataclass(frozen=True)
class Wave:
    field: ArrayLike  # (rows, columns) complex, the first row at the bottom; a size of 1 is fully bright
    component: int = 0
    frequency: float = 1


@dataclass(frozen=True)
class Waves:
    """Complex fields whose phase the browser turns. Waves of one component add; components only overlap."""

    waves: Sequence[Wave]
    extent: Extent
    colors: Sequence[tuple[str, str]] = (("amber", "blue"), ("pink", "green"))  # crest and trough of each


Mark = Glow | Lines | Curve | Points | Facets | Label | Handle | Image | Waves
