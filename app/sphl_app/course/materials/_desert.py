"""A car on a desert road, painted from where each line of sight ends."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from sphl_app.kit.canvas import Canvas
from sphl_core.arrays import Floats
from sphl_core.light.color import srgb_bytes

Pixels = NDArray[np.uint8]
CAR = 2.0  # m, high and wide
_GROUND = np.array([(214, 178, 122), (74, 72, 76), (232, 228, 214)], np.uint8)  # sand, asphalt and paint


def _bytes(canvas: Canvas) -> Pixels:
    """RGBA, in which a pixel is either clear or covered."""
    *color, cover = canvas.light
    pixels = srgb_bytes(np.stack(color, -1) / np.maximum(cover, 0.5)[..., None])
    return np.dstack([pixels, cover > 0.5])


@cache
def _car() -> tuple[Canvas, Pixels]:
    c = Canvas((-CAR / 2, CAR / 2, 0, CAR), 320)
    for y, half, thickness, color in ((1.66, 0.5, 0.64, "#f5f0e4"), (1.1, 0.74, 0.4, "#d03028")):
        c.stroke([(-half, y), (half, y)], thickness, color)
    c.box(-0.82, 0.82, 1.3, 1.66, "#f5f0e4")
    c.box(-0.94, 0.94, 0.4, 1.1, "#d03028")
    for side in (-1, 1):
        c.stroke([(0.72 * side, 0.15), (0.72 * side, 0.3)], 0.3, "#19191c")
        c.stroke([(0.28 * side, 1.6), (0.48 * side, 1.6)], 0.46, "#284258")
        c.oval((0.66 * side, 0.88), 0.19, "#cdd0d6")
        c.oval((0.66 * side, 0.88), 0.15, "#fff6be")
    for y in (0.66, 0.78, 0.9):
        c.stroke([(-0.3, y), (0.3, y)], 0.07, "#321e1e")
    c.stroke([(-0.9, 0.38), (0.9, 0.38)], 0.16, "#cdd0d6")
    return c, _bytes(c)


@cache
def _distance() -> tuple[Canvas, Pixels]:
    """Sky and hills, by direction in thousandths of a radian."""
    c = Canvas((-9, 9, 0, 9), 256)
    c.wash((0, "#e4ecf0"), (3, "#b0d2f0"), (9, "#5c9ce2"))
    for size, waves, color in ((2.4, 0.55, "#a3accb"), (1.2, 0.8, "#b59482")):
        crags = 0.3 * np.arcsin(np.sin(waves * c.x + 3.2)) + 0.09 * np.arcsin(np.sin(3.7 * waves * c.x))
        c.land(size * (0.7 + crags), color)
    return c, _bytes(c)[..., :3]


def _sampled(painted: tuple[Canvas, Pixels], across: Floats, up: Floats) -> Pixels:
    canvas, pixels = painted
    return pixels.take(canvas.y.searchsorted(up), 0, mode="clip").take(
        canvas.x.searchsorted(across), 1, mode="clip"
    )


def picture(bearings: Floats, rise: Floats, landing: Floats, height: Floats, distance: float) -> Pixels:
    """Columns look along `bearings` (rad). For each row: the slope with which its ray ends, where it lands
    (m, or infinity), and its height at the car's distance.
    """
    pixels, down = _sampled(_distance(), 1000 * bearings, 1000 * rise), np.isfinite(landing)
    ahead = landing[down, None]
    side = abs(ahead * bearings)
    marked = (abs(side - 1) < 0.03) | ((side < 0.04) & (ahead % 16 < 8))
    pixels[down] = _GROUND.take((side < 1.1).astype(np.intp) + marked, 0)
    rows, columns = (height > 0) & (height < CAR) & (landing > distance), abs(bearings * distance) < CAR / 2
    car, patch = _sampled(_car(), distance * bearings[columns], height[rows]), np.ix_(rows, columns)
    pixels[patch] = np.where(car[..., 3:], car[..., :3], pixels[patch])
    return pixels
