"""Two polarizers, and a third sheet between them."""

import math

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.course.polarization._sheets import on_rim, sheet_marks
from sphl_app.kit.controls import choice, slider
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import ray_columns
from sphl_app.kit.quantities import quantity
from sphl_app.kit.space import (
    Camera,
    Orbit,
    azimuth_slider,
    electric_vectors,
    elevation_slider,
    wave_along,
)
from sphl_app.kit.views import Axis, Plot
from sphl_core.analysis.planes import crossings
from sphl_core.arrays import Floats
from sphl_core.elements.ideal import Polarizer, WavePlate
from sphl_core.light.rays import Rays
from sphl_core.sources.shapes import RaySource
from sphl_core.tracing.memory import retrace
from sphl_core.tracing.scene import Scene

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


def _camera(controls: Settings) -> Camera:
    return Camera.of(controls, (0, 0, 0), (144, 72))


def _sheets(controls: Settings) -> dict[str, Polarizer | WavePlate]:
    sheets: dict[str, Polarizer | WavePlate] = {}
    for name, x in PLACES.items():
        place, angle = (x, 0, 0), getattr(controls, name)
        if name == "middle" and controls.between in DELAYS:
            sheets[name] = WavePlate(
                position=place, height=2 * RADIUS, angle=angle, retardance=DELAYS[controls.between]
            )
        elif name != "middle" or controls.between == "polarizer":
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


def _plot(controls: Settings, passed: float) -> Plot:
    angles, marks = np.linspace(0, 180, 91), list[Mark]()
    for name in ("last", "middle")[: 1 + (controls.between != "nothing")]:
        turned: dict[str, ArrayLike] = {"middle": controls.middle, "last": controls.last, name: angles}
        curve = np.stack([angles, 100 * _law(controls.between, controls.first, **turned)], 1)
        marks += [
            Curve(curve, COLORS[name], dashed=name == "middle", name=f"turning the {name}"),
            Points([(getattr(controls, name), 100 * passed)], COLORS[name], 10),
        ]
    return Plot(
        marks, Axis("angle of the sheet", 0, 180, "°"), Axis("passed", -1, 52, "%"), "Light that gets through"
    )


def draw(controls: Settings, _quality: Quality) -> Frame:
    camera, sheets = _camera(controls), _sheets(controls)
    tree = retrace(list(sheets.values()), Rays.of((START, 0, 0)), min_power=DARK)
    stops = [*(PLACES[name] for name in sheets), END]

    layers: list[list[Mark]] = [_unpolarized(camera)]
    labels: list[Mark] = [
        Label(camera.at((START + 14, -RADIUS, 0)), "Unpolarized, 100 %", "amber", offset=(0, -8))
    ]
    shares = []
    for (name, sheet), x, following in zip(sheets.items(), stops, stops[1:], strict=False):
        hits = crossings(tree, x + 1)
        shares.append(float(hits.power.sum()) if hits.power.sum() > DARK else 0.0)
        layers.append(sheet_marks(camera, sheet, COLORS[name]))
        if shares[-1]:
            # Behind a polarizer the twins of unpolarized light are in one state, so one stands for both.
            field = hits.field[hits.power.argmax()] * math.sqrt(shares[-1] / hits.power.max())
            wave = wave_along(
                (x, 0, 0), (following, 0, 0), DRAWN_FIELD * field, DRAWN_WAVELENGTH, x / DRAWN_WAVELENGTH
            )
            layers.append(electric_vectors(camera, *wave, "amber"))
        words = "Polarizer" if isinstance(sheet, Polarizer) else f"{controls.between.capitalize()} plate"
        labels += [
            Label(camera.at((x, RADIUS, 0)), f"{words}, {sheet.angle:g}°", COLORS[name], offset=(0, 28)),
            Label(
                camera.at(((x + following) / 2, -RADIUS, 0)),
                quantity(shares[-1], "%"),
                "amber",
                offset=(0, -8),
            ),
            Handle(f"turn:{name}", camera.at(on_rim(sheet)), f"The {name} sheet’s axis", COLORS[name]),
        ]
    marks: list[Mark] = [Lines(camera.segments((START, 0, 0), (END + 8, 0, 0)), "muted", 1, 0.7, arrow=True)]
    marks += [mark for layer in layers[:: 1 if camera.axes[2, 0] >= 0 else -1] for mark in layer]

    theory = float(_law(controls.between, controls.first, controls.middle, controls.last))
    angles = ", ".join(f"{sheet.angle:g}°" for sheet in sheets.values())
    plate = f", the middle one a {controls.between} plate" * (controls.between in DELAYS)
    return Frame(
        {"scene": camera.stage([*marks, *labels], unit=""), "law": _plot(controls, shares[-1])},
        [
            Readout("transmitted", shares[-1], "Gets through", "%", theory, color="amber"),
            Readout("shares", shares, unit="%"),
        ],
        f"Unpolarized light meets sheets at {angles}{plate}. "
        f"Of its power {quantity(shares[-1], '%')} gets through.",
        "A polarizer is ruled in the direction that it passes. The wavelength is exaggerated.",
        data=lambda: {"ray": ray_columns(tree)},
        scene=lambda: Scene(list(sheets.values()), [RaySource(position=(START, 0, 0))]),
    )


def _turn(controls: Settings, to: Gesture) -> dict[str, float]:
    name = str(to.detail.get("part"))
    if name not in PLACES:
        return {}
    up, across = _camera(controls).steps_to((to.x, to.y), (PLACES[name], 0, 0), [(0, 1, 0), (0, 0, 1)])
    return {name: math.degrees(math.atan2(across, up)) % 180}


FIGURE = Figure(
    "malus",
    "Three polarizers pass more than two",
    "Turn the sheets by their handles. Then take the middle one away, and see the light go out.",
    Settings,
    draw,
    Layout(("scene law",), (2.2, 1), aspect=2.5),
    {"turn": _turn},
)
