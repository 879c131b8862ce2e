"""One thin layer on both faces of a lens, and the ghosts that it takes from a ray's tree."""

import math

import numpy as np

from sphl_app.course.materials._colors import SPECTRUM, spectrum_plot
from sphl_app.kit import Controls, Layout, Sketch, figure, slider, wavelength
from sphl_app.kit.phasors import arrows, circle
from sphl_core import CylinderRim, Lens, RaySource, Scene
from sphl_core.analysis.films import airy
from sphl_core.light.stacks import Layer

GLASS, RADIUS, HEIGHT = 1.52, 60, 6  # the lens's index, and in mm its faces' radius and the ray's height
INCIDENCE = math.degrees(math.asin(HEIGHT / RADIUS))


class Settings(Controls):
    thickness_nm = slider("Thickness", 100, 0, 300, "nm", stops=((0, "bare"),), color="violet")
    index = slider("Index of the layer", 1.38, 1.1, 2.4, stops=((1.38, "MgF₂"),), color="green")
    wavelength = wavelength(550, more=True)


@figure(
    Settings,
    "A coating puts out the ghosts",
    "Thicken the layer from nothing, and watch the two reflections turn against each other.",
    Layout(("scene scene power", "arrows spectrum spectrum"), (1, 0.9, 1.15), (1.15, 1), aspect=1.9),
)
def draw(s: Settings, sketch: Sketch) -> None:
    layers = (Layer(s.index, s.thickness_nm),)
    lens = Lens(r1=RADIUS, r2=-RADIUS, thickness=9, material=GLASS, rim=CylinderRim(16), coating=layers)
    ray = RaySource(position=(-50, HEIGHT, 0), wavelength=s.wavelength, polarization=90)
    light = sketch.trace(Scene([lens], [ray], depth=3, min_power=0))
    reflected, passed, ghost = (light.escaped.after(meetings).share for meetings in (1, 2, 4))

    stage = sketch.stage("scene", (-42, 54, -19, 21))
    stage.axis()
    stage.elements(lens, faces=dict.fromkeys(("first", "second"), "violet") if s.thickness_nm else {})
    sketch.show("power", stage.subtree(light, nodes=False).table())

    colors = np.append(SPECTRUM, s.wavelength)
    film = airy((1, s.index, GLASS), s.thickness_nm * 1e-6, INCIDENCE, colors)[0]
    bare, top = (airy((1, 1, n), 0, INCIDENCE, s.wavelength)[0] for n in (GLASS, s.index))
    highest = 8 if s.index < 1.62 else 40
    plot = spectrum_plot(sketch, "reflected", film.R[:-1], highest, "One face")
    plot.graph(SPECTRUM[[0, -1]], 100 * bare.R, "muted", 1.5, dashed=True, name="bare glass")
    plot.graph(SPECTRUM, 100 * film.R[:-1], "ink")
    plot.cursor("wavelength")
    plot.dot(s.wavelength, 100 * reflected, "amber")

    first, whole = -complex(top.r), -complex(film.r[-1])  # turned so that the first arrow points right
    radius = abs(whole - first)
    reach, tall = max(abs(first) + radius, 0.22), 1.15 * max(radius, 0.06)
    waves = sketch.stage(
        "arrows",
        (min(abs(first) - tall, -0.02), 1.05 * reach, -1.3 * tall, tall),
        "The reflected waves",
        unit="",
    )
    waves.add(
        circle(radius, center=first),
        arrows(0, first, "green", 3),
        arrows(first, whole, "violet", 3),
    )
    waves.add(arrows(-1j * tall, abs(whole) - 1j * tall, "amber", 3))
    waves.guide((0, 0), (whole.real, whole.imag), "amber")
    waves.label((0, 0), "from the top", "green", "left", (0, -14))
    waves.label((whole.real, whole.imag), "from below", "violet", "left", (0, 15))
    waves.label((0, -tall), "their sum", "amber", "left", (0, -14))

    text = sketch.readout(
        "reflected", reflected, "First face reflects", "%", float(film.R[-1]), color="amber"
    )
    sketch.readout("passed", passed, "Lens passes", "%")
    sketch.readout("ghost", ghost, "Ghost that goes on", "%")
    sketch.readout(
        "waves", s.index * s.thickness_nm / s.wavelength, "Layer", "waves", digits=2, color="violet"
    )
    sketch.describe(f"Under {s.thickness_nm:g} nm of index {s.index:g}, a face of the lens reflects {text}")
    sketch.describe(f"of s light at {s.wavelength:g} nm.")
    sketch.idle("index", when=not s.thickness_nm)
    sketch.action(
        "A quarter wave",
        thickness_nm=min(s.wavelength / 4 / math.sqrt(s.index**2 - (HEIGHT / RADIUS) ** 2), 300),
    )
