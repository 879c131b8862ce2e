"""Étendue, measured from where traced rays lie in phase space."""

import math
from functools import cache

import numpy as np

from sphl_core.analysis.planes import Crossings
from sphl_core.arrays import Floats, Ints
from sphl_core.errors import SphlError
from sphl_core.sources.shapes import LambertianSource, Pattern

_REACH = 4  # neighbors to either side


def etendue(hits: Crossings, source: LambertianSource) -> float | None:
    """The area (mm) or, in 3D, the volume (mm²·sr) of phase space that one source's light fills at a plane.

    The source must have the pattern "grid". Each ray stands for a small cell, whose size at the plane is
    measured from where its neighbors on the same path arrive. So the region may be bent, folded or clipped.
    Every path counts, so trace with `ghosts=False`. Behind a diffuser neighbors part: use `coarse_etendue`
    there. The result is None if light arrives but no ray has its neighbors with it.
    """
    if not isinstance(source, LambertianSource) or source.pattern != Pattern.GRID:
        raise SphlError('Measuring étendue needs a LambertianSource with pattern="grid".')
    if not len(hits) or not source.etendue():
        return 0.0
    if hits.source.min() != hits.source.max():
        raise SphlError("Measure the étendue of one source at a time: select with hits[hits.source == 0].")
    rays, shape = hits.tree.rays, source.grid
    size, own = math.prod(shape), np.flatnonzero(rays.source == hits.source[0])
    if rays.number[own[-1]] - rays.number[own[0]] + 1 != source.ray_count:
        raise SphlError("These crossings are not of the rays of this source.")
    number = hits.number - rays.number[own[0]]
    wanted = np.flatnonzero(number // size == number.min() // size)  # one wavelength stands for all
    key, first = np.unique(hits.tree.path[hits.row[wanted]] * size + number[wanted] % size, return_index=True)
    hits, emitted = hits[wanted[first]], hits.tree.root[hits.row[wanted[first]]]

    axes, half = np.array(source.frame[2:]), len(shape) // 2
    before = [*(axes @ rays.origin[emitted].T)[:half], *(axes @ rays.direction[emitted].T)[:half]]
    after = [*(hits.y, hits.z)[:half], *(hits.u, hits.v)[:half]]
    slopes = _slopes(np.array([*before, *after]), key, shape)
    given, grown = (_determinant(each) for each in np.split(slopes, 2, axis=1))
    known = np.abs(given) > 1e-3 * source.etendue() / size
    if not known.any():
        return None
    # Signs cancel the errors of neighboring cells, and only a change of path can turn the region over.
    growth = np.abs(np.bincount(key[known] // size, grown[known] / given[known])).sum() / known.sum()
    return source.etendue() * len(key) / size * float(growth)


def coarse_etendue(hits: Crossings, height: float, sine: float) -> float:
    """The area (mm) of the plane (y, u) that light fills, as seen with cells `height` mm by `sine` in size.

    It is the exponential of the light's entropy: the area of an evenly lit region that is as spread out. So
    it suits scattered light. It is too large by up to one cell all round the edge, and too small if cells
    hold only a few rays.
    """
    if not (height > 0 and sine > 0):
        raise SphlError("The cells of phase space need a positive height and sine.")
    if not hits.power.any():
        return 0.0
    _, cell = np.unique(np.floor(hits.y / height) + 1j * np.floor(hits.u / sine), return_inverse=True)
    share = np.bincount(cell, hits.power) / hits.power.sum()
    return height * sine * math.exp(-float(share @ np.log(share)))


def _slopes(values: Floats, key: Ints, shape: tuple[int, ...]) -> Floats:
    """How rows of values change per step along each axis of a grid, shaped (axes, rows, rays).

    `key` rises, and is a ray's place in the grid plus a multiple of the grid's size for its path.
    """
    slopes, steps = [], np.arange(-_REACH, _REACH + 1)[:, None]
    for axis, side in enumerate(shape):
        stride = math.prod(shape[axis + 1 :])
        wanted, place = key + stride * steps, key // stride % side + steps
        neighbor = np.minimum(np.searchsorted(key, wanted), len(key) - 1)
        there = (key[neighbor] == wanted) & (place >= 0) & (place < side)
        below, above = there[_REACH - 1 :: -1].cumprod(0).sum(0), there[_REACH + 1 :].cumprod(0).sum(0)
        slopes.append(np.einsum("rsn,ns->rn", values.take(neighbor, axis=1), _stencils()[below, above]))
    return np.array(slopes)


@cache
def _stencils() -> Floats:
    """The weights of a derivative from up to five points, by how many neighbors there are below and above."""
    weights = np.zeros((_REACH + 1, _REACH + 1, 2 * _REACH + 1))
    for below, above in np.ndindex(_REACH + 1, _REACH + 1):
        steps = np.array(sorted(range(-below, above + 1), key=abs)[: _REACH + 1])
        powers = np.arange(len(steps))
        weights[below, above, steps + _REACH] = np.linalg.solve(steps ** powers[:, None], 1.0 * (powers == 1))
    return weights


def _determinant(matrices: Floats) -> Floats:
    if len(matrices) == 2:  # several times faster than the general case
        area: Floats = matrices[0, 0] * matrices[1, 1] - matrices[0, 1] * matrices[1, 0]
        return area
    volume: Floats = np.linalg.det(matrices.T)
    return volume
