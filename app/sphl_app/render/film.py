"""A beam as pixels: its rays are summed in floating point and exposed like film, as `paint/beam.js` does."""

import numpy as np

from sphl_app.kit.style import Film, Theme
from sphl_core.arrays import Floats

_BATCH = 500_000  # steps along rays, which bounds the memory


def expose(lines: Floats, light: Floats, width: int, height: int) -> Floats:
    """(channels, height, width) from lines (N, 4), clear of the edges, and their light (N, channels).

    A line is spread over three pixels by a quadratic B-spline, so that evenly spaced rays sum to an even
    field instead of beating against the pixel grid.
    """
    film = np.zeros((light.shape[1], height * width))
    steep = abs(lines[:, 3] - lines[:, 1]) > abs(lines[:, 2] - lines[:, 0])
    for chosen, order, along, across in ((~steep, [0, 1, 2, 3], 1, width), (steep, [1, 0, 3, 2], width, 1)):
        turned, lights = lines[chosen][:, order], light[chosen]
        batch = _BATCH // max(width, height)
        for start in range(0, len(turned), batch):
            _add(film, turned[start : start + batch], lights[start : start + batch], along, across)
    return film.reshape(-1, height, width)


def _add(film: Floats, lines: Floats, light: Floats, along: int, across: int) -> None:
    """Lines that run mostly along u. One pixel in u or in v is `along` or `across` places in the film."""
    u0, v0, u1, v1 = lines.T
    slope = (v1 - v0) / np.where(u1 == u0, 1, u1 - u0)
    first, last = np.ceil(np.sort([u0, u1], axis=0) - 0.5).astype(np.intp)
    counts = last - first
    u = np.arange(counts.sum()) + np.repeat(last - counts.cumsum(), counts)
    v = np.repeat(v0 + (0.5 - u0) * slope, counts) + u * np.repeat(slope, counts)
    row = v.astype(np.intp)
    at, after, before = u * along + row * across, (v - row) ** 2 / 2, (1 + row - v) ** 2 / 2
    for plane, levels in zip(film, light.T, strict=True):
        weight = np.repeat(levels * np.hypot(1, slope), counts)
        for shift, share in ((-across, before), (0, 1 - before - after), (across, after)):
            np.add.at(plane, at + shift, weight * share)


def develop(film: Floats, tint: Floats, theme: Theme) -> Floats:
    """RGBA from 0 to 255. A film of one channel is in the color `tint`; three keep their hue."""
    most = film.max(axis=0)
    lit = most >= 2 ** Film.stops[0]
    stops, pixels = np.log2(most[lit]), np.zeros((*most.shape, 4))
    if len(film) == 1:
        gain, lift = (np.interp(stops, Film.stops, curve) for curve in (theme.gain, theme.lift))
        color = tint[:, None] * gain + lift
    else:
        hue = film[:, lit] / most[lit]
        color = hue * (theme.pure + (theme.white - theme.pure) * hue.min(axis=0))
    pixels[lit] = np.minimum(np.vstack([color, 255 * np.interp(stops, Film.stops, Film.opacity)]), 255).T
    return pixels
