"""White light through a prism, and the least angle that it can be turned by."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.course.lenses._rays import narrowed, passed, white_shares
from sphl_app.kit.angles import angle_marks, bearing, heading, polar, turn
from sphl_app.kit.controls import Controls, medium, slider, toggle, wavelength
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Action, Frame, Readout
from sphl_app.kit.marks import Curve, Glow, Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import GLASSES, element_marks, ray_columns, ray_segments
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.arrays import Floats
from sphl_core.elements.blocks import Prism
from sphl_core.light.color import wavelength_hex
from sphl_core.light.materials import Material, refractive_index
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints
from sphl_core.sources import shapes
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace

VIOLET, RED = 400.0, 700.0  # nm, the ends of the white light
SIDE, ENTRY = 40, 15  # mm: the length of a face, and how far below the apex the beam enters it
RISE = 20  # degrees: the direction of the arriving beam
WIDTH, ACROSS = 1.2, 5  # the beam's width in mm, and the rays across it
LOWEST = -20
# Steps of a degree, and finer ones toward grazing incidence, where the last rays get through a steep prism.
ANGLES = np.concatenate([np.arange(LOWEST, 89.0), 90 - np.geomspace(1, 1e-5, 12)])


class Settings(Controls):
    incidence = slider("Angle of incidence", 42, LOWEST, 89, "°", color="amber")
    material = medium("Glass", "N-SF11", GLASSES, color="glass")
    apex_angle = slider("Apex angle", 50, 5, 130, "°", color="blue")
    wavelength = wavelength(589, more=True)
    reflections = toggle("Show the reflections", False, more=True)


class Survey(NamedTuple):
    """A prism tried at every angle of incidence."""

    deviations: Floats  # (3, ANGLES), for violet, the chosen wavelength and red; NaN where no ray passes
    least: tuple[float, float] | None  # the incidence and the deviation there


def _prism(material: Material, apex_angle: float, normal: float, entry: float) -> Prism:
    """Its first face passes through the origin, `entry` mm below the apex, and faces away from `normal`."""
    axis, height = normal + apex_angle / 2, SIDE * math.cos(math.radians(apex_angle) / 2)
    center = polar(height / 2, axis - 90, polar(entry, normal + 90))
    return Prism(
        position=(*center, 0),
        axis=(*polar(1, axis), 0),
        apex_angle=apex_angle,
        height=height,
        material=material,
        opaque=True,
    )


def _deviations(prism: Prism, incidences: Floats, wavelengths: ArrayLike) -> Floats:
    """For a prism whose first face has its normal along x. The turns at its two faces are added."""
    direction = heading(incidences)
    tree = trace(
        prism, Rays.of(-direction, direction, wavelengths, jones=(1, 0)), depth=1, min_power=0, ghosts=False
    )
    out = np.flatnonzero(passed(tree, 2))
    first, inside, last = direction[tree.root[out]], tree.direction[tree.parent[out]], tree.direction[out]
    found = np.full(len(incidences), np.nan)
    found[tree.root[out]] = turn(inside, first) + turn(last, inside)
    return found


@lru_cache(maxsize=8)
def _survey(material: Material, apex_angle: float, color: float) -> Survey:
    """The rays enter just below the apex, so that the base stops none of them."""
    prism = _prism(material, apex_angle, 0, 1e-3)
    colors = np.repeat([VIOLET, color, RED], len(ANGLES))
    deviations = _deviations(prism, np.tile(ANGLES, 3), colors).reshape(3, -1)
    if np.isnan(deviations[1]).all():
        return Survey(deviations, None)
    return Survey(
        deviations, narrowed(lambda angles: _deviations(prism, angles, color), ANGLES, deviations[1])
    )


def _theory(index: float, apex_angle: float, incidence: float) -> tuple[float | None, float | None]:
    """The deviation at this incidence, and the least."""
    apex, arriving = math.radians(apex_angle), math.radians(incidence)
    second = apex - math.asin(math.sin(arriving) / index)
    leaving, even = index * math.sin(second), index * math.sin(apex / 2)
    passes = abs(leaving) < 1 and second < math.pi / 2
    now = round(math.degrees(arriving + math.asin(leaving) - apex), 9) if passes else None
    return now, round(math.degrees(2 * math.asin(even) - apex), 9) if even < 1 else None


def _plot(controls: Settings, survey: Survey, deviation: float | None) -> Plot:
    marks: list[Mark] = []
    for color, values in zip((VIOLET, controls.wavelength, RED), survey.deviations, strict=True):
        if isinstance(controls.material, str) or color == controls.wavelength:
            points = np.stack([ANGLES, values], 1)[~np.isnan(values)]
            marks.append(Curve(points, wavelength_hex(color), 2, name=f"{color:g} nm"))
    marks.append(Lines([(controls.incidence, 0, controls.incidence, 180)], "amber", 1, 0.6))
    if survey.least:
        marks += [
            Points([survey.least], "green", 14, shape="ring"),
            Label(survey.least, "least", "green", offset=(0, -24)),
        ]
    if deviation is not None:
        marks.append(Points([(controls.incidence, deviation)], "ink", 8))
    bottom = max(20 * math.floor((survey.least[1] - 5) / 20), 0) if survey.least else 0
    axes = Axis("angle of incidence", LOWEST, 90, "°"), Axis("deviation", bottom, bottom + 50, "°")
    return Plot(marks, *axes, tap="incidence")


@lru_cache(maxsize=2)
def _white(count: int, color: float) -> tuple[Rays, Floats]:
    """Three central rays to measure (violet, `color`, red), then the beam; and the color of every ray."""
    spectrum = VIOLET + (RED - VIOLET) * midpoints(count)
    offsets = np.append(np.zeros(3), np.tile(WIDTH * (midpoints(ACROSS) - 0.5), count))
    starts = -150 * heading(RISE) + offsets[:, None] * heading(RISE + 90)
    colors = np.append([VIOLET, color, RED], np.repeat(spectrum, ACROSS))
    tints = np.vstack([np.zeros((3, 3)), np.repeat(white_shares(spectrum), ACROSS, axis=0)])
    return Rays.of(starts, heading(RISE), colors, jones=(1, 1)), tints


def draw(controls: Settings, quality: Quality) -> Frame:
    normal = RISE - controls.incidence
    prism = _prism(controls.material, controls.apex_angle, normal, ENTRY)
    rays, tints = _white(40 if quality is Quality.DRAFT else 120, controls.wavelength)
    tree = trace(prism, rays, depth=3, ghosts=controls.reflections)
    survey = _survey(controls.material, controls.apex_angle, controls.wavelength)

    out = np.flatnonzero(passed(tree, 2) & (tree.root < 3))
    leaving = dict(zip(tree.root[out].tolist(), out.tolist(), strict=True))
    turned = {
        ray: round(float(turn(tree.direction[row], heading(RISE))), 9) + 0.0 for ray, row in leaving.items()
    }
    deviation, spread = turned.get(1), turned[0] - turned[2] if {0, 2} <= turned.keys() else None

    light, apex = tree.root >= 3, polar(ENTRY, normal + 90)
    marks = [
        *element_marks(prism, {"bottom": "muted"}),
        Glow(
            ray_segments(tree, 400)[light],
            26 * tree.power[light],
            WIDTH / ACROSS,
            colors=tints[tree.root[light]],
        ),
        Lines([(0, 0, *polar(-20, normal))], "muted", 1.25, dashed=True),
        *angle_marks((0, 0), 13, 180 + normal, 180 + RISE, "amber"),
        *angle_marks(apex, 6, normal - 90, normal - 90 + controls.apex_angle, "blue")[:2],
        Label(polar(-32, RISE), "white light", "ink", offset=(0, -22)),
        Handle("turn", apex, "The apex: drag it to turn the prism", "blue"),
    ]
    if deviation is not None:
        x, y, _ = tree.start[leaving[1]].tolist()
        marks += [
            Lines([(x, y, *polar(36, RISE, (x, y)))], "muted", 1.25, dashed=True),
            *angle_marks((x, y), 30, RISE, RISE - deviation, "green", "deviation", fill=0),
        ]

    index = float(refractive_index(controls.material, controls.wavelength))
    now, least = _theory(index, controls.apex_angle, controls.incidence)
    minimum = round(survey.least[1], 9) + 0.0 if survey.least else None
    readouts = [
        Readout("deviation", deviation, f"Deviation at {controls.wavelength:g} nm", "°", now, 4, "green"),
        Readout("minimum_deviation", minimum, "Least", "°", least, 4, "green"),
        Readout("spread", spread, "Violet to red", "°"),
        Readout("index", index, digits=5),
    ]
    note = (
        f"The white light runs from {VIOLET:g} nm (violet) to {RED:g} nm (red)."
        if isinstance(controls.material, str)
        else "A plain index is the same for all colors: choose a glass."
    )
    if deviation is None:
        note = f"Light of {controls.wavelength:g} nm " + (
            "is totally reflected, or meets the black base, at this angle."
            if survey.least
            else "cannot pass both faces of so blunt a prism at any angle."
        )
    source = shapes.RaySource(
        position=(*polar(-50, RISE), 0),
        direction=(*polar(1, RISE), 0),
        wavelength=tuple(np.linspace(VIOLET, RED, 16).tolist()),
    )
    return Frame(
        {"scene": Stage(marks, (-42, 100, -58, 24)), "plot": _plot(controls, survey, deviation)},
        readouts,
        f"White light meets a {controls.apex_angle:g}° prism at {controls.incidence:g}°. "
        + (
            note
            if deviation is None
            else f"Light of {controls.wavelength:g} nm is turned by {deviation:.1f}°."
        ),
        note=note,
        actions=[Action("Turn to the least", {"incidence": min(round(survey.least[0], 1), 89)})]
        if survey.least
        else [],
        data=lambda: {"rays": ray_columns(tree)},
        scene=lambda: Scene([prism], [source]),
    )


def _turn(_controls: Settings, to: Gesture) -> dict[str, float]:
    return {"incidence": RISE + 90 - (float(bearing(np.array([to.x, to.y]))) + 90) % 360 + 90}


FIGURE = Figure(
    "prism",
    "White light comes apart",
    "Turn the prism: the spectrum swings toward the straight path, stops, and swings back.",
    Settings,
    draw,
    Layout(("scene plot",), (2.1, 1), aspect=2.3),
    {"turn": _turn, "incidence": lambda _, to: {"incidence": to.x}},
)
