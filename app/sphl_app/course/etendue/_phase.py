"""A scene beside its phase space: the plane between them, and the links of pointing and brushing."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit import Axis, Controls, Layout, Paths, Sketch
from sphl_app.kit.controls import numbers
from sphl_app.kit.drawing import rectangle
from sphl_app.kit.marks import Point
from sphl_app.kit.plot import PlotDrawing
from sphl_app.kit.stage import REACH, StageDrawing
from sphl_core import LambertianSource
from sphl_core.arrays import Bools, Floats
from sphl_core.sources.shapes import Pattern

SIDE_BY_SIDE = Layout(("scene phase",), (1.55, 1), aspect=2.6)


class Brushed(Controls):
    box = numbers("Selected part of phase space", 4, 4)


def glowing(height: float, spread: float, count: int, x: float = 0, lead: float = 0) -> LambertianSource:
    """A strip whose random rays are polarized, so that each is traced once."""
    return LambertianSource(
        position=(x, 0, 0),
        height=height,
        half_angle=spread,
        lead=lead,
        count=count,
        pattern=Pattern.RANDOM,
        polarization=90,
    )


def strip(stage: StageDrawing, center: Point, height: float, color: str) -> None:
    """A glowing or receiving surface, seen edge on."""
    x, y = center
    stage.line((x, y - height / 2), (x, y + height / 2), color, 5)


def plane(
    stage: StageDrawing,
    reach: float,
    x_of: Callable[[float], float] = float,
    control: str = "plane",
    label: str = "plane",
) -> float:
    """Draws the plane of the phase space with its handle, and returns its x."""
    x, _ = stage.handle(
        control, lambda at: (x_of(at), reach), "The plane at which phase space is drawn", "ink"
    )
    stage.guide((x, -reach), (x, reach), "ink", 0.75)
    stage.label((x, reach), label, "muted", "left", (16, 0))
    return x


def phase_plot(sketch: Sketch, height: float, sine: float, unit: str = "mm") -> PlotDrawing:
    plot = sketch.plot(
        "phase", Axis("height y", -height, height, unit), Axis("n sin θ", -sine, sine), "Phase space"
    )
    plot.brush = "box"
    return plot


def outline(plot: PlotDrawing, points: ArrayLike, name: str = "") -> None:
    plot.curve(points, "orange", 1.5, fill=0.14, closed=True, name=name)


def former(view: PlotDrawing | StageDrawing, height: float, sine: float, name: str = "") -> None:
    """The rectangle that the light filled at its source, for comparison."""
    view.curve(rectangle(-height, height, -sine, sine), "muted", 1.25, dashed=True, closed=True, name=name)


def dots(
    plot: PlotDrawing, points: Floats, chosen: Bools, color: str, size: float, opacity: float, name: str = ""
) -> None:
    """Each is tagged with its ray's number. A ray that misses the plane is NaN, and has none."""
    rays = np.flatnonzero(chosen & np.isfinite(points[:, 0]))
    plot.points(points[rays], color, size, opacity, tags=rays, name=name)


def selected(plot: PlotDrawing, points: Floats, box: Sequence[float], size: float) -> tuple[Bools, float]:
    """Draws the brushed box. Returns which rays are in it, and an opacity that suits so many."""
    corners = rectangle(*box)
    inside = ((points >= corners.min(0)) & (points <= corners.max(0))).all(1)
    plot.points(points[inside], "green", size + 1.5, name=f"{inside.sum()} selected")
    plot.curve(corners, "green", 1.25, fill=0.08, closed=True)
    return inside, 3 / math.sqrt(max(inside.sum(), 9))


def link(
    stage: StageDrawing,
    plot: PlotDrawing,
    light: Paths,
    points: Floats,
    box: Sequence[float],
    spacing: float,
    *,
    kept: Bools | None = None,
    names: tuple[str, str] = ("", ""),
    size: float = 3.5,
    opacity: float = 1,
    reach: float = REACH,
    end: float | None = None,
) -> None:
    """Light on a stage and its `points` on a plot, tagged alike. Those in the `box` turn green in both.

    Each ray stands for a width `spacing`, and is drawn no further than x = `end`. Rays that are not
    `kept` are gray, and `names` are for the kept and the others.
    """
    within = None if end is None else (-1e6, end, -1e6, 1e6)
    light = light if end is None else light[light.start[:, 0] <= end]
    number, width, dimmed = light.number, spacing * len(points), 0.35 if box else 1
    groups = [(np.ones(len(points), bool) if kept is None else kept, "orange", 1.0, names[0])]
    for chosen, color, level, name in groups if kept is None else [(~kept, "muted", 0.55, names[1]), *groups]:
        # An endless boost draws all rays alike: each is one point, however faint.
        if (these := chosen[number]).any():
            tags, gain = number[these], level * dimmed
            stage.beam(
                light[these], width, color, gain=gain, boost=math.inf, tags=tags, reach=reach, within=within
            )
        dots(plot, points, chosen, color, size, level * opacity, name)
    if box:
        inside, strength = selected(plot, points, box, size)
        stage.rays(light[inside[number]], "green", 1.25, strength, reach=reach, within=within)
