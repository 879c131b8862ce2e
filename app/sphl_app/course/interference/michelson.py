"""Michelson's interferometer: two equal beams, whose paths differ by twice the difference of its arms."""

import math
from functools import cache

import numpy as np

from sphl_app.course.interference._color import LUMINANCE, hue
from sphl_app.course.interference._eyepiece import SODIUM, eyepiece, line_across
from sphl_app.kit import Axis, Controls, Layout, Sketch, choice, figure, slider, wavelength
from sphl_core.analysis.profiles import bright_fringes, dark_fringes, visibility
from sphl_core.arrays import Floats
from sphl_core.light.color import rgb_weights, wavelength_hex

FIELD = 8  # degrees from the middle of the rings to the rim of the view
MIRROR = 20  # mm across
CELL, AIR = 20, 2.72e-4  # the cell's length in mm, and n − 1 of the air in it at 1 atm
TRAVEL = 3  # µm, each way


class Settings(Controls):
    shift_um = slider("Move the mirror", 0, -TRAVEL, TRAVEL, "µm", stops=[(0, "")], color="pink")
    fringes = choice("Mirrors", "rings", {"rings": "Square on", "straight": "One tilted"})
    gap = slider("Longer arm by", 0.2, 0, 0.6, "mm", color="violet", when={"fringes": ["rings"]})
    tilt = slider("Tilt", 20, 0, 60, "arcsec", color="blue", when={"fringes": ["straight"]})
    light = choice("Light", "single", {"single": "One color", "sodium": "Sodium", "white": "White"})
    wavelength = wavelength(633, more=True, when={"light": ["single"]})
    pressure = slider("Air in the cell", 0, 0, 1, "atm", color="green")

    @property
    def spectrum(self) -> dict[float, float]:
        return SODIUM if self.light == "sodium" else {self.wavelength: 1.0}


@cache
def _white() -> tuple[Floats, Floats]:
    """Path differences in µm, out to where no color is left, and the linear sRGB of daylight at each."""
    paths, colors = np.linspace(0, 12, 1201), np.linspace(380, 780, 201)
    return paths, np.cos(1000 * np.pi * paths[:, None] / colors) ** 2 @ rgb_weights(colors)


def _passed(s: Settings, path: Floats) -> tuple[Floats, Floats]:
    """The share of the light that comes out, and its linear sRGB, for path differences in µm."""
    if s.light == "white":
        paths, table = _white()
        color = np.stack([np.interp(abs(path), paths, each, right=0.5) for each in table.T], 1)
        return color @ LUMINANCE, color
    share = np.sum([part * np.cos(1000 * np.pi * path / nm) ** 2 for nm, part in s.spectrum.items()], 0)
    return share, share[:, None] * hue(next(iter(s.spectrum)))


def _counted(s: Settings, start: float, end: float) -> float:
    """The bright fringes that pass the detector between two path differences, with the parts of one."""
    path = np.arange(min(start, end) - 1, max(start, end) + 1, 0.02)
    peaks = bright_fringes(path, _passed(s, path)[0]).place
    first, last = np.interp([start, end], peaks, np.arange(len(peaks)))
    return float(last - first)


def _layout(s: Settings, sketch: Sketch, share: float) -> None:
    stage = sketch.stage("scene", (-5.4, 7.2, -4.6, 5.2), unit="")
    rest = 4.8 + (1.5 * s.gap if s.fringes == "rings" else 0)
    x, _ = stage.handle("shift_um", lambda shift: (rest + shift / 4, 0), "The moving mirror")
    color = "ink" if s.light == "white" else wavelength_hex(next(iter(s.spectrum)))
    stage.lines([(-4, 0, 0, 0), (0, 0, x, 0), (0, 0, 0, 4)], color, 9, [0.85, 0.5, 0.5])
    stage.line((0, 0), (0, -3.4), color, 9, 0.04 + 0.81 * min(max(share, 0), 1))
    stage.arrowheads([(-1.8, 0), (0, -2.2)], [(1, 0), (0, -1)], 0.6, "ink")
    stage.lines([(-0.35, 1.3, -0.35, 2.7), (0.35, 2.7, 0.35, 1.3)], "blue", 1.75, arrow=True)
    stage.lines([(1.6, 0.35, 3, 0.35), (3, -0.35, 1.6, -0.35)], "pink", 1.75, arrow=True)
    stage.region((1.3, 3.3, -0.8, 0.8), "green", 0.03 + 0.3 * s.pressure, 1.5)
    lean = s.tilt / 200 if s.fringes == "straight" else 0
    stage.line((-0.9, -0.9), (0.9, 0.9), "glass", 4)
    stage.line((-1.1, 4 - lean), (1.1, 4 + lean), "blue", 6)
    stage.line((x, -1.1), (x, 1.1), "pink", 6)
    stage.region((-5, -4, -0.5, 0.5), "muted", 0.5, 1.5)
    stage.region((-0.6, 0.6, -3.9, -3.4), "amber", 0.5, 1.5)
    stage.label((-4.5, 0.5), "lamp", offset=(0, 12))
    stage.label((-0.9, -0.9), "splitter", "glass", "right", (-2, -8))
    stage.label((-1.1, 4), "mirror", "blue", "right", (-8, 0))
    stage.label((x, 1.1), "mirror", "pink", offset=(0, 12))
    stage.label((2.3, -0.8), "gas cell", "green", offset=(0, -12))
    stage.label((0.6, -3.65), "detector", "amber", "left", (8, 0))


@figure(
    Settings,
    "Michelson's interferometer",
    "Move the mirror, and count the fringes that pass: one for every half wavelength.",
    Layout(("scene seen", "plot seen"), (1.1, 1), (1.5, 1), aspect=2),
)
def draw(s: Settings, sketch: Sketch) -> None:
    rings, across = s.fringes == "rings", line_across(sketch.draft)
    rest, gas = 2000 * s.gap * rings, 2000 * CELL * AIR * s.pressure  # µm, there and back
    middle = rest + 2 * s.shift_um + gas
    if rings:
        cosine = np.cos(math.radians(FIELD) * across)
        path = (rest + 2 * s.shift_um) * cosine + gas / cosine
    else:
        path = middle + 1000 * MIRROR * math.radians(s.tilt / 3600) * across
    subtitle = f"{2 * FIELD}° across" if rings else f"on a mirror {MIRROR} mm across"
    eyepiece(sketch, _passed(s, path)[1], "What you see", subtitle, rings).dot(0, 0, "amber", 12, "ring")

    shifts = np.linspace(-TRAVEL, TRAVEL, 601)
    signal, _ = _passed(s, rest + gas + 2 * np.append(shifts, s.shift_um))
    signal, share = signal[:-1], round(float(signal[-1]), 12)
    plot = sketch.plot("plot", Axis("shift of the mirror", -TRAVEL, TRAVEL, "µm"), Axis("detector", 0, 1.05))
    plot.graph(shifts, signal, "amber", 1.5)
    plot.cursor("shift_um")
    plot.dot(s.shift_um, share, "pink")
    _layout(s, sketch, share)

    sketch.readout("path_um", middle, "Path difference", "µm", digits=5)
    text = sketch.readout("intensity", share, "At the detector", "%", color="amber")
    if s.light == "white":
        sketch.note("White light has fringes only where the paths agree within a few micrometers.")
    else:
        waves = sum(1000 * part / nm for nm, part in s.spectrum.items())  # in 1 µm
        counted, expected = _counted(s, rest, middle), (2 * s.shift_um + gas) * waves
        sketch.readout("count", counted, "Fringes counted", "", expected, color="pink")
        bright, dark = bright_fringes(shifts, signal), dark_fringes(shifts, signal)
        levels = (float(np.interp(s.shift_um, *each)) for each in (bright, dark))
        theory = abs(sum(part * np.exp(2000j * np.pi * middle / nm) for nm, part in s.spectrum.items()))
        sketch.readout("visibility", visibility(*levels), "Visibility", "", float(theory), digits=2)
    sketch.describe(f"Two arms return light whose paths differ by {middle:.5g} µm, and {text} comes out.")
    sketch.note("The mirrors' shift and tilt are greatly exaggerated.")
