"""The tubes of light that the cells of a traced wavefront become on a plane.

Rays at the corners of a cell that all came by the same path bound a tube. Within it the optical path is
interpolated from its values and slopes at the corners, and the irradiance is the tube's power over its area.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from sphl_core.analysis.launch import Mesh, cell_size
from sphl_core.analysis.planes import Crossings
from sphl_core.analysis.superposition import Samples
from sphl_core.arrays import Bools, Floats, Ints
from sphl_core.light.polarization import Field

MOST_STRANDS = 400  # paths of one source to one screen; the faintest beyond these are left out
_NUDGE = np.array([3.1e-11, 1.7e-11])  # mm; it keeps a point off the edge that two triangles share
_PIXEL = {  # as cells
    1: np.array([[[-0.5], [0.5]]]),
    2: np.array([[(-0.5, -0.5), corner, (0.5, 0.5)] for corner in ((0.5, -0.5), (-0.5, 0.5))]),
}


class Tubes(NamedTuple):
    """Where tubes of light cut a plane. Arrays are shaped (tubes, corners, ...)."""

    corners: Floats  # y, or y and z
    optical_path: Floats
    slope: Floats  # of the optical path along the plane
    field: Field  # its squared length is the irradiance
    cell: Ints  # (tubes,), of the mesh
    row: Ints  # (tubes,), of the tree at the first corner

    def only(self, which: Bools) -> Tubes:
        return Tubes._make(each[which] for each in self)

    @property
    def roughness(self) -> Floats:
        """How far (mm) the optical path across each tube departs from a parabola."""
        step, slope, path = (np.roll(each, 1, 1) for each in (self.corners, self.slope, self.optical_path))
        guess = ((slope + self.slope) * (step - self.corners)).sum(2) / 2
        worst: Floats = abs(path - self.optical_path - guess).max(1)
        return worst

    def at(self, y: Floats, z: Floats | None = None) -> Samples:
        """At rising heights, or on their grid with rising `z`. Planar light is the same at every z."""
        if self.corners.shape[2] == 2:
            return self._in_triangles(y, np.zeros(1) if z is None else z)
        found = self._in_intervals(y)
        if z is None:
            return found
        point = (found.point[:, None] * len(z) + np.arange(len(z))).ravel()
        return Samples(point, *(np.repeat(each, len(z), axis=0) for each in found[1:]))

    def points_near(self, y: Floats, z: Floats) -> Ints:
        """How many points of a grid `at` has to test for each tube."""
        return self._spans(0, y)[1] * (self._spans(1, z)[1] if self.corners.shape[2] == 2 else len(z))

    def _spans(self, axis: int, places: Floats) -> tuple[Ints, Ints]:
        """The first of the places within each tube's reach along an axis, and their number."""
        along = self.corners[:, :, axis]
        first = np.searchsorted(places, along.min(1))
        return first, np.searchsorted(places, along.max(1)) - first

    def _in_intervals(self, y: Floats) -> Samples:
        first, counts = self._spans(0, y)
        tube, offset = _each(counts)
        point = first[tube] + offset
        (y0, y1), (path0, path1), (slope0, slope1) = (
            each.take(tube, axis=0).reshape(-1, 2).T for each in self[:3]
        )
        width, along = y1 - y0, y[point] - y0
        t, chord = along / width, (path1 - path0) / width
        square, cubic = 3 * chord - 2 * slope0 - slope1, slope0 + slope1 - 2 * chord  # Hermite's cubic
        path = path0 + along * (slope0 + t * (square + t * cubic))
        slope = np.stack([slope0 + t * (slope1 - slope0), np.zeros_like(t)], 1)
        field = self.field.take(tube, axis=0)
        return Samples(point, field[:, 0] + t[:, None] * (field[:, 1] - field[:, 0]), path, slope)

    def _in_triangles(self, y: Floats, z: Floats) -> Samples:
        (low, tall), (left, wide) = self._spans(0, y + _NUDGE[0]), self._spans(1, z + _NUDGE[1])
        tube, offset = _each(tall * wide)
        up, across = np.divmod(offset, wide[tube])
        up, across = up + low[tube], across + left[tube]
        (ay, az), (by, bz) = (self.corners[:, 1:] - self.corners[:, :1]).transpose(1, 2, 0)
        inverse = (np.array([bz, -by, -az, ay]) / (ay * bz - az * by)).take(tube, axis=1)
        dy = y[up] + _NUDGE[0] - self.corners[:, 0, 0].take(tube)
        dz = z[across] + _NUDGE[1] - self.corners[:, 0, 1].take(tube)
        second, third = inverse[0] * dy + inverse[1] * dz, inverse[2] * dy + inverse[3] * dz
        inside = np.flatnonzero((second >= 0) & (third >= 0) & (second + third < 1))
        tube, up, across, second, third = (each[inside] for each in (tube, up, across, second, third))
        weights = np.stack([1 - second - third, second, third], 1)
        # Each corner's value plus half of its slope's prediction: their weighted mean is exact for parabolas.
        base = self.optical_path - (self.slope * self.corners).sum(2) / 2
        slope = np.einsum("nc,nci->ni", weights, self.slope.take(tube, axis=0))
        path = np.einsum("nc,nc->n", weights, base.take(tube, axis=0))
        path += (slope[:, 0] * y[up] + slope[:, 1] * z[across]) / 2
        field = np.einsum("nc,nci->ni", weights, self.field.take(tube, axis=0))
        return Samples(up * len(z) + across, field, path, slope)


def _each(counts: Ints) -> tuple[Ints, Ints]:
    """For a list of lists of these lengths, each item's list and its place in it."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) - np.repeat(np.cumsum(counts) - counts, counts)


def _strands(mesh: Mesh, hits: Crossings) -> tuple[Ints, Ints]:
    """Each ray's node, and a number shared by those of one polarized part that came by one path."""
    twins = len(hits.tree.rays) // len(mesh.nodes)
    node, twin = np.divmod(hits.tree.root[hits.row], twins)
    return node, np.unique(hits.tree.path[hits.row] * twins + twin, return_inverse=True)[1]


def places(mesh: Mesh, hits: Crossings) -> tuple[Floats, Floats]:
    """Where rays land, and the slopes of their optical paths there."""
    if mesh.nodes.shape[1] == 1:
        return hits.y[:, None], hits.u[:, None]
    return np.stack([hits.y, hits.z], 1), np.stack([hits.u, hits.v], 1)


def foci(mesh: Mesh, hits: Crossings, pixel: float) -> tuple[list[Tubes], Bools]:
    """Light that gathers in about a pixel could fall between samples, so it becomes a tube one pixel wide.

    Returns those tubes, and which rays they stand for.
    """
    (node, strand), (place, slope) = _strands(mesh, hits), places(mesh, hits)
    counts = np.bincount(strand)
    center = np.stack([np.bincount(strand, each) / counts for each in place.T], 1)
    spread = np.bincount(strand, ((place - center[strand]) ** 2).sum(1)) / counts
    tight = (spread < pixel**2) & (counts > len(mesh.nodes) / 20)
    shares = (
        np.bincount(mesh.cells.ravel(), np.repeat(mesh.shares, mesh.cells.shape[1])) / mesh.cells.shape[1]
    )
    found, offsets = [], pixel * _PIXEL[place.shape[1]]
    ones = np.ones((*offsets.shape[:2], 1))
    for number in np.flatnonzero(tight):
        rays = np.flatnonzero(strand == number)
        chief = rays[((mesh.nodes[node[rays]] - mesh.nodes[node[rays]].mean(0)) ** 2).sum(1).argmin()]
        power = len(mesh.nodes) * shares[node[rays]] @ hits.power[rays]
        field = hits.field[chief] * np.sqrt(power / hits.power[chief] / pixel ** place.shape[1])
        corners = center[number] + offsets + 1e-3 * pixel
        path = hits.optical_path[chief] + (corners - place[chief]) @ slope[chief]
        cell = np.zeros(len(offsets), np.intp)
        found.append(Tubes(corners, path, ones * slope[chief], ones * field, cell, cell + hits.row[chief]))
    return found, tight[strand]


def surplus(mesh: Mesh, hits: Crossings) -> float:
    """The power of the faintest paths, which `tubes` leaves out."""
    return float(np.sort(np.bincount(_strands(mesh, hits)[1], hits.power))[:-MOST_STRANDS].sum())


class Cells(NamedTuple):
    """The cells of a mesh whose corners all reach a plane by one path, once for each path."""

    cell: Ints  # (tubes,)
    ends: Ints  # (tubes, corners), places among the crossings
    torn: Bools  # for each cell of the mesh, whether an edge runs through it


def whole_cells(mesh: Mesh, hits: Crossings) -> Cells:
    node, strand = _strands(mesh, hits)
    powers = np.bincount(strand, hits.power)
    rank = np.argsort(np.argsort(-powers))[strand] if len(powers) > MOST_STRANDS else strand
    kept = np.flatnonzero(rank < MOST_STRANDS)
    table = np.full((min(len(powers), MOST_STRANDS), len(mesh.nodes)), -1, np.int32)
    table[rank[kept], node[kept]] = kept
    found = table[:, mesh.cells]
    whole = found.min(2) >= 0
    return Cells(np.nonzero(whole)[1], found[whole], ((found.max(2) >= 0) & ~whole).any(0))


def gain(mesh: Mesh, cells: Cells, size: Floats) -> Floats:
    """What turns the field of each corner's ray into an amplitude, in tubes of these sizes.

    Averaging over the tubes around each ray makes the irradiance continuous, and finite on a caustic.
    """
    share, area = (
        np.bincount(cells.ends.ravel(), np.repeat(each, cells.ends.shape[1]))
        for each in (mesh.shares[cells.cell], size)
    )
    return np.asarray(np.sqrt(len(mesh.nodes) * share / np.maximum(area, 1e-300))[cells.ends])


def tubes(mesh: Mesh, hits: Crossings) -> tuple[Tubes, Bools]:
    """The tubes of a traced mesh of one wavelength, and the cells that an edge runs through."""
    cells = whole_cells(mesh, hits)
    cut = tubes_of(mesh, hits, cells)
    return cut.only(cell_size(cut.corners) > 0), cells.torn


def tubes_of(mesh: Mesh, hits: Crossings, cells: Cells) -> Tubes:
    """One for each whole cell, also where it has shrunk to nothing."""
    (place, slope), ends = places(mesh, hits), cells.ends
    field = hits.field[ends] * gain(mesh, cells, cell_size(place[ends]))[..., None]
    return Tubes(place[ends], hits.optical_path[ends], slope[ends], field, cells.cell, hits.row[ends[:, 0]])
