"""Random rays from a glowing strip fill a patch of phase space. Flight shears it, and apertures cut it."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from sphl_app.course.etendue._phase import (
    SIDE_BY_SIDE,
    Brushed,
    former,
    linked,
    move_plane,
    outline,
    phase_plot,
    places,
    plane_marks,
    rays_at,
    rectangle,
    strip,
)
from sphl_app.kit.controls import choice, slider
from sphl_app.kit.definition import Figure, Gesture, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark
from sphl_app.kit.optics import axis_line, ray_columns
from sphl_app.kit.quantities import quantity
from sphl_app.kit.views import Stage
from sphl_core.analysis.etendue import etendue
from sphl_core.analysis.planes import crossings
from sphl_core.arrays import Floats
from sphl_core.elements.stops import Aperture
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints, uniform
from sphl_core.sources.shapes import LambertianSource, Pattern
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace

EXTENT = (-9, 86, -28, 28)
LARGEST, WIDEST = 24, 25  # mm and degrees
RADIANCE = 70  # rays, of 1 mW each, in a millimeter of étendue
STOPS = {"opening1": (25, "blue", "first"), "opening2": (55, "pink", "second")}

Opening = tuple[float, float]  # its place on the axis, and its height


class Settings(Brushed):
    size = slider("Source size", 14, 0, LARGEST, "mm", color="orange")
    spread = slider("Spread", 15, 0, WIDEST, "°", color="amber")
    plane = slider("Plane", 40, 0, 80, "mm")
    apertures = choice("Apertures", "one", {"none": "None", "one": "One", "two": "Two"})
    opening1 = slider("First aperture", 12, 1, 40, "mm", color="blue", when={"apertures": ("one", "two")})
    opening2 = slider("Second aperture", 10, 1, 40, "mm", color="pink", when={"apertures": ("two",)})


@cache
def _every_ray() -> Floats:
    """(y, sin θ) for the largest source. A smaller one gives some of these, so its radiance is the same."""
    half = np.array([[LARGEST / 2], [math.sin(math.radians(WIDEST))]])
    rays: Floats = half * (2 * uniform(round(4 * half.prod() * RADIANCE), 2, seed=4) - 1)
    return rays


def _emitted(controls: Settings) -> Rays:
    y, sine = _every_ray()
    given = (2 * abs(y) < controls.size) & (abs(sine) < math.sin(math.radians(controls.spread)))
    return rays_at(y[given], sine[given])


def _steepest(openings: list[Opening], spread: float) -> float:
    """The greatest angle, in degrees, of a ray that clears all of these openings."""
    slopes = [(a + b) / 2 / (far - near) for near, a in openings for far, b in openings if far > near]
    return min([spread, *(math.degrees(math.atan(slope)) for slope in slopes)])


def _probe(openings: list[Opening], spread: float, count: int) -> LambertianSource:
    """A grid of rays to measure with, kept to the part of the source's light that could get through."""
    angle = _steepest(openings, spread)
    height = min(size + 2 * x * math.tan(math.radians(angle)) for x, size in openings)
    return LambertianSource(
        height=height, half_angle=angle, count=count, pattern=Pattern.GRID, polarization=90
    )


def _shared(openings: list[Opening], sines: Floats, plane: float) -> tuple[Floats, Floats]:
    """For each direction, the lowest and highest place on the plane that is in line with every opening."""
    slope = sines / np.sqrt(1 - sines**2)
    low = np.max([(plane - x) * slope - size / 2 for x, size in openings], axis=0)
    return low, np.min([(plane - x) * slope + size / 2 for x, size in openings], axis=0)


def _region(openings: list[Opening], limit: float, plane: float) -> Floats:
    sines = np.linspace(-limit, limit, 61)
    low, high = _shared(openings, sines, plane)
    return np.stack([np.r_[low, high[::-1]], np.r_[sines, sines[::-1]]], axis=1)


def _theory(openings: list[Opening], limit: float) -> float:
    low, high = _shared(openings, limit * (2 * midpoints(400) - 1), 0)
    return 2 * limit * float((high - low).mean())


def _source_marks(controls: Settings) -> list[Mark]:
    top, angle = controls.size / 2, math.radians(controls.spread)
    tip = (16 * math.cos(angle), -top - 16 * math.sin(angle))
    return [
        strip((0, 0), max(controls.size, 0.01), "orange"),
        Lines([(0, -top, *tip)], "amber", 1.25, dashed=True),
        Label((0, top), "source", "orange", "right", (-8, 20)),
        Handle("size", (0, top), "The size of the source", "orange", "y"),
        Handle("spread", tip, "The spread of its light", "amber", "y"),
    ]


def draw(controls: Settings, quality: Quality) -> Frame:
    names = list(STOPS)[: ("none", "one", "two").index(controls.apertures)]
    stops = [(float(STOPS[name][0]), float(getattr(controls, name))) for name in names]
    elements = [Aperture(position=(x, 0, 0), height=200, opening=size) for x, size in stops]
    # The source is one more opening: a ray must have come from within it.
    passed = [(0.0, controls.size), *(stop for stop in stops if stop[0] < controls.plane)]
    draft = quality is Quality.DRAFT
    rays, probe = _emitted(controls), _probe(passed, controls.spread, 1296 if draft else 6400)
    # A grid measures the area that a ray stands for. Its rows can line up with an edge, so it does not count.
    counted = replace(probe, count=610 if draft else 17_711, pattern=Pattern.EVEN)
    tree = trace(elements, Rays.join([rays, probe.rays(), counted.rays()]), ghosts=False)
    hits = crossings(tree, controls.plane)
    power, in_grid, in_count = np.bincount(hits.source, minlength=3).tolist()
    cell = (etendue(hits[hits.source == 1], probe) or 0.0) / max(in_grid, 1)
    area = cell * probe.count * in_count / counted.count
    limit, sine = (math.sin(math.radians(each)) for each in (probe.half_angle, controls.spread))
    theory = _theory(passed, limit)

    light, dots = linked(tree, hits.number, places(hits), controls.box, count=len(rays), spacing=0.17)
    marks = [axis_line(), *light, *_source_marks(controls)]
    bands: list[Mark] = []
    for name, (x, size) in zip(names, stops, strict=True):
        _, color, word = STOPS[name]
        marks += [
            Lines([(x, size / 2, x, 100), (x, -size / 2, x, -100)], color, 5),
            Handle(f"opening:{name}", (x, size / 2), f"The {word} aperture", color, "y"),
            Label((x, -25), f"{word} aperture", color, "left", (8, 0)),
        ]
        edges = _region([(x, size)], 0.55, controls.plane)
        bands.append(Curve(edges, color, 1.75, dashed=x >= controls.plane, breaks=[len(edges) // 2]))
    patch = [
        former(rectangle(-controls.size / 2, controls.size / 2, -sine, sine), "at the source"),
        outline(_region(passed, limit, controls.plane), "at the plane"),
    ]
    source = LambertianSource(height=controls.size, half_angle=controls.spread, count=200)
    return Frame(
        {
            "scene": Stage(marks + plane_marks(controls.plane, 24), EXTENT),
            "phase": phase_plot([*patch, *bands, *dots], 32, 0.5),
        },
        [
            Readout("etendue", area, "Étendue at the plane", "mm", theory, color="orange"),
            Readout("power", power, "Power, at 1 mW a ray", "mW", RADIANCE * theory),
        ],
        f"A source {quantity(controls.size, 'mm')} tall sends out {len(rays)} rays, and {power:.0f} reach "
        f"the plane. There they fill a patch of phase space with an area of {quantity(area, 'mm')}.",
        note="" if len(rays) else "The patch has next to no area, so the source gives next to no light.",
        data=lambda: {"rays": ray_columns(trace(elements, rays))},
        scene=lambda: Scene(elements, [source]),
    )


def _move_opening(_controls: Settings, to: Gesture) -> dict[str, float]:
    return {name: 2 * to.y for name in STOPS if name == to.detail.get("part")}


FIGURE = Figure(
    "aperture",
    "A patch of light",
    "Drag the plane to shear the patch, close the apertures to cut it, and drag a box over its dots.",
    Settings,
    draw,
    SIDE_BY_SIDE,
    {
        "size": lambda _, to: {"size": 2 * to.y},
        "spread": lambda controls, to: {"spread": math.degrees(math.atan2(-controls.size / 2 - to.y, to.x))},
        "opening": _move_opening,
        "plane": move_plane,
    },
)
