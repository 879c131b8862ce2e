"""A picture: each card is put where the traced rays find it, spread by their spot, and laid over the last."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sphl_core.arrays import Floats
from sphl_core.pictures.blur import convolved, filled, kernels, smeared
from sphl_core.pictures.cards import Card, Light, Painting, Places
from sphl_core.pictures.survey import Detail, Met, Survey

SHARP = 0.35  # pixels: a spot of a smaller radius changes nothing that shows


def picture(rays: Survey, cards: Sequence[Card]) -> Light:
    """The light (3, rows, columns) that a viewer gets from some cards, of which the farthest comes first."""
    detail = rays.detail
    total = np.zeros((3, detail.rows, detail.columns), np.float32)
    grid, zones = rays.on(cards)
    light = grid.light.sum(-1)
    seen: NDArray[Any] = (grid.places * grid.light).sum(-1) / np.maximum(light, 1e-300)

    # The nearest plain enlargement, middle + right·x + up·y, also stands in where no ray gets through.
    terms, green = _terms(detail), light.shape[1] // 2
    known = terms * (light[:, green, None] / (light.max() or 1))
    fits = np.linalg.solve(known @ terms.T + 1e-9 * np.eye(3), known @ seen[:, green, :, None])[..., 0]
    plain: NDArray[Any] = (fits @ terms)[:, None]
    seen = np.where(light > 0, seen, plain)
    bent = abs(_in_pixels(seen - plain, fits)).max((1, 2))

    if detail.smooth:
        spots = filled(zones, 3000)
    else:
        shares = zones.light / np.maximum(zones.light.sum(-1, keepdims=True), 1e-300)
        mean = (zones.places * shares).sum(-1, keepdims=True)
        spots = Met((zones.places - mean) * (shares > 0), shares)
    offsets = _in_pixels(spots.places, fits)
    for n in np.flatnonzero(light.any((1, 2))).tolist():
        middle, right, up = fits[n].tolist()
        layer = _Layer(cards[n].painting, detail, middle, right, up, seen[n], float(bent[n]))
        layer.lay_on(total, offsets[n], spots.light[n])

    shade = (light.max(0) / detail.few).reshape(-1, detail.grid, detail.grid).astype(np.float32)
    total *= _on_pixels(shade, np.arange(detail.columns), np.arange(detail.rows), detail)
    return np.maximum(total, 0, out=total)


@cache
def _terms(detail: Detail) -> Floats:
    points = detail.points(detail.grid) * (detail.columns / 2)
    return np.stack([np.ones(len(points)), points.real, points.imag])


def _in_pixels(shifts: Places, fits: Places) -> Places:
    """The steps in the picture that go with some steps on each card."""
    _, right, up = fits.conj().T.reshape(3, -1, *[1] * (shifts.ndim - 1))
    steps: Places = ((shifts * right).imag * 1j - (shifts * up).imag) / ((right * up.conj()).imag + 1e-60)
    return steps


def _between(values: NDArray[Any], x: Floats, y: Floats) -> NDArray[Any]:
    """Rows and columns at fractional places, along straight lines that go on beyond the ends."""
    for axis, places in ((-1, x), (-2, y)):
        low = np.minimum(np.maximum(places, 0), values.shape[axis] - 2).astype(np.intp)
        share, first = (places - low).astype(np.float32), values.take(low, axis)
        values = first + (values.take(low + 1, axis) - first) * (share if axis == -1 else share[:, None])
    return values


def _on_pixels(grid: NDArray[Any], x: NDArray[Any], y: NDArray[Any], detail: Detail) -> NDArray[Any]:
    cells = grid.shape[-1] - 1
    return _between(grid, (x + 0.5) * (cells / detail.columns), (y + 0.5) * (cells / detail.rows))


@dataclass(frozen=True)
class _Layer:
    """One card in a picture. Places in the picture are in pixels, and those on the card in its heights."""

    painting: Painting
    detail: Detail
    middle: complex  # the place on the card that the picture's middle sees
    right: complex  # and the steps on it for a pixel to the right and a pixel up
    up: complex
    seen: Places  # by each color and each point of the grid
    bent: float  # pixels: how far that departs from a plain enlargement

    def window(self, reach: float) -> tuple[slice, slice]:
        """The rows and columns that the card's light can reach."""
        _, rows, columns = self.painting.light.shape
        ends = zip((-columns / rows, columns / rows, -1, 1), self.painting.clear_edges, strict=True)
        left, right, bottom, top = (end / 2 if clear else end * 1e6 for end, clear in ends)
        corners = [complex(x, y) - self.middle for x in (left, right) for y in (bottom, top)]
        area, slack = (self.right.conjugate() * self.up).imag + 1e-60, reach + self.bent + 2

        def span(across: complex, size: int) -> slice:
            along = [size / 2 + (corner * across.conjugate()).imag / area for corner in corners]
            ends = (0, size) if self.painting.opaque else (min(along) - slack, max(along) + slack)
            return slice(*(int(min(max(end, 0), size)) for end in ends))

        return span(self.right, self.detail.rows), span(-self.up, self.detail.columns)

    def sharp(self, x: Floats, y: Floats, step: float) -> Light:
        detail, at, count = self.detail, self.painting.at, 3 if self.painting.opaque else 4
        grain, smooth = step * max(abs(self.right), abs(self.up)), detail.smooth or step > 1.5
        if self.bent + detail.columns * (abs(self.right.imag) + abs(self.up.real)) / (grain or 1) < SHARP / 4:
            # Neither distorted nor turned, so each row and each column sees one of the painting's.
            right = self.middle.real + self.right.real * (x - (detail.columns - 1) / 2)
            above = self.middle.imag + self.up.imag * (y - (detail.rows - 1) / 2)
            return at(right, above[:, None], grain, slice(count), smooth)
        places = _on_pixels(
            self.seen.reshape(-1, detail.grid, detail.grid).astype(np.complex64), x, y, detail
        )
        if len(places) == 1:
            return at(places[0].real, places[0].imag, grain, slice(count), smooth)
        colors = enumerate(places[[0, 1, 2, 1][:count]])
        return np.concatenate([at(c.real, c.imag, grain, slice(n, n + 1), smooth) for n, c in colors])

    def lay_on(self, total: Light, offsets: Places, shares: Floats) -> None:
        """`offsets` and `shares` are the rays of each color's and each zone's spot."""
        detail, radius = self.detail, float(abs(offsets).max())
        rows, columns = self.window(radius)
        x, y = np.arange(columns.start, columns.stop, 1.0), np.arange(rows.start, rows.stop, 1.0)
        if not (len(x) and len(y)):
            return
        if radius < SHARP:
            light = self.sharp(x, y, 1)
        else:
            # A wide blur leaves no fine detail, so it is worked out on larger pixels.
            step = max(1.0, radius / (16 if detail.smooth else 3))
            reach = math.ceil(radius / step - 1e-9)
            wide, tall = (
                each[0] + step * np.arange(-reach, max(math.ceil((len(each) - 1) / step), 1) + reach + 1)
                for each in (x, y)
            )
            light = self.sharp(wide, tall, step)
            if detail.smooth:
                spots = kernels(offsets / step, shares, reach)
                light = self.spread(light, spots, wide[reach:-reach], tall[reach:-reach])
            else:
                # Sharing rays among large pixels and enlarging those also spreads light: allow for it.
                square = (abs(offsets / step) ** 2 * shares).sum(-1, keepdims=True)
                part = np.sqrt(np.maximum(1 - min(0.85, step - 0.7) / (square + 1e-9), 0.3))
                light = self.smear(light, offsets * part / step, shares, wide[reach:-reach], tall, reach)
            light = _between(light, (x - x[0]) / step, (y - y[0]) / step) if step > 1 else light
            light = light[:, : len(y), : len(x)]
        if len(light) == 4:
            total[:, rows, columns] *= 1 - light[3]
            total[:, rows, columns] += light[:3]
        else:
            total[:] = light

    def smear(self, sharp: Light, offsets: Places, shares: Floats, x: Floats, y: Floats, reach: int) -> Light:
        """A draft's blur: across and then up, as far as the rays spread each way."""
        side, steps = self.detail.zones, np.arange(-reach, reach + 1).reshape(-1, 1, 1, 1, 1)
        near = np.maximum(1 - abs(np.array([offsets.real, offsets.imag]) - steps), 0)
        taps = (near * shares).sum(-1).astype(np.float32).reshape(len(steps), 2, -1, side, side)
        taps = taps if len(shares) in (1, len(sharp)) else taps[:, :, [0, 1, 2, 1]]
        if side > 1:  # within the outer zones, and no further
            inside = x.clip(0, self.detail.columns - 1), y.clip(0, self.detail.rows - 1)
            taps = _on_pixels(taps, *inside, self.detail)
        up = taps[:, 1, :, reach:-reach] if side > 1 else taps[:, 1]
        return smeared(smeared(sharp, taps[:, 0], -1), up, -2)

    def spread(self, sharp: Light, spots: Light, x: Floats, y: Floats) -> Light:
        """Each zone's spot blurs the part around it, and fades into those of its neighbors."""
        detail, edge = self.detail, spots.shape[-1] - 1
        if detail.zones == 1:
            return convolved(sharp, spots[:, 0])
        tents = []
        for places, size in ((y, detail.rows), (x, detail.columns)):
            among = ((places + 0.5) / size).clip(0, 1) * (detail.zones - 1)
            shares = (1 - abs(among - np.arange(detail.zones)[:, None])).astype(np.float32)
            tents.append([(n, share[share > 0], int((share > 0).argmax())) for n, share in enumerate(shares)])
        light = np.zeros((len(sharp), len(y), len(x)), np.float32)
        for row, tall, low in tents[0]:
            for column, broad, left in tents[1]:
                if len(tall) and len(broad):
                    high, right = low + len(tall), left + len(broad)
                    part = sharp[:, low : high + edge, left : right + edge]
                    blurred = convolved(part, spots[:, row * detail.zones + column])
                    light[:, low:high, left:right] += blurred * (tall[:, None] * broad)
        return light
