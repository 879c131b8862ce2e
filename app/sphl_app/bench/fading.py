"""Light that a material absorbs along its way."""

import numpy as np

from sphl_core.arrays import Floats, Ints
from sphl_core.tracing.tree import Event, RayTree

_PIECES = 12
_SEEN = 8  # lengths of decay, beyond which a ray is too faint to draw


def lost_on_the_way(tree: RayTree) -> Floats:
    """The part of `tree.absorbed` that each segment loses before its far end."""
    followed = np.where(tree.event == Event.NONE, 0, tree.length)
    lost: Floats = np.minimum(-tree.power * np.expm1(-tree.decay * followed), tree.absorbed)
    return lost


def in_pieces(tree: RayTree, rows: Ints, length: Floats) -> tuple[Ints, Floats, Floats, Floats]:
    """Segments that fade are cut up. Gives each piece its place in `rows`, two distances and a share."""
    decay = tree.decay[rows]
    counts = np.where(decay * length > 0.05, _PIECES, 1)
    place = np.repeat(np.arange(len(rows)), counts)
    step = (np.where(decay * length > _SEEN, _SEEN / np.maximum(decay, 1e-300), length) / counts)[place]
    near = (np.arange(len(place)) - (counts.cumsum() - counts)[place]) * step
    return place, near, near + step, tree.fading(rows[place], near + step / 2)
