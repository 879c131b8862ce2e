"""Tracing a scene within what a page can wait for. A heavy one gets fewer rays, and says so."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from sphl_app.bench.items import solids
from sphl_app.kit.definition import Quality
from sphl_app.kit.quantities import quantity
from sphl_core.analysis.screens import cut_short, ghosts
from sphl_core.arrays import Bools
from sphl_core.elements.mirror import BeamSplitter
from sphl_core.elements.stops import Screen
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Fate, RayTree

MOST_RAYS = 2000
MOST_DEPTH = 300
_SEGMENTS = 60_000  # at rest, in a scene of a few elements
_MOST_EMISSIONS = 1500  # sources times tries, since each source takes time however few rays it gives
_FEW_RAYS = 20  # which still show a beam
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


def lightness(scene: Scene) -> float:
    """The share of a budget of segments that this scene can have."""
    return min(1, _FEW_PARTS / max(sum(len(each.parts) for each in scene.elements), 1))


def most_depth(scene: Scene) -> int:
    return min(scene.depth, max(int(MOST_DEPTH * lightness(scene) ** 0.5), 30))


def _raised(scene: Scene, floor: float, depth: int) -> Scene:
    """With no ray followed below this share of the faintest one that is emitted."""
    return replace(scene, min_power=max(scene.min_power, floor * faintest_ray(scene)), depth=depth)


def percent(share: float) -> str:
    return quantity(share, "%", 2) if share >= 1e-4 else "under 0.01 %"


def _keeps_main_light(light: Light, scene: Scene) -> bool:
    """Whether the direct light that the bench cut is slight beside what reaches the screens, however dim."""
    tree = light.tree
    screens = np.array([*(isinstance(each, Screen) for each in scene.elements), False])
    landed = light.direct & screens[tree.element] & (tree.fate != Fate.CUT)
    lost = light.direct & cut_short(tree, replace(scene, depth=light.scene.depth))
    whole = tree.power[landed].sum() if screens.any() else tree.ledger.emitted
    return bool(tree.power[lost].sum() <= 1e-3 * whole)


def _fine(scene: Scene) -> Light:
    """Faint ghosts are given up first, and then rays, until the main light is followed to its end."""
    budget, depth = max(int(_SEGMENTS * lightness(scene)), 2000), most_depth(scene)
    most = min(MOST_RAYS, budget // 8, ray_count(scene))
    few = min(most, _FEW_RAYS)
    fewer, fewest = max(most // 5, few), max(most // 25, few)
    tries = [(0, most), (1e-4, most), (5e-3, most), (5e-3, fewer), (5e-3, fewest), (0, few), (0, 1)]
    tried = set()
    for floor, rays in tries:
        traced = _raised(thinned(scene, rays), floor, depth)
        if (attempt := (traced.min_power, ray_count(traced))) in tried:
            continue
        tried.add(attempt)
        light = Light(traced, trace(traced, budget=budget))
        short = bool(light.tree.over_budget)
        if len(tried) * len(scene.sources) >= _MOST_EMISSIONS:
            break
        if (not short or (not floor and rays <= few)) and _keeps_main_light(light, scene):
            break
    traced, tree, limits = light.scene, light.tree, []
    if ray_count(traced) < ray_count(scene):
        limits.append(f"{ray_count(traced):,} of its {ray_count(scene):,} rays")
    if traced.min_power > scene.min_power:
        limits.append(f"no ray fainter than {traced.min_power / faintest_ray(traced):.2%} of an emitted one")
    if depth < scene.depth and (tree.meetings > depth).any():
        limits.append(f"a depth of {depth}")
    if short:
        limits.append(f"{budget:,} segments")
    if not limits:
        return light
    lost = float(tree.power[cut_short(tree, scene)].sum())
    cost = f" That leaves out {percent(lost / tree.ledger.emitted)} of the light." if lost else ""
    note = f"This scene is heavy, so the bench traces {' and '.join(limits)}.{cost}"
    return replace(light, note=f"{note} `sphl trace` follows more.")


def _draft(scene: Scene, with_ghosts: bool) -> Light:
    budget = max(int(_DRAFT_SEGMENTS * lightness(scene)), 300)
    faces = 2 * sum(len(solids(each)) for each in scene.elements)
    splitters = sum(isinstance(each, BeamSplitter) for each in scene.elements)
    branching = bool(splitters) or (with_ghosts and faces > 0)
    # The segments of one ray: its main path, and each ghost that is reflected once or twice.
    each = (len(scene.elements) + faces // 2 + 1) * 3 ** min(splitters, 4)
    each += (faces**2 + faces**3 // 6) * branching
    traced = thinned(scene, budget // (2 * each))
    depth = min(most_depth(scene), max(int(_DRAFT_DEPTH * lightness(scene)), 20))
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
