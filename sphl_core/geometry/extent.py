"""The box round an intersection of primitives, found by probing it with straight lines."""

from collections.abc import Sequence

import numpy as np

from sphl_core.arrays import Floats
from sphl_core.checks import LONGEST, Vector
from sphl_core.errors import SphlError
from sphl_core.geometry.primitives import Primitive
from sphl_core.geometry.quadrics import CONTACT, Quadrics
from sphl_core.sampling import gaussian, spread

_ROUNDS = 10
_LINES = 192


def extent(primitives: Sequence[Primitive]) -> tuple[Vector, Vector]:
    """The lowest and highest corner of a slightly generous box. An empty or endless solid is refused."""
    quadrics = [each.quadric() for each in primitives]
    stack = Quadrics(quadrics)
    anchors = np.array([each.frame.origin for each in quadrics]).T
    axes = np.array([np.eye(3), *(each.frame[1:] for each in quadrics)]).reshape(-1, 3).T
    scatter = np.vstack(gaussian(*np.split(spread(_LINES, 4), 2)))[:3]

    seeds = _drawn_in(stack, np.hstack([anchors, anchors.mean(axis=1, keepdims=True)]))
    toward = (anchors - anchors.mean(axis=1, keepdims=True)) + 1e-9 * axes[:, :1]
    ends = _probe(stack, np.hstack([anchors, seeds]), np.hstack([axes, toward, scatter]))
    if not stack.contains(ends.mean(axis=0), -CONTACT).all(axis=0).any():
        raise SphlError(
            "The primitives have no space in common, so there is no solid: check each one's side."
        )
    for _ in range(_ROUNDS):
        # Go on from just inside the outermost points, in directions that follow the solid's proportions.
        outermost = ends[0][:, np.concatenate([ends[0].argmin(axis=1), ends[0].argmax(axis=1)])]
        inward = ends[1][:, np.concatenate([ends[0].argmin(axis=1), ends[0].argmax(axis=1)])]
        centered = ends[0] - ends[0].mean(axis=1, keepdims=True)
        stretched = (centered @ centered.T) @ scatter
        found = _probe(stack, outermost + 0.02 * (inward - outermost), np.hstack([axes, scatter, stretched]))
        ends = np.concatenate([np.stack([outermost, inward]), found], axis=2)
    low, high = ends[0].min(axis=1), ends[0].max(axis=1)
    margin = 0.03 * (high - low)
    return tuple((low - margin).tolist()), tuple((high + margin).tolist())


def _drawn_in(stack: Quadrics, points: Floats) -> Floats:
    """Points moved toward the solid, by stepping onto each primitive that they are outside of."""
    for row in np.tile(np.arange(stack.count), 8):
        inward = -stack.normal(np.full(points.shape[1], row), points)
        enter = stack.along(points, inward).enter[row]
        points = points + np.where(~stack.contains(points)[row] & np.isfinite(enter), enter, 0) * inward
    return points


def _probe(stack: Quadrics, points: Floats, directions: Floats) -> Floats:
    """Both ends of the chords through each point in each direction, beside their other ends: (2, 3, ends)."""
    directions = directions[:, directions.any(axis=0)]
    heading = np.tile(directions / np.linalg.norm(directions, axis=0), points.shape[1])
    start = np.repeat(points, directions.shape[1], axis=1)
    near, far, inside = stack.stretches(start, heading, -10 * LONGEST, 10 * LONGEST)
    inside &= far - near > 1e-8
    line = np.nonzero(inside)[1]
    one, other = (start[:, line] + t[inside] * heading[:, line] for t in (near, far))
    ends = np.stack([np.hstack([one, other]), np.hstack([other, one])])
    if (np.abs(ends) > LONGEST).any():
        raise SphlError("The primitives leave the solid open to infinity: close it with one more.")
    return ends
