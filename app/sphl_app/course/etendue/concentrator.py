"""The compound parabolic concentrator reaches the limit that a cone and a lens fall short of."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sphl_app.course.etendue._funnels import DEPTH, Funnel, delivered, funnel, transmission, widest_angle
from sphl_app.course.etendue._phase import (
    Brushed,
    linked,
    phase_plot,
    places,
    plane_marks,
    rectangle,
    strip,
)
from sphl_app.kit.controls import choice, slider
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark
from sphl_app.kit.optics import element_marks, ray_columns
from sphl_app.kit.quantities import quantity
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.planes import crossings
from sphl_core.sampling import midpoints, uniform
from sphl_core.sources.shapes import Beam, LambertianSource
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace

SHAPES = {"cpc": "Parabolas", "cone": "Cone", "lens": "Lens"}
COLORS = {"cpc": "blue", "cone": "violet", "lens": "green"}
SHOWN = 400
STEP = 1.15  # between the acceptance angles whose curves stand in for those near them during a drag


class Settings(Brushed):
    shape = choice("Concentrator", "cpc", SHAPES)
    light = choice("Light", "beam", {"beam": "One beam", "filled": "All within θ"}, color="orange")
    angle = slider("Tilt of the beam", 17, 0, 70, "°", color="orange", when={"light": ("beam",)})
    acceptance = slider("Acceptance angle θ", 20, 4, 60, "°", scale="log", color="amber")
    plane = slider("Plane, along the way", 100, 0, 100, "%", more=True)
    exit_width = slider("Exit width", 10, 1, 40, "mm", color="pink", more=True)


@lru_cache(maxsize=4)
def _walls(device: Funnel, color: str) -> list[Mark]:
    return [mark for element in device.elements[1:] for mark in element_marks(element, color=color)]


def _curves(controls: Settings, fine: bool, share: float) -> tuple[Plot, float]:
    """The three transmission curves, and the share of all light within θ that the chosen shape delivers."""
    acceptance = controls.acceptance
    traced = acceptance if fine else 20 * STEP ** round(math.log(acceptance / 20, STEP))
    marks: list[Mark] = [Lines([(acceptance, 0, acceptance, 110)], "amber", 1.25, dashed=True)]
    for shape, name in SHAPES.items():
        angles, shares, _ = transmission(shape, traced, fine)
        points, chosen = (
            np.stack([angles * acceptance / traced, 100 * shares], axis=1),
            shape == controls.shape,
        )
        marks.append(
            Curve(points, COLORS[shape], 3.5 if chosen else 1.5, dashed=shape == "lens", name=name.lower())
        )
        if shape == "cone":  # whose color not everyone can tell from the parabolas'
            marks.append(
                Label(tuple(points[np.argmax(shares < 0.3)]), "cone", COLORS[shape], "left", (7, 7), 12)
            )
    marks.append(Label((acceptance, 105), "θ", "amber", "left", (6, -4)))
    if controls.light == "beam":
        marks.append(Handle("tilt", (controls.angle, 100 * share), "The tilt of the beam", "orange", "x"))
    across = Axis("tilt of the beam", 0, widest_angle(acceptance), "°")
    plot = Plot(marks, across, Axis("delivered", -5, 110, "%"), "Transmission")
    return plot, transmission(controls.shape, traced, fine)[2]


def draw(controls: Settings, quality: Quality) -> Frame:
    fine, beam, width = quality is Quality.FINE, controls.light == "beam", controls.exit_width
    device, ideal = (funnel(shape, controls.acceptance, width) for shape in (controls.shape, "cpc"))
    half, sine, tilt = (
        device.entrance,
        math.sin(math.radians(controls.acceptance)),
        math.radians(controls.angle),
    )
    size = max(ideal.length, 2.6 * half)  # what the stage must hold
    if beam:
        rays = device.rays(2 * midpoints(SHOWN) - 1, math.sin(tilt), 2 * size)
    else:
        heights, sines = 2 * uniform(SHOWN, 2) - 1
        rays = device.rays(heights, sine * sines, 2 * size)
    tree = trace(device.elements, rays, ghosts=False, depth=DEPTH)
    passed, x = delivered(tree), device.length * controls.plane / 100
    hits = crossings(tree, x)
    light, dots = linked(
        tree,
        hits.number,
        places(hits),
        controls.box,
        count=SHOWN,
        spacing=(5 if beam else 8) * half / SHOWN,
        lost=~passed,
        size=3,
        reach=5 * size,
    )

    color, lever = COLORS[controls.shape], 0.24 * size
    walls, edge = _walls(device, color), (-lever * math.sqrt(1 - sine**2), lever * sine)
    marks = [
        *light,
        Lines([(0, 0, *edge), (0, 0, edge[0], -edge[1])], "amber", 1.5, dashed=True),
        *walls,
        strip((device.length, 0), width, "pink"),
        *plane_marks(x, 1.14 * half, ""),
        Label((0, half), f"entrance, {quantity(2 * half, 'mm')}", color, offset=(0, 15)),
        Label((device.length, 0), "exit,", "pink", "left", (9, 8)),
        Label((device.length, 0), quantity(width, "mm"), "pink", "left", (9, -8)),
        Label(edge, "±θ", "amber", "right", (-5, 5)),
    ]
    if beam:
        grip = (-0.85 * lever * math.cos(tilt), -0.85 * lever * math.sin(tilt))
        marks.append(Handle("beam", grip, "The direction of the beam", "orange"))
    frames = [
        Curve(rectangle(-half, half, -sine, sine), "amber", 1.5, dashed=True, closed=True, name="entrance"),
        Curve(rectangle(-width / 2, width / 2, -1, 1), "pink", 1.5, closed=True, name="exit"),
    ]
    plot, filled = _curves(controls, fine, float(passed.mean()))
    concentration = filled * 2 * half / width
    along = np.concatenate([np.asarray(mark.points)[:, 0] for mark in walls if isinstance(mark, Curve)])
    length = device.length if controls.shape == "lens" else float(np.ptp(along))
    theory = None if controls.shape == "lens" else width / 2 * (1 + 1 / sine) * math.sqrt(1 - sine**2) / sine

    def scene() -> Scene:
        if not beam:
            return Scene(
                device.elements,
                [LambertianSource(position=(-1e-3, 0, 0), height=2 * half, half_angle=controls.acceptance)],
                depth=DEPTH,
            )
        heading = (math.cos(tilt), math.sin(tilt), 0)
        source = Beam(direction=heading, height=2 * half * heading[0], count=60)
        return Scene(
            device.elements,
            [replace(source, position=(-size * heading[0], -size * heading[1], 0))],
            depth=DEPTH,
        )

    return Frame(
        {
            "scene": Stage(marks, (-0.32 * size, 1.2 * size, -1.3 * half, 1.3 * half)),
            "transmission": plot,
            "phase": phase_plot([*frames, *dots], 1.1 * half, 1.1),
        },
        [
            Readout("delivered", float(passed.mean()), "Of the rays drawn, delivered", "%", color="orange"),
            Readout("concentration", concentration, "Concentration of all light within θ", "×", color=color),
            Readout("limit", 1 / sine, "Limit, 1/sin θ", "×", color="amber"),
            Readout("length", length, "Length", "mm", theory),
        ],
        f"Of the rays that enter, {quantity(float(passed.mean()), '%')} reach the exit. Light that fills the "
        f"acceptance angle is concentrated {quantity(concentration)} times, "
        f"and the limit is {quantity(1 / sine)}.",
        note="The concentration is found from many more rays than are drawn." * (not beam),
        data=lambda: {"rays": ray_columns(tree)},
        scene=scene,
    )


def _move_plane(controls: Settings, to: Gesture) -> dict[str, float]:
    return {"plane": 100 * to.x / funnel(controls.shape, controls.acceptance, controls.exit_width).length}


FIGURE = Figure(
    "concentrator",
    "A funnel that reaches the limit",
    "Tilt the beam past the acceptance angle, then try the cone and the lens.",
    Settings,
    draw,
    Layout(("scene transmission", "scene phase"), (1.6, 1), (1, 1), aspect=2.2),
    {
        "beam": lambda _, to: {"angle": math.degrees(math.atan2(-to.y, -to.x))},
        "tilt": lambda _, to: {"angle": to.x},
        "plane": _move_plane,
    },
)
