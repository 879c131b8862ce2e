"""Frosted glass makes a patch of phase space grow, and no lens shrinks it again."""

import math
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from sphl_app.course.etendue._phase import Brushed, glowing, link, phase_plot, plane, strip
from sphl_app.kit import Layout, Paths, Sketch, figure, follow, quantity, slider
from sphl_app.kit.views import Row, Table
from sphl_core import CylinderRim, Diffuser, Lens, Rays, Scene, lens_from_focal_length
from sphl_core.analysis.patches import blurred_area, rays_at, round_the_edge, scattered_area

SIZE, SPREAD = 12, 1.5  # of the source, in mm and degrees
SINE = math.sin(math.radians(SPREAD))
FROST, LENS, BACK, END = 22, 34, 43, 104
SOURCE = glowing(SIZE, SPREAD, 700)
EDGE = rays_at(*round_the_edge((-SIZE / 2, SIZE / 2, -SINE, SINE), 12))
FULL_BAR = 9  # mm of étendue


class Settings(Brushed):
    roughness = slider("Frosting", 6, 0, 8, "°", color="violet")
    focal_length = slider("Focal length", 45, 35, 200, "mm", scale="log", color="glass")
    plane = slider("Plane", 85.5, 0, END, "mm")


@cache
def _more_rays(total: int) -> Rays:
    """The source's random rays that come after those that are drawn."""
    more = replace(SOURCE, count=total).rays()[SOURCE.count :]
    return replace(more, number=np.arange(len(more)))


@lru_cache(maxsize=2)
def _lens(focal_length: float) -> tuple[Lens, Paths]:
    """The lens, and the rays round the edge of the source's patch with no frosting."""
    lens = lens_from_focal_length(
        focal_length, thickness=BACK - LENS, rim=CylinderRim(19), material=1.7, position=(LENS, 0, 0)
    )
    return lens, follow(Scene([lens]), EDGE, ghosts=False)


@figure(
    Settings,
    "Frosted glass cannot be undone",
    "Frost the glass to make the patch grow, then try to shrink it again with the lens.",
    Layout(("scene phase", "scene areas"), (1.6, 1), (2.3, 1), aspect=2.35),
)
def draw(s: Settings, sketch: Sketch) -> None:
    (lens, clear), more = _lens(s.focal_length), _more_rays(1500 if sketch.draft else 25_000)
    frost = Diffuser(position=(FROST, 0, 0), height=36, spread=s.roughness, planar=True)
    light = sketch.trace(Scene([frost, lens], [SOURCE], depth=4), more, ghosts=False)

    stage, plot = sketch.stage("scene", (-8, END + 6, -30, 30)), phase_plot(sketch, 20, 0.45)
    stage.axis()
    link(stage, plot, light, light.places(s.plane), s.box, 0.1, size=3)
    plot.curve(clear.places(s.plane), "blue", fill=0.25, closed=True, name="if the glass were clear")
    stage.elements(lens)
    strip(stage, (0, 0), SIZE, "orange")
    stage.line((FROST, -18), (FROST, 18), "violet", 5, 0.35)
    stage.lines([(FROST, -18, FROST, 18)], "violet", 3, s.roughness / 16 + 0.5, dashed=True)
    stage.label((0, SIZE / 2), "source", "orange", offset=(0, 16))
    stage.label((FROST, -18), "frosted glass", "violet", "right", (-10, 0))
    stage.label((BACK, -19), "lens", "glass", offset=(-14, -16))
    plane(stage, 26)

    stations = {"Source": 0, "After the frosting": FROST, "After the lens": BACK, "At the plane": s.plane}
    hits = map(light.of(SOURCE, more).crossing, stations.values())
    areas = [scattered_area(each.y, each.u) for each in hits]
    rows = [
        Row(name, quantity(area, "mm", 2), min(area / FULL_BAR, 1), "orange" if x >= FROST else "blue")
        for (name, x), area in zip(stations.items(), areas, strict=True)
    ]
    sketch.show("areas", Table(rows, "Étendue", "along the way"))

    theory = blurred_area(SIZE, SPREAD, FROST, s.roughness * (s.plane >= FROST))
    bits = round(math.log2(areas[-1] / areas[0]), 1) + 0.0
    sketch.readout("etendue", areas[-1], "Étendue at the plane", "mm", theory, digits=2, color="orange")
    sketch.readout("entropy", bits, "Entropy gained by each photon", "bits", digits=2 if bits >= 1 else 1)
    sketch.readout("etendue_along", areas[:3], unit="mm")
    sketch.describe(f"The light leaves the source with an étendue of {rows[0].value}.")
    sketch.describe(f"It has {rows[1].value} behind the frosted glass, and {rows[2].value} behind the lens.")
