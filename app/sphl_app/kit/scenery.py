"""Things to take pictures of, out of doors. They stand toward −x, for a viewer near the origin."""

import math
from functools import cache

import numpy as np

from sphl_app.kit.canvas import Canvas
from sphl_core.pictures.cards import Card, Painting
from sphl_core.sampling import uniform

DEPTHS = {"tulips": 600.0, "cat": 2000.0, "cottage": 12000.0}  # mm


def _cloud(canvas: Canvas, x: float, y: float, size: float) -> None:
    for across, up, radius in ((-1, 0, 0.5), (-0.35, 0.3, 0.7), (0.5, 0.15, 0.58), (1.15, -0.03, 0.42)):
        canvas.oval(
            (x + across * size, y + up * size), (radius * size * 1.15, radius * size * 0.8), "#fdf8f0"
        )


@cache
def mountains() -> Card:
    """Infinitely far away, with the horizon at eye level."""
    c = Canvas((-0.8, 0.8, -0.2, 0.4), 576)
    c.wash((0, "#fde3bd"), (0.1, "#b5dcf2"), (0.4, "#4f97dc"))
    c.oval((0.25, 0.175), 0.026, "#ffdf70", glow=1.8)
    for cloud in ((0.07, 0.19, 0.028), (-0.47, 0.26, 0.04), (0.55, 0.23, 0.035), (-0.13, 0.3, 0.025)):
        _cloud(c, *cloud)
    peaks = [-0.78, -0.6, -0.45, -0.3, -0.16, -0.02, 0.07, 0.15, 0.23, 0.33, 0.45, 0.6, 0.78]
    ridge = np.interp(
        c.x, peaks, [0.02, 0.11, 0.05, 0.09, 0.04, 0.12, 0.075, 0.135, 0.06, 0.1, 0.04, 0.09, 0.02]
    )
    ridge += 0.003 * np.sin(170 * c.x) * np.sin(61 * c.x)
    c.land(ridge, "#ffffff")
    c.land(np.minimum(ridge + 0.002, 0.082 + 0.007 * np.arcsin(np.sin(230 * c.x))), "#7784b8")
    hills = 0.008 + 0.016 * np.sin(9 * c.x + 5.5)
    c.land(hills, "#5c9a78")
    for place, size in uniform(80, 2).T:
        x, y, tall = (
            1.5 * place - 0.75,
            hills[int((0.03 + 0.9375 * place) * len(hills))] - 0.014 * size,
            0.024,
        )
        c.polygon(
            [(x - 0.006, y - 0.003), (x + 0.006, y - 0.003), (x, y + tall * (0.6 + size / 2))], "#28604f"
        )
    c.land(-0.035 + 0.01 * np.sin(6 * c.x + 1), "#8fbf5e")
    c.land(-0.1 + 0.014 * np.sin(5 * c.x - 1), "#74ad4e")
    for x, y in uniform(260, 2, 1).T:
        c.oval((1.54 * x - 0.77, -0.06 - 0.125 * y), 0.0012 + 0.0016 * y, "#fff6d0")
    return Card(c.painting, (0, 0.1, 0), 0.6, distant=True)


@cache
def _cottage() -> Painting:
    c = Canvas((-160, 160, -128, 128), 320)
    c.oval((0, -98), (152, 15), "#5e9a45")
    c.stroke([(-100, -92), (-98, 10), (-122, 45)], 13, "#6b452e")
    for x, y, size, color in (
        (-118, 48, 36, "#2c6e3f"), (-72, 52, 38, "#2c6e3f"),
        (-98, 84, 37, "#39844a"), (-92, 45, 28, "#479655"),
    ):  # fmt: skip
        c.oval((x, y), size, color)
    c.box(78, 94, 10, 58, "#8c4636")
    c.box(-15, 120, -95, -10, "#f7ead0")
    c.polygon([(-30, -14), (135, -14), (105, 38), (0, 38)], "#c8473a")
    for y in (-1, 12, 25):
        c.stroke([(-17 + 0.58 * y, y), (122 - 0.58 * y, y)], 1.6, "#96302a")
    c.box(0, 28, -95, -38, "#2e62a8")
    for x in (45, 83):
        c.box(x, x + 26, -68, -36, "#30405e")
        c.stroke([(x + 13, -68), (x + 13, -36)], 2.5, "#ffffff")
        c.stroke([(x, -52), (x + 26, -52)], 2.5, "#ffffff")
    for turn, (x, y) in enumerate(
        ((-135, 42), (-108, 28), (-78, 32), (-52, 52), (-112, 76), (-82, 92), (-88, 60))
    ):
        c.oval((x, y), 2.7, ("#ffc35c", "#ff8a70", "#fff0c8")[turn % 3], glow=9)
    return c.painting


@cache
def cat() -> Painting:
    """On a post that goes on downward. It is 0.75 as wide as it is tall."""
    c, fur, stripe = Canvas((-96, 96, -128, 128), 384), "#f0963c", "#b85a1e"
    c.box(-34, 26, -140, -92, "#9a7350")
    for x in (-20, -3, 13):
        c.box(x, x + 2, -140, -92, "#75553a")
    c.box(-52, 44, -96, -82, "#b98f63")
    turn = np.linspace(-1.7, 1.1, 12)
    c.stroke(np.stack([50 + 28 * np.cos(turn) - 5 * turn, -32 + 42 * np.sin(turn)], 1), 14, fur)
    c.oval((66, 5), 8.5, "#fff6e8")
    c.oval((4, -46), (47, 38), fur)
    c.oval((-6, -15), (35, 58), fur, 6)
    for y in (8, -12, -32, -52):
        c.stroke([(24 - 0.4 * y, y), (9 - 0.35 * y, y - 6)], 5, stripe)
    c.oval((-15, -8), (17, 34), "#fff6e8")
    for x in (-27, -3):
        c.stroke([(x, -40), (x, -75)], 15, "#f7ac5c")
        c.oval((x - 1, -77), (11, 7), "#fff6e8")
    for x, tip in ((-38, -49), (10, 21)):
        c.polygon([(x - 16, 70), (x + 16, 70), (tip, 118)], fur)
        c.polygon([(x - 8, 80), (x + 8, 80), ((x + 3 * tip) / 4, 106)], "#f7b5ad")
    c.stroke([(-36, 26), (-14, 19), (10, 26)], 7, "#2468c8")
    c.oval((-14, 13), 5.5, "#ffd94a")
    c.oval((-14, 57), (43, 35), fur)
    c.oval((-16, 41), (18, 13), "#fff6e8")
    for x, side in ((-33, -1), (1, 1)):
        c.oval((x, 62), (9, 9.5), "#d9f07a")
        c.oval((x - 1, 62), (4.2, 8), "#17171c")
        c.oval((x + 2, 66), 2, "#ffffff", glow=2)
        for rise in (-9, 0, 9):
            c.stroke([(-16 + 14 * side, 43 + rise / 4), (-16 + 60 * side, 43 + rise)], 1.3, "#3a2a22")
    for x in (-24, -15, -6):
        c.stroke([(x, 88), (x, 78)], 3.5, stripe)
    c.polygon([(-16, 43), (-10, 50), (-22, 50)], "#dc5f70")
    c.stroke([(-25, 38), (-20, 36), (-16, 42), (-12, 36), (-7, 38)], 1.5, "#3a2a22")
    return c.painting


@cache
def _tulips() -> Painting:
    c = Canvas((-80, 80, -128, 128), 320)
    for x, y, foot, dark, light in ((-36, 25, -18, "#e0a010", "#ffd83a"), (28, 78, 8, "#b81838", "#f0384e")):
        c.stroke([(foot, -140), (foot, -80), ((x + foot) / 2, y - 70), (x, y - 20)], 6, "#2a7434")
        c.oval((x, y + 6), (15, 32), dark)
        c.oval((x - 11, y), (15, 31), light, 12)
        c.oval((x + 11, y), (15, 31), light, -12)
        c.stroke([(x, y + 12), (x - 2, y - 8), (x, y - 28)], 1.5, dark)
    for x, y, turn in ((36, -45, -24), (-44, -72, 27)):
        c.oval((x, y), (11, 55), "#23803c", turn)
        c.oval((x, y), (1.2, 48), "#9bd67a", turn)
    c.oval((42, -30), (7, 9), "#e02a20", -24)
    for x, y, size in ((46, -21, 4), (39, -29, 1.7), (45, -32, 1.7), (40, -35, 1.5)):
        c.oval((x, y), size, "#17171c")
    return c.painting


@cache
def garden() -> tuple[Card, ...]:
    """Mountains, a cottage, a cat and tulips, at their `DEPTHS`. They fill a view about 40° wide."""
    placed = (
        (_cottage(), DEPTHS["cottage"], -0.2, 0.035, 0.25),
        (cat(), DEPTHS["cat"], 0.035, -0.085, 0.26),
        (_tulips(), DEPTHS["tulips"], 0.24, -0.12, 0.28),
    )
    near = [Card(painting, (-d, d * up, -d * right), d * tall) for painting, d, right, up, tall in placed]
    return mountains(), *near


@cache
def lighthouse() -> Card:
    """Infinitely far away across the sea, and 2° tall with its island."""
    c = Canvas((-192, 192, -128, 128), 640)
    c.wash((-128, "#1c5c94"), (-42.2, "#4f9cc8"), (-42, "#fbe6c8"), (20, "#b5dcf2"), (128, "#74b2e8"))
    _cloud(c, 85, 62, 17)
    _cloud(c, -120, 40, 12)
    for x, y in uniform(70, 2).T:
        c.stroke([(350 * x - 180, -50 - 70 * y), (350 * x - 174 + 6 * y, -50 - 70 * y)], 0.9, "#bfe2f2")
    shore = [-105, -82, -66, -40, 10, 30, 52]
    c.land(np.interp(c.x, shore, [-60, -38, -33, -27, -29, -42, -60]), "#58a04e", -56)
    c.land(np.interp(c.x, shore, [-60, -42, -46, -39, -45, -44, -60]), "#6a6068", -56)
    c.box(-66, -34, -34, -16, "#f7ead0")
    c.polygon([(-70, -17), (-30, -17), (-38, -5), (-62, -5)], "#3c4c70")
    for x in (-60, -47):
        c.box(x, x + 6, -28, -21, "#30405e")
    for band in range(5):
        low, wide = -32 + 15 * band, 14 - band
        corners = [(-8 - wide, low), (-8 + wide, low), (-9 + wide, low + 15.3), (-7 - wide, low + 15.3)]
        c.polygon(corners, ("#d8342c", "#fdf8f0")[band % 2])
        c.box(-9.5, -6.5, low + 4, low + 10, "#30405e")
    c.box(-15, -1, 43, 57, "#ffe27a", 1.5)
    c.box(-21, 5, 42, 44.5, "#2a3044")
    for x in range(-20, 5, 4):
        c.stroke([(x, 44), (x, 49)], 0.7, "#2a3044")
    c.stroke([(-20, 49), (4, 49)], 0.7, "#2a3044")
    c.polygon([(-18, 56), (2, 56), (-8, 67)], "#d8342c")
    c.stroke([(-8, 66), (-8, 79)], 0.8, "#2a3044")
    c.polygon([(-8, 72), (4, 75.5), (-8, 79)], "#ffb62e")
    c.polygon([(58, -66), (82, -66), (90, -58), (53, -58)], "#8a3c28")
    c.polygon([(52, -55), (70, -55), (70, -16)], "#ffffff")
    c.polygon([(72, -55), (88, -55), (72, -22)], "#ffb62e")
    for x, y in ((32, 34), (48, 22), (-48, 52)):
        c.stroke([(x - 6, y + 1), (x - 3, y + 2.5), (x, y), (x + 3, y + 2.5), (x + 6, y + 1)], 0.9, "#2a3044")
    unit = math.radians(2) / 135
    return Card(c.painting, (0, -13 * unit, -8 * unit), 256 * unit, distant=True)  # centered on the tower
