"""Small traces that are kept, since much of a figure's light stays as it was from one picture to the next."""

from collections import OrderedDict
from typing import Any, TypeVar

import numpy as np

from sphl_core.light.rays import Rays
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import Subject, as_scene, trace
from sphl_core.tracing.tree import RayTree

MOST_TREES, MOST_SEGMENTS = 16, 10_000  # so about 20 MB at most

T = TypeVar("T")
_trees: OrderedDict[object, RayTree] = OrderedDict()


def frozen(record: T) -> T:
    """Makes its arrays read-only, so that it can be shared."""
    for column in vars(record).values():
        if isinstance(column, np.ndarray):
            column.flags.writeable = False
    return record


def retrace(scene: Subject, rays: Rays | None = None, **options: Any) -> RayTree:
    """As `trace`, but equal arguments may give the very same tree, whose arrays are therefore read-only."""
    whole: Scene = as_scene(scene, options.pop("depth", None), options.pop("min_power", None))
    rays = whole.rays() if rays is None else rays
    if len(rays) > MOST_SEGMENTS:
        return trace(whole, rays, **options)
    fixed = not any(column.flags.writeable for column in vars(rays).values())
    light = rays if fixed else tuple(column.tobytes() for column in vars(rays).values())
    key = whole.elements, whole.medium, whole.depth, whole.min_power, light, *options.items()
    tree = _trees.pop(key, None)
    if tree is None:
        tree = frozen(trace(whole, rays if fixed else frozen(rays.copy()), **options))
    if len(tree) <= MOST_SEGMENTS:
        _trees[key] = tree
        if len(_trees) > MOST_TREES:
            _trees.popitem(last=False)
    return tree
