"""Linear, elliptical and circular light as the sum of two linear waves."""

import cmath
import math

import numpy as np

from sphl_app.course.polarization._ellipse import HEAD_ON, State, ellipse_marks, swinging_arrow, tip_path
from sphl_app.kit import Layout, Sketch, choice, figure, slider, toggle
from sphl_app.kit.angles import polar
from sphl_app.kit.drawing import rectangle
from sphl_app.kit.marks import Mark, Swing
from sphl_app.kit.space import Camera, Orbit, azimuth_slider, electric_vectors, elevation_slider, wave_along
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


def _wave(
    camera: Camera, field: Complexes, color: str, name: str, y: float = 0, z: float = 0, opacity: float = 0.8
) -> list[Mark]:
    wave = wave_along((-END, y, z), (END, y, z), field, WAVELENGTH, -2.5)
    return electric_vectors(camera, *wave, color, opacity=opacity, name=name)


def _in_space(s: Settings, sketch: Sketch, field: Complexes) -> None:
    camera = Camera.of(s, (0.5, -0.25, -0.2), (8.8, 6.1))
    stage = sketch.stage("scene", camera, unit="")
    # Each part is shown on the wall or on the floor, which keep to the far side wherever the camera goes.
    _, floor, wall = np.where(camera.axes[2] < 0, WALL, -WALL).tolist()
    parts = [("upright", "blue", (0, 1, 0), 0, wall), ("level", "pink", (0, 0, 1), floor, 0)]
    for name, color, axis, y, z in parts if s.parts else ():
        sheet = rectangle(-END, END, -WALL, WALL) @ np.array([(1, 0, 0), axis]) + (0, y, z)
        stage.curve(camera.project(sheet), color, 1, 0.25, fill=0.06, closed=True)
        stage.lines(camera.segments((-END, y, z), (END, y, z)), color, 1, 0.4)
        stage.add(_wave(camera, field * axis, color, f"{name} part", y, z))
    stage.lines(camera.segments((-END, 0, 0), (END + 1.3, 0, 0)), "ink", 1.5, 0.8, arrow=True)
    if s.magnetic:
        stage.add(_wave(camera, np.cross((1, 0, 0), field), "green", "magnetic field"))
    stage.add(_wave(camera, field, "amber", "their sum" if s.parts else "electric field", opacity=1))
    stage.add(ellipse_marks(camera.at((END, 0, 0)), camera.turn(field), "amber"))
    stage.label(camera.at((END + 1.3, 0, 0)), "Travel", "ink", offset=(0, -16))


def _head_on(s: Settings, sketch: Sketch, field: Complexes, state: State) -> None:
    stage = sketch.stage("tip", (-1.2, 1.2, -1.2, 1.2), "Looking into the light", state.words, unit="")
    x, y = stage.handle("balance", lambda balance: polar(1, 90 + balance), "The balance")
    across, up = HEAD_ON.turn(field)
    stage.lines([(-1.1, 0, 1.1, 0), (0, -1.1, 0, 1.1)], "faint", 1)
    if s.parts:
        guides = Swing([(across, 0, across, up), (0, up, across, up)])
        stage.curve(rectangle(x, -x, -y, y), "muted", 1, 0.35, closed=True)
        stage.lines(np.zeros((2, 4)), "muted", 1, 0.7, dashed=True, swings=[guides])
        stage.add(swinging_arrow((0, 0), (0, up), "blue", 2.25))
        stage.add(swinging_arrow((0, 0), (across, 0), "pink", 2.25))
    if s.magnetic:
        stage.add(swinging_arrow((0, 0), (-up, across), "green", 2.25))
    stage.add(ellipse_marks((0, 0), (across, up), "amber"))


@figure(
    Settings,
    "Two waves make every polarization",
    "Delay one part of the wave, and watch the tip of the field draw a line, an ellipse or a circle.",
    Layout(("scene tip",), (2.2, 1), aspect=2.3),
)
def draw(s: Settings, sketch: Sketch) -> None:
    upright, level = polar(1, s.balance)
    field = STILL * np.array([0, upright, cmath.rect(level, math.radians(s.delay))])
    state = State.of(field)
    _in_space(s, sketch, field)
    _head_on(s, sketch, field, state)

    sketch.readout("axis_ratio", state.ratio, "Short axis ÷ long axis", color="amber")
    sketch.readout("tilt", state.tilt, "Long axis from upright", "°")
    sketch.readout("ellipticity", state.ellipticity, unit="°")
    sketch.describe(f"An upright wave of amplitude {upright:.2f} and a level one of {level:.2f},")
    sketch.describe(f"{s.delay:g}° behind it, add up to light that is {state.words}.")
    sketch.note("The arrows show the field on the ray itself.")
    sketch.note("A circle has no long axis.", when=state.tilt is None)
    sketch.idle("delay", when=s.balance == 0)
    sketch.chosen["state"] = state.name
    _, y, z = tip_path(field).T
    tip = {"time (periods)": np.linspace(0, 1, len(y)), "upright field": y, "level field": z}
    sketch.data(lambda: {"tip": tip})
