"""The dark cross that steep lenses show between crossed polarizers, as in a polarizing microscope."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sphl_app.course.polarization._ellipse import HEAD_ON
from sphl_app.course.polarization._pupil import Pupil
from sphl_app.course.polarization._sheets import sheet_marks
from sphl_app.kit.controls import slider, toggle
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Columns, Frame, Readout
from sphl_app.kit.marks import Curve, Glow, Handle, Image, Label, Lines, Mark, Points
from sphl_app.kit.quantities import quantity
from sphl_app.kit.solids import solid_marks
from sphl_app.kit.space import Camera, Orbit, azimuth_slider, elevation_slider
from sphl_app.kit.views import Stage
from sphl_core.arrays import Floats
from sphl_core.elements.ideal import Polarizer
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.light.polarization import linear
from sphl_core.light.rays import Rays
from sphl_core.sources import shapes
from sphl_core.tracing.memory import retrace
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tree import Fate

BEAM, RIM = 15, 16  # mm, radii
GAP = 17  # mm from each lens to its polarizer
PUPILS = {Quality.DRAFT: Pupil(8, 32, 128), Quality.FINE: Pupil(48, 128, 384)}
DASHES = np.array(
    [(y, z) for y in range(-12, 13, 3) for z in range(-12, 13, 3) if y * y + z * z < 200], float
)


class Settings(Orbit):
    azimuth = azimuth_slider(30)
    elevation = elevation_slider(14)
    aperture = slider("Steepest ray", 34, 18, 40, "°", color="glass")
    polarizer = slider("Turn both polarizers", 0, 0, 90, "°", stops=((45, ""),), color="blue")
    uncross = slider("Uncross the last", 0, -12, 12, "°", stops=((0, "crossed"),), color="pink")
    directions = toggle("Show the field’s direction", False, color="blue")
    exposure = slider("Exposure", 40, 1, 2000, "×", scale="log", color="amber", more=True)
    index = slider("Refractive index", 1.52, 1.4, 2.5, more=True)
    probe_radius = slider("Probe, from the axis", 13, 0, BEAM, "mm", color="green", more=True)
    probe_angle = slider("Probe, round the axis", 45, -180, 180, "°", color="green", more=True)


@lru_cache(maxsize=8)
def _lenses(aperture: float, index: float) -> tuple[Lens, Lens]:
    """Twins on either side of a focus at the origin. A hyperboloid focuses parallel light exactly."""
    cos, sin = math.cos(math.radians(aperture)), math.sin(math.radians(aperture))
    focal = BEAM / sin * (index * cos - 1) / (index - 1)
    radius, conic = focal * (index - 1), -(index**2)
    thickness = 1.5 + RIM**2 / (radius + math.sqrt(radius**2 - (1 + conic) * RIM**2))
    first = Lens(
        position=(-focal - thickness, 0, 0),
        r2=-radius,
        conic2=conic,
        thickness=thickness,
        material=index,
        rim=CylinderRim(RIM, False),
    )
    return first, replace(first, position=(focal + thickness, 0, 0), axis=(-1, 0, 0))


def _theory(controls: Settings, focal: float) -> float:
    """The probe's turn. At each curved face t_p/t_s is 1/cos θ, where θ is the ray's slope at the focus."""
    height, index = controls.probe_radius, controls.index
    # The hyperbola is r·(n·cos θ − 1) = f·(n − 1), and the height is r·sin θ.
    bend = focal * (index - 1)
    slope = math.acos(height / math.hypot(index * height, bend)) - math.atan2(bend, index * height)
    off = math.radians(controls.probe_angle - controls.polarizer)
    turn = off - math.atan2(math.sin(off) * math.cos(slope) ** 2, math.cos(off))
    return round(math.degrees(math.remainder(turn, math.pi)), 9) + 0.0


def _pupil_view(controls: Settings, pupil: Pupil, passed: Floats, fields: Floats, probe: Floats) -> Stage:
    marks: list[Mark] = [Image(pupil.picture(passed * controls.exposure**0.5), (-BEAM, BEAM, -BEAM, BEAM))]
    turn = np.linspace(0, 2 * np.pi, 97)
    marks.append(Curve(BEAM * np.stack([np.cos(turn), np.sin(turn)], 1), "muted", 1.5))
    if controls.directions:
        seen = HEAD_ON.turn(fields)
        middle, half = DASHES[:, ::-1] * (-1, 1), 1.2 * seen / np.linalg.norm(seen, axis=1, keepdims=True)
        dashes = np.hstack([middle - half, middle + half])
        marks += [Lines(dashes, "#0d1118", 4, 0.7), Lines(dashes, "#5cb6ff", 2)]
    last = controls.polarizer + 90 + controls.uncross
    for name, angle, color in (("First", controls.polarizer, "blue"), ("Last", last, "pink")):
        way = linear(angle)[::-1] * (-1, 1)
        marks.append(
            Lines(
                [np.outer((BEAM, BEAM + 2.4), side * way).ravel() for side in (1, -1)], color, 3, arrow=True
            )
        )
        marks.append(Label(tuple((BEAM + 1.9) * linear(angle + 11)[::-1] * (-1, 1)), name, color))
    marks.append(Handle("probe", (-probe[1], probe[0]), "The probe ray", "green"))
    reach = BEAM + 3.6
    return Stage(
        marks,
        (-reach, reach, -reach, reach),
        "Through the last polarizer",
        f"brightened {controls.exposure:,.0f} times",
        unit="",
    )


def draw(controls: Settings, quality: Quality) -> Frame:
    pupil, lenses = PUPILS[quality], _lenses(controls.aperture, controls.index)
    x, last = lenses[1].position[0] + GAP, controls.polarizer + 90 + controls.uncross
    sheets = [
        Polarizer(position=(at, 0, 0), height=2 * RIM + 4, angle=angle)
        for at, angle in ((-x, controls.polarizer), (x, last))
    ]
    probe = controls.probe_radius * linear(controls.probe_angle)
    # The lenses turn the beam upside down, so each ray starts opposite to where it is wanted.
    places = np.vstack([BEAM * pupil.points, DASHES, probe])
    rays = Rays.of(np.insert(-places, 0, -x, axis=1), jones=linear(controls.polarizer))
    tree = retrace(lenses, rays, depth=3, ghosts=False)
    rows = np.flatnonzero((tree.fate == Fate.ESCAPED) & (tree.meetings == 4))
    fields = np.zeros((len(rays), 3))
    fields[tree.root[rows]] = tree.field[rows]
    passed, count = fields[:, 1:] @ linear(last), len(pupil.points)
    turn = math.degrees(math.atan2(fields[-1, 2], fields[-1, 1])) - controls.polarizer
    turn, leak = round(math.remainder(turn, 180), 9) + 0.0, round(float(passed[-1]), 12) ** 2
    overall = float(pupil.areas @ passed[:count] ** 2)

    camera = Camera.of(controls, (0, 0, 0), (max(2 * x + 22, 112), 70))
    # The second lens is the first seen from behind, which spares a mesh.
    glass = [
        solid_marks(each, lenses[0], steps=40)
        for each in (camera, replace(camera, azimuth=camera.azimuth + 180))
    ]
    ends = tree.extended(GAP)
    segments, shown = camera.segments(tree.start, ends), (tree.root >= count) & (tree.root < len(rays) - 1)
    marks: list[Mark] = [
        *sheet_marks(camera, sheets[0], "blue"),
        *(mark for layers in glass for mark in layers.behind),
        Glow(segments[shown], tree.power[shown], 0.4, "amber"),
        *(mark for layers in glass for mark in layers.in_front),
        *sheet_marks(camera, sheets[1], "pink"),
        Lines(segments[tree.root == len(rays) - 1], "green", 2.25, rays=True),
        Points([camera.at(ends[tree.root == len(rays) - 1][-1])], "green", 8),
        Label(camera.at((-x, RIM + 2, 0)), "First polarizer", "blue", offset=(0, 16)),
        Label(camera.at((x, RIM + 2, 0)), "Last polarizer", "pink", offset=(0, 16)),
        Label(camera.at((0, -RIM, 0)), "Two steep lenses", "glass", offset=(0, -30)),
    ]

    def columns() -> dict[str, Columns]:
        y, z = places[:count].T
        return {"pupil": {"y (mm)": y, "z (mm)": z, "share passed": passed[:count] ** 2}}

    source = shapes.Beam(position=(-x - 10, 0, 0), height=2 * BEAM, planar=False, count=300)
    pattern = "and the cross is broken" if controls.uncross else "in four lobes around a dark cross"
    return Frame(
        {
            "pupil": _pupil_view(controls, pupil, passed[:count], fields[count:-1], probe),
            "scene": camera.stage(marks),
        },
        [
            Readout(
                "rotation",
                turn,
                "The probe’s field is turned by",
                "°",
                _theory(controls, x - GAP - lenses[0].thickness),
                color="green",
            ),
            Readout("probe_leak", leak, "Leaks at the probe", "%", color="green"),
            Readout("leak", overall, "In the whole beam", "%", color="amber"),
        ],
        f"Rays as steep as {controls.aperture:g}° pass two lenses between polarizers at "
        f"{90 + controls.uncross:g}°. Of the polarized light {quantity(overall, '%')} leaks, {pattern}.",
        "Leaks are shares of the light that passes the first polarizer.",
        data=columns,
        scene=lambda: Scene([sheets[0], *lenses, sheets[1]], [source], depth=5),
    )


def _move_probe(_: Settings, to: Gesture) -> dict[str, float]:
    return {"probe_radius": math.hypot(to.x, to.y), "probe_angle": math.degrees(math.atan2(-to.x, to.y))}


FIGURE = Figure(
    "crossed-polarizers",
    "The dark cross",
    "Crossed polarizers should pass nothing. Make the lenses between them steeper, and four lobes light up.",
    Settings,
    draw,
    Layout(("pupil scene",), (1, 1.55), aspect=2.4),
    {"probe": _move_probe},
)
