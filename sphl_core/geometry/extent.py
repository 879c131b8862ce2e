"""The box round an intersection of primitives, found from its corners or by probing it with lines."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from sphl_core.arrays import Floats
from sphl_core.checks import LONGEST, Vector
from sphl_core.errors import SphlError
from sphl_core.geometry.primitives import HalfSpace, Primitive
from sphl_core.geometry.quadrics import CONTACT, Quadrics
from sphl_core.sampling import gaussian, spread

_ROUNDS = 10
_LINES = 192


def extent(primitives: Sequence[Primitive]) -> tuple[Vector, Vector]:
    """The lowest and highest corner of a slightly generous box. An empty or endless solid is refused."""
    corners = _corners(primitives)
    points = _outermost(primitives) if corners is None else corners
    low, high = points.min(axis=1), points.max(axis=1)
    margin = 0.03 * (high - low)
    return tuple((low - margin).tolist()), tuple((high + margin).tolist())


def _corners(primitives: Sequence[Primitive]) -> Floats | None:
    """Those of a closed solid with flat faces alone, shaped (3, corners). Any other has to be probed."""
    planes = [each for each in primitives if isinstance(each, HalfSpace)]
    if len(planes) < len(primitives):
        return None
    # A huge cube closes an endless solid, which then has a corner on it.
    normals = np.vstack([[each.normal for each in planes], np.eye(3), -np.eye(3)])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    levels = np.append((normals[:-6] * [each.point for each in planes]).sum(1), [-2 * LONGEST] * 6)
    triples = np.array(list(combinations(range(len(normals)), 3)))
    triples = triples[abs(np.linalg.det(normals[triples])) > 1e-12]
    points = np.linalg.solve(normals[triples], levels[triples][..., None])[..., 0]
    slack = 1e-10 * abs(points).max(1, keepdims=True) + 1e-12
    points = points[(points @ normals.T - levels > -slack).all(1)]
    if not len(points) or abs(points).max() > LONGEST or (normals @ points.mean(0) - levels).min() <= CONTACT:
        return None
    corners: Floats = points.T
    return corners


def _outermost(primitives: Sequence[Primitive]) -> Floats:
    """Points on the solid's faces, shaped (3, points), among them the furthest in each direction."""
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
    points: Floats = ends[0]
    return points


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
