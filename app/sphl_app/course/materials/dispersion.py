"""An electron on a spring gives an index that depends on color, and a pulse that lags behind its crests."""

import numpy as np

from sphl_app.kit import Axis, Controls, Layout, Sketch, choice, figure, slider
from sphl_app.kit.marks import Swing
from sphl_core import refractive_index
from sphl_core.arrays import Complexes, Floats
from sphl_core.light.color import VISIBLE, wavelength_hex, wavelength_rgb
from sphl_core.light.dispersion import group_index, response
from sphl_core.light.materials import D_LINE

DAMPING = 0.2  # of the spring's own frequency
SPEED = 0.299792458  # of light, in µm/fs
COLORS = np.linspace(*VISIBLE, 81)
GLASSES = {"fused_silica": "Silica", "N-BK7": "Crown", "N-SF11": "Dense flint"}
SPRING, PULSE = {"view": ("spring",)}, {"view": ("pulse",)}


class Settings(Controls):
    view = choice("Show", "spring", {"spring": "An electron", "pulse": "A pulse"})
    drive = slider("Wavelength", 180, 60, 1000, "nm", scale="log", color="amber", when=SPRING)
    time = slider("Time", 30, 0, 36, "fs", color="pink", when=PULSE)
    wavelength = slider("Wavelength", 480, *VISIBLE, "nm", color="amber", when=PULSE)
    resonance = slider("Resonance", 150, 80, 250, "nm", color="blue")
    glass = choice("Glass", "N-SF11", GLASSES, color="green")


def _spring_index(s: Settings, wavelengths: Floats) -> Complexes:
    """There are as many electrons as give the glass's index in yellow light."""
    strength = (refractive_index(s.glass, D_LINE) ** 2 - 1) / response(D_LINE, s.resonance, DAMPING).real
    index: Complexes = np.sqrt(1 + strength * response(wavelengths, s.resonance, DAMPING))
    return index


def _spring(s: Settings, sketch: Sketch) -> None:
    swing = complex(response(s.drive, s.resonance, DAMPING))
    stage = sketch.stage("scene", (-5, 17, -6, 9), "An electron, shaken by light", "slowed down", unit="")
    along = np.linspace(0, 1, 161)
    coil = np.stack([0.8 * np.sin(16 * np.pi * along), 8 * (1 - along)], 1)
    stage.line((-2, 8), (2, 8), "muted", 4)
    stage.curve(coil, "muted", 1.5, swings=[Swing(np.outer(along, (0, swing)))])
    stage.points([(0, 0)], "blue", 24, swings=[Swing([(0, swing)])])
    stage.line((-4, 0), (16, 0), "faint", 1)
    stage.lines([(-3, 0, -3, 0)], "amber", 3.5, arrow=True, swings=[Swing([(0, 0, 0, 2 + 0j)])])
    past = np.stack([3 + 13 * along, 0 * along], 1)  # what has happened drifts off to the right
    for size, color, name in ((2, "amber", "push of the light"), (swing, "blue", "swing of the electron")):
        stage.curve(
            past, color, 2.5, swings=[Swing(np.outer(np.exp(4j * np.pi * along), (0, size)))], name=name
        )

    wavelengths = np.geomspace(60, 1000, 240)
    index, here = _spring_index(s, wavelengths), complex(_spring_index(s, np.array(s.drive)))
    plot = sketch.plot("plot", "drive", Axis("index", 0, 3.2))
    plot.image(
        np.rint(255 * wavelength_rgb(np.geomspace(*VISIBLE, 60)))[None].astype(np.uint8),
        (*VISIBLE, 3.08, 3.2),
    )
    plot.level(1, "faint")
    plot.graph(COLORS, refractive_index(s.glass, COLORS), "green", 7, 0.7, name="real glass")
    plot.graph(wavelengths, index.imag, "red", dashed=True, name="absorption k")
    plot.graph(wavelengths, index.real, "blue", 2.5, name="index n")
    plot.cursor("drive")
    plot.dot(s.drive, here.real, "amber")
    wide = sketch.readout("swing", abs(swing), "Swing, against that in a steady field", "×", color="blue")
    lag = sketch.readout("lag", float(np.angle(swing, deg=True)), "Lag behind the push", "°")
    text = sketch.readout("index", here.real, "Index", color="blue")
    sketch.describe(f"Light of {s.drive:.0f} nm swings an electron {wide} as far as a steady field would,")
    sketch.describe(f"with a lag of {lag}. The index is {text}.")


def _pulse(s: Settings, sketch: Sketch) -> None:
    index, group = float(refractive_index(s.glass, s.wavelength)), float(group_index(s.glass, s.wavelength))
    crest, peak = SPEED * s.time / index, SPEED * s.time / group
    stage = sketch.stage("scene", (-1.5, 8.5, -1.7, 1.9), "A pulse in the glass", unit="µm", stretch=True)
    x = np.linspace(-2.4, 2.4, 601) + peak
    envelope = np.exp(-(((x - peak) / 0.8) ** 2))
    wave = envelope * np.cos(2e3 * np.pi * index * (x - crest) / s.wavelength)
    stage.axis()
    stage.guide((0, -1.2), (0, 1.2))
    stage.label((0, -1.2), "start", offset=(0, -10))
    stage.graph(x, wave, wavelength_hex(s.wavelength))
    for side in (1, -1):
        stage.graph(x, side * envelope, "pink", 1.5, dashed=True)
    stage.line((peak, -1.2), (peak, 1.2), "pink")
    stage.label((peak, 1.2), "peak", "pink", offset=(0, 10))
    top = float(np.interp(crest, x, envelope))
    stage.dot(crest, top, "green", 11)
    stage.label((crest, top), "one crest", "green", "left", (9, 8))

    indices, groups = refractive_index(s.glass, COLORS), group_index(s.glass, COLORS)
    limits = (1.7, 2.2) if indices[-1] > 1.7 else (1.44, 1.62)
    plot = sketch.plot("plot", "wavelength", Axis("index", *limits))
    plot.graph(COLORS, groups, "pink", 2.5, name="group")
    plot.graph(COLORS, indices, "green", 2.5, name="phase")
    plot.graph(COLORS, _spring_index(s, COLORS).real, "blue", 1.5, dashed=True, name="one spring")
    plot.cursor("wavelength")
    plot.dot(s.wavelength, index, "green")
    plot.dot(s.wavelength, group, "pink")
    first = sketch.readout("index", index, "Phase index", digits=4, color="green")
    second = sketch.readout("group_index", group, "Group index", digits=4, color="pink")
    lead = sketch.readout("lead", crest - peak, "Lead of the crest", "µm", digits=2)
    sketch.describe(f"The phase index is {first} and the group index is {second}, so after {s.time:g} fs")
    sketch.describe(f"a crest is {lead} ahead of the pulse’s peak.")


@figure(
    Settings,
    "Why the index depends on color",
    "Bring the light toward the electron’s resonance, and watch its swing and the index grow together.",
    Layout(("scene plot",), (1.15, 1), aspect=2.5),
)
def draw(s: Settings, sketch: Sketch) -> None:
    (_spring if s.view == "spring" else _pulse)(s, sketch)
