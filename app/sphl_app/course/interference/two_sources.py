"""The waves of two point sources, their fringes on a screen, and their phasors at a probe."""

import cmath
import math

import numpy as np

from sphl_app.course.interference import _two_sources as model
from sphl_app.course.interference._drawing import circle, turning_arrow, xy
from sphl_app.course.interference._two_sources import EXTENT, Settings
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Image, Label, Lines, Mark, Swing, Wave, Waves
from sphl_app.kit.quantities import quantity, round_up
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.profiles import bright_fringes, dark_fringes, visibility
from sphl_core.arrays import Floats
from sphl_core.light.color import wavelength_hex, wavelength_rgb
from sphl_core.sampling import midpoints

FIELD = (-3.8, 12.6, -4.6, 4.6)  # past the extent, to fill panes of other shapes
REACH = 3.3  # µm from the axis to the screen's ends
_FAR = " The theory is for the middle of a distant screen, and this one is near."


def _field(controls: Settings, quality: Quality) -> Mark:
    columns = 380 if quality is Quality.FINE else 230
    x = (FIELD[0] + (FIELD[1] - FIELD[0]) * midpoints(columns)).astype(np.float32)
    y = (FIELD[2] + (FIELD[3] - FIELD[2]) * midpoints(columns * 9 // 16)).astype(np.float32)
    found, color = model.waves(controls, x, y[:, None]), wavelength_hex(controls.wavelength)
    # One gain for both waves undoes most of their fading with distance, and leaves their ratio true.
    total = found.a_alone + found.b_alone
    gain = 0.5 / (total + 0.1 * np.sqrt(total) + 0.002)
    if controls.view == "average":
        mean, cross = (gain * part for part in model.exposed(controls, found))
        if controls.detuning and controls.sources == "coherent":
            return Waves([Wave(mean, 0, 0), Wave(cross, 0, controls.detuning / 100)], FIELD, [(color, color)])
        pixels = np.empty((*mean.shape, 4), np.uint8)
        pixels[..., :3] = np.rint(255 * wavelength_rgb(controls.wavelength))
        pixels[..., 3] = 255 * np.clip(mean + cross.real, 0, 1)
        return Image(pixels, FIELD)
    gain = np.sqrt(gain)
    waves = [Wave(gain * wave, *key) for key, wave in model.polarized(controls, found).items()]
    return Waves(waves, FIELD, [("amber", "blue"), ("green", "violet")])


def _scene(controls: Settings, quality: Quality) -> Stage:
    (a, b), probe, x = model.places(controls), (controls.probe_x_um, controls.probe_y_um), controls.screen_um
    start = controls.center_x_um
    span = [(start, REACH, x, REACH), (start, REACH - 0.15, start, REACH + 0.15)]
    marks = [
        _field(controls, quality),
        Lines([(x, -REACH, x, REACH)], "stage", 7),
        Lines([(x, -REACH, x, REACH)], "orange", 3),
        Lines(span, "stage", 5, 0.8),
        Lines(span, "ink", 1.25),
        Label(((start + x) / 2, REACH), f"L = {quantity(x - start, 'µm')}", "ink", offset=(0, -15), size=15),
    ]
    for name, at, color in (("A", a, "blue"), ("B", b, "pink"))[: 1 + (controls.ratio > 0)]:
        path, side = [(at.real, at.imag, *probe)], 1 if name == "A" else -1
        marks += [
            Lines(path, "stage", 5, 0.8),
            Lines(path, color, 2),
            Label((at.real, at.imag), name, "ink", offset=(-20, 12 * side), size=15),
            Handle(f"source:{name}", (at.real, at.imag), f"Source {name}", color),
        ]
    marks += [
        Label(probe, "probe", "ink", offset=(0, 22)),
        Label((x, -REACH), "screen", "ink", "right", (-18, 0)),
        Handle("probe", probe, "The probe", "ink"),
        Handle("screen", (x, -REACH), "The screen", "orange", "x"),
    ]
    return Stage(marks, EXTENT, unit="µm")


def _phasors(controls: Settings, found: model.Waves) -> Stage:
    """Head to tail, scaled so that A's and B's lengths add up to 1."""
    scale = 1 / float(np.sqrt(found.a_alone[0]) + np.sqrt(found.b_alone[0]))
    aligned = math.cos(math.radians(controls.polarization))
    a = {1.0: complex(scale * found.a[0])}
    both = a | {key: a.get(key, 0) + complex(scale * aligned * wave[0]) for key, wave in found.b.items()}
    marks: list[Mark] = [
        circle(1),
        Lines([(-1, 0, 1, 0), (0, -1, 0, 1)], "faint", 1),
        turning_arrow({}, both, "amber", 3.5),
        turning_arrow({}, a, "blue"),
        turning_arrow(a, both, "pink"),
    ]
    key = [("A", "blue"), ("B", "pink"), ("sum", "amber")]
    if controls.polarization % 180:
        share = scale * math.sin(math.radians(controls.polarization))
        across = {frequency: complex(share * wave[0]) for frequency, wave in found.b.items()}
        marks.append(turning_arrow({}, across, "green"))
        key[1:2] = [("B along A", "pink"), ("B across A", "green")]
    marks += [Label((1.2, 0.75 - 0.36 * row), *each, "left") for row, each in enumerate(key)]
    return Stage(marks, (-1.15, 2.1, -1.12, 1.12), "Phasors", "at the probe", unit="")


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


def _screen(controls: Settings) -> tuple[Plot, float | None, float | None]:
    y, distance = np.linspace(-REACH, REACH, 481), controls.screen_um - controls.center_x_um
    found = model.waves(controls, np.array(controls.screen_um), y)
    apart = distance**2 * (found.a_alone + found.b_alone)
    steady, cross = (distance**2 * part for part in model.exposed(controls, found))
    curve = Curve(np.stack([y, steady + cross.real], 1), "orange", 2.25, name="together")
    if controls.detuning and controls.sources == "coherent":
        drift = Swing(np.stack([0 * cross, cross], 1), controls.detuning / 100)
        curve = Curve(xy(y + 1j * steady), "orange", 2.25, swings=[drift], name="together")
    plot = Plot(
        [curve, Curve(xy(y + 1j * apart), "muted", 1.25, dashed=True, name="A + B apart")],
        Axis("height", -REACH, REACH, "µm"),
        Axis("intensity", 0, round_up(1.05 * max(4, (1 + controls.ratio) ** 2))),
        "On the screen",
    )
    # Dividing by the smooth sum keeps the fading toward the screen's ends out of the measurement.
    return plot, *_measure(y, (steady + cross.real) / apart, controls.center_y_um)


def draw(controls: Settings, quality: Quality) -> Frame:
    (a, b), probe = model.places(controls), complex(controls.probe_x_um, controls.probe_y_um)
    found = model.waves(controls, np.array([probe.real]), np.array([probe.imag]))
    steady, cross = model.exposed(controls, found)
    level = round(float(((steady + cross.real) / found.a_alone)[0]), 12)
    difference = (abs(probe - b) - abs(probe - a)) * 1000 / controls.wavelength
    plot, spacing, contrast = _screen(controls)
    height, ratio = abs((a - b).imag), controls.ratio
    detuned = controls.detuning > 0 and controls.sources == "coherent"
    distance = controls.screen_um - controls.center_x_um
    far = controls.wavelength / 1000 * distance / height if spacing and height > 1e-6 else None
    far, expected = None if detuned else far, model.visibility_theory(controls)
    readouts = [
        Readout("spacing_um", spacing, "Fringe spacing", "µm", far, color="orange"),
        Readout(
            "visibility",
            contrast,
            "Visibility",
            theory=expected if spacing or not expected else None,
            color="orange",
        ),
        Readout("distance_um", distance, unit="µm"),
        Readout("path_difference", difference if ratio else None, "Path difference at the probe", "λ"),
        Readout("probe_intensity", level, "Intensity there, over A’s alone", "×"),
    ]
    pattern = "The screen shows no fringes." if contrast == 0 else ""
    if spacing and contrast:
        pattern = (
            f"Fringes on the screen are {quantity(spacing, 'µm')} apart, with visibility {contrast:.2f}."
        )
    pattern = pattern or "No whole fringe fits on the screen."
    parted = (
        bool(spacing and far and abs(spacing / far - 1) > 0.005) or abs((contrast or 0) - expected) > 0.005
    )
    shown = "Gold crests and blue troughs" if controls.view == "wave" else "Intensities"
    return Frame(
        {"scene": _scene(controls, quality), "phasors": _phasors(controls, found), "screen": plot},
        readouts,
        f"Two {controls.sources} sources are {quantity(controls.separation_um, 'µm')} apart. {pattern} "
        f"The probe gets {quantity(level)} times the light of source A alone.",
        f"{shown} are drawn stronger far from the sources, where they really fade."
        + (_FAR * parted if spacing else f" {pattern}"),
        idle=["exposure"] * (not detuned) if ratio else ["phase", "polarization", "detuning", "exposure"],
    )


def _move_source(controls: Settings, to: Gesture) -> dict[str, float]:
    """The other source stays where it is."""
    a, b = model.places(controls)
    moved = complex(min(max(to.x, -1.5), 2.5), min(max(to.y, -3.5), 3.5))
    other, sign = (a, -1) if to.detail.get("part") == "B" else (b, 1)
    size, turn = cmath.polar(moved - other)
    step = cmath.rect(min(size, 6), turn)
    center = other + step / 2
    return {
        "separation_um": abs(step),
        "tilt": math.degrees(cmath.phase(sign * step / 1j)),
        "center_x_um": center.real,
        "center_y_um": center.imag,
    }


FIGURE = Figure(
    "two-sources",
    "Two sources, one pattern",
    "Drag the sources apart, and move the probe from a bright band into a dark one.",
    Settings,
    draw,
    Layout(("scene phasors", "scene screen"), (2.3, 1), (1, 1.2), aspect=2.3),
    {
        "source": _move_source,
        "probe": lambda _, to: {"probe_x_um": to.x, "probe_y_um": to.y},
        "screen": lambda _, to: {"screen_um": to.x},
    },
)
