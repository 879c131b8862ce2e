"""A ray in a scene is a point in phase space. Either can be dragged, and the other follows."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from sphl_app.course.etendue._phase import (
    SIDE_BY_SIDE,
    Brushed,
    linked,
    move_plane,
    phase_plot,
    places,
    plane_marks,
)
from sphl_app.kit.controls import choice, slider
from sphl_app.kit.definition import Figure, Gesture, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import axis_line, element_marks, ray_columns, ray_segments
from sphl_app.kit.quantities import quantity
from sphl_app.kit.views import Stage
from sphl_core.analysis.planes import Crossings, crossings
from sphl_core.elements.blocks import Block
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.light.rays import Rays
from sphl_core.sources.emitter import Emitter
from sphl_core.sources.shapes import Beam, PointSource, RaySource
from sphl_core.tracing.scene import Element, Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import RayTree

END = 100
EXTENT = (-8, END + 8, -33, 33)
COMPANIONS = 15
ELEMENTS: dict[str, tuple[Element, ...]] = {
    "none": (),
    "glass": (Block(position=(40, 0, 0), thickness=30, height=400, material=1.5),),
    "lens": (Lens(position=(34, 0, 0), r1=50, r2=-50, thickness=14, material=1.6, rim=CylinderRim(24)),),
}


class Settings(Brushed):
    height = slider("Starting height", -4, -25, 25, "mm", stops=((0, ""),), color="blue")
    angle = slider("Starting angle", 16, -35, 35, "°", stops=((0, ""),), color="pink")
    plane = slider("Plane", 58, 0, END, "mm")
    element = choice("In the way", "none", {"none": "Nothing", "glass": "Glass", "lens": "Lens"})
    bundle = choice("Rays", "one", {"one": "One", "fan": "Fan", "beam": "Beam"}, color="orange")


def _sources(controls: Settings) -> list[Emitter]:
    """The bright ray comes last, after its companions."""
    angle = math.radians(controls.angle)
    start, heading = (0, controls.height, 0), (math.cos(angle), math.sin(angle), 0)
    bright = RaySource(position=start, direction=heading, polarization=90)
    if controls.bundle == "fan":
        return [PointSource(position=start, direction=heading, count=COMPANIONS, polarization=90), bright]
    if controls.bundle == "beam":
        behind = (-10 * heading[0], controls.height - 10 * heading[1], 0)
        return [
            Beam(position=behind, direction=heading, height=26, count=COMPANIONS, polarization=90),
            bright,
        ]
    return [bright]


@cache
def _element_marks(name: str) -> list[Mark]:
    marks = [mark for element in ELEMENTS[name] for mark in element_marks(element)]
    return marks + [Label((55, -29), "glass, n = 1.5", "glass")] * (name == "glass")


def _trail(tree: RayTree, ray: int) -> Curve:
    """Where the ray's point goes as the plane sweeps the scene."""
    rows = np.flatnonzero((tree.root == ray) & (tree.direction[:, 0] > 0) & (tree.start[:, 0] < END))
    start, direction = tree.start[rows], tree.direction[rows]
    run = np.minimum(tree.length[rows], (END - start[:, 0]) / direction[:, 0])
    heights = np.stack([start[:, 1], start[:, 1] + run * direction[:, 1]], axis=1).ravel()
    sines = np.repeat(tree.index[rows] * direction[:, 1], 2)
    return Curve(
        np.stack([heights, sines], axis=1), "amber", 1.5, 0.6, dashed=True, name="as the plane moves"
    )


def _measures(x: float, hit: Crossings) -> tuple[list[Mark], list[Mark]]:
    """The height and the angle, marked in the same colors on the stage and on the plot."""
    y, u, angle = float(hit.y[0]), float(hit.u[0]), math.asin(hit.direction[0, 1])
    arc = np.linspace(0, angle, 12)
    wedge = np.vstack([(x, y), np.stack([x + 15 * np.cos(arc), y + 15 * np.sin(arc)], axis=1)])
    stage: list[Mark] = [
        Curve(wedge, "pink", 2, fill=0.25, closed=True),
        Lines([(x, 0, x, y)], "blue", 4),
        Points([(x, y)], "amber", 9),
        Label((x, y / 2), "y", "blue", "right", (-9, 0), 17),
        Label((x + 15 * math.cos(angle / 2), y + 15 * math.sin(angle / 2)), "θ", "pink", "left", (8, 0), 17),
    ]
    plot: list[Mark] = [
        Lines([(0, 0, y, 0)], "blue", 4),
        Lines([(y, 0, y, u)], "pink", 4),
        Points([(y, u)], "amber", 10, tags=hit.number),
        Handle("point", (y, u), "The ray's point in phase space", "amber"),
    ]
    return stage, plot


def draw(controls: Settings, _quality: Quality) -> Frame:
    scene = Scene(ELEMENTS[controls.element], _sources(controls), depth=6)
    tree = trace(scene, ghosts=False)
    hits, bright = crossings(tree, controls.plane), len(tree.rays) - 1
    hit, own = hits[hits.number == bright], tree.root == bright
    light, dots = linked(tree, hits.number, places(hits), controls.box, count=bright, spacing=2, size=6)
    on_stage, on_plot = _measures(controls.plane, hit) if len(hit) else ([], [])
    aim = 20 * tree.direction[bright, :2] + (0, controls.height)
    marks = [
        axis_line(),
        *_element_marks(controls.element),
        *light,
        Lines(ray_segments(tree)[own], "amber", 2.5, rays=True, tags=tree.root[own]),
        *plane_marks(controls.plane, 29),
        *(() if bright else on_stage),
        Handle("start", (0, controls.height), "Where the ray starts", "blue", "y"),
        Handle("aim", (aim[0], aim[1]), "Which way the ray goes", "pink"),
    ]
    plot = phase_plot([_trail(tree, bright), *dots, *on_plot], 32, 0.75)
    y, u, angle = (
        (float(hit.y[0]), float(hit.u[0]), math.degrees(math.asin(hit.direction[0, 1])))
        if len(hit)
        else (None, None, None)
    )
    readouts = [
        Readout("y", y, "Height y", "mm", color="blue"),
        Readout("theta", angle, "Angle θ", "°", color="pink"),
        Readout("index", float(hit.index[0]) if len(hit) else None, "Index n"),
        Readout("u", u, "n sin θ", color="pink"),
    ]
    stopped = "The rim of the lens stops the ray before it reaches the plane."
    return Frame(
        {"scene": Stage(marks, EXTENT), "phase": plot if bright else replace(plot, brush="", tap="point")},
        readouts,
        stopped
        if y is None or u is None
        else f"The ray crosses the plane at a height of {quantity(y, 'mm')}, with n sin θ = {quantity(u)}. "
        "These two numbers place its point in phase space.",
        note=stopped * (y is None),
        data=lambda: {"rays": ray_columns(tree)},
        scene=lambda: scene,
    )


def _move_point(controls: Settings, to: Gesture) -> dict[str, float]:
    """Light paths can be reversed, so the ray is found by tracing back from the plane to the start."""
    elements, at = ELEMENTS[controls.element], (controls.plane + 1e-6, to.x)
    index = float(trace(elements, Rays.of(at, jones=(0, 1)), depth=0).index[0])
    sine = min(max(to.y / index, -0.95), 0.95)
    tree = trace(elements, Rays.of(at, (-math.sqrt(1 - sine**2), -sine), jones=(0, 1)), ghosts=False)
    start = crossings(tree, 0.0, axis=(-1, 0, 0))
    if not len(start):
        return {}
    return {"height": start.point[0, 1], "angle": math.degrees(math.asin(-start.direction[0, 1]))}


FIGURE = Figure(
    "one-ray",
    "A ray is a point",
    "Drag the ray and watch its point in phase space, then drag the point and watch the ray.",
    Settings,
    draw,
    SIDE_BY_SIDE,
    {
        "start": lambda _, to: {"height": to.y},
        "aim": lambda controls, to: {"angle": math.degrees(math.atan2(to.y - controls.height, to.x))},
        "plane": move_plane,
        "point": _move_point,
    },
)
