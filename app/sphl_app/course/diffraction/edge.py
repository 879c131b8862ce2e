"""The shadow of a straight edge, and Cornu's spiral."""

import math
from functools import cache, lru_cache

import numpy as np

from sphl_app.course.diffraction._film import Pixels, centers, exposed, xy
from sphl_app.kit import Axis, Controls, Layout, Sketch, figure, quantity, slider, wavelength
from sphl_core.analysis.superposition import resolved
from sphl_core.arrays import Floats
from sphl_core.light.color import wavelength_hex
from sphl_core.waves import fresnel_integral, straight_edge

LOW, HIGH, LENGTH = -2, 3, 2100  # mm in view
HEIGHT = Axis("height", LOW, HIGH, "mm")
REACH, STEPS = 32, 400  # the table's range in v = height · √(2 / λz), and its steps in each unit
EYE = 0.5 + 0.5j  # where the spiral ends


class Settings(Controls):
    probe = slider("Probe", 0.69, LOW, HIGH, "mm", stops=((0, "edge"),), color="amber")
    distance = slider("Screen", 1000, 50, 2000, "mm", color="orange")
    wavelength = wavelength(633)


@cache
def _table() -> tuple[Floats, Floats]:
    """The intensity's mean, and its fringes: where the edge's own wave meets the light that passed by."""
    v = np.linspace(-REACH, REACH, 2 * REACH * STEPS + 1)
    field, lit = straight_edge(v, 2, 1e6), v > 0
    mean = lit + abs(field - lit) ** 2
    return np.asarray(mean), abs(field) ** 2 - mean


def _intensity(y: Floats, z: Floats | float, nm: float, tall: float, wide: float = 0) -> Floats:
    """With fringes too fine for pixels of this size faded to their mean."""
    scale, (mean, fringes) = 1e6 / (nm * z), _table()
    place = ((y * np.sqrt(2 * scale)).clip(-REACH, REACH) * STEPS + (REACH * STEPS + 0.5)).astype(np.intp)
    cycles = y * scale * np.sqrt(tall**2 + (y * wide / (2 * z)) ** 2)
    return np.asarray(mean.take(place) + fringes.take(place) * resolved(cycles.astype(np.float32)))


def _exposed(intensity: Floats, nm: float) -> Pixels:
    """On a hard film, since the fringes are shallow."""
    return exposed(0.42 * intensity * (0.25 + intensity * intensity), nm)


@lru_cache(maxsize=2)
def _field(nm: float, rows: int) -> Pixels:
    y, z = centers(LOW, HIGH, rows)[:, None], centers(0, LENGTH, rows * 2 // 3)
    return _exposed(_intensity(y, z, nm, (HIGH - LOW) / rows, LENGTH / len(z)), nm)


@cache
def _spiral() -> Floats:
    """Sampled at even steps of its direction, and finely through its straight middle."""
    half = np.append(np.linspace(0, 1, 16, endpoint=False), np.sqrt(np.linspace(1, 64, 400)))
    return np.append(-half[:0:-1], half)


@figure(
    Settings,
    "A straight edge",
    "Drag the probe out of the shadow, and watch the arrow’s tail wind into the spiral.",
    Layout(("field screen spiral",), (1.45, 1, 1.25), aspect=2.6),
)
def draw(s: Settings, sketch: Sketch) -> None:
    side = sketch.plot("field", Axis("distance", -150, LENGTH, "mm"), HEIGHT, "From the side")
    side.region((-150, 0, LOW, HIGH), wavelength_hex(s.wavelength), 0.67)  # as the open beam is exposed
    side.image(_field(s.wavelength, 200 if sketch.draft else 540), (0, LENGTH, LOW, HIGH))
    side.line((0, LOW), (0, 0), "ink", 5)
    side.guide((0, 0), (LENGTH, 0), "ink", 0.7)
    side.upright(s.distance, "orange", 2)
    side.handle("distance", lambda z: (z, -1.6), "The screen")
    side.dot(s.distance, s.probe, "amber")

    v = s.probe * math.sqrt(2e6 / (s.wavelength * s.distance))
    tail = complex(fresnel_integral(-v))
    intensity = abs(EYE - tail) ** 2 / abs(2 * EYE) ** 2
    y = centers(LOW, HIGH, 700)
    profile = _intensity(y, s.distance, s.wavelength, (HIGH - LOW) / len(y))
    screen = sketch.plot("screen", Axis("intensity", 0, 1.95), HEIGHT, "On the screen")
    screen.image(_exposed(profile[:, None], s.wavelength), (1.5, 1.95, LOW, HIGH))
    screen.curve([(0, LOW), (0, 0), (1, 0), (1, HIGH)], "muted", 1.25, dashed=True, name="rays")
    screen.graph(profile, y, "orange", 1.5, name="waves")
    screen.level(s.probe, "amber", opacity=0.6)
    screen.dot(intensity, s.probe, "amber", 8)
    screen.handle("probe", lambda height: (1.72, height), "The probe")
    screen.on_tap(lambda to: {"probe": to.y})

    stage = sketch.stage("spiral", (-0.85, 0.85, -0.85, 0.85), "Cornu’s spiral", unit="")
    along = _spiral()
    points = xy(fresnel_integral(along))
    stage.curve(points[along <= max(-v, along[0])], "muted", 1, 0.55, name="blocked")
    stage.curve(points[along >= min(-v, along[-1])], "blue", 1.5, name="open")
    stage.arrow((tail.real, tail.imag), (EYE.real, EYE.imag), "amber")
    stage.dot(tail.real, tail.imag, "amber", 8)

    text = sketch.readout("intensity", intensity, "At the probe, over the open beam", "×", color="amber")
    best = int(np.argmax(profile))
    before, peak, after = profile[best - 1 : best + 2]
    height = float(y[best] + (y[1] - y[0]) * (after - before) / (2 * (2 * peak - before - after)))
    expected = 1.2172 * math.sqrt(s.wavelength * 1e-6 * s.distance / 2)
    first = sketch.readout("first_fringe", height, "Brightest fringe", "mm", expected, color="orange")
    sketch.describe(
        f"On a screen {quantity(s.distance, 'mm')} behind an edge, light fades into the shadow, and"
    )
    sketch.describe(
        f"the brightest fringe is {first} outside it. The probe gets {text} the open beam’s light."
    )
    sketch.note("Heights are stretched, contrast is raised, and fringes too fine to draw fade to their mean.")
