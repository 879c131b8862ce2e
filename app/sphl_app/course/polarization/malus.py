"""Two polarizers, and a third sheet between them."""

import math
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.course.polarization._sheets import on_circle, sheet_marks
from sphl_app.kit import Axis, Layout, Sketch, choice, figure, quantity, slider
from sphl_app.kit.marks import Mark, Point
from sphl_app.kit.space import Camera, Orbit, azimuth_slider, electric_vectors, elevation_slider, wave_along
from sphl_core import Polarizer, RaySource, Scene, WavePlate
from sphl_core.arrays import Floats

PLACES = {"first": -40, "middle": 0, "last": 40}  # mm along the ray
COLORS = {"first": "blue", "middle": "green", "last": "pink"}
START, END, RADIUS = -76, 76, 16  # mm
DRAWN_WAVELENGTH, DRAWN_FIELD = 26.7, 18  # mm
DARK = 1e-24  # a share of the power that is only rounding
DELAYS = {"quarter-wave": 90, "half-wave": 180}

_STOPS = ((0, ""), (45, ""), (90, ""), (135, ""), (180, ""))


class Settings(Orbit):
    azimuth = azimuth_slider(36)
    elevation = elevation_slider(12)
    between = choice(
        "In between",
        "polarizer",
        {"nothing": "Nothing", "polarizer": "Polarizer", "quarter-wave": "¼ wave", "half-wave": "½ wave"},
        color="green",
    )
    first = slider("First polarizer", 0, 0, 180, "°", stops=_STOPS, color="blue")
    middle = slider(
        "Middle sheet", 45, 0, 180, "°", stops=_STOPS, color="green", when={"between": ("polarizer", *DELAYS)}
    )
    last = slider("Last polarizer", 90, 0, 180, "°", stops=_STOPS, color="pink")


def _sheets(s: Settings) -> dict[str, Polarizer | WavePlate]:
    sheets: dict[str, Polarizer | WavePlate] = {}
    for name, x in PLACES.items():
        place, angle = (x, 0, 0), getattr(s, name)
        if name == "middle" and s.between in DELAYS:
            sheets[name] = WavePlate(
                position=place, height=2 * RADIUS, angle=angle, retardance=DELAYS[s.between]
            )
        elif name != "middle" or s.between == "polarizer":
            sheets[name] = Polarizer(position=place, height=2 * RADIUS, angle=angle)
    return sheets


def _law(between: str, first: float, middle: ArrayLike, last: ArrayLike) -> Floats:
    """The share of unpolarized light that passes, by Malus's law and its extension to a wave plate."""
    one, two = np.radians(np.subtract(middle, first)), np.radians(np.subtract(last, middle))
    mixing = math.sin(math.radians(DELAYS.get(between, 0)) / 2) ** 2 * np.sin(2 * one) * np.sin(2 * two)
    share = (np.cos(one) * np.cos(two)) ** 2 if between == "polarizer" else np.cos(one + two) ** 2 + mixing
    return np.where(share > 1e-15, share / 2, 0)


def _unpolarized(camera: Camera) -> list[Mark]:
    """Waves of unlike frequencies on the two axes, whose sum wanders through every polarization."""
    parts = [(1, (0, 1, 0)), (1.17, (0, 0, 1)), (1.41, (0, 1j, 0)), (0.73, (0, 0, -1j))]
    points = np.linspace((START, 0, 0), (PLACES["first"], 0, 0), 85)
    phase, size = 2 * np.pi * points[:, :1] / DRAWN_WAVELENGTH, DRAWN_FIELD / 3.2
    waves = [(size * np.exp(1j * rate * phase) * field, rate) for rate, field in parts]
    return electric_vectors(camera, points, waves[0][0], "amber", others=waves[1:])


def _on_rim(camera: Camera, x: float, angle: float) -> Point:
    return camera.at(on_circle((x, 0, 0), RADIUS, angle))


def _plot(s: Settings, sketch: Sketch, passed: float) -> None:
    axes = Axis("angle of the sheet", 0, 180, "°"), Axis("passed", -1, 52, "%")
    plot, angles = sketch.plot("law", *axes, "Light that gets through"), np.linspace(0, 180, 91)
    for name in ["last"] if s.between == "nothing" else ["last", "middle"]:
        turned: dict[str, ArrayLike] = {"middle": s.middle, "last": s.last, name: angles}
        law = 100 * _law(s.between, s.first, **turned)
        plot.graph(angles, law, COLORS[name], dashed=name == "middle", name=f"turning the {name}")
        plot.dot(getattr(s, name), 100 * passed, COLORS[name])


@figure(
    Settings,
    "Three polarizers pass more than two",
    "Turn the sheets by their handles. Then take the middle one away, and see the light go out.",
    Layout(("scene law",), (2.2, 1), aspect=2.5),
)
def draw(s: Settings, sketch: Sketch) -> None:
    camera, sheets = Camera.of(s, (0, 0, 0), (144, 72)), _sheets(s)
    light = sketch.trace(Scene(list(sheets.values()), [RaySource(position=(START, 0, 0))], min_power=DARK))
    stage = sketch.stage("scene", camera, unit="")
    stage.lines(camera.segments((START, 0, 0), (END + 8, 0, 0)), "muted", 1, 0.7, arrow=True)

    layers, shares = [_unpolarized(camera)], []
    labels = [((START + 14, -RADIUS, 0), "Unpolarized, 100 %", "amber", -8)]
    stops = [*(PLACES[name] for name in sheets), END]
    for (name, sheet), x, following in zip(sheets.items(), stops, stops[1:], strict=False):
        stage.handle(name, partial(_on_rim, camera, x), f"The {name} sheet’s axis")
        out = light.leaving(sheet)
        shares.append(out.share if out.share > DARK else 0.0)
        layers.append(sheet_marks(camera, sheet, COLORS[name]))
        if shares[-1]:
            # Behind a polarizer the twins of unpolarized light are in one state, so one stands for both.
            field = DRAWN_FIELD * out.field[out.power.argmax()] * math.sqrt(out.share / out.power.max())
            wave = wave_along((x, 0, 0), (following, 0, 0), field, DRAWN_WAVELENGTH, x / DRAWN_WAVELENGTH)
            layers.append(electric_vectors(camera, *wave, "amber"))
        words = "Polarizer" if isinstance(sheet, Polarizer) else f"{s.between.capitalize()} plate"
        labels.append(((x, RADIUS, 0), f"{words}, {sheet.angle:g}°", COLORS[name], 28))
        labels.append((((x + following) // 2, -RADIUS, 0), quantity(shares[-1], "%"), "amber", -8))
    stage.add(*layers[:: 1 if camera.axes[2, 0] >= 0 else -1])  # the farthest first
    for point, text, color, rise in labels:
        stage.label(camera.at(point), text, color, offset=(0, rise))
    _plot(s, sketch, shares[-1])

    theory = float(_law(s.between, s.first, s.middle, s.last))
    passed = sketch.readout("transmitted", shares[-1], "Gets through", "%", theory, color="amber")
    sketch.readout("shares", shares, unit="%")
    angles = ", ".join(f"{sheet.angle:g}°" for sheet in sheets.values())
    plate = f", the middle one a {s.between} plate" * (s.between in DELAYS)
    sketch.describe(f"Unpolarized light meets sheets at {angles}{plate}. Of its power {passed} gets through.")
    sketch.note("A polarizer is ruled in the direction that it passes. The wavelength is exaggerated.")
