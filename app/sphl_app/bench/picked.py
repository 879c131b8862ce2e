"""The one ray that the reader has picked: finding it, and its own tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sphl_app.bench.light import MOST_RAYS, light_of, most_depth, thinned
from sphl_app.kit.definition import Quality
from sphl_app.kit.marks import Mark, Point, Points
from sphl_app.kit.optics import ray_segments
from sphl_app.kit.subtree import Subtree
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Fate, RayTree

_NAMED = 4  # outputs with a label


@dataclass(frozen=True)
class Branches(Subtree):
    """Among several elements a ray has too many outputs to name, so only the brightest are."""

    @cached_property
    def outputs(self) -> dict[int, str]:
        every = Subtree(self.tree, self.extent).outputs
        return {row: every[row] for row in sorted(every, key=lambda row: -self.share[row])[:_NAMED]}

    def sparing_marks(self) -> list[Mark]:
        """Nodes are marked and named only while they are few enough to tell apart."""
        marks = self.marks(nodes=len(self.rows) <= 13)
        return [mark for mark in marks if len(self.rows) <= 80 or not isinstance(mark, Points)]


def _counts(scene: Scene) -> list[int]:
    sources: Any = thinned(scene, MOST_RAYS).sources
    return [source.ray_count for source in sources]


def picked_tree(scene: Scene, ray: Sequence[float], quality: Quality) -> RayTree | None:
    """The tree of the ray with this source and number, down to a floor at which it is whole."""
    if not ray or not 0 <= ray[0] < len(scene.sources):
        return None
    rays = thinned(scene, MOST_RAYS).sources[int(ray[0])].rays()
    rays = rays[rays.number == np.clip(int(ray[1]), 0, rays.number.max())]
    if not (power := float(rays.power.sum())):
        return None
    for floor in (1e-6, 1e-3, 0.05)[quality is Quality.DRAFT :]:
        least = max(scene.min_power, floor * power)
        tree = trace(scene, rays, depth=most_depth(scene), min_power=least, budget=700)
        if not (tree.power[(tree.fate == Fate.CUT) & (tree.meetings <= most_depth(scene))] >= least).any():
            break
    return tree


def nearest_ray(scene: Scene, with_ghosts: bool, point: Point, reach: float) -> tuple[int, ...]:
    """The source and number of the ray that passes nearest, or nothing. A ghost yields to direct light."""
    light = light_of(scene, Quality.FINE, with_ghosts)
    tree = light.tree
    start, stop = np.ascontiguousarray(ray_segments(tree, 1e7)).view(complex).T
    along = stop - start + 1e-12
    relative = (complex(*point) - start) / along
    gap = abs((relative - relative.real.clip(0, 1)) * along)
    rows = np.flatnonzero((gap <= reach) & (light.direct | with_ghosts))
    if not len(rows):
        return ()
    row = rows[np.argmin(gap[rows] + reach * ~light.direct[rows])]
    source = int(tree.source[row])
    numbers = tree.rays.number[tree.rays.source == source]
    place = (tree.number[row] - numbers.min() + 0.5) / (np.ptp(numbers) + 1)  # the trace may hold fewer rays
    return source, int(place * _counts(scene)[source])


def next_ray(scene: Scene, ray: Sequence[float], step: int) -> tuple[int, ...]:
    """For the keys. It starts with a middle ray, and runs on from one source to the next."""
    every = [(source, number) for source, count in enumerate(_counts(scene)) for number in range(count)]
    if tuple(ray) not in every:
        return (0, _counts(scene)[0] // 2) if every else ()
    return every[(every.index((int(ray[0]), int(ray[1]))) + step) % len(every)]
