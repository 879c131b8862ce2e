"""The handles on the selected thing: where each stands, and what dragging it does."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from sphl_app.bench.changes import reground, shape_factor, turned
from sphl_app.bench.items import anchor, corners
from sphl_app.bench.snapping import landmark, rounded, vertices
from sphl_app.kit.marks import Point
from sphl_core.elements.design import design_focal_length
from sphl_core.elements.ideal import ThinLens
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.elements.round import Ball, Rod
from sphl_core.files.view import Ruler
from sphl_core.sources.shapes import ObjectSource, PointSource
from sphl_core.tracing.scene import Scene


class Grip(NamedTuple):
    name: str
    label: str
    color: str
    fits: Callable[[Any], bool]
    at: Callable[[Any, Scene, float], Point | None]  # given the size of a pixel in mm
    drag: Callable[[Any, Point, Scene, float], Any]


def _local(item: Any, along: float, up: float = 0) -> Point:
    x, y, _ = item.frame.point(along, up)
    return x, y


def _seen_from(item: Any, point: Point) -> Point:
    along, up, _ = item.frame.coordinates((*point, item.position[2]))
    return along, up


def _turn_at(item: Any, _scene: Scene, pixel: float) -> Point:
    """Over an element and its name, and ahead of a source."""
    if not hasattr(item, "axis"):
        return _local(item, 70 * pixel)
    top = float(((corners(item) - anchor(item)) @ item.frame.y[:2]).max())
    return _local(item, 0, max(top, 0) + 42 * pixel)


def _turn(item: Any, to: Point, _scene: Scene, _pixel: float) -> Any:
    x, y = anchor(item)
    angle = math.degrees(math.atan2(to[1] - y, to[0] - x)) - 90 * hasattr(item, "axis")
    notch = 45 * round(angle / 45)
    return turned(item, notch if abs(angle - notch) < 2.5 else round(2 * angle) / 2)


def _half_height(item: Any) -> float | None:
    if isinstance(item, ObjectSource):
        return None
    if isinstance(item, Ball | Rod):
        return item.radius
    if isinstance(getattr(item, "rim", None), CylinderRim):
        return float(item.rim.radius)
    return item.height / 2 if hasattr(item, "height") else None


def _size_at(item: Any, _scene: Scene, pixel: float) -> Point:
    return _local(item, sum(vertices(item)) / 2, -(_half_height(item) or 0) - 16 * pixel)


def _size(item: Any, to: Point, _scene: Scene, pixel: float) -> Any:
    half = rounded(max(abs(_seen_from(item, to)[1]) - 16 * pixel, 2 * pixel), pixel)
    if hasattr(item, "rim"):
        return replace(item, rim=replace(item.rim, radius=half))
    return replace(item, radius=half) if isinstance(item, Ball | Rod) else replace(item, height=2 * half)


def _focus_at(item: Any, scene: Scene, _pixel: float) -> Point | None:
    """One focal length from the middle of the lens."""
    length = item.focal_length if isinstance(item, ThinLens) else design_focal_length(item, scene.medium)
    return None if length is None else _local(item, vertices(item)[1] / 2 + length)


def _focus(item: Any, to: Point, scene: Scene, pixel: float) -> Any:
    length = rounded(_seen_from(item, to)[0] - vertices(item)[1] / 2, pixel)
    if isinstance(item, ThinLens):
        return replace(item, focal_length=length)
    return reground(item, length, shape_factor(item), scene.medium)


def _spread_at(item: Any, _scene: Scene, pixel: float) -> Point:
    angle = math.radians(item.half_angle)
    return _local(item, 130 * pixel * math.cos(angle), 130 * pixel * math.sin(angle))


def _spread(item: Any, to: Point, _scene: Scene, _pixel: float) -> Any:
    along, up = _seen_from(item, to)
    return replace(item, half_angle=round(math.degrees(math.atan2(abs(up), along)), 1))


def _tip_at(item: ObjectSource, _scene: Scene, _pixel: float) -> Point:
    return _local(item, 0, item.height)


def _tip(item: ObjectSource, to: Point, _scene: Scene, pixel: float) -> ObjectSource:
    """Past its foot, the arrow turns over."""
    up = _seen_from(item, to)[1]
    roll = item.roll if up >= 0 else (item.roll + 180) % 360
    return replace(item, height=rounded(max(abs(up), 2 * pixel), pixel), roll=roll)


def _has_end(place: int, item: Any) -> bool:
    return isinstance(item, Ruler) and place < len(item.points)


def _end_at(place: int, ruler: Ruler, _scene: Scene, _pixel: float) -> Point:
    return ruler.points[place][:2]


def _end(place: int, ruler: Ruler, to: Point, scene: Scene, pixel: float) -> Ruler:
    points = list(ruler.points)
    points[place] = (*landmark(to, [*scene.elements, *scene.sources], 6 * pixel, pixel), 0)
    return Ruler(points=tuple(points))


GRIPS = [
    Grip("turn", "Turn", "green", lambda item: not isinstance(item, Ruler | Ball), _turn_at, _turn),
    Grip("size", "Height", "ink", lambda item: _half_height(item) is not None, _size_at, _size),
    Grip("focus", "Focal length", "amber", lambda item: isinstance(item, Lens | ThinLens), _focus_at, _focus),
    Grip("spread", "Spread", "amber", lambda item: isinstance(item, PointSource), _spread_at, _spread),
    Grip("tip", "Height", "amber", lambda item: isinstance(item, ObjectSource), _tip_at, _tip),
    *(
        Grip(f"end{n}", f"Point {n + 1}", "ink", partial(_has_end, n), partial(_end_at, n), partial(_end, n))
        for n in range(3)
    ),
]
