"""A chief ray with eight rays close beside it, traced together and read as matrices after each meeting."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sphl_core.analysis.paraxial import Paraxial
from sphl_core.analysis.transport import carried
from sphl_core.arrays import Floats, Ints
from sphl_core.geometry.axes import Axes
from sphl_core.light.materials import Material
from sphl_core.light.rays import Rays
from sphl_core.tracing.scene import Element, Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import RayTree

# The chief ray, then a pair for each of height and slope, in the plane of the drawing and across it.
_PAIRS = np.concatenate([np.zeros((1, 4)), np.kron(np.eye(4), [[1], [-1]])])


class Pencil(NamedTuple):
    """The nine rays as they set out or leave a surface. Vectors are shaped (9, 3)."""

    start: Floats
    direction: Floats
    up: Floats  # across the chief ray: the height that it began with, turned and mirrored along the way
    medium: float  # the refractive index
    element: Element | None = None  # that it leaves
    step: float = 0.0  # how far the rays are moved apart, in mm
    mirrored: bool = False  # by an odd number of reflections, which leaves its axes left-handed

    @staticmethod
    def along(line: Axes, elements: Sequence[Element]) -> "Pencil":
        """As narrow as the elements' sizes allow before rounding shows."""
        boxes = [part.shape.box for each in elements for part in each.parts]
        step = 1e-5 * min(box.reach for box in boxes)
        span = max(float(np.linalg.norm(np.subtract(box.center, line.origin))) + box.reach for box in boxes)
        across = np.array(line[2:])
        start, direction = step * _PAIRS[:, ::2] @ across, step / span * _PAIRS[:, 1::2] @ across
        return Pencil(start + line.origin, direction + line.x, across[0], 1.0, step=step)

    @property
    def frame(self) -> Axes:
        origin, ahead, up = (tuple(each.tolist()) for each in (self.start[0], self.direction[0], self.up))
        (a, b, c), (d, e, f) = ahead, up
        return Axes(origin, ahead, up, (b * f - c * e, c * d - a * f, a * e - b * d))

    def traced(self, elements: Sequence[Element], medium: Material, wavelength: float, depth: int) -> RayTree:
        """Polarized at 45°, so that both rays of a crystal are there."""
        rays = Rays.of(self.start, self.direction, wavelength, field=self.frame.vector(0, 1, 1))
        scene = Scene(elements, medium=medium, depth=depth, min_power=0)
        return trace(scene, rays, ghosts=False, budget=50_000)

    def following(self, tree: RayTree, row: int, elements: Sequence[Element]) -> "list[Pencil] | None":
        """As it set out, and after each meeting on the chief ray's way to `row`. None if its rays part."""
        history, pencils, up, last = tree.history(row), [], self.up, 0
        for place, each in enumerate(history):
            if place and tree.meetings[each] == tree.meetings[history[place - 1]]:
                continue  # a further chord of a curved ray
            rows = _beside(tree, each)
            if len(rows) < len(_PAIRS):
                return None
            up, last = carried(up, tree, history[last : place + 1]), place
            met = elements[tree.element[history[place - 1]]] if place else None
            index, mirrored = float(tree.index[each]), self.mirrored != bool(tree.reflections[each] % 2)
            pencils.append(
                Pencil(tree.start[rows], tree.direction[rows], up, index, met, self.step, mirrored)
            )
        return pencils

    def state(self, frame: Axes) -> Floats:
        """(height, n·slope) on a frame's plane, for each pair: a matrix for its y, and one for its z."""
        axes = np.array(frame[1:])
        place, heading = axes @ (self.start - frame.origin).T, axes @ self.direction.T
        slope = heading[1:] / heading[0]
        state = np.stack([place[1:] - place[0] * slope, self.medium * slope], 1)
        pairs = state[..., 1::2] - state[..., 2::2]
        return np.array([pairs[0, :, :2], pairs[1, :, 2:] * (-1 if self.mirrored else 1)])


def _beside(tree: RayTree, row: int) -> Ints:
    """For each ray, the first segment that came the same way as this one."""
    same = np.flatnonzero(tree.path == tree.path[row])
    rows: Ints = same[np.unique(tree.root[same], return_index=True)[1]]
    return rows


def matrices(pencils: Sequence[Pencil]) -> list[tuple[Paraxial, Paraxial]]:
    """From the first meeting to each: in the plane of the chief ray's height, and across it."""
    first, found = pencils[0], []
    front = first.frame._replace(origin=pencils[1].frame.origin)
    inverse, size = np.linalg.inv(first.state(front)), 1e5 * first.step
    for pencil in pencils[1:]:
        back = pencil.frame
        size = max(size, float(np.linalg.norm(pencil.start[0] - front.origin)))
        least = max(1e-8 / size, 1e-14 / first.step)  # the power that these rays can tell from none
        plane, across = (
            Paraxial(((a, b), (c if abs(c) > least else 0.0, d)), front, back, first.medium, pencil.medium)
            for (a, b), (c, d) in (pencil.state(back) @ inverse).tolist()
        )
        found.append((plane, across))
    return found
