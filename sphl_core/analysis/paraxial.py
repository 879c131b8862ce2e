"""Focal lengths and cardinal points, measured by tracing rays very near the axis."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sphl_core import checks
from sphl_core.analysis.transport import carried
from sphl_core.arrays import Floats, Ints
from sphl_core.checks import Vector
from sphl_core.elements.ideal import Diffuser, Polarizer, WavePlate
from sphl_core.elements.mirror import BeamSplitter
from sphl_core.elements.stops import Absorber, Aperture, Screen, Slits
from sphl_core.errors import SphlError
from sphl_core.geometry.axes import Axes
from sphl_core.light.materials import D_LINE
from sphl_core.light.rays import Rays
from sphl_core.tracing.scene import Element, Scene
from sphl_core.tracing.tracer import Subject, trace
from sphl_core.tracing.tree import Fate, RayTree

_POWERLESS = (Absorber, Aperture, Slits, Polarizer, WavePlate, Diffuser, BeamSplitter)


@dataclass(frozen=True)
class Paraxial:
    """A system near its axis. `matrix` takes (y, n·θ) at the first vertex to (y, n·θ) at the last.

    Distances run with the light. An afocal system has None for its focal lengths and cardinal points.
    """

    matrix: tuple[tuple[float, float], tuple[float, float]]
    front: Axes  # at the first vertex, with x along the arriving light
    back: Axes  # at the last vertex, with x along the leaving light
    front_index: float
    back_index: float

    @property
    def power(self) -> float:
        """In 1/mm, positive if the system converges."""
        return -self.matrix[1][0]

    @property
    def focal_length(self) -> float | None:
        """From the back principal point to the back focus."""
        return self._per_power(self.back_index)

    @property
    def front_focal_length(self) -> float | None:
        """From the front focus to the front principal point."""
        return self._per_power(self.front_index)

    @property
    def back_focal_distance(self) -> float | None:
        """From the last vertex to the back focus."""
        return self._per_power(self.back_index * self.matrix[0][0])

    @property
    def front_focal_distance(self) -> float | None:
        """From the front focus to the first vertex."""
        return self._per_power(self.front_index * self.matrix[1][1])

    @property
    def foci(self) -> tuple[Vector, Vector] | None:
        """Front and back, as points of the scene. So are the principal and nodal points."""
        return self._points(0, 0)

    @property
    def principal_points(self) -> tuple[Vector, Vector] | None:
        return self._points(self.front_index, self.back_index)

    @property
    def nodal_points(self) -> tuple[Vector, Vector] | None:
        return self._points(self.back_index, self.front_index)

    @property
    def angular_magnification(self) -> float:
        """That of a telescope. With a focal length, it holds for a ray through the first vertex."""
        return self.matrix[1][1] * self.front_index / self.back_index

    def image(self, distance: float) -> tuple[float, float] | None:
        """For an object this far before the first vertex: how far its image is past the last, and how large.

        None if the image is at infinity.
        """
        (a, b), (c, d) = self.matrix
        reduced = checks.number("distance", distance, -1e30, 1e30) / self.front_index
        shrink = c * reduced + d
        return (-self.back_index * (a * reduced + b) / shrink, 1 / shrink) if abs(shrink) > 1e-9 else None

    def _per_power(self, value: float) -> float | None:
        return value / self.power if self.power else None

    def _points(self, front: float, back: float) -> tuple[Vector, Vector] | None:
        """The points that lie front/power after the front focus, and back/power before the back focus."""
        if not self.power:
            return None
        (a, _), (_, d) = self.matrix
        first, second = (front - self.front_index * d) / self.power, (self.back_index * a - back) / self.power
        return self.front.point(first), self.back.point(second)


def paraxial(
    system: Subject, wavelength: float = D_LINE, *, position: Vector | None = None, axis: Vector | None = None
) -> Paraxial:
    """Measure a scene, or one or more elements in air, along the line through `position` along `axis`.

    The line is the first element's own unless given, and the rays lie beside it along its height. They follow
    the main path, also off mirrors, up to an opaque screen. Stops, polarizers, diffusers and beam splitters
    are left out.
    """
    scene = (
        system if isinstance(system, Scene) else Scene(system if isinstance(system, Sequence) else [system])
    )
    elements = [each for each in scene.elements if _counts(each)]
    boxes = [part.shape.box for each in elements for part in each.parts]
    if not boxes:
        raise SphlError("There is no lens or mirror to measure.")
    line: Axes = getattr(elements[0], "frame", Axes())
    if axis is not None:
        line = Axes.at(line.origin, checks.direction("axis", axis))
    if position is not None:
        line = line._replace(origin=checks.point("position", position))
    span = max(math.dist(box.center, line.origin) + box.reach for box in boxes)
    height = 1e-5 * min(box.reach for box in boxes)
    slope, lead = height / span, 1.5 * span
    given = [(0.0, 0.0), (height, 0.0), (-height, 0.0), (0.0, slope), (0.0, -slope)]
    rays = Rays.of(
        [line.point(-lead, y - lead * u) for y, u in given],
        [line.vector(1, u) for _, u in given],
        wavelength,
        field=line.z,
    )
    tree = trace(Scene(elements, medium=scene.medium, depth=1000, min_power=0), rays, ghosts=False)
    last = np.zeros(len(given), np.intp)
    np.maximum.at(last, tree.root, np.arange(len(tree)))
    chief = tree.history(int(last[0]))
    if len(chief) == 1 or len(set(tree.meetings[last])) > 1 or tree.fate[last[0]] == Fate.CUT:
        raise SphlError("Rays near the axis do not pass through the system together: check its axis.")

    front = line._replace(origin=tuple(tree.start[chief[1]].tolist()))
    back = _last_frame(tree, chief, line)
    before, after = _differences(tree, np.arange(len(given)), front), _differences(tree, last, back)
    (a, b), (c, d) = (after @ np.linalg.inv(before)).tolist()
    c = c if abs(c) * span > 1e-8 else 0.0  # below what these rays can tell from none
    return Paraxial(((a, b), (c, d)), front, back, float(tree.index[0]), float(tree.index[last[0]]))


def _counts(element: Element) -> bool:
    return element.opaque if isinstance(element, Screen) else not isinstance(element, _POWERLESS)


def _last_frame(tree: RayTree, chief: list[int], line: Axes) -> Axes:
    """The frame at the chief ray's last meeting, with its height turned and mirrored along the way."""
    up, ahead = carried(np.array(line.y), tree, chief), tree.direction[chief[-1]]
    return Axes(*(tuple(each.tolist()) for each in (tree.start[chief[-1]], ahead, up, np.cross(ahead, up))))


def _differences(tree: RayTree, rows: Ints, frame: Axes) -> Floats:
    """(y, n·θ) on a plane, as the difference within each of the two pairs of rays: a column for each pair."""
    axes = np.array(frame[1:3])
    (x, y), (ahead, up) = axes @ (tree.start[rows] - frame.origin).T, axes @ tree.direction[rows].T
    state: Floats = np.array([y - x * up / ahead, tree.index[rows] * up])
    return state[:, 1::2] - state[:, 2::2]
