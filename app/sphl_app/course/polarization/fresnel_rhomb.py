"""Two total reflections in a slanted block of glass turn linear light circular."""

import math

import numpy as np

from sphl_app.course.polarization._ellipse import State, ellipse_marks
from sphl_app.course.polarization._sheets import on_circle
from sphl_app.kit import Axis, Layout, Paths, Sketch, figure, slider
from sphl_app.kit.space import Camera, Orbit, azimuth_slider, electric_vectors, elevation_slider, wave_along
from sphl_app.kit.stage import StageDrawing
from sphl_core import CustomSolid, RaySource, Scene
from sphl_core.arrays import Floats
from sphl_core.geometry.primitives import HalfSpace
from sphl_core.geometry.shapes import Face
from sphl_core.light.polarization import to_jones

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


def _rhomb(angle: float, index: float) -> tuple[CustomSolid, tuple[float, float, float]]:
    """The glass, and the start of a ray along x that enters squarely and meets both long faces at `angle`."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    back = math.cos(math.radians(2 * angle))
    depth = (1 + max(back, 0)) / 2  # under 45° the ray doubles back, and must enter lower to clear the end
    length = sin / cos * (2 * depth - back)  # in heights of the ends
    height = min(22, 46 / length)
    pairs = [
        ("first", "second", (height * length / 2, 0, 0), (1, 0, 0)),
        ("bottom", "top", (0, height / 2, 0), (cos, sin, 0)),
        ("left", "right", (0, 0, WIDTH / 2), (0, 0, 1)),
    ]
    faces = tuple(
        Face(HalfSpace((-sign * x, -sign * y, -sign * z), (sign * u, sign * v, sign * w)), name)
        for low, high, (x, y, z), (u, v, w) in pairs
        for sign, name in ((1, low), (-1, high))
    )
    return CustomSolid(faces=faces, material=index), (-height * length / 2 - LEAD, height * (1 - back) / 2, 0)


def _legs(light: Paths) -> list[Paths]:
    """The ray that enters, is reflected by both long faces and leaves, as far as it has power."""
    legs = [light.after(meetings).reflected(times) for meetings, times in enumerate((0, 0, 1, 2, 2))]
    return [leg for leg in legs if leg.power.sum() > NOTHING]


def _retardance(light: Paths) -> float | None:
    """The phase of s less that of p after one reflection, for a ray that had them in step."""
    halfway = light.after(2).reflected(1)
    p, s = to_jones(halfway.direction, halfway.field).sum(0)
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


def _plot(s: Settings, sketch: Sketch, retardance: float | None) -> None:
    top = 60 if s.index < 1.65 else 90 if s.index < 2.3 else 135
    axes = Axis("angle of incidence", ANGLES[0], 90, "°"), Axis("delay", -3, top, "°")
    plot = sketch.plot("delay", *axes, "Delay of s behind p", "in one total reflection")
    critical = math.degrees(math.asin(1 / s.index))
    angles = critical + (90 - critical) * np.linspace(0, 1, 81) ** 2
    plot.level(45, "ink", 1, 0.7, dashed=True)
    plot.graph(angles, _law(s.index, angles), "green", 2.5)
    plot.dot(s.angle, retardance, "amber")
    plot.label((ANGLES[0], 45), "45°, twice, makes 90°", "ink", "left", (4, 10), 12)
    plot.on_tap("angle")


def _ellipses(sketch: Sketch, legs: list[Paths]) -> None:
    stage = sketch.stage("ellipses", (-3.8, 3.8, -1.65, 1.65), "Looking into the light", unit="")
    for x, place, words in ((-2.5, 0, "Going in"), (0, 2, "Halfway"), (2.5, 4, "Coming out")):
        stage.lines([(x - 1.1, 0, x + 1.1, 0), (x, -1.1, x, 1.1)], "faint", 1)
        name = "no light"
        if place < len(legs):
            direction, field = legs[place].direction[0], legs[place].field[0]
            p, s = to_jones(direction, field) / np.linalg.norm(field)
            stage.add(ellipse_marks((x, 0), (-s, p), "amber"))
            name = State.of(field, direction).name
        stage.label((x, 1.1), words, "ink", offset=(0, 9), size=12)
        stage.label((x, -1.1), name, "amber", offset=(0, -9), size=12)


def _waves(stage: StageDrawing, camera: Camera, legs: list[Paths]) -> None:
    for place, leg in enumerate(legs):
        field, waves = DRAWN_FIELD * leg.field[0], leg.optical_path[0] / DRAWN_WAVELENGTH
        ends = leg.start[0], leg.extended(LEAD)[0]
        points, fields = wave_along(*ends, field, DRAWN_WAVELENGTH / leg.index[0], waves)
        stage.add(electric_vectors(camera, points, fields, "amber"))
        if place in (0, 4):
            end, way = (-1, "out") if place else (0, "in")
            stage.add(ellipse_marks(camera.at(points[end]), camera.turn(fields[end]), "amber"))
            words = f"{State.of(field).name.capitalize()} {way}"
            stage.label(camera.at(points[end] + (0, DRAWN_FIELD, 0)), words, "amber", offset=(0, 18))
    stage.points([camera.at(leg.end[0]) for leg in legs[1:3]], "green", 10, shape="diamond")


@figure(
    Settings,
    "Fresnel’s rhomb",
    "Change the angle at which the glass is cut, and watch the ellipse that comes out.",
    Layout(("scene ellipses", "scene delay"), (1.8, 1), (1, 1.25), aspect=2.2),
)
def draw(s: Settings, sketch: Sketch) -> None:
    rhomb, entry = _rhomb(s.angle, s.index)
    # The probe has equal parts of s and p, so it measures the delay whatever the drawn ray is.
    ray, probe = (
        RaySource(position=entry, wavelength=589, polarization=at) for at in (s.polarization_angle, 45)
    )
    light = sketch.trace(Scene([rhomb], [ray], depth=3, min_power=0), probe)
    legs, retardance = _legs(light), _retardance(light.of(probe))
    out = State.of(legs[-1].field[0]) if len(legs) == 5 else None
    total = s.index * math.sin(math.radians(s.angle)) > 1

    camera = Camera.of(s, (0, 0, 0), (116, 74))
    stage = sketch.stage("scene", camera)
    stage.handle(
        "polarization_angle",
        lambda at: camera.at(on_circle(entry, DRAWN_FIELD, at)),
        "The direction of the field",
    )
    with stage.inside(rhomb, faces={"top": "green", "bottom": "green"}):
        stage.rays(light[light.power > 1e-8], "muted", reach=LEAD)
        _waves(stage, camera, legs)
    _ellipses(sketch, legs)
    _plot(s, sketch, retardance if total else None)

    theory = float(_law(s.index, s.angle)) if total else None
    sketch.readout("retardance", retardance, "Delay in one reflection", "°", theory, color="green")
    sketch.readout("axis_ratio", out.ratio if out else None, "Short axis ÷ long axis", color="amber")
    passed = sketch.readout("transmitted", legs[-1].share if out else 0.0, "Comes out", "%")
    sketch.describe(f"Linear light is reflected twice at {s.angle:g}° in glass of index {s.index:g}.")
    sketch.describe(f"Of its power {passed} comes out, and it is {out.words}." if out else "None comes out.")
    if retardance is None:
        sketch.note("No p light is reflected here, so there is no delay to measure.")
    elif total:
        sketch.note("The wavelength is drawn tens of thousands of times too long.")
    else:
        sketch.note("Below the critical angle light leaks out, and s and p stay in step or opposite.")
    for angle in _quarter_wave_angles(s.index):
        sketch.action(f"Cut at {angle:.1f}°", angle=angle)
