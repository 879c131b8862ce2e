"""A box with a hole: the smaller the hole, the sharper and the darker its picture."""

import math
from functools import cache

import numpy as np

from sphl_app.kit import Controls, Layout, Sketch, figure, slider
from sphl_app.kit.pictures import show_picture, sight
from sphl_app.kit.scenery import DEPTHS, garden
from sphl_core import Aperture, PointSource, Rays, Scene, Screen
from sphl_core.pictures.viewers import Sensor

TALL, WIDE = 60, 80  # mm: the back of the box
HOLE, LENGTH = 1.5, 100  # mm: the box that the exposure suits
BAND = 16  # mm: as much of each point's light as is drawn
CAT = DEPTHS["cat"]
POINTS = {"sun": (1e5, 0.175, "amber"), "cat’s paws": (CAT, -0.165, "green")}  # mm away, and slope


class Settings(Controls):
    hole = slider("Width of the hole", HOLE, 0.4, 4, "mm", scale="log", color="orange")
    length = slider("Length of the box", LENGTH, 70, 160, "mm", color="blue")


@cache
def _fan(name: str) -> PointSource:
    away, slope, _ = POINTS[name]
    start, aim, half = (-away, away * slope, 0), (1, -slope, 0), math.degrees(BAND / 2 / away)
    return PointSource(position=start, direction=aim, half_angle=half, count=121, polarization=45, name=name)


@figure(
    Settings,
    "A pinhole camera",
    "Make the hole smaller for a sharp picture, or larger for a bright one.",
    Layout(("scene picture",), (1.2, 1), aspect=2.55),
)
def draw(s: Settings, sketch: Sketch) -> None:
    stage = sketch.stage("scene", (-56, 164, -42, 42), "The box, from the side")
    stage.handle("length", lambda length: (length, -TALL / 2), "The back of the box")
    wall = Aperture(opening=s.hole, height=TALL, width=WIDE)
    back = Screen(position=(s.length, 0, 0), height=TALL, width=WIDE)
    fans = [_fan(name) for name in POINTS]
    edge = s.hole / 2 * (1 - 1e-9)
    probe = Rays.of([(-CAT, 0), (-CAT, 0), (-CAT, -1)], [(CAT, edge), (CAT, -edge), (CAT, 1)], jones=(1, 1))
    scene = Scene([wall, back], fans)
    sensor = Sensor(back, (0, 0, 0), s.hole)
    light = sketch.trace(scene, probe, sight(sketch, sensor))

    stage.region((0, s.length, -TALL / 2, TALL / 2), "muted", 0.06, 1.5)
    for fan, (name, (_, slope, color)) in zip(fans, POINTS.items(), strict=True):
        rays = light.of(fan)
        passed = rays.reaching(back)
        stage.beam(rays, BAND, color, gain=np.where(rays.among(passed), 8, 1), within=(-200, 200, -99, 99))
        stage.label((-54, 54 * slope), f"from the {name}", color, "left", (0, math.copysign(46, slope)))
        inner = passed.end[:, 1].mean() + math.copysign(s.hole, slope)
        stage.label((s.length, inner), name.split()[-1], color, "right", (-8, math.copysign(16, slope)))
    stage.lines([(0, side * s.hole / 2, 0, side * TALL / 2) for side in (-1, 1)], "orange", 4)
    stage.line((s.length, -TALL / 2), (s.length, TALL / 2), "blue", 5)
    stage.label((0, TALL / 2), "wall with a hole", "orange", offset=(0, 13))
    stage.label((s.length, TALL / 2), "screen", "blue", offset=(0, 13))

    show_picture(
        sketch, "picture", light, sensor, garden(), "On the screen", exposure=0.5 * (LENGTH / HOLE) ** 2
    )

    top, bottom, beside = light.of(probe).in_order.end[:, 1]
    blur = sketch.readout("blur", top - bottom, "Patch from one point", "mm", s.hole * (1 + s.length / CAT))
    # A square millimeter of the cat sends a cone of light through the hole, and its image shares that out.
    cone = np.ptp(light.of(probe).in_order.direction[:2, 1])
    brightness, theory = (cone / beside * LENGTH / HOLE) ** 2, (s.hole / HOLE * LENGTH / s.length) ** 2
    bright = sketch.readout("brightness", brightness, "Brightness", "×", theory)
    sketch.describe(f"Light from each point of a garden passes a hole {s.hole:g} mm wide and makes a patch")
    sketch.describe(f"{blur} wide. The picture is upside down, and {bright} as bright as at the start.")
