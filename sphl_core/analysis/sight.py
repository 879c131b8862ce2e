"""What an eye sees of a source: each way by which its light reaches the pupil, and the image on that way."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sphl_core.analysis.imaging import Imaging
from sphl_core.analysis.planes import crossings
from sphl_core.analysis.routes import Route, along
from sphl_core.arrays import Floats
from sphl_core.elements.eye import Eye
from sphl_core.geometry.axes import Axes, dot
from sphl_core.light.rays import Rays
from sphl_core.sources.emitter import Emitter
from sphl_core.sources.shapes import ObjectSource
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace

MOST_SIGHTS = 8
_DEPTH = 40
_FAN = np.linspace(-1, 1, 41)
_ROUND = np.linspace(-np.pi, np.pi, 181)


class Sight(NamedTuple):
    """One way to the eye. An object has a chief ray from its foot and one from its tip, if both are seen."""

    ends: tuple[Imaging, ...]
    eye: Eye

    def to_eye(self, end: Imaging) -> float:
        """From the last meeting, or from the source if there is none."""
        if end.optics is None:
            return float(np.linalg.norm(np.subtract(end.origin, self.eye.position)))
        back = end.optics.back
        return -self.eye.frame.coordinates(back.origin)[0] / dot(back.x, self.eye.frame.x)

    @property
    def distance(self) -> float | None:
        """From the eye to what it sees: negative if the light still converges, and None if it is parallel."""
        end = self.ends[0]
        if end.optics is None:
            return None if end.distant else self.to_eye(end)
        return self.to_eye(end) - end.image.distance if end.image else None

    @property
    def magnification(self) -> float | None:
        return self.ends[0].angular_magnification(self.to_eye(self.ends[0]))


def _fans(source: Emitter) -> list[Floats]:
    """Rows of (height, angle) in the source's frame. An object can be seen from any side."""
    spread = np.radians(getattr(source, "half_angle", 0)) * _FAN
    if isinstance(source, ObjectSource):
        angles = {height: np.union1d(_ROUND, spread + source.slant(height)) for height in (0, source.height)}
        return [np.stack([np.full(len(each), height), each], 1) for height, each in angles.items()]
    if hasattr(source, "half_angle"):
        return [np.stack([0 * spread, spread], 1)]
    return [np.stack([getattr(source, "height", 0) / 2 * _FAN, 0 * _FAN], 1)]


@lru_cache(maxsize=8)
def sights(scene: Scene, source: Emitter, eye: Eye) -> list[Sight]:
    """In the plane of the source's height, the ways with the fewest meetings first."""
    fans, frame = _fans(source), source.frame
    launch, fan = np.concatenate(fans), np.repeat(np.arange(len(fans)), [len(each) for each in fans])
    color, (x, y, _) = source.middle_wavelength, np.array(frame[1:])
    headings = np.cos(launch[:, 1:]) * x + np.sin(launch[:, 1:]) * y
    rays = Rays.of(frame.origin + launch[:, :1] * y, headings, color, jones=(1, 1))
    others = [each for each in scene.elements if each != eye]
    scene = replace(scene, elements=others, sources=(), depth=min(scene.depth, _DEPTH), min_power=1e-9)
    tree = trace(scene, rays, ghosts=False, budget=20_000)
    hits = crossings(tree, eye.position, eye.axis)
    hits = hits[abs(hits.z) <= eye.height / 2]
    ways = len(fans) * tree.path[hits.row] + fan[tree.root[hits.row]]
    found: dict[object, list[Imaging]] = {}
    for way in np.unique(ways):
        these = hits[ways == way]
        these = these[np.argsort(tree.root[these.row])]
        root, height = tree.root[these.row], these.y
        around = np.flatnonzero((np.diff(root) == 1) & (height[:-1] * height[1:] < 0))
        nearest = int(abs(height).argmin())
        start = launch[root[nearest]]
        if len(around):  # the middle of the pupil lies between two of the rays
            nearest = around[abs(height[around]).argmin()]
            one, other = launch[root[nearest : nearest + 2]]
            start = one + (other - one) * height[nearest] / (height[nearest] - height[nearest + 1])
        elif abs(height[nearest]) > eye.height / 2:
            continue
        route = Route.of(tree, scene, int(these.row[nearest]))
        if route.steps not in found and len(found) == MOST_SIGHTS:
            break
        up, angle = start.tolist()
        line = Axes.at(frame.point(0, up), frame.vector(float(np.cos(angle)), float(np.sin(angle))))
        end = along(route, line, color, not hasattr(source, "half_angle"))
        if end.optics or not route.steps:
            found.setdefault(route.steps, []).append(end)
    return [Sight(tuple(ends), eye) for ends in found.values()]
