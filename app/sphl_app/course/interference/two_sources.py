"""The waves of two point sources, their fringes on a screen, and their phasors at a probe."""

import cmath
import math
from functools import partial

import numpy as np

from sphl_app.course.interference import _two_sources as model
from sphl_app.course.interference._two_sources import EXTENT, Array, Settings
from sphl_app.kit import Axis, Layout, Sketch, figure, quantity
from sphl_app.kit.handles import Gesture
from sphl_app.kit.marks import Image, Lines, Mark, Swing, Wave, Waves
from sphl_app.kit.phasors import arrows, circle, turning_arrow, xy
from sphl_app.kit.quantities import round_up
from sphl_core.analysis.profiles import bright_fringes, dark_fringes, visibility
from sphl_core.arrays import Floats
from sphl_core.light.color import wavelength_hex, wavelength_rgb
from sphl_core.sampling import midpoints

FIELD = (-3.8, 12.6, -4.6, 4.6)  # past the extent, to fill panes of other shapes
REACH = 3.3  # µm from the axis to the screen's ends
_FAR = "The theory is for the middle of a distant screen, and this one is near."


def _gain(total: Array) -> Array:
    """One gain for both waves undoes most of their fading with distance, and leaves their ratio true."""
    return np.asarray(0.5 / (total + 0.1 * np.sqrt(total) + 0.002))


def _light(s: Settings, level: Array) -> Image:
    pixels = np.empty((*level.shape, 4), np.uint8)
    pixels.view(np.uint32)[:] = (
        np.append(np.rint(255 * wavelength_rgb(s.wavelength)), 0).astype(np.uint8).view(np.uint32)
    )
    pixels[..., 3] = 255 * np.clip(level, 0, 1)
    return Image(pixels, FIELD)


def _columns(s: Settings, draft: bool) -> int:
    """Enough for the finest ripples of the view, which would otherwise show as false fringes."""
    fastest = max(model.lines_of_b(s))
    finest = {"wave": fastest, "average": 1 + fastest * (s.sources == "coherent"), "square": 2 * fastest}
    ripples = finest[s.view] * (FIELD[1] - FIELD[0]) * 1000 / s.wavelength
    return (
        max(230, int(2.6 * ripples)) if draft else max(380, int((5 if s.view == "square" else 4) * ripples))
    )


def _field(s: Settings, draft: bool) -> Mark:
    columns = _columns(s, draft)
    x = (FIELD[0] + (FIELD[1] - FIELD[0]) * midpoints(columns)).astype(np.float32)
    y = (FIELD[2] + (FIELD[3] - FIELD[2]) * midpoints(columns * 9 // 16)).astype(np.float32)
    if s.view == "square":
        from_a, from_b = model.distances(s, x, y[:, None])
        return _light(
            s, _gain((1 / from_a) ** 2 + (s.ratio / from_b) ** 2) * model.squared(s, from_a, from_b)
        )
    found, color = model.waves(s, x, y[:, None]), wavelength_hex(s.wavelength)
    gain = _gain(found.a_alone + found.b_alone)
    if s.view == "average":
        mean, cross = (gain * part for part in model.exposed(s, found))
        if s.detuned:
            return Waves([Wave(mean, 0, 0), Wave(cross, 0, s.detuning / 100)], FIELD, [(color, color)])
        return _light(s, mean + cross.real)
    gain = np.sqrt(gain)
    waves = [Wave(gain * wave, *key) for key, wave in model.polarized(s, found).items()]
    return Waves(waves, FIELD, [("amber", "blue"), ("green", "violet")])


def _move_source(other: complex, sign: int, to: Gesture) -> dict[str, float]:
    """The `other` source stays where it is. The `sign` is 1 for A and −1 for B."""
    moved = complex(min(max(to.x, -1.5), 2.5), min(max(to.y, -3.5), 3.5))
    size, turn = cmath.polar(moved - other)
    step = cmath.rect(min(size, 6), turn)
    center = other + step / 2
    return {
        "separation_um": abs(step),
        "tilt": math.degrees(cmath.phase(sign * step / 1j)),
        "center_x_um": center.real,
        "center_y_um": center.imag,
    }


def _scene(s: Settings, sketch: Sketch) -> None:
    stage, (a, b), start = sketch.stage("scene", EXTENT, unit="µm"), model.places(s), s.center_x_um
    probe = stage.handle("probe_x_um probe_y_um", lambda x, y: (x, y), "The probe", "ink")
    x, _ = stage.handle("screen_um", lambda x: (x, -REACH), "The screen")
    stage.add(_field(s, sketch.draft))
    stage.line((x, -REACH), (x, REACH), "stage", 7)
    stage.line((x, -REACH), (x, REACH), "orange", 3)
    span = [(start, REACH, x, REACH), (start, REACH - 0.15, start, REACH + 0.15)]
    stage.lines(span, "stage", 5, 0.8)
    stage.lines(span, "ink", 1.25)
    stage.label(((start + x) / 2, REACH), f"L = {quantity(x - start, 'µm')}", "ink", offset=(0, -15), size=15)
    for name, place, other, side, color in (("A", a, b, 1, "blue"), ("B", b, a, -1, "pink"))[
        : 1 + (s.ratio > 0)
    ]:
        at = place.real, place.imag
        stage.line(at, probe, "stage", 5, 0.8)
        stage.line(at, probe, color, 2)
        stage.label(at, name, "ink", offset=(-20, 12 * side), size=15)
        stage.grip(name, at, partial(_move_source, other, side), f"Source {name}", color)
    stage.label(probe, "probe", "ink", offset=(0, 22))
    stage.label((x, -REACH), "screen", "ink", "right", (-18, 0))


def _arrow(
    s: Settings, tail: dict[float, complex], tip: dict[float, complex], color: str, width: float = 2.25
) -> Lines:
    """It turns, unless the picture is of one instant."""
    if s.view != "square":
        return turning_arrow(tail, tip, color, width)
    now = -2j * math.pi * s.instant
    start, end = (sum(z * cmath.exp(now * rate) for rate, z in each.items()) for each in (tail, tip))
    return arrows(start, end, color, width)


def _phasors(s: Settings, sketch: Sketch, found: model.Waves) -> None:
    """Head to tail, scaled so that A's and B's lengths add up to 1."""
    scale = 1 / float(np.sqrt(found.a_alone[0]) + np.sqrt(found.b_alone[0]))
    aligned = math.cos(math.radians(s.polarization))
    a = {1.0: complex(scale * found.a[0])}
    both = a | {key: a.get(key, 0) + complex(scale * aligned * wave[0]) for key, wave in found.b.items()}
    stage = sketch.stage("phasors", (-1.15, 2.1, -1.12, 1.12), "Phasors", "at the probe", unit="")
    stage.add(circle(1))
    stage.lines([(-1, 0, 1, 0), (0, -1, 0, 1)], "faint", 1)
    stage.add(_arrow(s, {}, both, "amber", 3.5), _arrow(s, {}, a, "blue"), _arrow(s, a, both, "pink"))
    key = [("A", "blue"), ("B", "pink"), ("sum", "amber")]
    if s.polarization % 180:
        share = scale * math.sin(math.radians(s.polarization))
        across = {frequency: complex(share * wave[0]) for frequency, wave in found.b.items()}
        stage.add(_arrow(s, {}, across, "green"))
        key[1:2] = [("B along A", "pink"), ("B across A", "green")]
    for row, (name, color) in enumerate(key):
        stage.label((1.2, 0.75 - 0.36 * row), name, color, "left")


def _measure(y: Floats, pattern: Floats, middle: float) -> tuple[float | None, float | None]:
    """The spacing and visibility of the bright fringe that lies nearest to `middle` between two dark ones."""
    dark, bright = dark_fringes(y, pattern), bright_fringes(y, pattern)
    after = np.searchsorted(dark.place, bright.place)
    whole = np.flatnonzero((after > 0) & (after < len(dark.place)))
    if not len(whole):
        return None, 0.0 if np.ptp(pattern) < 1e-9 else None
    best = whole[abs(bright.place[whole] - middle).argmin()]
    sides = [after[best] - 1, after[best]]
    return float(np.ptp(dark.place[sides])), visibility(bright.level[best], dark.level[sides].mean())


def _screen(s: Settings, sketch: Sketch) -> tuple[float | None, float | None]:
    """Plots the fringes, and gives their spacing and visibility."""
    y, distance = np.linspace(-REACH, REACH, 481), s.screen_um - s.center_x_um
    found = model.waves(s, np.array(s.screen_um), y)
    apart = distance**2 * (found.a_alone + found.b_alone)
    steady, cross = (distance**2 * part for part in model.exposed(s, found))
    top = round_up(1.05 * max(4, (1 + s.ratio) ** 2) * (2 if s.view == "square" else 1))
    plot = sketch.plot(
        "screen", Axis("height", -REACH, REACH, "µm"), Axis("intensity", 0, top), "On the screen"
    )
    if s.view == "square":
        now = 2 * distance**2 * model.squared(s, *model.distances(s, np.array(s.screen_um), y))
        plot.graph(y, now, "amber", 1.25, name="now")
        plot.graph(y, steady + cross.real, "orange", 2.25, name="exposed")
    elif s.detuned:
        drift = Swing(np.stack([0 * cross, cross], 1), s.detuning / 100)
        plot.curve(xy(y + 1j * steady), "orange", 2.25, swings=[drift], name="together")
    else:
        plot.graph(y, steady + cross.real, "orange", 2.25, name="together")
    if s.ratio:
        plot.graph(y, apart, "muted", 1.25, dashed=True, name="A + B apart")
    # Dividing by the smooth sum keeps the fading toward the screen's ends out of the measurement.
    return _measure(y, (steady + cross.real) / apart, s.center_y_um)


@figure(
    Settings,
    "Two sources, one pattern",
    "Drag the sources apart, and move the probe from a bright band into a dark one.",
    Layout(("scene phasors", "scene screen"), (2.3, 1), (1, 1.2), aspect=2.3),
)
def draw(s: Settings, sketch: Sketch) -> None:
    (a, b), probe = model.places(s), complex(s.probe_x_um, s.probe_y_um)
    found = model.waves(s, np.array([probe.real]), np.array([probe.imag]))
    steady, cross = model.exposed(s, found)
    level = round(float(((steady + cross.real) / found.a_alone)[0]), 12)
    difference = (abs(probe - b) - abs(probe - a)) * 1000 / s.wavelength
    _scene(s, sketch)
    _phasors(s, sketch, found)
    spacing, contrast = _screen(s, sketch)

    height, distance, expected = abs((a - b).imag), s.screen_um - s.center_x_um, model.visibility_theory(s)
    far = s.wavelength / 1000 * distance / height if spacing and height > 1e-6 and not s.detuned else None
    apart = sketch.readout("spacing_um", spacing, "Fringe spacing", "µm", far, color="orange")
    theory = expected if spacing or not expected else None
    sketch.readout("visibility", contrast, "Visibility", theory=theory, color="orange")
    sketch.readout("distance_um", distance, unit="µm")
    sketch.readout("path_difference", difference if s.ratio else None, "Path difference at the probe", "λ")
    sketch.readout("probe_intensity", level, "Intensity there, over A’s alone", "×")
    pattern = "The screen shows no fringes." if contrast == 0 else "No whole fringe fits on the screen."
    if spacing and contrast:
        pattern = f"Fringes on the screen are {apart} apart, with visibility {contrast:.2f}."
    sketch.describe(f"Two {s.sources} sources are {quantity(s.separation_um, 'µm')} apart. {pattern}")
    sketch.describe(f"The probe gets {quantity(level)} times the light of source A alone.")
    shown = {"wave": "Gold crests and blue troughs", "square": "Squared fields"}.get(s.view, "Intensities")
    sketch.note(f"{shown} are drawn stronger far from the sources, where they really fade.")
    if not spacing:
        sketch.note(pattern)
    elif (far and abs(spacing / far - 1) > 0.005) or abs((contrast or 0) - expected) > 0.005:
        sketch.note(_FAR)
    sketch.idle("exposure", when=not (s.detuned and s.ratio))
    sketch.idle("phase polarization detuning", when=not s.ratio)
