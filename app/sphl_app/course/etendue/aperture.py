"""Random rays from a glowing strip fill a patch of phase space. Flight shears it, and apertures cut it."""

import math
from dataclasses import replace

import numpy as np

from sphl_app.course.etendue._phase import (
    SIDE_BY_SIDE,
    Brushed,
    former,
    glowing,
    link,
    outline,
    phase_plot,
    plane,
    strip,
)
from sphl_app.kit import Sketch, choice, figure, quantity, slider
from sphl_app.kit.angles import polar
from sphl_core import Aperture, LambertianSource, Scene, etendue
from sphl_core.analysis.patches import Opening, in_line, in_line_area
from sphl_core.arrays import Floats
from sphl_core.sources.shapes import Pattern

LARGEST, WIDEST = 24, 25  # mm and degrees
RADIANCE = 70  # rays, of 1 mW each, in a millimeter of étendue
STOPS = [("opening1", 25.0, "blue", "first"), ("opening2", 55.0, "pink", "second")]


class Settings(Brushed):
    size = slider("Source size", 14, 0, LARGEST, "mm", color="orange")
    spread = slider("Spread", 15, 0, WIDEST, "°", color="amber")
    plane = slider("Plane", 40, 0, 80, "mm")
    apertures = choice("Apertures", "one", {"none": "None", "one": "One", "two": "Two"})
    opening1 = slider("First aperture", 12, 1, 40, "mm", color="blue", when={"apertures": ("one", "two")})
    opening2 = slider("Second aperture", 10, 1, 40, "mm", color="pink", when={"apertures": ("two",)})


def _probe(openings: list[Opening], spread: float, count: int) -> LambertianSource:
    """A grid of rays to measure with, kept to the part of the source's light that could get through."""
    slopes = [(a + b) / 2 / (far - near) for near, a in openings for far, b in openings if far > near]
    angle = min([spread, *(math.degrees(math.atan(slope)) for slope in slopes)])
    height = min(size + 2 * x * math.tan(math.radians(angle)) for x, size in openings)
    return replace(glowing(height, angle, count), pattern=Pattern.GRID)


def _region(openings: list[Opening], limit: float, x: float) -> Floats:
    sines = np.linspace(-limit, limit, 61)
    low, high = in_line(openings, sines, x)
    return np.stack([np.r_[low, high[::-1]], np.r_[sines, sines[::-1]]], 1)


@figure(
    Settings,
    "A patch of light",
    "Drag the plane to shear the patch, close the apertures to cut it, and drag a box over its dots.",
    SIDE_BY_SIDE,
)
def draw(s: Settings, sketch: Sketch) -> None:
    stops, sine = STOPS[: ("none", "one", "two").index(s.apertures)], math.sin(math.radians(s.spread))
    openings = [(x, getattr(s, name)) for name, x, _, _ in stops]
    apertures = [Aperture(position=(x, 0, 0), height=200, opening=size) for x, size in openings]
    sent = round(RADIANCE * 2 * s.size * sine)
    source = replace(glowing(s.size, s.spread, max(sent, 1)), power=sent)
    # The source is one more opening: a ray must have come from within it.
    passed = [(0.0, s.size), *(each for each in openings if each[0] < s.plane)]
    grid = _probe(passed, s.spread, 1296 if sketch.draft else 6400)
    # A grid measures the area that a ray stands for. Its rows can line up with an edge, so it does not count.
    counted = replace(grid, count=610 if sketch.draft else 17_711, pattern=Pattern.EVEN)
    light = sketch.trace(Scene(apertures, [source]), grid, counted, ghosts=False)

    cells, limit = light.of(grid).crossing(s.plane), math.sin(math.radians(grid.half_angle))
    cell = (etendue(cells, grid) or 0.0) / max(len(cells), 1)
    area = cell * grid.count * len(light.of(counted).crossing(s.plane)) / counted.count
    power, theory = round(light.crossing(s.plane).power.sum()), in_line_area(passed, limit)

    stage, plot = sketch.stage("scene", (-9, 86, -28, 28)), phase_plot(sketch, 32, 0.5)
    former(plot, s.size / 2, sine, "at the source")
    outline(plot, _region(passed, limit, s.plane), "at the plane")
    for (_, x, color, _), opening in zip(stops, openings, strict=True):
        edges = _region([opening], 0.55, s.plane)
        plot.curve(edges, color, 1.75, dashed=x >= s.plane, breaks=[len(edges) // 2])
    stage.axis()
    if sent:
        link(stage, plot, light, light.places(s.plane), s.box, 0.17)
    top, bottom = stage.handle("size", lambda size: (0, size / 2), "The size of the source"), (0, -s.size / 2)
    strip(stage, (0, 0), max(s.size, 0.01), "orange")
    stage.guide(
        bottom,
        stage.handle("spread", lambda angle: polar(16, -angle, bottom), "The spread of its light"),
        "amber",
    )
    stage.label(top, "source", "orange", "right", (-8, 20))
    for (name, x, color, word), aperture in zip(stops, apertures, strict=True):
        stage.lines([(x, side * aperture.opening / 2, x, side * 100) for side in (1, -1)], color, 5)
        stage.handle(name, lambda size, x=x: (x, size / 2), f"The {word} aperture")
        stage.label((x, -25), f"{word} aperture", color, "left", (8, 0))
    plane(stage, 24)

    text = sketch.readout("etendue", area, "Étendue at the plane", "mm", theory, color="orange")
    sketch.readout("power", power, "Power, at 1 mW a ray", "mW", RADIANCE * theory)
    sketch.describe(
        f"A source {quantity(s.size, 'mm')} tall sends out {sent} rays, and {power} reach the plane."
    )
    sketch.describe(f"There they fill a patch of phase space with an area of {text}.")
    sketch.note("The patch has next to no area, so the source gives next to no light.", when=not sent)
