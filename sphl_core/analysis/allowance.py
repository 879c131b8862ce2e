"""How much work a coherent screen may do for one wave, and what light that has cost it."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from sphl_core.analysis.launch import cell_size
from sphl_core.analysis.screens import cut_short
from sphl_core.analysis.superposition import Arrivals
from sphl_core.analysis.wavefronts import Tubes
from sphl_core.arrays import Floats
from sphl_core.light.polarization import Field
from sphl_core.light.rays import Rays
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import RayTree

_ONE_TRACE = 600_000  # segments
_DEPTH = 60  # under a budget, since a generation takes time however few rays it holds
# These cost about as much as tracing one segment does.
_SAMPLES = 8  # tests of a pixel against a tube
_PAIRS = 10  # pairs of paths at a pixel


def _squared(field: Field) -> Floats:
    return np.asarray((abs(field) ** 2).sum(-1))


@dataclass
class Allowance:
    """`budget` segments to trace, and about as much work again to sample the tubes and to add them."""

    budget: float = math.inf
    traced: int = 0
    sampled: int = 0
    left_out: float = 0.0  # power that was not followed or not drawn

    @property
    def remaining(self) -> float:
        return self.budget - self.traced

    def trace(self, scene: Scene, rays: Rays) -> tuple[RayTree, float]:
        """The tree, and the power of the rays that the scene's own limits would have let go on."""
        depth = scene.depth if self.budget == math.inf else min(scene.depth, _DEPTH)
        tree = trace(scene, rays, depth=depth, budget=int(max(min(self.remaining, _ONE_TRACE), 1)))
        self.traced += len(tree)
        return tree, float(tree.power[cut_short(tree, scene)].sum())

    def affordable(self, scene: Scene, few: Rays, wanted: int) -> int:
        """How many of the wanted rays fit in most of the budget, if they branch as these few do."""
        if self.budget == math.inf:
            return wanted
        count = int(few.number.max()) + 1
        floor = min(scene.min_power * wanted / count, 1e30)  # since each of the few is stronger
        tree, _ = Allowance(self.budget / 6).trace(replace(scene, min_power=floor), few)
        room = max(len(tree), 3 * len(few))  # a trace keeps room for two branches, also where one leaves
        return min(max(int(0.7 * self.budget * count / room), 1), wanted)

    def brightest(self, cut: Tubes, y: Floats, z: Floats, pixel: float) -> Tubes:
        """As many of the brightest tubes as there is room to sample on this grid."""
        costs, room = cut.points_near(y, z), _SAMPLES * self.budget - self.sampled
        if costs.sum() > room:
            level = _squared(cut.field).mean(1)
            order = np.argsort(-level, kind="stable")
            kept = np.zeros(len(order), bool)
            kept[order] = np.cumsum(costs[order]) <= room
            # A tube may reach past the grid, and a planar one is counted by its pixels.
            seen = costs * pixel * (pixel if len(z) > 1 else 1)
            seen = np.minimum(seen, cell_size(cut.corners)) if cut.corners.shape[2] == 2 else seen
            self.left_out += float(level[~kept] @ seen[~kept])
            cut, costs = cut.only(kept), costs[kept]
        self.sampled += int(costs.sum())
        return cut


def strongest_paths(arrivals: Arrivals, budget: float) -> tuple[Arrivals, float]:
    """The paths whose pairs a budget can add, and the summed irradiance of the others, which stays apart."""
    most = max(int(min(2 * _PAIRS * budget / len(arrivals.apart), 1e6) ** 0.5), 2)
    field, path, slope = (each[:most] for each in (arrivals.field, arrivals.optical_path, arrivals.slope))
    return replace(arrivals, field=field, optical_path=path, slope=slope), float(
        _squared(arrivals.field[most:]).sum()
    )
