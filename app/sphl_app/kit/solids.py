"""Elements in the 3D view, meshed from the primitives that are traced, and shaded as glass."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sphl_app.kit.marks import Curve, Facets, Mark
from sphl_app.kit.space import Camera
from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.geometry.mesh import mesh
from sphl_core.tracing.scene import Element, Sheet

_LAMP = np.array([-0.36, 0.8, 0.48])  # a unit vector in the camera's axes: above the reader's left shoulder
_GLINT = np.array([-0.21, 0.465, 0.86])  # the normal that mirrors the lamp into the eye


class Layers(NamedTuple):
    """Paint `behind`, then the light, then `in_front`, and rays will seem to run inside the glass."""

    behind: list[Mark]
    in_front: list[Mark]


class _Model(NamedTuple):
    """An element's quadrilaterals, a row each."""

    corners: Floats  # (N, 4, 3)
    normals: Floats  # (N, 4, 3)
    border: Bools  # (N, 4): whether the side from each corner to the next is an edge of its face
    opaque: Bools
    sheet: Bools
    face: Ints  # a place in `names`
    names: Sequence[str]


def _borders(corners: Floats, face: Ints) -> Bools:
    """The sides that no other quadrilateral of the same face shares."""
    # The odd offset keeps round coordinates away from the places where rounding tips over.
    cells = np.floor(corners / (1e-6 * np.ptp(corners, axis=(0, 1)).max()) + 0.318).astype(np.int64)
    keys = cells @ np.array([1, 2**21 + 1, 2**42 + 7], np.int64)  # the browser's own integers have 32 bits
    keys += face[:, None] * np.int64(2**55 + 2**33 + 2**12)
    first = np.unique(keys, return_inverse=True)[1].reshape(-1, 4).astype(np.int64)
    second = np.roll(first, -1, axis=1)
    sides = np.minimum(first, second) * first.size + np.maximum(first, second)
    _, which, counts = np.unique(sides, return_inverse=True, return_counts=True)
    found: Bools = (counts[which].reshape(-1, 4) == 1) & (first != second)
    return found


@lru_cache(maxsize=128)
def _model(element: Element, steps: int) -> _Model:
    found = [(each, isinstance(part, Sheet)) for part in element.parts for each in mesh(part.shape, steps)]
    face = np.repeat(np.arange(len(found)), [len(each.corners) for each, _ in found])
    corners = np.concatenate([each.corners for each, _ in found])
    normals = np.concatenate([each.normals for each, _ in found])
    opaque, sheet = np.array([(each.opaque, thin) for each, thin in found])[face].T
    names = [each.face for each, _ in found]
    return _Model(corners, normals, _borders(corners, face), opaque, sheet, face, names)


def _silhouette(corners: Floats, facing: Floats) -> tuple[Floats, Ints]:
    """Where curved faces turn away from the eye: segments (N, 2, 2), and the facet that each one crosses."""
    following = np.roll(facing, -1, axis=1)
    turns = (facing > 1e-9) != (following > 1e-9)
    row, side = np.nonzero(turns & (turns.sum(axis=1, keepdims=True) == 2))
    share = np.clip(facing[row, side] / (facing[row, side] - following[row, side]), 0, 1)[:, None]
    points = (1 - share) * corners[row, side] + share * corners[row, (side + 1) % 4]
    return points.reshape(-1, 2, 2), row[::2]


def _strokes(segments: Floats, color: str, width: float, opacity: float) -> list[Mark]:
    """One path, so that its joints are no brighter than the rest."""
    points = segments.reshape(-1, 2)
    return [Curve(points, color, width, opacity, breaks=range(2, len(points), 2))] if len(points) else []


def solid_marks(
    camera: Camera, element: Element, colors: Mapping[str, str] = {}, color: str = "glass", steps: int = 48
) -> Layers:
    """One element. `colors` tints faces by name, and `steps` facets make a full circle."""
    model = _model(element, steps)
    seen, middle = camera.project(model.corners), model.normals.mean(axis=1)
    facing, toward = (model.normals.reshape(-1, 3) @ camera.axes[2]).reshape(-1, 4), middle @ camera.axes[2]
    lit = (middle @ (_LAMP @ camera.axes)) * np.where(toward < 0, -1, 1) / 2 + 0.5
    # Glass reflects more toward grazing incidence, which is most of what shows its shape.
    clear = 0.02 + 0.2 * lit**4 + 0.3 * (1 - abs(toward)) ** 3
    front = (toward > 0) & ~model.sheet
    opacity = np.where(
        model.opaque, 0.5, np.where(model.sheet, 0.08 + 0.16 * lit, clear * (0.5 + 0.5 * front))
    )
    shade = np.where(model.opaque, 0.2 + 0.7 * lit**2, 1)

    order = np.argsort(camera.nearness(model.corners[:, 0] + model.corners[:, 2]))
    row, side = np.nonzero(model.border)
    edges, near = np.stack([seen[row, side], seen[row, (side + 1) % 4]], 1), (front | model.sheet)[row]
    contour, crossed = _silhouette(seen, facing)
    tints = [colors.get(name, color) for name in model.names]
    layers, rims = Layers([], []), []
    for tint in dict.fromkeys(reversed(tints)):
        mine = np.array([each == tint for each in tints])[model.face]
        for marks, part in zip(layers, (mine & ~front, mine & front), strict=True):
            if len(rows := order[part[order]]):
                marks.append(Facets(seen[rows], tint, opacity[rows], shade[rows]))
        layers.behind.extend(_strokes(edges[mine[row] & ~near], tint, 1, 0.3))
        rims += _strokes(np.concatenate([edges[mine[row] & near], contour[mine[crossed]]]), tint, 1.5, 0.95)
    glint = 0.3 * np.maximum(middle @ (_GLINT @ camera.axes), 0) ** 40
    if len(rows := np.flatnonzero((glint > 0.004) & front & ~model.opaque)):
        layers.in_front.append(Facets(seen[rows], "#ffffff", glint[rows]))
    layers.in_front.extend(rims)
    return layers


def scenery(camera: Camera, solids: Sequence[tuple[Element, str]], steps: int = 32) -> Layers:
    """Several elements, each with its color, painted from the farthest to the nearest."""
    layers = Layers([], [])
    middles = [_model(element, steps).corners.mean(axis=(0, 1)) for element, _ in solids]
    for place in np.argsort(camera.nearness(np.reshape(middles, (-1, 3)))).tolist():
        element, color = solids[place]
        for marks, more in zip(layers, solid_marks(camera, element, color=color, steps=steps), strict=True):
            marks.extend(more)
    return layers
