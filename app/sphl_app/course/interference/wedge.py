"""Fringes of equal thickness between two plates, traced."""

import math
from functools import lru_cache

import numpy as np

from sphl_app.course.interference import _gap as gap
from sphl_app.course.interference._gap_views import path_readout, profile, section
from sphl_app.kit import Axis, Layout, Sketch, figure, quantity, slider
from sphl_app.kit.stage import StageDrawing
from sphl_core.analysis.profiles import dark_fringes
from sphl_core.arrays import Floats
from sphl_core.elements.blocks import Block
from sphl_core.light.color import srgb_bytes
from sphl_core.sampling import midpoints

LENGTH = 20.0  # mm in view, from the line where the plates touch
_PLATE = 24.0  # mm long
_HAIR, _FINEST_HAIR = 0.06, 0.02  # mm thick
_MOST_FRINGES = 50  # that a strip shows clearly


class Settings(gap.GapControls):
    angle = slider("Angle of the wedge", 0.01, 0.004, 0.3, "°", scale="log", color="violet")
    probe = slider("Probe", 12.9, 0.01, LENGTH, "mm", hidden=True)


@lru_cache(maxsize=4)
def _traced(indices: gap.Indices, angle: float, fine: bool) -> gap.Traced:
    """The first plate is lit square on, and the second leans away from it."""
    cos, sin, half = math.cos(math.radians(angle)), math.sin(math.radians(angle)), _PLATE / 2
    places = (-gap.GLASS - gap.CLEARANCE, half, 0), (half * sin, half * cos, 0)
    plates = [
        Block(position=place, axis=axis, thickness=gap.GLASS, height=_PLATE, material=index, opaque=True)
        for place, axis, index in zip(places, ((1, 0, 0), (cos, -sin, 0)), indices[::2], strict=True)
    ]
    # Screens right beside the gap catch slanted rays before they can drift to the plates' ends.
    scene = gap.gap_scene(plates, indices, (1e-4, LENGTH + 2), (-0.15, 0.15), fine)
    return gap.Traced.of(scene, 24 if fine else 6)


def _window(s: Settings, spacing: float) -> tuple[float, float]:
    """The ends of the part around the probe in which fringes can be told apart. It moves in whole steps."""
    zoom = next((each for each in (1, 8) if LENGTH / each < _MOST_FRINGES * spacing), 50)
    width = LENGTH / zoom
    # White light has fringes only where the plates touch.
    left = 0 if s.light == "white" else min(s.probe // width * width, LENGTH - width)
    return left, left + width


def _strips(stage: StageDrawing, color: Floats, gain: float, window: tuple[float, float]) -> None:
    """`color` runs along the plates, and then along the `window` if that is only a part of them."""
    probe, _ = stage.handle("probe", lambda x: (x, 1.2), "The probe", "ink")
    stage.on_tap("probe")
    (left, right), pixels = window, srgb_bytes(color)[:, None]
    zoom, title = LENGTH / (right - left), f"reflected, brightened {quantity(gain, '×', 2)}"
    if zoom == 1:
        stage.image(pixels[0], (0, LENGTH, 1.3, 3.8))
        stage.image(pixels[1], (0, LENGTH, 0.1, 1.1))
        line = [(probe, 0.1, probe, 3.8)]
    else:
        (whole, close), here = np.split(pixels, 2, axis=2), (probe - left) * zoom
        stage.image(close[0], (0, LENGTH, 2.4, 3.8))
        stage.image(whole[0], (0, LENGTH, 1.3, 1.9))
        stage.image(whole[1], (0, LENGTH, 0.1, 1.1))
        stage.curve([(0, 2.4), (left, 1.9), (left, 1.3), (right, 1.3), (right, 1.9), (LENGTH, 2.4)], "ink", 1)
        line, title = [(probe, 0.1, probe, 1.9)], f"{title}, zoomed {zoom:.0f}×"
        line += [(here, 2.4, here, 3.8)] * (probe <= right)
    stage.label((0, 3.8), title, "amber", "left", (0, 11))
    stage.label((LENGTH, 0.1), "transmitted", "violet", "right", (0, -12))
    stage.lines(line, "stage", 3.5)
    stage.lines(line, "ink", 1.25)


def _measures(stage: StageDrawing, dark: Floats, window: tuple[float, float], thickness: float) -> None:
    """What holds the plates apart at the far end, and the span of one fringe."""
    prop = f"{'hair' if thickness >= _FINEST_HAIR else 'foil'}, {quantity(1e3 * thickness, 'µm')}"
    stage.line((LENGTH + 0.1, 0.1), (LENGTH + 0.1, 3.8 if window == (0, LENGTH) else 1.9), "green", 3)
    stage.label((LENGTH + 0.2, 3.8), prop, "green", "right", (0, 11))
    if len(dark) > 1:
        spacing, zoom = float(np.diff(dark).mean()), LENGTH / (window[1] - window[0])
        first, step = (dark[0] - window[0]) * zoom, spacing * zoom
        left = first + step * round((10 - first) / step)
        right = left + step
        stage.lines([(left, 4, right, 4), (left, 3.85, left, 4.15), (right, 3.85, right, 4.15)], "ink")
        stage.label((right, 4), quantity(spacing, "mm"), "ink", "left", (8, 0))


@figure(
    Settings,
    "Fringes in a wedge of air",
    "Open the wedge and the fringes crowd together: each marks half a wavelength more of gap.",
    Layout(("fringes fringes", "section plot"), (1, 1.2), (1.1, 1), aspect=2.2),
)
def draw(s: Settings, sketch: Sketch) -> None:
    slope, fine = math.tan(math.radians(s.angle)), not sketch.draft
    traced, light = _traced(s.indices, s.angle, fine), s.spectrum
    traced.offer(sketch)
    theory = light.wavelength * 1e-6 / (2 * s.n2 * slope)
    shown = LENGTH * midpoints(1000 if fine else 360)
    close = np.linspace(0.01, min(LENGTH, 6 * theory), 400 if fine else 80)  # as through a microscope
    # On a phone the picture is shrunk, so fringes fade as if its pixels were coarser.
    shares, measured = traced.look(light, shown, LENGTH / 360, close)
    window, pictured = _window(s, theory), shares
    zoom = LENGTH / (window[1] - window[0])
    if zoom > 1:
        shown = window[0] + shown / zoom
        shares = traced.look(light, shown, LENGTH / 360 / zoom, np.empty(0))[0]
        pictured = np.concatenate([pictured, shares], 1)
    color, gain = gap.colors(pictured, s)
    striped = s.light != "white" and all(gap.amplitudes(s.indices))
    dark = dark_fringes(close, gap.brightness(measured)[0]).place if striped else np.empty(0)
    spacing = float(np.diff(dark).mean()) if len(dark) > 1 else None
    probe, ends = gap.Probe.of(traced, s.probe, s), np.array([0, LENGTH])

    stage = sketch.stage("fringes", (-0.3, LENGTH + 0.3, -0.7, 4.5))
    _strips(stage, color, gain, window)
    _measures(stage, dark, window, slope * LENGTH)
    section(sketch, ends, slope * ends, s.probe, probe, "plate", propped=True)
    axis = Axis("distance from the touching edge", *window, "mm")
    plot = profile(sketch, shown, gap.brightness(shares), s.probe, axis)
    if zoom == 1:
        plot.on_tap("probe")

    rise = None if spacing is None else light.wavelength * 1e-3 / (2 * s.n2) * LENGTH / spacing
    every = sketch.readout("spacing", spacing, "Fringe spacing", "mm", theory if spacing else None)
    sketch.readout(
        "far_gap_um", rise, "Gap at the far end, from the fringes", "µm", rise and 1e3 * slope * LENGTH
    )
    path_readout(sketch, probe, light.wavelength)
    note = ""
    if s.light == "white":
        note = "Each color has its own spacing, so white light has none to measure."
    elif not spacing:
        note = "There are no fringes unless both surfaces reflect."
    elif zoom > 1:
        note = "The top strip and the plot zoom in. Fringes too fine for the others fade to their mean."
    if np.ptp(gap.brightness(shares).sum(0)) > 0.01:
        note += " Rays walk sideways in so wide a gap, so the sum is 100 % only on average."
    sketch.note(note.strip())
    sketch.describe(f"Two plates touch at the left and open at {quantity(s.angle, '°')}.")
    sketch.describe(f"Straight fringes cross them every {every}." if spacing else note)
    sketch.action("Put in a hair", angle=round(math.degrees(math.atan(_HAIR / LENGTH)), 4))
