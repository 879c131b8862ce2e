"""A source's wavefront as a mesh of rays: intervals for a planar source, and otherwise triangles."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.light.rays import Rays
from sphl_core.sources.shapes import Beam, PointSource


class Mesh(NamedTuple):
    """Cells in coordinates from −1 to 1, over which the source spreads its power evenly."""

    nodes: Floats  # (nodes, dimensions)
    cells: Ints  # (cells, dimensions + 1)
    disk: bool  # otherwise an interval or a square

    @staticmethod
    def over(source: Beam | PointSource, steps: int) -> Mesh:
        line, start = np.linspace(-1, 1, steps + 1), np.arange(steps)
        if source.planar:
            return Mesh(line[:, None], np.stack([start, start + 1], 1), False)
        nodes = np.stack(np.meshgrid(line, line, indexing="ij"), -1).reshape(-1, 2)
        corner = (start[:, None] * (steps + 1) + start).reshape(-1, 1)
        cells = np.concatenate([corner + np.array([0, side, steps + 2]) for side in (1, steps + 1)])
        if getattr(source, "width", None) is not None:
            return Mesh(nodes, cells, False)
        # Each square ring of nodes becomes a circle, so the mesh ends on the source's own edge.
        nodes *= (abs(nodes).max(1) / np.maximum(np.hypot(*nodes.T), 1e-300))[:, None]
        return Mesh(nodes, cells, True)

    @property
    def shares(self) -> Floats:
        """Each cell's share of the source's power."""
        return cell_size(self.nodes[self.cells]) / (np.pi if self.disk else 2.0 ** self.nodes.shape[1])

    def divided(self, which: Bools, parts: int) -> Mesh:
        """A mesh of some of the cells alone, with each side cut into parts."""
        weights, cells = _lattice(self.nodes.shape[1], parts)
        nodes = weights @ self.nodes[self.cells[which]]
        cells = cells + len(weights) * np.arange(len(nodes))[:, None, None]
        return Mesh(nodes.reshape(-1, nodes.shape[2]), cells.reshape(-1, cells.shape[2]), self.disk)

    def rays(self, source: Beam | PointSource) -> Rays:
        """The source's rays through the nodes."""
        places = (self.nodes.T + 1) / 2
        if self.disk:
            y, z = self.nodes.T
            places = np.array([np.minimum(y * y + z * z, 1 - 1e-12), np.arctan2(z, y) / (2 * np.pi)])
        given: dict[str, Any] = {each.name: getattr(source, each.name) for each in fields(source)}
        return (_AimedBeam if isinstance(source, Beam) else _AimedPoint)(**given, places=places).rays()


@dataclass(frozen=True, kw_only=True)
class _AimedBeam(Beam):
    places: Floats

    def _samples(self) -> Floats:
        return self.places


@dataclass(frozen=True, kw_only=True)
class _AimedPoint(PointSource):
    places: Floats

    def _samples(self) -> Floats:
        return self.places


@cache
def _lattice(dimensions: int, parts: int) -> tuple[Floats, Ints]:
    """The nodes of a divided cell, as weights of its corners, and the small cells between them."""
    if dimensions == 1:
        along = np.linspace(0, 1, parts + 1)
        return np.stack([1 - along, along], 1), np.stack([np.arange(parts), np.arange(parts) + 1], 1)
    steps = [(i, j) for i in range(parts + 1) for j in range(parts + 1 - i)]
    node = {step: number for number, step in enumerate(steps)}
    cells = [
        [node[corner], node[i + 1, j], node[i, j + 1]]
        for i, j in steps
        for corner in ((i, j), (i + 1, j + 1))
        if corner in node and i + j < parts
    ]
    return np.array([(parts - i - j, i, j) for i, j in steps]) / parts, np.array(cells)


def cell_size(corners: Floats) -> Floats:
    """The length or area of cells, shaped (cells, corners, dimensions)."""
    side = corners[:, 1:] - corners[:, :1]
    if corners.shape[2] == 1:
        return abs(side[:, 0, 0])
    area: Floats = abs(side[:, 0, 0] * side[:, 1, 1] - side[:, 0, 1] * side[:, 1, 0]) / 2
    return area
