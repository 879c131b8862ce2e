"""What each screen of a scene receives."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import reduce
from operator import add
from typing import Any

import numpy as np

from sphl_core.analysis.planes import received
from sphl_core.analysis.spots import Spot, spot
from sphl_core.arrays import Bools
from sphl_core.elements.stops import Screen
from sphl_core.geometry.axes import Axes, dot
from sphl_core.tracing.scene import Scene, Solid
from sphl_core.tracing.tree import Event, Fate, RayTree


def ghosts(tree: RayTree, scene: Scene) -> Bools:
    """Which segments carry light that has been partly reflected at the face of a solid."""
    glass = [any(isinstance(part, Solid) for part in element.parts) for element in scene.elements]
    splits = np.array([*glass, False])[tree.element] & (tree.event == Event.SPLIT)
    return tree.inherited(tree.reflected & splits[tree.parent])


def cut_short(tree: RayTree, scene: Scene) -> Bools:
    """Which segments were cut although the scene's own depth and least power would have let them go on."""
    found: Bools = (tree.fate == Fate.CUT) & (tree.power >= scene.min_power) & (tree.meetings <= scene.depth)
    return found


@dataclass
class ScreenTally:
    """The light on a scene's screens, gathered from one tree or from the pieces of a long trace."""

    scene: Scene
    _spots: dict[int, dict[tuple[int, bool], Spot]] = field(init=False)  # by screen, then source and ghost

    def __post_init__(self) -> None:
        self._spots = {
            place: {} for place, each in enumerate(self.scene.elements) if isinstance(each, Screen)
        }

    def add(self, tree: RayTree) -> ScreenTally:
        if self._spots:
            stray = ghosts(tree, self.scene)
            for screen, spots in self._spots.items():
                hits = received(tree, self.scene, screen)
                kind = 2 * hits.source + stray[hits.row]
                for each in np.unique(kind).tolist():
                    if new := spot(hits[kind == each]):
                        key = each // 2, bool(each % 2)
                        spots[key] = spots[key] + new if key in spots else new
        return self

    def report(self) -> list[dict[str, Any]]:
        """Plain data for each screen: all its light, the `direct` light without ghosts, and both by source.

        `angle` is that of the mean direction from the screen's axis, in degrees toward its height.
        """
        screens = []
        for screen, spots in self._spots.items():
            element: Any = self.scene.elements[screen]
            sources = [
                {"source": source}
                | _both(
                    {key: spots[key] for key in ((source, False), (source, True)) if key in spots},
                    element.frame,
                )
                for source in sorted({source for source, _ in spots})
            ]
            named = {"element": screen, "name": element.name}
            screens.append(named | _both(spots, element.frame) | {"sources": sources})
        return screens


def _both(spots: dict[tuple[int, bool], Spot], frame: Axes) -> dict[str, Any]:
    direct = [each for (_, ghost), each in spots.items() if not ghost]
    return _reading(list(spots.values()), frame) | {"direct": _reading(direct, frame)}


def _reading(spots: list[Spot], frame: Axes) -> dict[str, Any]:
    if not spots:
        return {"power": 0.0} | dict.fromkeys(("centroid", "spot_size", "direction", "angle"))
    whole = reduce(add, spots)
    heading = whole.direction
    return {
        "power": whole.power,
        "centroid": list(frame.point(0, whole.y, whole.z)),
        "spot_size": whole.size,
        "direction": heading and list(heading),
        "angle": heading and math.degrees(math.atan2(dot(heading, frame.y), abs(dot(heading, frame.x)))),
    }
