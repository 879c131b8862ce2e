"""Flat things to take pictures of. Each is a painting, for a figure to put on a card."""

from functools import cache

import numpy as np

from sphl_app.kit.canvas import Canvas
from sphl_core.pictures.cards import Painting
from sphl_core.sampling import spread, uniform


@cache
def ladybug() -> Painting:
    """On a leaf beside a ruler, on endless paper. It is true to life on a card 48 mm tall."""
    c = Canvas((-30, 30, -24, 24), 768)
    c.wash((0, "#efe6d2"))
    c.stroke([(-27, -7), (-17, -2)], 1, "#3c7a34")
    c.oval((1, 4), (21, 10.5), "#58a846", 18)
    c.stroke([(-18, -2.2), (20, 10.2)], 0.45, "#b4e08c")
    for x in (-13.0, -8, -3, 2, 7, 12):
        y, long = 3.7 + 0.325 * x, 1 - (x / 19) ** 2
        c.stroke([(x + 2 * long, y + 8.6 * long), (x, y), (x + 7 * long, y - 5.6 * long)], 0.2, "#b4e08c")
    for side in (-1, 1):
        for y, reach in ((2.6, 1.7), (1, 0.2), (-0.8, -1.8)):
            c.stroke([(0, y), (3.7 * side, y + reach / 3), (4.5 * side, y + reach)], 0.28, "#17171c")
        c.stroke([(0.5 * side, 5), (1.1 * side, 6.3), (1.9 * side, 6.6)], 0.15, "#17171c")
    c.oval((0, 4), (1.9, 1.6), "#17171c")
    c.oval((0, 0.4), (3.1, 3.5), "#e02a20")
    c.stroke([(0, 3.8), (0, -3)], 0.13, "#17171c")
    for side in (-1, 1):
        c.oval((side, 4.6), (0.45, 0.35), "#ffffff")
        for x, y, size in ((1.8, 1.8, 0.5), (1.2, 0.1, 0.7), (1.6, -1.6, 0.48)):
            c.oval((x * side, y), size, "#17171c")
    c.oval((0, 3), 0.6, "#17171c")
    c.oval((-1, 2.4), (0.55, 0.22), "#ffc8c0", 40)
    c.box(-22, 22, -17, -9, "#f7cf52")
    for mm in range(-20, 21):
        c.box(mm - 0.08, mm + 0.08, -9 - (4 if mm % 10 == 0 else 2.8 if mm % 5 == 0 else 1.7), -9, "#17171c")
    return c.painting


@cache
def slide() -> Painting:
    """A printed letter e among stained cells, lit from behind. It is true to life on a card 3 mm tall."""
    c = Canvas((-150, 150, -150, 150), 768)
    c.wash((0, "#f6f1e4"))
    for (x, y), (turn, size) in zip(280 * spread(330, 2).T - 140, uniform(330, 2).T, strict=True):
        if 34 < np.hypot(x, y) < 138:
            wall, inside = ("#3c8a50", "#b4e09a") if x + y / 2 < 12 else ("#a8488c", "#f2bcd8")
            c.oval((x, y), (6 + 2 * size, 4.6), wall, 180 * turn)
            c.oval((x, y), (5.3 + 2 * size, 3.9), inside, 180 * turn)
            c.oval((x + 1, y - 0.5), 1.4, "#4a2c70")
    angle = np.radians(np.linspace(0, 318, 30))
    c.stroke([(-16, 0), *np.stack([17 * np.cos(angle), 20 * np.sin(angle)], 1)], 6.5, "#232848")
    for x, y in 8 * uniform(9, 2, 3).T - 4:
        c.oval((2 * x, 8 + y / 1.5), 0.7, "#3c8a50")
    return c.painting


@cache
def eye_chart() -> Painting:
    """On a stick that goes on downward."""
    c = Canvas((-48, 48, -64, 64), 384)
    c.box(-3, 3, -70, 0, "#75553a")
    c.box(-45, 45, -54, 61, "#30405e")
    c.box(-43, 43, -52, 59, "#fdfbf4")
    for text, y, size in (
        ("F", 38, 30),
        ("PZ", 7, 19),
        ("LEN", -15, 13),
        ("TKVH", -31, 9),
        ("ZEFNPL", -43, 6),
    ):
        c.write(text, (0, y), size, "#17171c")
    return c.painting


@cache
def lens_chart() -> Painting:
    """White on black, which shows color fringes best: straight lines, points of light, and letters."""
    c = Canvas((-160, 160, -120, 120), 576)
    c.wash((0, "#10141e"))
    for x in range(-140, 141, 56):
        c.box(x - 0.6, x + 0.6, -112, 112, "#c4ccdc")
    for y in range(-84, 85, 56):
        c.box(-156, 156, y - 0.6, y + 0.6, "#c4ccdc")
    for column in range(-2, 3):
        for row in range(-1, 2):
            if (row + column) % 2:
                c.oval((56 * column, 56 * row), 1.6, "#ffffff", glow=8)
            else:
                c.write("FPELZ"[(column + 2 * row) % 5], (56 * column, 56 * row + 7), 24, "#ffffff")
                c.write("HNTE", (56 * column, 56 * row - 16), 7, "#ffffff")
    return c.painting


@cache
def lamp() -> Painting:
    """A point of light, a quarter as wide as its card."""
    c = Canvas((-4, 4, -4, 4), 32)
    c.oval((0, 0), 1, "#ff2890", glow=14)
    return c.painting
