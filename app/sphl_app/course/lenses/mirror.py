"""The law of reflection, and the image behind a flat mirror."""

import math

import numpy as np

from sphl_app.course.lenses._angles import angle_marks, arrowheads, bearing, heading, polar, turn
from sphl_app.kit.controls import Controls, slider, toggle
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import beam_mark, element_marks, ray_columns, ray_lines, ray_segments
from sphl_app.kit.views import Stage
from sphl_core.analysis.planes import crossings
from sphl_core.analysis.spots import best_focus
from sphl_core.elements.mirror import Mirror
from sphl_core.sources.shapes import PointSource, RaySource
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace

LAMP = 44  # mm from the middle of the mirror
HALF = 42  # mm from the middle of the mirror to its ends
RAYS = 241


class Settings(Controls):
    tilt = slider("Tilt of the mirror", 10, -25, 25, "°", stops=((0, "level"),), color="blue")
    lamp = slider("Lamp, from the vertical", 45, -60, 60, "°", stops=((0, ""),), color="amber")
    image = toggle("Show the lamp’s image", False, color="orange")
    spread = slider("Spread of the light", 25, 5, 40, "°", color="orange", when={"image": (True,)})


def _fan(mirror: Mirror, lamp: PointSource) -> tuple[list[Mark], float | None]:
    """The lamp's other rays, and how far behind the mirror their reflections seem to come from."""
    tree = trace(mirror, lamp.rays())
    marks: list[Mark] = [beam_mark(tree, LAMP * math.radians(2 * lamp.half_angle) / RAYS, reach=400)]
    leaving = crossings(tree, mirror.position, mirror.axis)
    image = best_focus(leaving)
    if image is None:
        return marks, None
    place = image.point[:2]
    feet = leaving.point[np.linspace(0, len(leaving) - 1, 5).astype(int), :2]
    marks += [
        Lines([(*foot, *place) for foot in feet], "orange", 1.25, 0.7, dashed=True),
        Points([place], "orange", 13, shape="ring"),
        Label(place, "image of the lamp", "orange", "right", (-14, 0)),
    ]
    return marks, -image.distance


def _hatching(tilt: float) -> Lines:
    feet = np.linspace(-HALF + 2, HALF, 36)[:, None] * heading(tilt)
    return Lines(np.hstack([feet, feet + 2.4 * heading(tilt - 130)]), "blue", 1, 0.45)


def draw(controls: Settings, _quality: Quality) -> Frame:
    normal, place = 90 + controls.tilt, polar(LAMP, 90 + controls.lamp)
    mirror = Mirror(axis=(*polar(1, normal), 0), height=2 * HALF)
    start, toward = (*place, 0), (-place[0], -place[1], 0)
    ray = RaySource(position=start, direction=toward, polarization=90)
    fan = PointSource(
        position=start, direction=toward, half_angle=controls.spread / 2, count=RAYS, polarization=90
    )
    tree = trace(mirror, ray.rays())
    arriving, leaving = tree.direction[:, :2]
    incidence, reflection = (float(turn(heading(normal), each)) for each in (-arriving, leaving))
    level, now = 90 - controls.lamp, float(bearing(leaving) + 90) % 360 - 90
    swing = round(now - level, 10)

    marks, depth = _fan(mirror, fan) if controls.image else ([], None)
    if abs(swing) > 1 and not controls.image:
        marks += [
            Lines([(0, 0, *polar(200, level))], "muted", 1.25, 0.7, dashed=True),
            *angle_marks((0, 0), 38, level, now, "violet", "swung", fill=0),
            Lines([(-HALF, 0, HALF, 0)], "muted", 1.25, 0.7, dashed=True),
        ]
    marks += [
        *angle_marks((0, 0), 20, normal, normal + incidence, "amber"),
        *angle_marks((0, 0), 20, normal, normal + reflection, "green"),
        Lines([(0, 0, *polar(40, normal))], "ink", 1.25, dashed=True),
        _hatching(controls.tilt),
        *element_marks(mirror, color="blue"),
        ray_lines(ray_segments(tree), tree.power),
        arrowheads([-30 * arriving, 32 * leaving], [arriving, leaving], 4),
        Label(polar(40, normal), "normal", "ink", offset=(0, 11)),
        Label(place, "lamp", "amber", offset=(0, 24)),
        Handle("lamp", place, "The lamp", "amber"),
        Handle("mirror", polar(HALF, controls.tilt), "The end of the mirror", "blue", "y"),
    ]
    expected = controls.lamp - controls.tilt
    readouts = [
        Readout("incidence", abs(round(incidence, 10)), "Angle of incidence", "°", color="amber"),
        Readout(
            "reflection", abs(round(reflection, 10)), "Angle of reflection", "°", abs(expected), color="green"
        ),
        Readout(
            "swing", swing, "" if controls.image else "Swing of the ray", "°", 2 * controls.tilt, 3, "violet"
        ),
        Readout(
            "image_depth",
            depth,
            "Image behind the mirror" if controls.image else "",
            "mm",
            LAMP * math.cos(math.radians(expected)),
            color="orange",
        ),
    ]
    return Frame(
        {"scene": Stage(marks, (-56, 56, -48 if controls.image else -20, 52))},
        readouts,
        f"A ray meets a mirror {abs(incidence):.1f}° from the normal and leaves {abs(reflection):.1f}° from "
        f"it on the other side. The mirror’s tilt of {controls.tilt:g}° swings the ray by {swing:.1f}°.",
        data=lambda: {"ray": ray_columns(tree)},
        scene=lambda: Scene([mirror], [ray, fan] if controls.image else [ray]),
    )


def _tilt(_controls: Settings, to: Gesture) -> dict[str, float]:
    return {"tilt": math.degrees(math.asin(min(max(to.y / HALF, -1), 1)))}


FIGURE = Figure(
    "mirror",
    "A ray and a mirror",
    "Tilt the mirror or move the lamp, and compare the angles on the two sides of the normal.",
    Settings,
    draw,
    Layout(aspect=2.4),
    {"mirror": _tilt, "lamp": lambda _, to: {"lamp": math.degrees(math.atan2(-to.x, to.y))}},
)
