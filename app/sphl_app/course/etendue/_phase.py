"""A scene beside its phase space: the plane between them, and the links of pointing and brushing."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit.controls import Controls, numbers
from sphl_app.kit.definition import Gesture, Layout
from sphl_app.kit.marks import Curve, Glow, Handle, Label, Lines, Mark, Point, Points
from sphl_app.kit.optics import ray_segments
from sphl_app.kit.views import Axis, Plot
from sphl_core.analysis.planes import Crossings
from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.light.rays import Rays
from sphl_core.tracing.tree import RayTree

SIDE_BY_SIDE = Layout(("scene phase",), (1.55, 1), aspect=2.6)


class Brushed(Controls):
    box = numbers("Selected part of phase space", 4, 4)


def places(hits: Crossings) -> Floats:
    """Each ray's (y, n sin θ)."""
    return np.stack([hits.y, hits.u], axis=1)


def rectangle(left: float, right: float, bottom: float, top: float) -> Floats:
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)], dtype=float)


def round_the_edge(height: float, sine: float, per_side: int) -> Floats:
    """The y and the sin θ of rays that go round the rectangle ±`height` by ±`sine`, shaped (2, rays)."""
    steps, corners = np.arange(4 * per_side) / per_side, rectangle(-height, height, -sine, sine)
    return np.array([np.interp(steps, range(4), values, period=4) for values in corners.T])


def rays_at(y: ArrayLike, sine: ArrayLike, x: ArrayLike = 0.0) -> Rays:
    """The rays that leave a plane at these places in phase space, which broadcast. Each has one row."""
    x, y, sine = (each.ravel() for each in np.broadcast_arrays(x, y, sine))
    return Rays.of(np.stack([x, y], axis=1), np.stack([np.sqrt(1 - sine**2), sine], axis=1), jones=(0, 1))


def plane_marks(x: float, reach: float, label: str = "plane") -> list[Mark]:
    return [
        Lines([(x, -reach, x, reach)], "ink", 1.25, 0.75, dashed=True),
        Handle("plane", (x, reach), "The plane at which phase space is drawn", "ink", "x"),
        Label((x, reach), label, "muted", "left", (16, 0)),
    ]


def move_plane(_controls: Controls, to: Gesture) -> dict[str, float]:
    return {"plane": to.x}


def strip(center: Point, height: float, color: str) -> Lines:
    """A glowing or receiving surface, seen edge on."""
    x, y = center
    return Lines([(x, y - height / 2, x, y + height / 2)], color, 5)


def up_to(segments: Floats, end: float) -> Floats:
    """The parts of segments that lie before the plane x = `end`."""
    x0, y0, x1, y1 = segments.T
    kept = np.divide(end - x0, x1 - x0, out=np.ones(len(x0)), where=(x0 <= end) & (end < x1))
    shortened: Floats = np.stack([x0, y0, x0 + kept * (x1 - x0), y0 + kept * (y1 - y0)], axis=1)[x0 <= end]
    return shortened


def linked(
    tree: RayTree,
    rays: Ints,
    points: Floats,
    box: Sequence[float],
    *,
    count: int,
    spacing: float,
    lost: Bools | None = None,
    names: tuple[str, str] = ("", ""),
    size: float = 3.5,
    opacity: float = 1,
    reach: float = 1000,
    end: float | None = None,
) -> tuple[list[Mark], list[Mark]]:
    """The first `count` rays of a tree as light on a stage, and as dots on a plot, tagged alike.

    `rays` are the numbers of those that lie at `points` in phase space. Those in the brushed `box` turn
    green in both views. `lost` marks the rays to draw in gray, and `names` are for the kept and the lost.
    Rays are drawn no further than the plane x = `end`.
    """
    rows, shown = tree.root < count, rays < count
    segments, owner = ray_segments(tree, reach)[rows], tree.root[rows]
    if end is not None:
        segments, owner = up_to(segments, end), owner[segments[:, 0] <= end]
    rays, points = rays[shown], points[shown]
    gray = np.zeros(count, bool) if lost is None else lost
    light = np.full(len(owner), 0.35 if box else 1.0)
    stage: list[Mark] = []
    plot: list[Mark] = []
    for is_gray in (False,) if lost is None else (True, False):
        color, level = ("muted", 0.55) if is_gray else ("orange", 1.0)
        these, dots = gray[owner] == is_gray, gray[rays] == is_gray
        if these.any():
            stage.append(Glow(segments[these], level * light[these], spacing, color, tags=owner[these]))
        plot.append(Points(points[dots], color, size, level * opacity, tags=rays[dots], name=names[is_gray]))
    if box:
        corners = rectangle(*box)
        inside = ((points >= corners.min(axis=0)) & (points <= corners.max(axis=0))).all(axis=1)
        opacity = min(3 / max(int(inside.sum()), 9) ** 0.5, 1)
        stage.append(Lines(segments[np.isin(owner, rays[inside])], "green", 1.25, opacity, rays=True))
        plot.append(Points(points[inside], "green", size + 1.5, name=f"{inside.sum()} selected"))
        plot.append(Curve(corners, "green", 1.25, fill=0.08, closed=True))
    return stage, plot


def outline(points: ArrayLike, name: str = "", color: str = "orange") -> Curve:
    return Curve(points, color, 1.5, fill=0.14, closed=True, name=name)


def former(points: ArrayLike, name: str) -> Curve:
    """Where the light was, for comparison."""
    return Curve(points, "muted", 1.25, dashed=True, closed=True, name=name)


def phase_plot(marks: Sequence[Mark], height: float, sine: float, unit: str = "mm") -> Plot:
    across, up = Axis("height y", -height, height, unit), Axis("n sin θ", -sine, sine)
    return Plot(marks, across, up, "Phase space", brush="box")
