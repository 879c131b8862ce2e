"""The coherent screen: the pattern that a scene's light makes on a screen, interference included."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sphl_core import checks
from sphl_core.analysis.launch import Mesh
from sphl_core.analysis.planes import Crossings, received
from sphl_core.analysis.superposition import Arrivals, Samples, SpectralLines
from sphl_core.analysis.wavefronts import Tubes, foci, tubes
from sphl_core.arrays import Bools, Floats
from sphl_core.elements.ideal import Diffuser
from sphl_core.elements.stops import Screen
from sphl_core.errors import SphlError
from sphl_core.light.color import line_rgb, srgb_bytes
from sphl_core.sampling import midpoints
from sphl_core.sources.emitter import Emitter
from sphl_core.sources.shapes import Beam, Bundle, LambertianSource, Pattern, PointSource
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import RayTree

MOST_PIXELS = 2048
_BUDGET = 600_000  # segments in one trace
_ON_PLANE = 1e-9  # mm
_ROUGH = 0.01  # wavelengths: a tube whose optical path is less smooth than this is divided


@dataclass(frozen=True, eq=False)
class Fringes:
    """A screen's pattern, with a row for each `y` along its height and a column for each `z` along its width.

    Irradiance is power per mm². If every source is planar there is one column, and it is power per mm.
    """

    y: Floats
    z: Floats
    irradiance: Floats
    without_interference: Floats
    color: Floats  # (rows, columns, 3): the irradiance as linear sRGB

    def image(self) -> NDArray[np.uint8]:
        """The pattern as sRGB bytes, exposed for its bright parts. The first row is the lowest."""
        peak = self.color.max(2)
        lit = peak[peak > 0]
        return srgb_bytes(self.color / (np.quantile(lit, 0.995) if len(lit) else 1))


def coherent_screen(
    scene: Scene, element: int, *, pixels: int = 128, zoom: float = 1.0, draft: bool = False
) -> Fringes:
    """The pattern on the `Screen` that is `scene.elements[element]`, at the middles of square pixels.

    `pixels` span the screen's longer side, or with `zoom` that fraction of it around its center. The screen
    traces rays of its own choosing, so the sources' `count`, `pattern` and `seed` have no effect. `draft`
    traces fewer, which blunts the edges of shadows.
    """
    screen = _screen_of(scene, element)
    pixels, zoom = checks.whole("pixels", pixels, 1, MOST_PIXELS), checks.number("zoom", zoom, 1, 1e6)
    emitters = [source for source in scene.sources if isinstance(source, Emitter)]
    if len(emitters) < len(scene.sources):
        raise SphlError("A coherent screen needs ray, beam, point or Lambertian sources.")
    planar = all(getattr(source, "planar", True) for source in emitters)
    height, width = screen.height / zoom, (screen.width or screen.height) / zoom
    pixel = (height if planar else max(height, width)) / pixels
    counts = max(1, round(height / pixel)), 1 if planar else max(1, round(width / pixel))
    y, z = (pixel * count * (midpoints(count) - 0.5) for count in counts)
    view = _View(scene, element, y, z, pixel, planar, draft)

    total, apart, color = np.zeros(counts), np.zeros(counts), np.zeros((*counts, 3))
    on = np.ones(counts) if screen.width or planar else np.hypot(y[:, None], z) <= screen.height / 2
    for wavelength in sorted({each for source in emitters for each in source.wavelengths}):
        together, separate = (on * each.reshape(counts) for each in view.exposure(emitters, wavelength))
        total, apart = total + together, apart + separate
        color += together[..., None] * line_rgb(np.clip(wavelength, 400, 700))
    return Fringes(y, z, total, apart, color)


def _screen_of(scene: Scene, element: int) -> Screen:
    if not isinstance(scene, Scene):
        raise SphlError(f"A coherent screen needs a Scene, not {type(scene).__name__}.")
    screens = {number: each for number, each in enumerate(scene.elements) if isinstance(each, Screen)}
    if not screens:
        raise SphlError("The scene has no Screen to show fringes on.")
    element = checks.whole("element", element, 0, len(scene.elements) - 1)
    if element not in screens:
        raise SphlError(f"Element {element} is not a Screen. Choose {' or '.join(map(str, screens))}.")
    return screens[element]


@dataclass(frozen=True, eq=False)
class _View:
    scene: Scene
    element: int
    y: Floats
    z: Floats
    pixel: float
    planar: bool
    draft: bool

    def exposure(self, sources: list[Emitter], wavelength: float) -> tuple[Floats, Floats]:
        """The irradiance of one wavelength at each pixel, with and without interference."""
        points, apart = len(self.y) * len(self.z), np.zeros(len(self.y) * len(self.z))
        groups: dict[tuple[int, int], list[Samples]] = defaultdict(list)  # by coherence id and kind
        lengths: dict[int, float] = defaultdict(lambda: np.inf)
        for number, whole in enumerate(sources):
            weights = np.array(whole.weights or [1.0] * len(whole.wavelengths))
            power = whole.power * weights[np.equal(whole.wavelengths, wavelength)].sum() / weights.sum()
            if not power:
                continue
            source = self._widened(replace(whole, wavelength=wavelength, weights=None, power=power))
            if source.planar and not self.planar:  # spread evenly across the screen's width
                source = replace(source, power=power / (self.pixel * len(self.z)))
            apart += self._scattered(source)
            if isinstance(source, Beam | PointSource):
                label = -1 - number if source.coherence is None else source.coherence
                lengths[label] = min(lengths[label], source.coherence_length or np.inf)
                for kind, cut in self._tubes(source):
                    groups[label, kind].append(cut.at(self.y, self.z))
        together = apart.copy()
        for (label, _), pieces in groups.items():
            arrivals = Arrivals.of(pieces, points)
            light = SpectralLines((wavelength,), coherence_length=lengths[label])
            floor = 1e-2 if self.draft else 1e-4
            together += arrivals.irradiance(light, self.pixel, floor)[:, 0] if label else arrivals.apart
            apart += arrivals.apart
        return together, apart

    def _widened(self, source: Emitter) -> Bundle:
        """A single ray has no wavefront, so it stands for a beam much thinner than a pixel."""
        if isinstance(source, Bundle) and (
            isinstance(source, LambertianSource) or vars(source).get("height", vars(source).get("half_angle"))
        ):
            return source
        shared: dict[str, Any] = {each.name: getattr(source, each.name) for each in fields(Emitter)}
        return Beam(**shared, height=max(self.pixel / 100, 1e-6), planar=self.planar)

    def _tubes(self, source: Beam | PointSource) -> Iterator[tuple[int, Tubes]]:
        """Tubes, by kind: only those of one polarized part that land on one side can interfere.

        Cells that an edge runs through, or across which the phase is too rough, are divided and traced again.
        """
        steps = (512 if source.planar else 32) // (2 if self.draft else 1)
        mesh = Mesh.over(source, steps)
        room, rounds = (2 if self.draft else 6) * len(mesh.cells), 2 if self.draft else 3
        for turn in range(rounds):
            tree = trace(self.scene, mesh.rays(source), budget=_BUDGET)
            hits = self._reaching(tree)
            spots, focused = ([], np.zeros(len(hits), bool)) if turn else foci(mesh, hits, self.pixel)
            cut, again = tubes(mesh, hits[~focused])
            cut = Tubes._make(np.concatenate(each) for each in zip(cut, *spots, strict=True))
            again &= self._near(mesh, hits)
            reach = np.array([self.y[-1], self.z[-1]])[: cut.corners.shape[2]] + self.pixel
            cut = cut.only(((cut.corners.min(1) < reach) & (cut.corners.max(1) > -reach)).all(1))
            again[cut.cell[cut.roughness > _ROUGH * 1e-6 * source.wavelengths[0]]] = True
            parts = min(16, int((room / max(again.sum(), 1)) ** (1 / mesh.nodes.shape[1])))
            done = parts < 2 or turn == rounds - 1 or bool(spots) or not again.any()
            kinds = 2 * (tree.root[cut.row] % (len(tree.rays) // len(mesh.nodes)))
            kinds += tree.direction[cut.row] @ np.array(hits.frame.x) > 0
            kept = done | ~again[cut.cell]
            for kind in np.flatnonzero(np.bincount(kinds[kept])).tolist():
                yield kind, cut.only(kept & (kinds == kind))
            if done:
                return
            mesh = mesh.divided(again, parts)

    def _reaching(self, tree: RayTree) -> Crossings:
        """Rays at the screen's whole plane, so that tubes which overlap its border stay whole."""
        frame = _screen_of(self.scene, self.element).frame
        climb = tree.direction @ np.array(frame.x)
        distance = (
            (frame.origin - tree.start) @ np.array(frame.x) / np.where(abs(climb) > 1e-9, climb, np.nan)
        )
        passing = (distance > _ON_PLANE) & (distance <= tree.length + _ON_PLANE)
        # A ray that ends on the screen but is cut by the depth or the power floor has not met it.
        passing = np.where(tree.element == self.element, tree.meets(self.element), passing)
        row = np.flatnonzero(passing & np.isfinite(distance) & ~self._diffused(tree))
        return Crossings(tree, frame, row, distance[row])

    def _near(self, mesh: Mesh, hits: Crossings) -> Bools:
        """The cells with a ray that lands in or about the picture."""
        landed = np.zeros(len(mesh.nodes), bool)
        close = np.hypot(hits.y, hits.z) < 4 * (self.y[-1] + self.z[-1] + self.pixel)
        landed[hits.number[close]] = True
        return np.asarray(landed[mesh.cells].any(axis=1))

    def _diffused(self, tree: RayTree) -> Bools:
        """Which segments have a diffuser behind them, and so no wavefront."""
        after = np.zeros(len(tree), bool)
        for number, element in enumerate(self.scene.elements):
            if isinstance(element, Diffuser):
                after |= (tree.parent >= 0) & tree.meets(number)[tree.parent]
        for _ in range(int(tree.meetings.max()) if after.any() else 0):
            after |= (tree.parent >= 0) & after[tree.parent]
        return after

    def _scattered(self, source: Bundle) -> Floats:
        """The irradiance of light with no wavefront, from a fixed number of rays counted in each pixel."""
        glowing = not isinstance(source, Beam | PointSource)
        if not glowing and not any(isinstance(each, Diffuser) for each in self.scene.elements):
            return np.zeros(1)
        many = replace(source, count=2000 if self.draft else 40_000, pattern=Pattern.EVEN, seed=0)
        tree = trace(self.scene, many.rays(), budget=_BUDGET)
        hits = received(tree, self.scene, self.element)
        hits = hits if glowing else hits[self._diffused(tree)[hits.row]]
        up, across = (np.append(each, each[-1] + self.pixel) - self.pixel / 2 for each in (self.y, self.z))
        if source.planar:
            power: Floats = np.histogram(hits.y, up, weights=hits.power)[0]
            return np.repeat(power, len(self.z)) / self.pixel
        power = np.histogram2d(hits.y, hits.z, (up, across), weights=hits.power)[0]
        return power.ravel() / self.pixel**2
