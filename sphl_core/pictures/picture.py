"""A picture: each card is put where the traced rays find it, spread by their spot, and laid over the last."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sphl_core.arrays import Floats
from sphl_core.pictures.blur import convolved, filled, kernels
from sphl_core.pictures.cards import Card, Light, Places
from sphl_core.pictures.survey import Detail, Met, survey
from sphl_core.pictures.viewers import Viewer
from sphl_core.tracing.scene import Scene

SHARP = 0.35  # pixels: a spot of a smaller radius changes nothing that shows


def picture(scene: Scene, viewer: Viewer, cards: Sequence[Card], detail: Detail) -> Light:
    """The light (3, rows, columns) that a viewer gets from some cards, of which the farthest comes first."""
    rays, total = survey(scene, viewer, detail), np.zeros((3, detail.rows, detail.columns), np.float32)
    brightness = np.zeros((1, detail.grid**2))
    for card in cards:
        grid, zones = rays.on(card)
        if grid.light.any():
            brightness = np.maximum(brightness, grid.light.mean(-1))
            _Layer(card, grid, zones, detail).lay_on(total)
    shade = brightness.reshape(-1, detail.grid, detail.grid).astype(np.float32)
    total *= _on_pixels(shade, np.arange(detail.columns), np.arange(detail.rows), detail)
    return np.maximum(total, 0, out=total)


def _between(values: NDArray[Any], x: Floats, y: Floats) -> NDArray[Any]:
    """Rows and columns at fractional places, along straight lines that go on beyond the ends."""
    for axis, places in ((-1, x), (-2, y)):
        low = np.minimum(np.maximum(places, 0), values.shape[axis] - 2).astype(np.intp)
        share, first = (places - low).astype(np.float32), values.take(low, axis)
        values = first + (values.take(low + 1, axis) - first) * (share if axis == -1 else share[:, None])
    return values


def _on_pixels(grid: NDArray[Any], x: NDArray[Any], y: NDArray[Any], detail: Detail) -> NDArray[Any]:
    cells = detail.grid - 1
    return _between(grid, (x + 0.5) * (cells / detail.columns), (y + 0.5) * (cells / detail.rows))


class _Layer:
    """One card in a picture. Places in the picture are in pixels."""

    def __init__(self, card: Card, grid: Met, zones: Met, detail: Detail) -> None:
        self.painting, self.zones, self.detail = card.painting, zones, detail
        light = grid.light.sum(-1)
        seen = (grid.places * grid.light).sum(-1) / np.maximum(light, 1e-300)

        # The nearest plain enlargement, middle + right·x + up·y, also stands in where no ray gets through.
        points, lit = detail.points(detail.grid) * (detail.columns / 2), light.any(0)
        terms, green = np.stack([np.ones(len(points)), points.real, points.imag]), len(light) // 2
        known = terms * light[green] / light.max()
        fit = np.linalg.solve(known @ terms.T + 1e-9 * np.eye(3), known @ seen[green])
        self.middle, self.right, self.up = fit.tolist()
        plain = fit @ terms
        seen = np.where(light > 0, seen, plain)
        self.bent = float(abs(self.in_pixels((seen - plain)[:, lit])).max())
        self.seen = seen.reshape(-1, detail.grid, detail.grid).astype(np.complex64)

    def in_pixels(self, shift: Places) -> Places:
        """The step in the picture that goes with a step on the card."""
        area = (self.right.conjugate() * self.up).imag or 1e-30
        step: Places = (shift * self.right.conjugate()).imag * 1j - (shift * self.up.conjugate()).imag
        return step / area

    def window(self, reach: float) -> tuple[slice, slice]:
        """The rows and columns that the card's light can reach."""
        _, rows, columns = self.painting.light.shape
        ends = zip((-columns / rows, columns / rows, -1, 1), self.painting.clear_edges, strict=True)
        left, right, bottom, top = (end / 2 if clear else end * 1e3 for end, clear in ends)
        corners = self.in_pixels(np.add.outer([left, right], [1j * bottom, 1j * top]) - self.middle)
        spans, slack = [], reach + self.bent + 2
        for along, size in ((corners.imag, self.detail.rows), (corners.real, self.detail.columns)):
            low, high = size / 2 + along.min() - slack, size / 2 + along.max() + slack
            spans.append(slice(int(min(max(low, 0), size)), int(min(max(high, 0), size))))
        return (
            (slice(0, self.detail.rows), slice(0, self.detail.columns))
            if self.painting.opaque
            else (spans[0], spans[1])
        )

    def sharp(self, x: Floats, y: Floats, step: float) -> Light:
        places, smooth = _on_pixels(self.seen, x, y, self.detail), self.detail.smooth
        grain, count = step * max(abs(self.right), abs(self.up)), 3 if self.painting.opaque else 4
        if len(places) == 1:
            return self.painting.at(places[0], grain, slice(count), smooth)
        colors = enumerate((0, 1, 2, 1)[:count])
        return np.concatenate(
            [self.painting.at(places[c], grain, slice(n, n + 1), smooth) for n, c in colors]
        )

    def lay_on(self, total: Light) -> None:
        detail = self.detail
        spot = filled(self.zones, 3000 if detail.smooth else 240 // detail.zones)
        offsets = self.in_pixels(spot.places)
        radius = float(abs(offsets).max())
        rows, columns = self.window(radius)
        x, y = np.arange(columns.start, columns.stop, 1.0), np.arange(rows.start, rows.stop, 1.0)
        if not (len(x) and len(y)):
            return
        if radius < SHARP:
            light = self.sharp(x, y, 1)
        else:
            # A wide blur leaves no fine detail, so it is worked out on larger pixels.
            step = max(1.0, radius / ((14 if detail.smooth else 3) * (1 if detail.zones == 1 else 2)))
            reach = math.ceil(radius / step)
            wide = [
                each[0] + step * np.arange(-reach, max(math.ceil((len(each) - 1) / step), 1) + reach + 1)
                for each in (x, y)
            ]
            spots = kernels(offsets / step, spot.light, reach)
            light = self.spread(self.sharp(wide[0], wide[1], step), spots, *(w[reach:-reach] for w in wide))
            light = _between(light, (x - x[0]) / step, (y - y[0]) / step) if step > 1 else light
            light = light[:, : len(y), : len(x)]
        if len(light) == 4:
            total[:, rows, columns] *= 1 - light[3]
            total[:, rows, columns] += light[:3]
        else:
            total[:] = light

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
