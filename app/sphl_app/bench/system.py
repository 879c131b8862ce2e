"""The bench as an imaging system: what the first source's light goes through, near the axis."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from sphl_app.bench.items import Unplaced, solids
from sphl_app.bench.light import Light
from sphl_core.analysis.paraxial import Paraxial, paraxial
from sphl_core.elements.blocks import CylindricalLens
from sphl_core.elements.custom import CustomSolid
from sphl_core.elements.design import CementedGroup
from sphl_core.elements.ideal import ThinLens
from sphl_core.elements.lens import Lens
from sphl_core.elements.mirror import BeamSplitter, Mirror
from sphl_core.elements.round import Ball, Rod
from sphl_core.elements.stops import Screen
from sphl_core.errors import SphlError
from sphl_core.geometry.axes import Axes, dot, scaled
from sphl_core.light.materials import Material
from sphl_core.tracing.scene import Scene

_ALIGNED = math.cos(math.radians(30))
_MOST_ELEMENTS = 60


class System(NamedTuple):
    optics: Paraxial
    source: Any
    lenses: int
    screen: float | None  # how far past the last face the light ends on one


def _focuses(element: object) -> bool:
    curved = isinstance(element, Mirror) and element.radius is not None
    return curved or isinstance(
        element, Lens | CementedGroup | ThinLens | Ball | CylindricalLens | CustomSolid
    )


def _bends(element: object) -> bool:
    return bool(solids(element)) or isinstance(element, Mirror | ThinLens)


@lru_cache(maxsize=256)
def _alone(shape: Unplaced, medium: Material, color: float) -> tuple[Paraxial, float, float]:
    """An element by itself, and how far along its axis its first and last vertices lie."""
    item = shape.item
    optics = paraxial(Scene([item], medium=medium), color)
    first, last = (item.frame.coordinates(each.origin)[0] for each in (optics.front, optics.back))
    return optics, first, last


def _chained(elements: list[Any], line: Axes, medium: Material, color: float) -> Paraxial | None:
    """Separate lenses in a row need no new trace when one moves: their matrices multiply. Otherwise None."""
    row, end = [], math.inf
    for each in elements:
        along, up, across = line.coordinates(each.position)
        if isinstance(each, Lens | CementedGroup | ThinLens | Ball):
            if math.hypot(up, across) > 1e-12 or dot(each.frame.x, line.x) < 1 - 1e-15:
                return None
            optics, first, last = _alone(Unplaced(each), medium, color)
            row.append((along + first, along + last, optics))
        elif _bends(each):
            return None
        elif isinstance(each, Screen) and each.opaque:
            end = min(end, along)
    row.sort(key=lambda each: each[0])
    matrix, reached, index = np.eye(2), row[0][0], row[0][2].front_index
    for first, last, optics in row:
        if first < reached - 1e-9 or last > end:
            return None
        matrix, reached = np.array(optics.matrix) @ [(1, (first - reached) / index), (0, 1)] @ matrix, last
    (a, b), (c, d) = matrix.tolist()
    front, back = (line._replace(origin=line.point(each)) for each in (row[0][0], reached))
    return Paraxial(
        ((a, b), (c if abs(c) * (reached - row[0][0] + 1) > 1e-8 else 0.0, d)), front, back, index, index
    )


def system_of(light: Light) -> System | None:
    """The axis is that of the first lens, unless the light comes to it by a bend or from far aside.

    Light that is split or guided forms no one image, so there is no system then.
    """
    scene, tree = light.scene, light.tree
    rows = np.flatnonzero(light.direct & (tree.source == 0) & (tree.element >= 0))
    places = list(dict.fromkeys(tree.element[rows].tolist()))
    lit: list[Any] = [scene.elements[place] for place in places]
    if not any(map(_focuses, lit)) or any(isinstance(each, BeamSplitter | Rod) for each in lit):
        return None
    source: Any = scene.sources[0]
    line, first = source.frame, next(filter(_bends, lit))
    if _focuses(first) and abs(facing := dot(first.frame.x, line.x)) > _ALIGNED:
        line = Axes.at(first.position, scaled(first.frame.x, math.copysign(1, facing)))
    # Light can pass through a solid and end no segment on it, if it enters through cement and stops inside.
    ends = tree.end[rows[-1:]]
    lit += [
        each
        for each in scene.elements
        if each not in lit and any(part.shape.contains(ends).any() for part in solids(each))
    ]
    if len(lit) > _MOST_ELEMENTS:
        return None
    color = source.wavelengths[len(source.wavelengths) // 2]
    try:
        optics = _chained(lit, line, scene.medium, color)
        optics = optics or paraxial(
            replace(scene, elements=lit, sources=()), color, position=line.origin, axis=line.x
        )
    except SphlError:
        return None
    screens = [each for each in lit if isinstance(each, Screen) and each.opaque]
    ahead = [optics.back.coordinates(each.position)[0] for each in screens]
    return System(
        optics, source, sum(map(_focuses, lit)), min((each for each in ahead if each >= 0), default=None)
    )
