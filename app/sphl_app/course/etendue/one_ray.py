"""A ray in a scene is a point in phase space. Either can be dragged, and the other follows."""

import math
from functools import partial

import numpy as np

from sphl_app.course.etendue._phase import SIDE_BY_SIDE, Brushed, link, phase_plot, plane
from sphl_app.kit import Paths, Sketch, choice, figure, follow, slider
from sphl_app.kit.angles import heading, polar
from sphl_app.kit.handles import Gesture
from sphl_app.kit.stage import StageDrawing, clipped
from sphl_core import Beam, Block, CylinderRim, Lens, PointSource, RaySource, Scene
from sphl_core.analysis.patches import rays_at
from sphl_core.arrays import Floats
from sphl_core.tracing.scene import Element

END = 100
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


def _trail(stage: StageDrawing, ray: Paths) -> Floats:
    """Where the ray's point goes as the plane sweeps the scene."""
    ray = ray[(ray.direction[:, 0] > 0) & (ray.start[:, 0] < END)]
    heights = clipped(stage.segments(ray), (-1, END, -1e4, 1e4))[:, 1::2]
    return np.stack([heights.ravel(), np.repeat(ray.index * ray.direction[:, 1], 2)], 1)


def _measures(stage: StageDrawing, x: float, y: float, angle: float) -> None:
    stage.curve(
        np.vstack([(x, y), (x, y) + 15 * heading(np.linspace(0, angle, 12))]), "pink", fill=0.25, closed=True
    )
    stage.line((x, 0), (x, y), "blue", 4)
    stage.dot(x, y, "amber", 9)
    stage.label((x, y / 2), "y", "blue", "right", (-9, 0), 17)
    stage.label(polar(15, angle / 2, (x, y)), "θ", "pink", "left", (8, 0), 17)


def _move_point(s: Settings, to: Gesture) -> dict[str, float]:
    """Light paths can be reversed, so the ray is found by tracing back from the plane to the start."""
    scene, x = Scene(ELEMENTS[s.element]), s.plane + 1e-6
    index = follow(scene, rays_at(to.x, 0, x), ghosts=False).emitted.index[0]
    angle = math.degrees(math.asin(np.clip(to.y / index, -0.95, 0.95)))
    back = RaySource(position=(x, to.x, 0), direction=(*polar(-1, angle), 0), polarization=90)
    start = follow(scene, back, ghosts=False).crossing(0, (-1, 0, 0))
    if not len(start):
        return {}
    return {"height": start.point[0, 1], "angle": math.degrees(math.asin(-start.direction[0, 1]))}


@figure(
    Settings,
    "A ray is a point",
    "Drag the ray and watch its point in phase space, then drag the point and watch the ray.",
    SIDE_BY_SIDE,
)
def draw(s: Settings, sketch: Sketch) -> None:
    stage, plot = sketch.stage("scene", (-8, END + 8, -33, 33)), phase_plot(sketch, 32, 0.75)
    start = stage.handle("height", lambda y: (0, y), "Where the ray starts")
    stage.handle("angle", lambda angle: polar(20, angle, start), "Which way the ray goes")
    aim, behind = (*polar(1, s.angle), 0), (*polar(-10, s.angle, start), 0)
    bright = RaySource(position=(*start, 0), direction=aim, polarization=90)
    fan = PointSource(position=(*start, 0), direction=aim, count=15, polarization=90)
    beam = Beam(position=behind, direction=aim, height=26, count=15, polarization=90)
    others = [] if s.bundle == "one" else [fan if s.bundle == "fan" else beam]
    light = sketch.trace(Scene(ELEMENTS[s.element], [*others, bright], depth=6), ghosts=False)
    ray, tag, move = light.of(bright), light.count - 1, partial(_move_point, s)

    stage.axis()
    stage.elements(*ELEMENTS[s.element])
    if s.element == "glass":
        stage.label((55, -29), "glass, n = 1.5", "glass")
    plot.curve(_trail(stage, ray), "amber", 1.5, 0.6, dashed=True, name="as the plane moves")
    if others:
        link(stage, plot, light.of(*others), light.of(*others).places(s.plane), s.box, 2, size=6)
    else:
        plot.brush = ""
        plot.on_tap(move)
    stage.rays(ray, width=2.5, tags=np.full(len(ray), tag))
    plane(stage, 29)

    y = u = angle = index = None
    if hit := ray.crossing(s.plane):
        y, u, index = float(hit.y[0]), float(hit.u[0]), float(hit.index[0])
        angle = math.degrees(math.asin(u / index))
        if not others:
            _measures(stage, s.plane, y, angle)
        plot.line((0, 0), (y, 0), "blue", 4)
        plot.line((y, 0), (y, u), "pink", 4)
        plot.points([(y, u)], "amber", 10, tags=[tag])
        plot.grip("point", (y, u), move, "The ray's point in phase space", "amber")

    height = sketch.readout("y", y, "Height y", "mm", color="blue")
    sketch.readout("theta", angle, "Angle θ", "°", color="pink")
    sketch.readout("index", index, "Index n")
    sine = sketch.readout("u", u, "n sin θ", color="pink")
    if hit:
        sketch.describe(f"The ray crosses the plane at a height of {height}, with n sin θ = {sine}.")
        sketch.describe("These two numbers place its point in phase space.")
    else:
        sketch.describe(stopped := "The rim of the lens stops the ray before it reaches the plane.")
        sketch.note(stopped)
