"""Carrying a vector across a ray along its path, so that it has the same meaning before and after."""

from collections.abc import Sequence
from itertools import pairwise

from sphl_core.arrays import Floats
from sphl_core.tracing.tree import RayTree


def turned(vector: Floats, old: Floats, new: Floats, *, reflected: bool) -> Floats:
    """A vector across the direction `old`, mirrored in the surface or rotated the least way to `new`."""
    mirror = new - old if reflected else new + old
    square = mirror @ mirror
    result: Floats = vector - mirror * (2 * (mirror @ vector) / square) if square else vector
    return result


def carried(vector: Floats, tree: RayTree, rows: Sequence[int]) -> Floats:
    """A vector across the first of these rows, after it has followed them to the last."""
    for old, new in pairwise(rows):
        vector = turned(vector, tree.direction[old], tree.direction[new], reflected=tree.reflected[new])
    return vector
