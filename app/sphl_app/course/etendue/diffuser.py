"""Frosted glass makes a patch of phase space grow, and no lens shrinks it again."""

import math
from functools import cache, lru_cache

import numpy as np

from sphl_app.course.etendue._phase import (
    Brushed,
    linked,
    move_plane,
    phase_plot,
    places,
    plane_marks,
    rays_at,
    round_the_edge,
    strip,
)
from sphl_app.kit.controls import slider
from sphl_app.kit.definition import Figure, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Label, Lines, Mark
from sphl_app.kit.optics import axis_line, element_marks, ray_columns
from sphl_app.kit.quantities import quantity
from sphl_app.kit.views import Row, Stage, Table
from sphl_core.analysis.patches import scattered_area
from sphl_core.analysis.planes import crossings
from sphl_core.arrays import Floats
from sphl_core.elements.design import lens_from_focal_length
from sphl_core.elements.ideal import Diffuser
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints
from sphl_core.sources.shapes import LambertianSource, Pattern
from sphl_core.tracing.memory import retrace
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tree import RayTree

SIZE, SPREAD = 12, 1.5  # of the source, in mm and degrees
SINE = math.sin(math.radians(SPREAD))
FROST, LENS, BACK, END = 22, 34, 43, 104
SHOWN = 700
FULL_BAR = 9  # mm of étendue


class Settings(Brushed):
    roughness = slider("Frosting", 6, 0, 8, "°", color="violet")
    focal_length = slider("Focal length", 45, 35, 200, "mm", scale="log", color="glass")
    plane = slider("Plane", 85.5, 0, END, "mm")


def _source(count: int) -> LambertianSource:
    return LambertianSource(
        height=SIZE, half_angle=SPREAD, count=count, pattern=Pattern.RANDOM, polarization=90
    )


@cache
def _rays(count: int) -> Rays:
    return _source(count).rays()


@lru_cache(maxsize=2)
def _lens(focal_length: float) -> tuple[Lens, list[Mark], RayTree]:
    """The lens, its picture, and the rays round the edge of the source's patch with no frosting."""
    lens = lens_from_focal_length(
        focal_length, thickness=BACK - LENS, rim=CylinderRim(19), material=1.7, position=(LENS, 0, 0)
    )
    edge = rays_at(*round_the_edge(SIZE / 2, SINE, 12))
    return lens, element_marks(lens), retrace(lens, edge, ghosts=False)


@cache
def _normal_share() -> tuple[Floats, Floats]:
    scores = np.linspace(-6, 6, 601)
    return scores, np.array([math.erfc(-score / math.sqrt(2)) / 2 for score in scores])


def _theory(roughness: float) -> float:
    """exp(entropy) of the sheared patch, once each height's range of directions is blurred by a Gaussian."""
    blur = math.radians(roughness)
    if blur < 1e-4:
        return 2 * SIZE * SINE
    tall, wide = SIZE / 2 + FROST * math.tan(math.radians(SPREAD)), SINE + 5 * blur
    y, u = tall * midpoints(60)[:, None], wide * (2 * midpoints(120) - 1)
    low = np.maximum((y - SIZE / 2) / np.hypot(y - SIZE / 2, FROST), -SINE)
    above, below = (np.interp((u - edge) / blur, *_normal_share()) for edge in (low, SINE))
    share = (above - below)[above > below] / (above - below).sum()
    return 2 * (tall / 60) * (2 * wide / 120) * math.exp(-float(share @ np.log(share)))


def draw(controls: Settings, quality: Quality) -> Frame:
    lens, lens_marks, clear = _lens(controls.focal_length)
    frost = Diffuser(position=(FROST, 0, 0), height=36, spread=controls.roughness, planar=True)
    scene = Scene([frost, lens], [_source(SHOWN)], depth=4)
    tree = retrace(scene, _rays(1500 if quality is Quality.DRAFT else 25_000), ghosts=False)
    stations = {
        "Source": 0.0,
        "After the frosting": FROST,
        "After the lens": BACK,
        "At the plane": controls.plane,
    }
    crossed = [crossings(tree, x) for x in stations.values()]
    areas, hits = [scattered_area(each.y, each.u) for each in crossed], crossed[-1]
    theory = _theory(controls.roughness * (controls.plane >= FROST))

    light, dots = linked(tree, hits.number, places(hits), controls.box, count=SHOWN, spacing=0.1, size=3)
    marks = [
        axis_line(),
        *light,
        *lens_marks,
        strip((0, 0), SIZE, "orange"),
        Lines([(FROST, -18, FROST, 18)], "violet", 5, 0.35),
        Lines([(FROST, -18, FROST, 18)], "violet", 3, controls.roughness / 16 + 0.5, dashed=True),
        Label((0, SIZE / 2), "source", "orange", offset=(0, 16)),
        Label((FROST, -18), "frosted glass", "violet", "right", (-10, 0)),
        Label((BACK, -19), "lens", "glass", offset=(-14, -16)),
        *plane_marks(controls.plane, 26),
    ]
    edge = crossings(clear, controls.plane)
    unfrosted = Curve(
        places(edge)[np.argsort(edge.number)],
        "blue",
        2,
        fill=0.25,
        closed=True,
        name="if the glass were clear",
    )
    rows = [
        Row(name, quantity(area, "mm", 2), min(area / FULL_BAR, 1), "orange" if x >= FROST else "blue")
        for (name, x), area in zip(stations.items(), areas, strict=True)
    ]
    bits = round(math.log2(areas[-1] / areas[0]), 1) + 0.0
    return Frame(
        {
            "scene": Stage(marks, (-8, END + 6, -30, 30)),
            "phase": phase_plot([*dots, unfrosted], 20, 0.45),
            "areas": Table(rows, "Étendue", "along the way"),
        },
        [
            Readout("etendue", areas[-1], "Étendue at the plane", "mm", theory, 2, "orange"),
            Readout("entropy", bits, "Entropy gained by each photon", "bits", digits=2 if bits >= 1 else 1),
            Readout("etendue_along", areas[:3], unit="mm"),
        ],
        f"The light leaves the source with an étendue of {quantity(areas[0], 'mm', 2)}. It has "
        f"{quantity(areas[1], 'mm', 2)} behind the frosted glass, and "
        f"{quantity(areas[2], 'mm', 2)} behind the lens.",
        data=lambda: {"rays": ray_columns(retrace(scene, ghosts=False))},
        scene=lambda: scene,
    )


FIGURE = Figure(
    "diffuser",
    "Frosted glass cannot be undone",
    "Frost the glass to make the patch grow, then try to shrink it again with the lens.",
    Settings,
    draw,
    Layout(("scene phase", "scene areas"), (1.6, 1), (2.3, 1), aspect=2.35),
    {"plane": move_plane},
)
