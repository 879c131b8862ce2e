"""A coin on the floor of a pool, and where it seems to be."""

import math

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.course.images._observer import observer
from sphl_app.kit import Axis, Controls, Layout, Sketch, figure, slider
from sphl_app.kit.angles import polar
from sphl_app.kit.marks import Point
from sphl_app.kit.stage import StageDrawing
from sphl_core import Block, PointSource, Scene
from sphl_core.analysis.imaging import imaging
from sphl_core.arrays import Floats

PUPIL = 0.085  # of the view's scale: far wider than a real one
FAR = 1e5  # mm
_STOPS = ((1, "air"), (1.333, "water"), (1.5, ""), (2.417, "diamond"))


class Settings(Controls):
    angle = slider("Line of sight, from the vertical", 45, 0, 80, "°", color="blue")
    index = slider("Refractive index", 1.333, 1, 2.5, stops=_STOPS, color="glass")
    depth = slider("Depth", 1000, 50, 3000, "mm", scale="log", color="amber")


def _inside(angle: ArrayLike, index: float) -> Floats:
    """The angle in the water, in radians."""
    inside: Floats = np.arcsin(np.sin(np.radians(np.asarray(angle, float))) / index)
    return inside


def _theory(s: Settings, angle: ArrayLike) -> Floats:
    ratio: Floats = np.cos(np.radians(np.asarray(angle, float))) / np.cos(_inside(angle, s.index))
    return s.depth / s.index * ratio**3


def _coin(stage: StageDrawing, at: Point, size: float, color: str, name: str) -> None:
    around = np.linspace(0, math.tau, 33)
    stage.curve(at + size * np.stack([np.cos(around), 0.3 * np.sin(around)], 1), color, 2, fill=0.5)
    stage.label((at[0] - size, at[1]), name, color, "right", (-8, 8), size=14)


@figure(
    Settings,
    "A coin in a pool",
    "Lower the eye toward the water, and watch the coin seem to rise.",
    Layout(("scene plot",), (2.2, 1), aspect=2.3),
)
def draw(s: Settings, sketch: Sketch) -> None:
    scale = min(max(s.depth, 1000), 2.5 * s.depth)  # of the view, which holds still for ordinary depths
    above = 0.5 * scale

    def eye_at(angle: float) -> Point:
        return polar(above, 90 - angle, (s.depth * math.tan(_inside(angle, s.index)), 0))

    inside, coin, eye = float(_inside(s.angle, s.index)), (0, -s.depth), eye_at(s.angle)
    aim = (math.sin(inside), math.cos(inside), 0)
    slant, theory = math.cos(math.radians(s.angle)), float(_theory(s, s.angle))
    in_air = min(PUPIL * scale / 2 / (above + theory / slant), slant / 4)  # radians to each side
    spread = math.degrees(in_air) * slant / (s.index * math.cos(inside))
    water = Block(axis=(0, -1, 0), thickness=2 * s.depth, height=FAR, material=s.index)
    lamp = PointSource(position=(*coin, 0), direction=aim, half_angle=spread, count=41, polarization=45)
    scene = Scene([water], [lamp], depth=0)
    light = sketch.trace(scene, ghosts=False).direct
    found, edges = imaging(scene, coin, aim), light.numbered([0, 40])
    assert found.image, "a flat surface always gives a virtual image"
    assert found.image_across
    seen, surface = found.image.point[:2], found.points[1][:2]

    right = max(1.6 * scale, eye[0] + 0.2 * scale)
    stage = sketch.stage("scene", (-0.5 * scale, right, -1.32 * scale, 0.66 * scale))
    stage.region((-FAR, FAR, -s.depth, 0), "glass")
    stage.line((-FAR, 0), (FAR, 0), "glass", 2)
    stage.line((-FAR, -s.depth), (FAR, -s.depth), "muted", 3)
    stage.label((-0.45 * scale, 0), "air", "muted", "left", (0, 13))
    stage.label(
        (-0.45 * scale, 0), "water" if s.index == 1.333 else f"index {s.index:.3g}", "glass", "left", (0, -13)
    )
    stage.guide((surface[0], -min(0.3 * scale, s.depth)), (surface[0], 0.3 * scale), opacity=0.7)
    stage.beam(light, 0.04 * scale, reach=above)
    stage.rays(edges, "amber", 1.5, reach=above)
    stage.virtual(edges.after(1), seen, "green", 0.9)
    _coin(stage, coin, 0.07 * scale, "amber", "coin")
    _coin(stage, seen, 0.07 * scale, "green", "its image")
    observer(stage, eye, 270 - s.angle, 0.14 * scale)
    stage.handle("angle", eye_at, "The eye")
    stage.label(eye, "eye", "blue", offset=(30, -24), size=14)

    angles = np.linspace(0, 80, 41)
    plot = sketch.plot(
        "plot", Axis("line of sight", 0, 80, "°"), Axis("seems this deep", 0, 1.1 * scale, "mm")
    )
    plot.level(s.depth, "amber", 1.5)
    plot.label((78, s.depth), "true depth", "amber", "right", (0, -12))
    plot.graph(angles, _theory(s, angles), "muted", dashed=True, name="theory")
    plot.cursor("angle")
    plot.dot(s.angle, -seen[1], "green", name="traced")

    across = -found.image_across.point[1]
    text = sketch.readout("apparent_depth", -seen[1], "Apparent depth", "mm", theory, color="green")
    level = s.depth / s.index * slant / math.cos(inside)
    sketch.readout("apparent_depth_across", across, "For two eyes side by side", "mm", level)
    sketch.describe(
        f"Seen {s.angle:g}° from the vertical, a coin {s.depth:g} mm deep seems to be {text} deep."
    )
    sketch.note("The coin and the eye are drawn far too large.")
