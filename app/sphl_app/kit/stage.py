"""A stage, while a figure draws its scene on it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit.angles import angle_marks, arrowheads
from sphl_app.kit.controls import Controls
from sphl_app.kit.drawing import Drawing
from sphl_app.kit.handles import Move
from sphl_app.kit.marks import Curve, Extent, Glow, Lines, Mark, Point
from sphl_app.kit.optics import element_marks, flat, light_colors, ray_lines
from sphl_app.kit.solids import solid_marks
from sphl_app.kit.space import Camera
from sphl_app.kit.subtree import Subtree
from sphl_app.kit.views import Stage
from sphl_core.analysis.paths import Paths
from sphl_core.arrays import Floats
from sphl_core.tracing.scene import Element

Projection = Callable[[Floats], Floats]  # from points of the scene, (N, 3) in mm, to the view, (N, 2)
REACH = 1000  # mm that an escaping ray is drawn out to


class StageDrawing(Drawing):
    """Light and elements are given in the scene's own millimeters, and `project` brings them into the view.

    It starts as the plane z = 0, and a figure may set another to turn, shift or rescale what it draws next.
    All other marks are in the view's units.
    """

    def __init__(
        self,
        name: str,
        settings: Controls,
        moves: dict[str, Move],
        blank: Stage,
        camera: Camera | None = None,
    ) -> None:
        left, right, bottom, top = self.extent = blank.extent
        super().__init__(
            name, settings, moves, (right - left, top - bottom if blank.stretch else right - left)
        )
        self.blank, self.camera = blank, camera
        self.project: Projection = camera.project if camera else flat
        self.light: list[tuple[Glow | Lines, Projection]] = []  # the marks that show traced rays

    def segments(self, paths: Paths, reach: float = REACH) -> Floats:
        """As they are seen here: a row of x0, y0, x1, y1 each."""
        return np.concatenate([self.project(paths.start), self.project(paths.extended(reach))], 1)

    def _show(self, mark: Glow | Lines, within: Extent | Floats | None) -> None:
        if within is not None:
            mark = replace(mark, segments=clipped(np.asarray(mark.segments), within))
        self.marks.append(mark)
        self.light.append((mark, self.project))

    def beam(
        self,
        paths: Paths,
        width: float,
        color: str | None = "orange",
        *,
        gain: ArrayLike = 1,
        boost: float = 1,
        tags: ArrayLike | None = None,
        reach: float = REACH,
        within: Extent | Floats | None = None,
    ) -> None:
        """Many rays as light, of full brightness where the sources' light is `width` wide.

        With no `color` each ray has its wavelength's, and a spectrum adds up to white. A ray is drawn with
        the `boost`th root of its power, so a boost above 1 shows ghosts; the figure should then say so.
        """
        given = paths.given_power
        levels = paths.power / given.max(initial=1e-300)
        if boost != 1:  # twins each carry half of a ray, and must still add up to one
            twins = len(paths.given) / max(len(given), 1)
            levels = (twins * levels) ** (1 / boost) / twins
        tint, tints, hues = (color, None, 1) if color else light_colors(paths)
        spacing = width * hues / max(len(given), 1)
        self._show(Glow(self.segments(paths, reach), levels * gain, spacing, tint, tints, tags), within)

    def rays(
        self,
        paths: Paths,
        color: str = "amber",
        width: float | None = None,
        opacity: ArrayLike = 1,
        *,
        tags: ArrayLike | None = None,
        reach: float = REACH,
        within: Extent | Floats | None = None,
    ) -> None:
        """Single rays. With no `width`, each is as wide and as bright as the logarithm of its power.

        `tags` and `opacity` may be given for each of `paths.once`.
        """
        once, tree = paths.once, paths.tree
        segments = self.segments(once, reach)
        if width is not None:
            return self._show(Lines(segments, color, width, opacity, rays=True, tags=tags), within)
        power = np.bincount(tree.twin, tree.power, len(tree))[once.rows]
        return self._show(
            ray_lines(segments, power / paths.given_power.max(initial=1e-300), color, tags), within
        )

    def subtree(self, ray: Paths, color: str = "amber", *, nodes: bool = True) -> Subtree:
        """One source's single ray with all its branches, labeled as in the paper. It has a `table()`."""
        subtree = Subtree(ray.apart(), self.extent, self.project, color=color)
        rays, *others = subtree.marks(nodes=nodes)
        assert isinstance(rays, Lines)
        self._show(rays, None)
        self.add(others)
        return subtree

    def virtual(self, paths: Paths, to: ArrayLike, color: str, opacity: float = 0.7) -> None:
        """Rays drawn back, dashed, as far as the point that they seem to come from."""
        once, point = paths.once, np.append(to, 0)[:3]
        back = ((point - once.start) * once.direction).sum(1).clip(-REACH, 0)
        ends = self.project(once.start), self.project(once.start + back[:, None] * once.direction)
        self.lines(np.hstack(ends), color, 1.25, opacity, dashed=True)

    def arrowheads(self, points: ArrayLike, directions: ArrayLike, size: float, color: str = "amber") -> None:
        self.add(arrowheads(points, directions, size, color))

    def elements(self, *elements: Element, color: str = "glass", faces: Mapping[str, str] = {}) -> None:
        """Their cross-sections in the plane z = 0. `faces` tints faces by name."""
        for element in elements:
            marks = element_marks(element, faces, color)
            self.add(marks if self.project is flat else map(self._projected, marks))

    def _projected(self, mark: Mark) -> Mark:
        assert isinstance(mark, Curve)
        return replace(mark, points=self.project(np.pad(np.asarray(mark.points), ((0, 0), (0, 1)))))

    @contextmanager
    def inside(
        self, element: Element, color: str = "glass", faces: Mapping[str, str] = {}, steps: int = 48
    ) -> Iterator[None]:
        """An element in 3D. What is drawn in the `with` block seems to run inside its glass."""
        assert self.camera, "only a stage with a camera shows solids"
        behind, in_front = solid_marks(self.camera, element, faces, color, steps)
        self.add(behind)
        yield
        self.add(in_front)

    def axis(self, y: float = 0) -> None:
        """The optical axis."""
        self.line((-REACH, y), (REACH, y), "faint", 1)

    def angle(
        self,
        center: Point,
        radius: float,
        start: float,
        end: float,
        color: str,
        name: str = "",
        fill: float = 0.16,
    ) -> None:
        """A sector between two directions, in degrees from +x, labeled with its size."""
        self.add(angle_marks(center, radius, start, end, color, name, fill))

    @property
    def view(self) -> Stage:
        return replace(self.blank, marks=self.stacked, tap=self.tap)


def clipped(segments: Floats, extent: Extent | Floats) -> Floats:
    """The parts of segments within a box, or within a box each. One that misses it has no length."""
    start, run = segments[:, :2], segments[:, 2:] - segments[:, :2]
    low, high = (np.reshape(extent, (-1, 2, 2)).transpose(2, 0, 1) - start) / np.where(run == 0, 1e-30, run)
    last = np.maximum(low, high).min(1).clip(0, 1)
    first = np.minimum(low, high).max(1).clip(0, last)
    return np.hstack([start + first[:, None] * run, start + last[:, None] * run])
