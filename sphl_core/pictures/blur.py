"""Blur: the spot that the traced rays of one point make, and a picture spread by it."""

from functools import cache

import numpy as np

from sphl_core.arrays import Floats, Ints
from sphl_core.pictures.cards import Light, Places
from sphl_core.pictures.survey import Met, sunflower

_QUICK = np.array(sorted(2**a * 3**b * 5**c for a in range(1, 12) for b in range(4) for c in range(2)))


def _terms(p: Places, count: int) -> Places:
    """How a miss can depend on the place in the pupil: defocus, astigmatism, coma, spherical, and higher."""
    q = p.conj()
    return np.stack([p**0, p, q, p * p, p * q, p * p * q, q * q, p**3, p * q * q, p**3 * q * q][:count], 1)


@cache
def _pupil(traced: int, dense: int) -> tuple[Places, Places, Places, Ints]:
    few, many, count = sunflower(traced), sunflower(dense), 10 if traced >= 24 else 6
    known, wanted = _terms(few, count), _terms(many, count)
    return known, np.linalg.pinv(known), wanted, abs(many[:, None] - few).argmin(1)


def filled(met: Met, dense: int) -> Met:
    """Many rays, interpolated across the pupil between the traced ones, and measured from their middle."""
    known, inverse, wanted, nearest = _pupil(met.light.shape[-1], dense)
    passed = met.light > 0
    fit: Places
    if passed.all():
        fit = met.places @ inverse.T
    else:
        rows = known.conj().T * passed[..., None, :]
        damping = np.diag([1e-12, 1e-9, *[1e-6] * (known.shape[1] - 2)])  # few rays decide few terms
        fit = np.linalg.solve(rows @ known + damping, rows @ met.places[..., None])[..., 0]
    light = met.light[..., nearest]
    light = light / np.maximum(light.sum(-1, keepdims=True), 1e-300)
    places = fit @ wanted.T
    return Met((places - (places * light).sum(-1, keepdims=True)) * (light > 0), light)


def kernels(offsets: Places, light: Floats, reach: int) -> Light:
    """Each row of rays as a square of pixels, `reach` to either side, that adds up to 1."""
    side, lead = 2 * reach + 1, offsets.shape[:-1]
    x, y = ((reach - each).clip(0, side - 1.001) for each in (offsets.real, offsets.imag))
    column, row, count = x.astype(np.intp), y.astype(np.intp), int(np.prod(lead))
    index = (row * side + column + side**2 * np.arange(count).reshape(*lead, 1)).ravel()
    upper, across = light * (y - row), x - column
    squares = np.zeros(count * side**2)
    for step, part in ((0, light - upper), (side, upper)):
        right = part * across
        squares += np.bincount(index + step, (part - right).ravel(), len(squares))
        squares += np.bincount(index + step + 1, right.ravel(), len(squares))
    spots = squares.reshape(*lead, side, side).astype(np.float32)
    spots[..., reach, reach] += ~light.any(-1)  # where no ray passes, the brightness is already 0
    return spots


def convolved(light: Light, spots: Light) -> Light:
    """Without the border that the spots reach into. Opacity is spread as green is."""
    edge, (rows, columns) = spots.shape[-1] - 1, light.shape[-2:]
    size = _QUICK[_QUICK.searchsorted((rows, columns))].tolist()
    spread = np.fft.rfft2(spots, size)
    spread = spread if len(spots) in (1, len(light)) else spread[[0, 1, 2, 1]]
    whole = np.asarray(np.fft.irfft2(np.fft.rfft2(light, size) * spread, size), np.float32)
    return whole[..., edge:rows, edge:columns]


def smeared(light: Light, taps: Light, axis: int) -> Light:
    """Spread along one axis, by a weight for each step, and without the border that these reach into."""
    size, rows = light.shape[axis] - len(taps) + 1, axis == -2
    parts = [light[:, n : n + size] if rows else light[:, :, n : n + size] for n in range(len(taps))]
    total: Light = parts[0] * taps[0]
    for part, tap in zip(parts[1:], taps[1:], strict=True):
        total += part * tap
    return total
