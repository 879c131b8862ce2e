"""Linear, elliptical and circular light as the sum of two linear waves."""

import cmath
import math

import numpy as np

from sphl_app.course.polarization._ellipse import HEAD_ON, State, ellipse_marks, swinging_arrow, tip_path
from sphl_app.kit.controls import choice, slider, toggle
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Columns, Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Swing
from sphl_app.kit.space import (
    Camera,
    Orbit,
    azimuth_slider,
    electric_vectors,
    elevation_slider,
    wave_along,
)
from sphl_app.kit.views import Stage
from sphl_core.arrays import Complexes

WAVELENGTH = 3.2  # in units of the field's drawn length
END = 1.25 * WAVELENGTH  # the wave runs from −END to END
WALL = 1.9  # from the ray to the wall and to the floor
STILL = cmath.exp(-0.6j)  # a moment at which both parts show while the wave is paused

_STATES = {"linear": (45, 0), "elliptical": (45, 45), "circular": (45, 90)}


class Settings(Orbit):
    azimuth = azimuth_slider(50)
    elevation = elevation_slider(17)
    state = choice(
        "Light",
        "circular",
        {name: name.capitalize() for name in _STATES},
        presets={name: {"balance": balance, "delay": delay} for name, (balance, delay) in _STATES.items()},
        color="amber",
    )
    balance = slider(
        "Balance", 45, 0, 90, "°", stops=((0, "upright"), (45, "equal"), (90, "level")), color="blue"
    )
    delay = slider(
        "Delay of the level wave",
        90,
        -180,
        180,
        "°",
        stops=((-90, "−¼"), (0, "in step"), (90, "¼")),
        color="pink",
    )
    parts = toggle("Show the two parts", True)
    magnetic = toggle("Show the magnetic field", False, color="green", more=True)


def _shadow(
    camera: Camera, field: Complexes, offset: tuple[float, float], color: str, name: str
) -> list[Mark]:
    """One part of the wave, on the wall or on the floor."""
    start, end = (-END, *offset), (END, *offset)
    out = np.array([0, offset[1], offset[0]])
    sheet = [np.add(start, out), np.add(end, out), np.subtract(end, out), np.subtract(start, out)]
    return [
        Curve(camera.project(sheet), color, 1, 0.25, fill=0.06, closed=True),
        Lines(camera.segments(start, end), color, 1, 0.4),
        *electric_vectors(
            camera, *wave_along(start, end, field, WAVELENGTH, -2.5), color, opacity=0.8, name=name
        ),
    ]


def _head_on(controls: Settings, field: Complexes, state: State) -> Stage:
    seen = HEAD_ON.turn(field)
    across, up = seen
    marks: list[Mark] = [Lines([(-1.1, 0, 1.1, 0), (0, -1.1, 0, 1.1)], "faint", 1)]
    box = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)]) * abs(seen)
    if controls.parts:
        guides = Swing([(across, 0, across, up), (0, up, across, up)])
        marks += [
            Curve(box, "muted", 1, 0.35, closed=True),
            Lines(np.zeros((2, 4)), "muted", 1, 0.7, dashed=True, swings=[guides]),
            swinging_arrow((0, 0), (0, up), "blue", 2.25),
            swinging_arrow((0, 0), (across, 0), "pink", 2.25),
        ]
    if controls.magnetic:
        marks.append(swinging_arrow((0, 0), (-up, across), "green", 2.25))
    marks += [*ellipse_marks((0, 0), seen, "amber"), Handle("balance", tuple(box[1]), "The balance", "blue")]
    return Stage(marks, (-1.2, 1.2, -1.2, 1.2), "Looking into the light", state.words, unit="")


def draw(controls: Settings, _quality: Quality) -> Frame:
    balance, lag = math.radians(controls.balance), cmath.exp(1j * math.radians(controls.delay))
    upright, level = STILL * np.diag([0, math.cos(balance), math.sin(balance) * lag])[1:]
    field, camera = upright + level, Camera.of(controls, (0.5, -0.25, -0.2), (8.8, 6.1))
    state, start, end = State.of(field), (-END, 0, 0), (END, 0, 0)
    # The wall and the floor keep to the far side, wherever the camera goes.
    _, above, before = np.where(camera.axes[2] < 0, WALL, -WALL).tolist()

    marks: list[Mark] = []
    if controls.parts:
        marks += _shadow(camera, upright, (0, before), "blue", "upright part")
        marks += _shadow(camera, level, (above, 0), "pink", "level part")
    marks.append(Lines(camera.segments(start, (END + 1.3, 0, 0)), "ink", 1.5, 0.8, arrow=True))
    if controls.magnetic:
        wave = wave_along(start, end, np.cross((1, 0, 0), field), WAVELENGTH, -2.5)
        marks += electric_vectors(camera, *wave, "green", opacity=0.8, name="magnetic field")
    points, fields = wave_along(start, end, field, WAVELENGTH, -2.5)
    marks += [
        *electric_vectors(
            camera, points, fields, "amber", name="their sum" if controls.parts else "electric field"
        ),
        *ellipse_marks(camera.at(end), camera.turn(field), "amber"),
        Label(camera.at((END + 1.3, 0, 0)), "Travel", "ink", offset=(0, -16)),
    ]

    def columns() -> dict[str, Columns]:
        _, y, z = tip_path(field).T
        return {"tip": {"time (periods)": np.linspace(0, 1, len(y)), "upright field": y, "level field": z}}

    return Frame(
        {"scene": camera.stage(marks, unit=""), "tip": _head_on(controls, field, state)},
        [
            Readout("axis_ratio", state.ratio, "Short axis ÷ long axis", color="amber"),
            Readout("tilt", state.tilt, "Long axis from upright", "°"),
            Readout("ellipticity", state.ellipticity, unit="°"),
        ],
        f"An upright wave of amplitude {abs(upright[1]):.2f} and a level one of {abs(level[2]):.2f}, "
        f"{controls.delay:g}° behind it, add up to light that is {state.words}.",
        "The arrows show the field on the ray itself." + " A circle has no long axis." * (state.tilt is None),
        idle=("delay",) if controls.balance == 0 else (),
        chosen={"state": state.name},
        data=columns,
    )


def _balance(_: Settings, to: Gesture) -> dict[str, float]:
    return {"balance": math.degrees(math.atan2(max(-to.x, 0), max(to.y, 0)))}


FIGURE = Figure(
    "polarized-wave",
    "Two waves make every polarization",
    "Delay one part of the wave, and watch the tip of the field draw a line, an ellipse or a circle.",
    Settings,
    draw,
    Layout(("scene tip",), (2.2, 1), aspect=2.3),
    {"balance": _balance},
)
