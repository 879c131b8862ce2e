"""Where a dragged thing comes to rest: on an axis, in contact with a neighbor, or at a round number."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from sphl_app.bench.items import anchor, bounds, corners, loops
from sphl_app.kit.marks import Point
from sphl_app.kit.quantities import round_step
from sphl_core.arrays import Floats
from sphl_core.elements.blocks import Prism
from sphl_core.elements.custom import CustomSolid
from sphl_core.elements.design import CementedGroup
from sphl_core.elements.placed import Placed
from sphl_core.elements.round import Ball

_PARALLEL = 1e-9


def rounded(value: float, pixel: float) -> float:
    step = round_step(1.5 * pixel)
    return float(f"{round(value / step) * step:.12g}") + 0.0


def _heading(item: Any) -> Point:
    x, y, _ = item.frame.x
    size = math.hypot(x, y)
    return (x / size, y / size) if size > _PARALLEL else (1, 0)


def vertices(item: Any) -> Point:
    """Where the item's own axis enters and leaves it, measured from its position."""
    if isinstance(item, Ball):
        return -item.radius, item.radius
    if isinstance(item, CementedGroup):
        return 0, sum(row.thickness or 0 for row in item.surfaces[:-1])
    if isinstance(item, Prism | CustomSolid):
        return 0, 0
    return 0, getattr(item, "thickness", getattr(item, "length", 0))


def _onto_axis(point: Point, others: Sequence[Any], reach: float, pixel: float) -> Point:
    """The nearest point of the bench's axis or of another thing's, or the place where two of these cross."""
    lines = [((0.0, 0.0), (1.0, 0.0))]
    for other in others:
        x, y = heading = _heading(other)
        lines.append((anchor(other), heading))
        if hasattr(other, "reflectance"):  # the way that it sends light that runs along the bench
            lines.append((anchor(other), (1 - 2 * x * x, -2 * x * y)))

    def aside(line: tuple[Point, Point]) -> float:
        (x0, y0), (dx, dy) = line
        return (point[1] - y0) * dx - (point[0] - x0) * dy

    near = sorted((line for line in lines if abs(aside(line)) <= reach), key=lambda line: abs(aside(line)))
    if not near:
        return rounded(point[0], pixel), rounded(point[1], pixel)
    (x0, y0), (dx, dy) = near[0]
    for (x1, y1), (ex, ey) in near[1:]:
        if abs(sine := dx * ey - dy * ex) > 0.3:
            along = ((x1 - x0) * ey - (y1 - y0) * ex) / sine
            break
    else:
        start = x0 * dx + y0 * dy
        along = rounded(point[0] * dx + point[1] * dy, pixel) - start
    return round(x0 + along * dx, 12) + 0.0, round(y0 + along * dy, 12) + 0.0


def _sides(item: Any, axes: Floats, shift: Floats) -> Floats:
    """The straight pieces of an outline, shaped (pieces, 2 ends, along and across)."""
    pieces = [np.stack([loop.points[:-1], loop.points[1:]], 1) for loop in loops(item)]
    turned: Floats = (np.concatenate(pieces) + shift) @ axes.T
    return turned


def _ahead(points: Floats, sides: Floats) -> Floats:
    """How far each point must go along the first axis to lie on each side that it would meet."""
    (x0, y0), (x1, y1) = sides[:, 0].T, sides[:, 1].T
    rise = np.where(abs(y1 - y0) > 1e-12, y1 - y0, np.nan)
    share = (points[:, 1:] - y0) / rise
    distance: Floats = (x0 + share * (x1 - x0) - points[:, :1])[(share >= -1e-9) & (share <= 1 + 1e-9)]
    return distance


def _contacts(item: Any, point: Point, other: Any) -> Iterator[float]:
    """The slides along its axis that bring the item, from `point`, against either side of the other."""
    dx, dy = _heading(item)
    axes, shift = np.array([(dx, dy), (-dy, dx)]), np.subtract(point, anchor(item))
    mine, theirs = _sides(item, axes, shift), _sides(other, axes, np.zeros(2))
    slides = np.concatenate(
        [_ahead((corners(item) + shift) @ axes.T, theirs), -_ahead(corners(other) @ axes.T, mine)]
    )
    along, across = axes @ np.subtract(anchor(other), point)
    facing = float(axes[0] @ _heading(other))
    # An outline is a polygon, but cement needs the exact place. On a shared axis the vertices give that.
    exact = []
    if abs(across) < _PARALLEL and abs(facing) > 1 - _PARALLEL:
        near, far = sorted(along + math.copysign(1, facing) * each for each in vertices(other))
        exact = [near - vertices(item)[1], far - vertices(item)[0]]
    tolerance = 1e-3 * float(np.ptp(corners(item), axis=0).max())
    for slide in (slides.min(), slides.max()) if len(slides) else ():
        yield float(next((each for each in exact if abs(each - slide) < tolerance), slide))


def snapped(item: Any, point: Point, others: Sequence[Any], reach: float, pixel: float) -> Point:
    """Where to put an element or a source that was dropped at `point`. `reach` is how far it may jump."""
    x, y = point = _onto_axis(point, others, reach, pixel)
    if not isinstance(item, Placed):
        return point
    (left, right, bottom, top), (x0, y0) = bounds(item), anchor(item)
    slides: list[float] = []
    for other in others:
        box = bounds(other)
        apart = (
            box[0] - right - x + x0,
            left + x - x0 - box[1],
            box[2] - top - y + y0,
            bottom + y - y0 - box[3],
        )
        if isinstance(other, Placed) and max(apart) <= reach:
            slides += _contacts(item, point, other)
    slide = min(slides, key=abs, default=math.inf)
    dx, dy = _heading(item)
    return (round(x + slide * dx, 12), round(y + slide * dy, 12)) if abs(slide) <= reach else point


def landmark(point: Point, others: Sequence[Any], reach: float, pixel: float) -> Point:
    """Where to put the end of a ruler: on a vertex if one is near, or else on an axis."""
    marks = [other.frame.point(along)[:2] for other in others for along in vertices(other)]
    near = min(marks, key=lambda mark: math.dist(mark, point), default=None)
    return near if near and math.dist(near, point) <= reach else _onto_axis(point, others, reach, pixel)
