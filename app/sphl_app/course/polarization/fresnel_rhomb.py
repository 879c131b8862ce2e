"""Two total reflections in a slanted block of glass turn linear light circular."""

import math
from dataclasses import dataclass

import numpy as np

from sphl_app.course.polarization._ellipse import State, ellipse_marks
from sphl_app.kit.controls import slider
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Action, Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import ray_columns, ray_lines
from sphl_app.kit.quantities import quantity
from sphl_app.kit.solids import solid_marks
from sphl_app.kit.space import (
    Camera,
    Orbit,
    azimuth_slider,
    electric_vectors,
    elevation_slider,
    wave_along,
)
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.arrays import Floats
from sphl_core.elements.custom import CustomSolid
from sphl_core.geometry.axes import Axes
from sphl_core.geometry.primitives import HalfSpace
from sphl_core.geometry.shapes import Body, Box, Face
from sphl_core.light.polarization import linear, to_jones
from sphl_core.light.rays import Rays
from sphl_core.sources.shapes import RaySource
from sphl_core.tracing.memory import retrace
from sphl_core.tracing.scene import Part, Scene, Solid
from sphl_core.tracing.tree import RayTree

LEAD = 36  # mm of the ray before and after the glass
WIDTH = 20  # mm, of the glass
DRAWN_WAVELENGTH, DRAWN_FIELD = 24, 9  # mm
ANGLES = (15, 85)
NOTHING = 1e-24  # a share of the power that is only rounding


class Settings(Orbit):
    azimuth = azimuth_slider(36)
    elevation = elevation_slider(8)
    angle = slider("Angle of incidence", 54.623, *ANGLES, "°", color="green")
    index = slider("Refractive index", 1.51, 1, 4, color="glass")
    polarization_angle = slider(
        "Polarization",
        45,
        0,
        180,
        "°",
        stops=((0, "p"), (45, ""), (90, "s"), (135, ""), (180, "p")),
        color="amber",
    )


@dataclass(frozen=True)
class Rhomb:
    """Cut so that a ray along x enters squarely, meets both long faces at `angle`, and leaves squarely."""

    angle: float
    index: float

    @property
    def _plan(self) -> tuple[float, float, float, float]:
        """Half its length, the height of its ends, how far the long faces fall, and the height of the ray."""
        slope, back = math.tan(math.radians(self.angle)), math.cos(math.radians(2 * self.angle))
        depth = (
            1 + max(back, 0)
        ) / 2  # under 45° the ray doubles back, and must enter lower to clear the end
        length = slope * (2 * depth - back)
        height = min(22, 46 / length)
        fall = height * length / slope
        return height * length / 2, height, fall, fall / 2 + height * (0.5 - depth)

    @property
    def entry(self) -> tuple[float, float, float]:
        half, _, _, level = self._plan
        return -half - LEAD, level, 0

    @property
    def faces(self) -> tuple[Face, ...]:
        half, height, _, _ = self._plan
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        pairs = [
            ("first", "second", (half, 0, 0), (1, 0, 0)),
            ("bottom", "top", (0, height / 2, 0), (cos, sin, 0)),
            ("left", "right", (0, 0, WIDTH / 2), (0, 0, 1)),
        ]
        return tuple(
            Face(HalfSpace((-sign * x, -sign * y, -sign * z), (sign * u, sign * v, sign * w)), name)
            for low, high, (x, y, z), (u, v, w) in pairs
            for sign, name in ((1, low), (-1, high))
        )

    @property
    def parts(self) -> tuple[Part, ...]:
        half, height, fall, _ = self._plan
        up = (height + fall) / 2
        return (
            Solid(Body(self.faces, Box(Axes(), (-half, -up, -WIDTH / 2), (half, up, WIDTH / 2))), self.index),
        )


def _camera(controls: Settings) -> Camera:
    return Camera.of(controls, (0, 0, 0), (116, 74))


def _path(tree: RayTree, ray: int) -> list[int]:
    """The rows of the ray that enters, is reflected by both long faces and leaves, as far as it has power."""
    rows = [ray]
    for reflections in (0, 1, 2, 2):
        found = np.flatnonzero(
            (tree.parent == rows[-1]) & (tree.reflections == reflections) & (tree.power > NOTHING)
        )
        if not len(found):
            break
        rows.append(int(found[0]))
    return rows


def _retardance(tree: RayTree, rows: list[int]) -> float | None:
    """The phase of s less that of p after one reflection, for a ray that had them in step."""
    if len(rows) < 3:
        return None
    p, s = to_jones(tree.direction[rows[2]], tree.field[rows[2]])
    return abs(round(math.degrees(np.angle(s / p)), 11)) if abs(p) > 1e-12 else None


def _law(index: float, angle: Floats | float) -> Floats:
    """tan(δ/2) = cos θ·√(sin²θ − 1/n²) / sin²θ, in total reflection."""
    square = np.sin(np.radians(angle)) ** 2
    tangent = np.sqrt((1 - square) * np.maximum(square - index**-2, 0)) / square
    return np.asarray(np.degrees(2 * np.arctan(tangent)))


def _quarter_wave_angles(index: float) -> list[float]:
    """Where the law gives 45°: a quadratic in sin²θ."""
    lead, middle, last = 1 + math.tan(math.pi / 8) ** 2, 1 + index**-2, index**-2
    gap = middle**2 - 4 * lead * last
    roots = [(middle + sign * math.sqrt(gap)) / (2 * lead) for sign in (-1, 1)] if gap >= 0 else []
    return [
        angle for root in roots if ANGLES[0] <= (angle := math.degrees(math.asin(root**0.5))) <= ANGLES[1]
    ]


def _plot(controls: Settings, retardance: float | None) -> Plot:
    critical = math.degrees(math.asin(1 / controls.index))
    angles = critical + (90 - critical) * np.linspace(0, 1, 81) ** 2
    top = 60 if controls.index < 1.65 else 90 if controls.index < 2.3 else 135
    marks: list[Mark] = [
        Lines([(0, 45, 90, 45)], "ink", 1, 0.7, dashed=True),
        Curve(np.stack([angles, _law(controls.index, angles)], 1), "green", 2.5),
        Points(np.reshape([] if retardance is None else [controls.angle, retardance], (-1, 2)), "amber", 10),
        Label((ANGLES[0], 45), "45°, twice, makes 90°", "ink", "left", (4, 10), 12),
    ]
    return Plot(
        marks,
        Axis("angle of incidence", ANGLES[0], 90, "°"),
        Axis("delay", -3, top, "°"),
        "Delay of s behind p",
        "in one total reflection",
        tap="angle",
    )


def _ellipses(tree: RayTree, rows: list[int]) -> Stage:
    marks: list[Mark] = []
    for x, place, words in ((-2.5, 0, "Going in"), (0, 2, "Halfway"), (2.5, 4, "Coming out")):
        marks.append(Lines([(x - 1.1, 0, x + 1.1, 0), (x, -1.1, x, 1.1)], "faint", 1))
        name = "no light"
        if place < len(rows):
            direction, field = tree.direction[rows[place]], tree.field[rows[place]]
            p, s = to_jones(direction, field) / math.sqrt(tree.power[rows[place]])
            marks += ellipse_marks((x, 0), (-s, p), "amber")
            name = State.of(field, direction).name
        marks += [
            Label((x, 1.1), words, "ink", offset=(0, 9), size=12),
            Label((x, -1.1), name, "amber", offset=(0, -9), size=12),
        ]
    return Stage(marks, (-3.8, 3.8, -1.65, 1.65), "Looking into the light", unit="")


def _light(camera: Camera, tree: RayTree, rows: list[int]) -> list[Mark]:
    ends, mine = tree.extended(LEAD), (tree.root == 0) & (tree.power > 1e-8)
    marks: list[Mark] = [ray_lines(camera.rays(tree, LEAD)[mine], tree.power[mine], "muted")]
    for row in rows:
        waves, field = tree.optical_path[row] / DRAWN_WAVELENGTH, DRAWN_FIELD * tree.field[row]
        points, fields = wave_along(
            tree.start[row], ends[row], field, DRAWN_WAVELENGTH / tree.index[row], waves
        )
        marks += electric_vectors(camera, points, fields, "amber")
        if row == rows[0] or tree.meetings[row] == 4:
            end = 0 if row == rows[0] else -1
            marks += ellipse_marks(camera.at(points[end]), camera.turn(fields[end]), "amber")
            words = State.of(field).name.capitalize() + (" out" if end else " in")
            marks.append(Label(camera.at(points[end] + (0, DRAWN_FIELD, 0)), words, "amber", offset=(0, 18)))
    return [*marks, Points(camera.project(ends[rows[1:3]]), "green", 10, shape="diamond")]


def draw(controls: Settings, _quality: Quality) -> Frame:
    rhomb, camera = Rhomb(controls.angle, controls.index), _camera(controls)
    # The second ray has equal parts of s and p, so it measures the delay whatever the first one is.
    rays = Rays.of(rhomb.entry, wavelength=589, jones=linear([controls.polarization_angle, 45]))
    tree = retrace(rhomb, rays, depth=3, min_power=0)
    rows, retardance = _path(tree, 0), _retardance(tree, _path(tree, 1))
    out = State.of(tree.field[rows[-1]]) if len(rows) == 5 else None
    passed = float(tree.power[rows[-1]]) if out else 0.0
    total = controls.index * math.sin(math.radians(controls.angle)) > 1

    behind, in_front = solid_marks(camera, rhomb, {"top": "green", "bottom": "green"})
    tip = np.add(rhomb.entry, DRAWN_FIELD * np.append(0, linear(controls.polarization_angle)))
    handle = Handle("polarization", camera.at(tip), "The direction of the field", "amber")
    note = "The wavelength is drawn tens of thousands of times too long."
    if not total:
        note = "Below the critical angle light leaks out, and s and p stay in step or opposite."
    if retardance is None:
        note = "No p light is reflected here, so there is no delay to measure."
    theory = float(_law(controls.index, controls.angle)) if total else None
    source = RaySource(position=rhomb.entry, wavelength=589, polarization=controls.polarization_angle)
    return Frame(
        {
            "scene": camera.stage([*behind, *_light(camera, tree, rows), *in_front, handle]),
            "ellipses": _ellipses(tree, rows),
            "delay": _plot(controls, retardance if total else None),
        },
        [
            Readout("retardance", retardance, "Delay in one reflection", "°", theory, color="green"),
            Readout("axis_ratio", out.ratio if out else None, "Short axis ÷ long axis", color="amber"),
            Readout("transmitted", passed, "Comes out", "%"),
        ],
        f"Linear light is reflected twice at {controls.angle:g}° in glass of index {controls.index:g}. "
        + (
            f"Of its power {quantity(passed, '%')} comes out, and it is {out.words}."
            if out
            else "None comes out."
        ),
        note,
        actions=[Action(f"Cut at {at:.1f}°", {"angle": at}) for at in _quarter_wave_angles(controls.index)],
        data=lambda: {"ray": ray_columns(retrace(rhomb, rays[:1], depth=3, min_power=0))},
        scene=lambda: Scene([CustomSolid(faces=rhomb.faces, material=controls.index)], [source], depth=3),
    )


def _polarize(controls: Settings, to: Gesture) -> dict[str, float]:
    entry = Rhomb(controls.angle, controls.index).entry
    up, across = _camera(controls).steps_to((to.x, to.y), entry, [(0, 1, 0), (0, 0, 1)])
    return {"polarization_angle": math.degrees(math.atan2(across, up)) % 180}


FIGURE = Figure(
    "fresnel-rhomb",
    "Fresnel’s rhomb",
    "Change the angle at which the glass is cut, and watch the ellipse that comes out.",
    Settings,
    draw,
    Layout(("scene ellipses", "scene delay"), (1.8, 1), (1, 1.25), aspect=2.2),
    {"polarization": _polarize, "angle": lambda _, to: {"angle": to.x}},
)
