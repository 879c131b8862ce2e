"""A slit cuts a beam's patch down, until at an area of one wavelength the beam spreads instead.

Lengths here are in µm. Widths run between the points where the brightness is 1/e² of its peak, two standard
deviations either way, so a patch is an ellipse of area 4π·σ(y)·σ(sin θ).
"""

import math
from functools import lru_cache

import numpy as np

from sphl_app.course.etendue._phase import Brushed, dots, outline, phase_plot, plane, selected
from sphl_app.kit import Axis, Layout, Sketch, figure, quantity, slider, wavelength
from sphl_app.kit.angles import heading
from sphl_app.kit.stage import StageDrawing
from sphl_core.arrays import Floats
from sphl_core.light.color import wavelength_rgb
from sphl_core.sampling import gaussian, uniform
from sphl_core.waves import soft_slit
from sphl_core.waves.soft_slit import HEIGHTS, STEP

LENGTH, NARROWEST, WIDEST = 76, 1.5, 20
WIDTHS = np.geomspace(NARROWEST, WIDEST, 20)
IN_VIEW = abs(HEIGHTS) < 40
SCATTER = np.array(gaussian(*uniform(300, 2)))
CIRCLE = 2 * heading(np.arange(0, 360, 6)).T


class Settings(Brushed):
    width_um = slider("Slit width", 2.5, NARROWEST, WIDEST, "µm", scale="log", color="blue")
    spread = slider("Spread of the lamp", 4, 0, 5, "°", color="amber")
    wavelength = wavelength(585, color="violet")
    plane_um = slider("Plane", 0, 0, 70, "µm", more=True)


@lru_cache(maxsize=2)
def _areas(lam: float, lamp: float) -> Floats:
    return np.asarray(4 * math.pi * np.prod(soft_slit.patch(WIDTHS, lam, lamp), axis=0))


def _glow(stage: StageDrawing, opacity: Floats, color: Floats, left: float, right: float) -> None:
    """`opacity` has a row for each of the heights in view."""
    pixels = np.empty((*opacity.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = 255 * color, 255 * np.clip(opacity, 0, 1)
    reach = HEIGHTS[IN_VIEW][-1] + STEP / 2
    stage.image(pixels, (left, right, -reach, reach))


def _edges(stage: StageDrawing, x: Floats, half: Floats, color: str, dashed: bool, name: str) -> None:
    points = np.stack([np.r_[x, x], np.r_[half, -half]], 1)
    stage.curve(points, color, 1.5, dashed=dashed, breaks=[len(x)], name=name)


def _flown(scores: Floats, height: float, sine: float, x: float) -> Floats:
    """Points of a patch, given in standard deviations at the slit, after a flight to the plane `x`."""
    u = sine * scores[1]
    return np.stack([height * scores[0] + x * u / np.sqrt(1 - u**2), u], 1)


@figure(
    Settings,
    "The smallest patch",
    "Narrow the slit: the patch shrinks to an area of one wavelength, and then the beam spreads instead.",
    Layout(("scene phase", "scene area"), (1.6, 1), (1.1, 1), aspect=2.2),
)
def draw(s: Settings, sketch: Sketch) -> None:
    width, lam, lamp = s.width_um, s.wavelength / 1000, math.sin(math.radians(s.spread)) / 2
    height, sine = map(float, soft_slit.patch(width, lam, lamp))
    area, by_rays = 4 * math.pi * height * sine, math.pi * width * lamp
    x, brightness = soft_slit.brightness(width, lam, lamp, LENGTH, 40 if sketch.draft else 240)

    stage, plot = sketch.stage("scene", (-6, 66, -23, 23), unit="µm"), phase_plot(sketch, 20, 0.38, "µm")
    tint, column = wavelength_rgb(s.wavelength), np.ones((IN_VIEW.sum(), 1))
    _glow(stage, 0.22 * column, tint, -40, -1.2)
    _glow(stage, brightness[:, IN_VIEW].T ** 0.5, tint, 0, LENGTH)
    _glow(stage, column, tint, -1.2, 0)
    _glow(stage, 1 - soft_slit.amplitude(width)[IN_VIEW, None] ** 1.1, np.array([0.2, 0.42, 0.66]), -1.2, 0)
    plot.region((-18, -12, 0.2, 0.2 + lam / 6), "violet", 0.3, 1.5)
    plot.label((-15, 0.2), "area λ", "violet", offset=(0, -11), size=12)
    outline(plot, _flown(CIRCLE, height, sine, s.plane_um))

    # Lines from random points of the patch reproduce the brightness of the wave, and link the two views.
    start, points, end = (_flown(SCATTER, height, sine, at) for at in (0, s.plane_um, 1000))
    lines = np.stack(np.broadcast_arrays(0, start[:, 0], 1000, end[:, 0]), 1)
    stage.lines(lines, tags=np.arange(len(lines)), only_lit=True)
    dots(plot, points, np.ones(len(points), bool), "orange", 2.5, 0.4)
    if s.box:
        inside, opacity = selected(plot, points, s.box, 2.5)
        stage.lines(lines[inside], "green", 1.25, opacity)

    plot.curve(_flown(CIRCLE, width / 4, lamp, s.plane_um), dashed=True, closed=True, name="as rays would go")
    _edges(stage, x, 2 * np.hypot(width / 4, lamp * x), "ink", True, "as rays would go")
    _edges(stage, x, 2 * soft_slit.deviation(HEIGHTS, brightness), "orange", False, "edge of the beam")
    plane(stage, 20, control="plane_um")
    stage.label((0, -20), "slit", "blue", "left", (8, 0))
    stage.handle("width_um", lambda width: (-0.6, width / 2), "The width of the slit")

    plot = sketch.plot(
        "area", Axis("slit width", 0, WIDEST, "µm"), Axis("area", 0, 3, "µm"), "Area of the patch"
    )
    plot.line((NARROWEST, lam), (WIDEST, lam), "violet")
    plot.graph(WIDTHS, np.maximum(math.pi * WIDTHS * lamp, 1e-3), "muted", 1.5, dashed=True, name="rays")
    plot.graph(WIDTHS, _areas(lam, lamp), "orange", 2.5, name="waves")
    plot.label((WIDEST, lam), "one wavelength", "violet", "right", (-4, 10), 12)
    plot.handle("width_um", lambda width: (width, area), "The width of the slit", "orange")

    size = sketch.readout(
        "etendue", area, "Area of the patch", "µm", math.hypot(by_rays, lam), color="orange"
    )
    waves = sketch.readout("wavelengths", area / lam, "In wavelengths", color="violet")
    alone = sketch.readout("ray_etendue", by_rays, "Rays alone would give", "µm")
    sketch.readout("divergence", math.degrees(math.asin(2 * sine)), "Spread of the beam", "°", color="amber")
    sketch.describe(f"Behind a slit {quantity(width, 'µm')} wide, the beam's patch has an area of {size},")
    sketch.describe(f"or {waves} wavelengths. Rays alone would give {alone}.")
