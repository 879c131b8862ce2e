"""One boundary: how much s and p light it reflects at each angle, and with what phase."""

import math
from functools import lru_cache

import numpy as np

from sphl_app.course.polarization._boundary import (
    COLORS,
    Boundary,
    annotations,
    beams,
    dipole,
    evanescent,
    fields,
    heading,
)
from sphl_app.kit.controls import choice, medium, slider, toggle
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Action, Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import GLASSES
from sphl_app.kit.quantities import quantity
from sphl_app.kit.solids import solid_marks
from sphl_app.kit.space import Camera, Orbit, azimuth_slider, elevation_slider
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.arrays import Complexes, Floats
from sphl_core.elements.blocks import Block
from sphl_core.light.fresnel import Fresnel, fresnel
from sphl_core.sources.shapes import RaySource
from sphl_core.tracing.scene import Scene

MEDIA = {"air": 1.0, **GLASSES, "diamond": 2.417}
FLAT = Camera(0, 0, 1, (0.14, 0, 0), (2.6, 2.12))
SLAB = Block(position=(0, 0, 0), axis=(0, -1, 0), thickness=1.02, height=2.3, width=0.8)
ANGLES = Axis("angle of incidence", 0, 90, "°")
HEAD_ON = 10  # degrees within which a reader expects s and p to behave alike
FAINTEST = 1e-4  # per cent, at the foot of the logarithmic axis


class Settings(Orbit):
    azimuth = azimuth_slider(26)
    elevation = elevation_slider(24)
    angle = slider("Angle of incidence", math.degrees(math.atan(1.5)), 0, 90, "°", color="amber")
    n1 = medium("Upper medium, n₁", "air", MEDIA, 4)
    n2 = medium("Lower medium, n₂", 1.5, MEDIA, 4)
    light = choice("Light", "both", {"both": "s and p", "s": "s only", "p": "p only"})
    view = choice("View", "flat", {"flat": "Flat", "3d": "3D"})
    dipole = toggle("Show a shaken charge", False, color="green")
    log = toggle("Logarithmic power", False, more=True)


def _indices(controls: Settings) -> tuple[float, float]:
    n1, n2 = (MEDIA[each] if isinstance(each, str) else each for each in (controls.n1, controls.n2))
    return n1, n2


def _camera(controls: Settings) -> Camera:
    return FLAT if controls.view == "flat" else Camera.of(controls, (0.1, -0.04, 0), (2.7, 2.4))


@lru_cache(maxsize=8)
def _landmarks(n1: float, n2: float) -> dict[str, float]:
    """Brewster's angle, and the first angle at which reflection is total, where they exist."""
    found = {"Brewster": math.degrees(math.atan(n2 / n1))} if n1 != n2 else {}
    if n1 > n2:
        found["critical"], nudge = math.degrees(math.asin(n2 / n1)), 1e-14
        while not fresnel(n1, n2, found["critical"]).total:
            found["critical"], nudge = min(found["critical"] + nudge, 90), 2 * nudge
    return found


@lru_cache(maxsize=8)
def _sweep(n1: float, n2: float) -> tuple[Floats, Fresnel]:
    """Every angle, and more finely on either side of a landmark, where the curves turn sharply."""
    close = np.outer((-1, 1), np.geomspace(1e-5, 4, 22)).ravel()
    angles = np.concatenate([np.linspace(0, 90, 91), *(at + close for at in _landmarks(n1, n2).values())])
    angles = np.sort(angles[(angles >= 0) & (angles <= 90)])
    return angles, fresnel(n1, n2, angles)


def _phase(amplitude: Complexes) -> Floats:
    """In degrees. A change of sign is +180."""
    return np.where(amplitude.imag == 0, 180.0 * (amplitude.real < 0), np.degrees(np.angle(amplitude)))


def _guides(boundary: Boundary, axis: Axis) -> list[Mark]:
    upright = [(at, axis.low, at, axis.high) for at in _landmarks(boundary.n1, boundary.n2).values()]
    return [
        Lines(np.reshape(upright, (-1, 4)), "muted", 1, 0.7, dashed=True),
        Lines([(boundary.angle, axis.low, boundary.angle, axis.high)], "amber", 1.5, 0.8),
    ]


def _power_plot(boundary: Boundary, parts: str, log: bool) -> Plot:
    angles, sweep = _sweep(boundary.n1, boundary.n2)
    axis = Axis("power", FAINTEST, 150, "%", log=True) if log else Axis("power", -3, 103, "%")
    marks, least = _guides(boundary, axis), FAINTEST * log
    for part in parts:
        for letter, word in (("R", "reflected"), ("T", "transmitted")):
            name, passed = f"{letter}_{part}", letter == "T"
            curve = np.stack([angles, np.maximum(100 * getattr(sweep, name), least)], 1)
            marks.append(
                Curve(
                    curve,
                    COLORS[part],
                    1.5 if passed else 2.5,
                    0.7 if passed else 1,
                    dashed=passed,
                    name=f"{part} {word}",
                )
            )
        reflected = 100 * getattr(sweep, f"R_{part}")
        row = int(np.flatnonzero(np.append(True, reflected[1:] < 22))[-1])  # where it rises for good
        aside = (-9, 7) if part == "s" else (9, -5)
        marks.append(Label((angles[row], max(reflected[row], least)), part, COLORS[part], offset=aside))
        now = (boundary.angle, max(100 * boundary.power(f"R_{part}"), least))
        marks.append(Points([now], COLORS[part], 10, shape="dot" if part == "s" else "ring"))
    for name, at in _landmarks(boundary.n1, boundary.n2).items():
        side, height = (1 if name == "critical" and at < 65 else -1), (0.55 if name == "Brewster" else 0.35)
        level = FAINTEST ** (1 - height) if log else 100 * height
        marks.append(
            Label((at, level), f"{name} {at:.1f}°", "ink", "left" if side > 0 else "right", (6 * side, 0), 12)
        )
    return Plot(marks, ANGLES, axis, tap="angle")


def _phase_plot(boundary: Boundary, phases: dict[str, float | None]) -> Plot:
    angles, sweep = _sweep(boundary.n1, boundary.n2)
    axis = Axis("phase", -210, 210, "°")
    marks, words = _guides(boundary, axis), []
    for part, now in phases.items():
        curve = _phase(getattr(sweep, f"r_{part}"))
        breaks = (np.flatnonzero(abs(np.diff(curve)) > 170) + 1).tolist()
        points = np.stack([angles, curve], 1)
        marks.append(Curve(points, COLORS[part], 3, dashed=part == "p", breaks=breaks, name=part))
        dot = np.reshape([] if now is None else [boundary.angle, now], (-1, 2))
        marks.append(Points(dot, COLORS[part], 10, shape="dot" if part == "s" else "ring"))
        words.append(f"{part} none" if now is None else f"{part} {round(now, 1) + 0.0:g}°".replace("-", "−"))
    return Plot(marks, ANGLES, axis, "Phase of the reflection", ", ".join(words), tap="angle")


def _stage(controls: Settings, boundary: Boundary, parts: str) -> Stage:
    camera, flat = _camera(controls), controls.view == "flat"
    marks: list[Mark] = []
    if flat:
        for index, far in ((boundary.n1, 50), (boundary.n2, -50)):
            corners = [(-50, 0), (50, 0), (50, far), (-50, far)]
            marks.append(Curve(corners, "glass", 0, fill=0.4 * (1 - 1 / index), closed=True))
        marks.append(Lines([(-50, 0, 50, 0)], "glass", 1.75))
    else:
        plane = camera.project([(-1.15, 0, 0), (1.15, 0, 0), (1.15, 1.05, 0), (-1.15, 1.05, 0)])
        marks += [mark for layer in solid_marks(camera, SLAB) for mark in layer]
        marks.append(Curve(plane, "muted", 1, 0.5, fill=0.06, closed=True))
        marks.append(Label(camera.at((0.6, 1.05, 0)), "Plane of incidence", offset=(0, 14)))
    marks += [
        Lines(camera.segments((0, -1, 0), (0, 1, 0)), "muted", 1, 0.8, dashed=True),
        *beams(camera, boundary, parts, flat=flat),
    ]
    if boundary.refraction is None:
        marks += evanescent(camera, boundary, parts, flat=flat)
    marks += fields(camera, boundary, parts, flat=flat)
    if controls.dipole and boundary.refraction is not None:
        marks += dipole(camera, boundary.refraction)
    marks += annotations(camera, boundary, parts)
    for name, index, y in (("n₁", boundary.n1, 0.1), ("n₂", boundary.n2, -0.1)):
        marks.append(
            Label(camera.at((-1.13, y, 0)), f"{name} = {round(index, 3):g}", "glass", "left", size=14)
        )
    marks.append(Handle("ray", camera.at(heading(-boundary.angle)), "The incident ray", "amber"))
    return Stage(marks, camera.extent, unit="", orbit=not flat)


def _scene(boundary: Boundary, light: str) -> Scene:
    block = Block(axis=(0, -1, 0), thickness=40, height=120, width=40, material=boundary.n2)
    x, y, _ = heading(-boundary.angle).tolist()
    state = {"both": None, "p": 0, "s": 90}[light]
    ray = RaySource(position=(40 * x, 40 * y, 0), direction=(-x, -y, 0), wavelength=589, polarization=state)
    return Scene([block], [ray], boundary.n1, depth=0)


def _story(boundary: Boundary) -> str:
    if boundary.n1 == boundary.n2:
        return "The two indices are equal, so nothing is reflected, and a reflection’s phase does not exist."
    if boundary.refraction is None:
        return "From the critical angle on, all the light is reflected, and only its phase changes."
    if not boundary.power("R_p"):
        return "At Brewster’s angle no p light is reflected, so its phase does not exist."
    if boundary.angle < HEAD_ON:
        return (
            "Head-on, s and p are the same wave. Their phases differ by 180° only because the direction "
            "that counts as positive for p turns round with the ray."
        )
    return "The waves’ heights are to scale with each other, but their wavelength is exaggerated."


def draw(controls: Settings, _quality: Quality) -> Frame:
    boundary, parts = Boundary(*_indices(controls), controls.angle), controls.light.replace("both", "ps")
    landmarks = _landmarks(boundary.n1, boundary.n2)
    s, p = boundary.power("R_s"), boundary.power("R_p")
    phases = {
        part: float(_phase(getattr(boundary.result, f"r_{part}"))) if boundary.power(f"R_{part}") else None
        for part in COLORS
    }
    polarized = round((s - p) / (s + p), 12) + 0.0 if s + p else None
    readouts = [
        *(
            Readout(
                f"R_{part}",
                boundary.power(f"R_{part}"),
                f"Reflected {part}" * (part in parts),
                "%",
                color=COLORS[part],
            )
            for part in COLORS
        ),
        *(Readout(f"T_{part}", boundary.power(f"T_{part}"), unit="%") for part in COLORS),
        *(Readout(f"phase_{part}", phases[part], unit="°") for part in COLORS),
        Readout("R", (s + p) / 2, "Reflected of unpolarized light" * (len(parts) > 1), "%", color="amber"),
        Readout("degree_of_polarization", polarized, "Its degree of polarization" * (len(parts) > 1), "%"),
        Readout("refraction_angle", boundary.refraction, unit="°"),
        Readout("brewster_angle", landmarks.get("Brewster"), unit="°"),
        Readout("critical_angle", landmarks.get("critical"), unit="°"),
    ]
    names = {"Brewster": "Brewster’s angle", "critical": "Critical angle"}
    actions = [Action(names[name], {"angle": at}) for name, at in landmarks.items()]
    idle = ["azimuth", "elevation", "zoom"] * (controls.view == "flat") + ["dipole"] * (
        boundary.refraction is None
    )
    return Frame(
        {
            "scene": _stage(controls, boundary, parts),
            "power": _power_plot(boundary, parts, controls.log),
            "phase": _phase_plot(boundary, {part: phases[part] for part in COLORS if part in parts}),
        },
        readouts,
        f"Light in index {boundary.n1:.3g} meets index {boundary.n2:.3g} at {controls.angle:.1f}°. "
        f"The boundary reflects {quantity(s, '%')} of s light and {quantity(p, '%')} of p light.",
        _story(boundary),
        idle,
        [*actions, Action("Swap the media", {"n1": controls.n2, "n2": controls.n1})],
        scene=lambda: _scene(boundary, controls.light),
    )


def _aim(controls: Settings, to: Gesture) -> dict[str, float]:
    left, up = _camera(controls).steps_to((to.x, to.y), (0, 0, 0), [(-1, 0, 0), (0, 1, 0)])
    return {"angle": math.degrees(math.atan2(max(left, 0), max(up, 0)))}


FIGURE = Figure(
    "fresnel",
    "Reflection and Brewster’s angle",
    "Drag the ray, and find the one angle at which the reflection has no p light in it.",
    Settings,
    draw,
    Layout(("scene power", "scene phase"), (1.3, 1), (1.6, 1), aspect=2.05),
    {"ray": _aim, "angle": lambda _, to: {"angle": to.x}},
)
