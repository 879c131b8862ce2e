"""The order in which traced light meets its surfaces, and the image that a chief ray finds on that way."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sphl_core.analysis.chief import Pencil
from sphl_core.analysis.imaging import ENDLESS, MOST_MEETINGS, PARTED, SCATTERED, UNBENT, Imaging, bends
from sphl_core.elements.ideal import Diffuser
from sphl_core.elements.mirror import Mirror
from sphl_core.geometry.axes import Axes
from sphl_core.light.materials import Material
from sphl_core.tracing.scene import Element, Scene, Solid
from sphl_core.tracing.tree import Event, RayTree


class Step(NamedTuple):
    element: Element
    face: str
    reflected: bool
    branch: int  # which order of a grating, or which ray of a crystal


@dataclass(frozen=True)
class Route:
    """The meetings that bend a ray. Stops and filters are not among them."""

    steps: tuple[Step, ...]
    medium: Material
    around: tuple[tuple[Element, ...], ...]  # the solids that hold it before each step, and after the last
    rows: tuple[int, ...] = field(default=(), compare=False)  # of its tree: the segment after each step

    @staticmethod
    def of(tree: RayTree, scene: Scene, row: int) -> "Route":
        """That of the light in one segment."""
        history = tree.history(row)
        steps, rows = _steps(tree, scene.elements, history)
        stretches = [history[0], *rows]
        length = tree.length[stretches]
        middles = (
            tree.start[stretches] + np.where(length < 2, length / 2, 1)[:, None] * tree.direction[stretches]
        )
        around: list[list[Element]] = [[] for _ in stretches]
        for element in scene.elements:
            for part in element.parts:
                if isinstance(part, Solid):
                    for place in np.flatnonzero(part.shape.contains(middles)):
                        around[place].append(element)
        return Route(steps, scene.medium, tuple(map(tuple, around)), rows)

    @property
    def elements(self) -> list[Element]:
        return list(dict.fromkeys(step.element for step in self.steps))


def _steps(
    tree: RayTree, elements: Sequence[Element], history: list[int]
) -> tuple[tuple[Step, ...], tuple[int, ...]]:
    steps, rows = [], []
    for old, new in pairwise(history):
        if tree.event[old] != Event.BENT:
            place, face = tree.surfaces[tree.face[old]]
            if bends(elements[place]):
                steps.append(Step(elements[place], face, bool(tree.reflected[new]), int(tree.branch[new])))
                rows.append(new)
    return tuple(steps), tuple(rows)


@lru_cache(maxsize=64)
def along(route: Route, line: Axes, wavelength: float, distant: bool) -> Imaging:
    """The imaging by a chief ray that sets out along `line` and takes this route.

    It may be one that is not in the light, as the axis of a telescope is hidden by its own secondary mirror.
    """
    if not route.steps:
        return Imaging(line.origin, distant, failure=UNBENT)
    if any(isinstance(each, Diffuser) for each in route.elements):
        return Imaging(line.origin, distant, failure=SCATTERED)
    if len(route.steps) > MOST_MEETINGS:
        return Imaging(line.origin, distant, failure=ENDLESS)
    folds = [n for n, step in enumerate(route.steps, 1) if isinstance(step.element, Mirror)]
    # What shades the light on its way to one mirror may work on it afterward, so legs are then traced apart.
    for ends in dict.fromkeys([(0, len(route.steps)), tuple(sorted({0, *folds, len(route.steps)}))]):
        if pencils := _by_legs(route, Pencil.along(line, route.elements), wavelength, ends):
            return Imaging.of(pencils, distant)
    return Imaging(line.origin, distant, failure=PARTED)


def _by_legs(route: Route, pencil: Pencil, wavelength: float, ends: tuple[int, ...]) -> list[Pencil] | None:
    pencils: list[Pencil] = []
    for first, last in pairwise(ends):
        steps = route.steps[first:last]
        solids = (each for held in route.around[first : last + 1] for each in held)
        elements = list(dict.fromkeys([*(step.element for step in steps), *solids]))
        tree = pencil.traced(elements, route.medium, wavelength, len(steps) - 1)
        rows = np.flatnonzero((tree.root == 0) & (tree.meetings == len(steps))).tolist()
        row = next((each for each in rows if _steps(tree, elements, tree.history(each))[0] == steps), None)
        leg = None if row is None else pencil.following(tree, row, elements)
        if leg is None:
            return None
        pencils += leg[bool(pencils) :]
        pencil = leg[-1]._replace(start=leg[-1].start + 10 * pencil.step * leg[-1].direction)
    return pencils
