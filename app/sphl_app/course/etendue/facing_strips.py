"""The rays that two parallel strips share, and the four strings that measure them."""

import math

import numpy as np

from sphl_app.course.etendue._phase import (
    Brushed,
    former,
    linked,
    outline,
    phase_plot,
    places,
    plane_marks,
    rectangle,
    strip,
)
from sphl_app.kit.controls import slider, toggle
from sphl_app.kit.definition import Figure, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import ray_columns
from sphl_app.kit.quantities import quantity
from sphl_app.kit.views import Stage
from sphl_core.analysis.patches import enclosed_area
from sphl_core.analysis.planes import crossings
from sphl_core.arrays import Floats
from sphl_core.elements.stops import Screen
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints
from sphl_core.sources.shapes import LambertianSource, Pattern
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace

SHOWN = 700


class Settings(Brushed):
    width1 = slider("Glowing strip", 22, 2, 30, "mm", color="blue")
    width2 = slider("Dark strip", 18, 2, 30, "mm", color="pink")
    distance = slider("Distance", 30, 3, 56, "mm")
    offset = slider("Offset", 5, -26, 26, "mm", stops=((0, ""),))
    plane = slider("Plane, along the way", 0, 0, 100, "%")
    index = slider("Index of the medium", 1, 1, 2.5, stops=((1.333, "water"), (1.5, "glass")), more=True)
    strings = toggle("Show the strings", True, color="violet", more=True)


def _corners(controls: Settings) -> Floats:
    """The four extreme rays, in order round the patch, as their heights on the first and the second strip."""
    near, far = controls.width1 / 2, controls.width2 / 2
    return rectangle(-near, near, controls.offset - far, controls.offset + far)


def _edge_rays(controls: Settings, per_side: int) -> Rays:
    """The rays that graze an end of either strip, in order round the patch."""
    corners, steps = _corners(controls), np.arange(4 * per_side) / per_side
    near, far = (np.interp(steps, range(4), heights, period=4) for heights in corners.T)
    heading = np.stack([np.full_like(near, controls.distance), far - near], 1)
    return Rays.of(np.stack([0 * near, near], 1), heading, jones=(0, 1))


def _counted_rays(controls: Settings, count: int) -> Rays:
    """The first strip's light in just the directions that could land, with its share of unit power."""
    rise = np.diff(_corners(controls)).ravel()
    sines = rise / np.hypot(rise, controls.distance)
    y = controls.width1 * (np.arange(count) * (5**0.5 - 1) / 2 % 1 - 0.5)
    sine = sines.min() + np.ptp(sines) * midpoints(count)
    heading = np.stack([np.sqrt(1 - sine**2), sine], 1)
    return Rays.of(np.stack([0 * y, y], 1), heading, jones=(0, 1), power=np.ptp(sines) / 2 / count)


def _strings(controls: Settings, lengths: Floats) -> list[Mark]:
    marks: list[Mark] = []
    for number, ((near, far), length) in enumerate(zip(_corners(controls), lengths, strict=True)):
        color, along = ("violet", 0.78) if number % 2 else ("amber", 0.5)
        at, up = (along * controls.distance, near + along * (far - near)), (-13, -22, 13, 22)[number]
        marks.append(Lines([(0, near, controls.distance, far)], color, 2.5, dashed=not number % 2))
        marks.append(Label(at, f"{length:.1f}", color, offset=(0, up), size=14))
    return marks


def draw(controls: Settings, quality: Quality) -> Frame:
    draft, index, distance = quality is Quality.DRAFT, controls.index, controls.distance
    source = LambertianSource(height=controls.width1, count=SHOWN, pattern=Pattern.RANDOM, polarization=90)
    target = Screen(position=(distance, controls.offset, 0), height=controls.width2)
    scene = Scene([target], [source], medium=index, min_power=0)
    edges, counted = (
        _edge_rays(controls, 40 if draft else 400),
        _counted_rays(controls, 987 if draft else 46_368),
    )
    tree = trace(scene, Rays.join([source.rays(), edges, counted]))
    landed, x = tree.meets(0), distance * controls.plane / 100
    view_factor = float(tree.power[landed & (tree.source == 2)].sum())
    hits = crossings(tree, x)
    rim = hits[hits.source == 1]
    area = float(enclosed_area(rim.y, rim.u))

    lengths = np.hypot(np.diff(_corners(controls)).ravel(), distance)
    uncrossed, crossed = float(lengths[::2].sum()), float(lengths[1::2].sum())
    light, dots = linked(
        tree,
        hits.number,
        places(hits),
        controls.box,
        count=SHOWN,
        spacing=0.2,
        lost=~landed[:SHOWN],
        names=("shared", "not shared"),
    )
    near, far = controls.width1 / 2, controls.width2 / 2
    reach = max(21, abs(controls.offset) + far + 4)
    marks = [
        *light,
        *(_strings(controls, lengths) if controls.strings else ()),
        strip((0, 0), controls.width1, "blue"),
        strip((distance, controls.offset), controls.width2, "pink"),
        *plane_marks(x, reach - 2.5),
        Label((0, 0), "glowing", "blue", "right", (-10, 0)),
        Label((distance, controls.offset), "dark", "pink", "left", (18, 0)),
        Handle("width1", (0, -near), "The width of the glowing strip", "blue", "y"),
        Handle("width2", (distance, controls.offset - far), "The width of the dark strip", "pink", "y"),
        Handle("target", (distance, controls.offset), "The dark strip", "pink"),
    ]
    patch = [
        former(rectangle(-near, near, -index, index), "all that the strip sends"),
        outline(places(rim)),
        *dots,
    ]
    if controls.strings:
        ends = places(rim)[:: len(rim) // 4]
        patch += [
            Points(ends[::2], "amber", 9, shape="ring"),
            Points(ends[1::2], "violet", 11, shape="diamond"),
        ]
    difference = crossed - uncrossed
    return Frame(
        {
            "scene": Stage(marks, (-12, max(46, distance + 8), -reach, reach)),
            "phase": phase_plot(
                patch, 20 * math.ceil(reach / 25), 1.1 if index == 1 else 1.6 if index < 1.58 else 2.6
            ),
        },
        [
            Readout("crossed", crossed, "Crossed strings", "mm", digits=4, color="violet"),
            Readout("uncrossed", uncrossed, "Uncrossed", "mm", digits=4, color="amber"),
            Readout("etendue", area, "Shared étendue", "mm", index * difference, color="orange"),
            Readout("view_factor", view_factor, "View factor", "%", difference / (2 * controls.width1)),
        ],
        f"Of the light of the glowing strip, {quantity(view_factor, '%')} lands on the dark one. Those rays "
        f"fill {quantity(area, 'mm')} of phase space.",
        data=lambda: {"rays": ray_columns(trace(scene))},
        scene=lambda: scene,
    )


FIGURE = Figure(
    "facing-strips",
    "The rays that two surfaces share",
    "Drag the dark strip about, and compare the area of the patch with the lengths of the strings.",
    Settings,
    draw,
    Layout(("scene phase",), (1.3, 1), aspect=2.5),
    {
        "width1": lambda _, to: {"width1": -2 * to.y},
        "width2": lambda controls, to: {"width2": 2 * (controls.offset - to.y)},
        "target": lambda _, to: {"distance": to.x, "offset": to.y},
        "plane": lambda controls, to: {"plane": 100 * to.x / controls.distance},
    },
)
