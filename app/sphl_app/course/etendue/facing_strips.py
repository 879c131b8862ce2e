"""The rays that two parallel strips share, and the four strings that measure them."""

import math
from functools import lru_cache

import numpy as np

from sphl_app.course.etendue._phase import Brushed, former, glowing, link, outline, phase_plot, plane, strip
from sphl_app.kit import Layout, Sketch, figure, slider, toggle
from sphl_app.kit.drawing import rectangle
from sphl_app.kit.marks import Extent
from sphl_app.kit.stage import StageDrawing
from sphl_core import Rays, Scene, Screen
from sphl_core.analysis.patches import enclosed_area, rays_at, round_the_edge
from sphl_core.arrays import Floats
from sphl_core.sampling import midpoints


class Settings(Brushed):
    width1 = slider("Glowing strip", 22, 2, 30, "mm", color="blue")
    width2 = slider("Dark strip", 18, 2, 30, "mm", color="pink")
    distance = slider("Distance", 30, 3, 56, "mm")
    offset = slider("Offset", 5, -26, 26, "mm", stops=((0, ""),))
    plane = slider("Plane, along the way", 0, 0, 100, "%")
    index = slider("Index of the medium", 1, 1, 2.5, stops=((1.333, "water"), (1.5, "glass")), more=True)
    strings = toggle("Show the strings", True, color="violet", more=True)


@lru_cache(maxsize=2)
def _probes(ends: Extent, distance: float, per_side: int, count: int) -> tuple[Rays, Rays, float]:
    """Rays that graze an end of either strip, in order round the patch, and rays that evenly fill just the
    directions that could land. The number is the share of the first strip's light that these stand for."""
    near, far = round_the_edge(ends, per_side)
    sines = (far - near) / np.hypot(far - near, distance)
    y = 2 * ends[1] * (np.arange(count) * (5**0.5 - 1) / 2 % 1 - 0.5)
    counted = rays_at(y, sines.min() + np.ptp(sines) * midpoints(count))
    return rays_at(near, sines), counted, float(np.ptp(sines) / 2)


def _strings(stage: StageDrawing, corners: Floats, distance: float, lengths: Floats) -> None:
    for number, ((near, far), length) in enumerate(zip(corners, lengths, strict=True)):
        color, along = ("violet", 0.78) if number % 2 else ("amber", 0.5)
        at, up = (along * distance, near + along * (far - near)), (-13, -22, 13, 22)[number]
        stage.lines([(0, near, distance, far)], color, 2.5, dashed=not number % 2)
        stage.label(at, f"{length:.1f}", color, offset=(0, up), size=14)


@figure(
    Settings,
    "The rays that two surfaces share",
    "Drag the dark strip about, and compare the area of the patch with the lengths of the strings.",
    Layout(("scene phase",), (1.3, 1), aspect=2.5),
)
def draw(s: Settings, sketch: Sketch) -> None:
    near, far = s.width1 / 2, s.width2 / 2
    ends, reach = (-near, near, s.offset - far, s.offset + far), max(21, abs(s.offset) + far + 4)
    target = Screen(position=(s.distance, s.offset, 0), height=s.width2)
    edges, counted, aimed = _probes(ends, s.distance, *((40, 987) if sketch.draft else (400, 46_368)))
    light = sketch.trace(
        Scene([target], [glowing(s.width1, 90, 700)], medium=s.index, min_power=0), edges, counted
    )
    x, corners = s.distance * s.plane / 100, rectangle(*ends)  # each extreme ray's heights on the two strips
    rim, lengths = light.of(edges).places(x), np.hypot(np.diff(corners).ravel(), s.distance)

    stage = sketch.stage("scene", (-12, max(46, s.distance + 8), -reach, reach))
    plot = phase_plot(
        sketch, 20 * math.ceil(reach / 25), 1.1 if s.index == 1 else 1.6 if s.index < 1.58 else 2.6
    )
    former(plot, near, s.index, "all that the strip sends")
    outline(plot, rim)
    shared = light.reaching(target).has_ray
    link(stage, plot, light, light.places(x), s.box, 0.2, kept=shared, names=("shared", "not shared"))
    if s.strings:
        _strings(stage, corners, s.distance, lengths)
        extremes = rim[:: len(rim) // 4]
        plot.points(extremes[::2], "amber", 9, shape="ring")
        plot.points(extremes[1::2], "violet", 11, shape="diamond")
    strip(stage, (0, 0), s.width1, "blue")
    strip(stage, (s.distance, s.offset), s.width2, "pink")
    plane(stage, reach - 2.5, lambda percent: s.distance * percent / 100)
    stage.label((0, 0), "glowing", "blue", "right", (-10, 0))
    stage.label((s.distance, s.offset), "dark", "pink", "left", (18, 0))
    stage.handle("width1", lambda width: (0, -width / 2), "The width of the glowing strip")
    stage.handle("width2", lambda width: (s.distance, s.offset - width / 2), "The width of the dark strip")
    stage.handle("distance offset", lambda x, y: (x, y), "The dark strip", "pink")

    uncrossed, crossed = float(lengths[::2].sum()), float(lengths[1::2].sum())
    area, view_factor = float(enclosed_area(*rim.T)), aimed * light.of(counted).reaching(target).share
    sketch.readout("crossed", crossed, "Crossed strings", "mm", digits=4, color="violet")
    sketch.readout("uncrossed", uncrossed, "Uncrossed", "mm", digits=4, color="amber")
    filled = sketch.readout(
        "etendue", area, "Shared étendue", "mm", s.index * (crossed - uncrossed), color="orange"
    )
    lands = sketch.readout(
        "view_factor", view_factor, "View factor", "%", (crossed - uncrossed) / (2 * s.width1)
    )
    sketch.describe(f"Of the light of the glowing strip, {lands} lands on the dark one.")
    sketch.describe(f"Those rays fill {filled} of phase space.")
