"""Tracing a scene within what a page can wait for. A heavy one gets fewer rays, and says so."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from sphl_core.analysis.screens import ghosts
from sphl_core.arrays import Bools
from sphl_core.elements.mirror import BeamSplitter
from sphl_core.figures.bench._items import solids
from sphl_core.figures.kit.figure import Quality
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Fate, RayTree

MOST_RAYS = 2000
MOST_DEPTH = 300
_SEGMENTS = 60_000  # at rest, in a scene of a few elements
_DRAFT_SEGMENTS = 3600
_DRAFT_DEPTH = 60
_FEW_PARTS = 12  # each segment is tested against every part, so more parts allow fewer segments


@dataclass(frozen=True)
class Light:
    scene: Scene  # as it was traced
    tree: RayTree
    note: str = ""  # what was left out

    @cached_property
    def direct(self) -> Bools:
        """The segments that are no ghosts."""
        return (
            ~ghosts(self.tree, self.scene) if self.tree.reflections.any() else np.ones(len(self.tree), bool)
        )


def ray_count(scene: Scene) -> int:
    sources: Any = scene.sources
    return sum(source.ray_count for source in sources)


def thinned(scene: Scene, most: int) -> Scene:
    """The scene with about `most` rays at most, and at least one for each source. Their power is kept."""
    share = most / max(ray_count(scene), 1)
    return scene if share >= 1 else replace(scene, sources=[_thinned(each, share) for each in scene.sources])


def _thinned(source: Any, share: float) -> Any:
    wanted, colors = max(int(source.ray_count * share), 1), len(source.wavelengths)
    changes: dict[str, object] = {}
    if colors > max(wanted // 3, 7):  # neighboring colors are merged
        groups = np.array_split(np.arange(colors), max(wanted // 3, 7))
        weights, colors = np.array(source.weights or np.ones(colors)), len(groups)
        changes["wavelength"] = tuple(source.wavelengths[group[len(group) // 2]] for group in groups)
        changes["weights"] = tuple(float(weights[group].mean()) for group in groups)
    if hasattr(source, "count"):
        changes["count"] = min(max(wanted // colors, 3), source.count)
    return replace(source, **changes) if changes else source


def faintest_ray(scene: Scene) -> float:
    sources: Any = scene.sources
    return float(min((each.power / each.ray_count for each in sources if each.power), default=0))


def _lightness(scene: Scene) -> float:
    return min(1, _FEW_PARTS / max(sum(len(each.parts) for each in scene.elements), 1))


def most_depth(scene: Scene) -> int:
    return min(scene.depth, max(int(MOST_DEPTH * _lightness(scene) ** 0.5), 30))


def _raised(scene: Scene, floor: float, depth: int) -> Scene:
    """With no ray followed below this share of the faintest one that is emitted."""
    return replace(scene, min_power=max(scene.min_power, floor * faintest_ray(scene)), depth=depth)


def _starved(scene: Scene, tree: RayTree) -> bool:
    """Whether the budget of segments cut a ray that the scene's own limits would have let go on."""
    allowed = (tree.power >= scene.min_power) & (tree.meetings <= scene.depth)
    return bool((allowed & (tree.fate == Fate.CUT)).any())


def _fine(scene: Scene) -> Light:
    budget, depth = max(int(_SEGMENTS * _lightness(scene)), 2000), most_depth(scene)
    most = min(MOST_RAYS, budget // 8, ray_count(scene))
    for floor, share in ((0, 1), (1e-4, 1), (5e-3, 1), (5e-3, 0.2), (0.05, 0.04)):
        traced = _raised(thinned(scene, int(most * share)), floor, depth)
        tree = trace(traced, budget=budget)
        if not _starved(traced, tree):
            break
    limits = []
    if ray_count(traced) < ray_count(scene):
        limits.append(f"{ray_count(traced):,} of its {ray_count(scene):,} rays")
    if traced.min_power > scene.min_power:
        limits.append(f"no ray fainter than {floor:.2%} of an emitted one")
    if depth < scene.depth and (tree.meetings > depth).any():
        limits.append(f"a depth of {depth}")
    if _starved(traced, tree):
        limits.append(f"{budget:,} segments")
    note = f"This scene is heavy, so the bench traces {' and '.join(limits)}. `sphl trace` follows it all."
    return Light(traced, tree, note if limits else "")


def _draft(scene: Scene, with_ghosts: bool) -> Light:
    budget = max(int(_DRAFT_SEGMENTS * _lightness(scene)), 300)
    faces = 2 * sum(len(solids(each)) for each in scene.elements)
    splitters = sum(isinstance(each, BeamSplitter) for each in scene.elements)
    branching = bool(splitters) or (with_ghosts and faces > 0)
    # The segments of one ray: its main path, and each ghost that is reflected once or twice.
    each = (len(scene.elements) + faces // 2 + 1) * 3 ** min(splitters, 4)
    each += (faces**2 + faces**3 // 6) * branching
    traced = thinned(scene, budget // (2 * each))
    depth = min(most_depth(scene), max(int(_DRAFT_DEPTH * _lightness(scene)), 20))
    traced = _raised(traced, 2e-3 if branching else 0, depth)
    return Light(traced, trace(traced, ghosts=branching, budget=3 * budget))


@lru_cache(maxsize=8)
def _slot(_scene: Scene) -> list[Light]:
    """Holds a scene's full trace, which then also serves while the view is panned or turned."""
    return []


def light_of(scene: Scene, quality: Quality, with_ghosts: bool) -> Light:
    slot = _slot(scene)
    if not slot and quality is Quality.FINE:
        slot.append(_fine(scene))
    return slot[0] if slot else _draft(scene, with_ghosts)
