"""A slit cuts a beam's patch down, until at an area of one wavelength the beam spreads instead.

Lengths here are in µm. The slit has soft, Gaussian edges, and the lamp behind it a Gaussian spread of
directions. Widths run between the points where the brightness is 1/e² of its peak, two standard deviations
either way, so a patch is an ellipse of area 4π·σ(y)·σ(sin θ).
"""

import math
from functools import lru_cache

import numpy as np

from sphl_app.course.etendue._phase import (
    Brushed,
    linked,
    outline,
    phase_plot,
    places,
    plane_marks,
    rays_at,
    rectangle,
)
from sphl_app.kit.controls import slider, wavelength
from sphl_app.kit.definition import Figure, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Glow, Handle, Image, Label, Lines, Mark
from sphl_app.kit.quantities import quantity
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.planes import crossings
from sphl_core.arrays import Complexes, Floats
from sphl_core.light.color import wavelength_rgb
from sphl_core.sampling import gaussian, midpoints, uniform
from sphl_core.tracing.tracer import trace

LENGTH, STEP, SAMPLES, SHOWN = 76, 0.4, 512, 300
NARROWEST, WIDEST = 1.5, 20
HEIGHTS = STEP * (np.arange(SAMPLES, dtype=np.float64) - SAMPLES // 2)
FREQUENCIES = np.fft.fftfreq(SAMPLES, STEP).astype(np.float64)  # times λ, these are sines
IN_VIEW = abs(HEIGHTS) < 40
# The lamp's upward directions, in standard deviations, and their shares of its power (Gauss–Hermite).
TILTS, SHARES = (each[7:] for each in np.polynomial.hermite_e.hermegauss(14))


class Settings(Brushed):
    width_um = slider("Slit width", 2.5, NARROWEST, WIDEST, "µm", scale="log", color="blue")
    spread = slider("Spread of the lamp", 4, 0, 5, "°", color="amber")
    wavelength = wavelength(585, color="violet")
    plane_um = slider("Plane", 0, 0, 70, "µm", more=True)


def _deviation(values: Floats, weights: Floats) -> Floats:
    deviation: Floats = np.sqrt(weights @ values**2 / weights.sum(axis=-1))
    return deviation


def _slit(width: Floats | float) -> Floats:
    """The amplitude that the slit passes."""
    passed: Floats = np.exp(-(np.multiply.outer(2 / np.asarray(width), HEIGHTS) ** 2))
    return passed


def _behind(width: Floats | float, lam: float, lamp: float) -> Complexes:
    """The field just behind the slit for each upward direction of the lamp, shaped (..., tilts, heights)."""
    return np.asarray(_slit(width)[..., None, :] * np.exp(2j * np.pi * lamp / lam * TILTS[:, None] * HEIGHTS))


def _power(fields: Complexes) -> Floats:
    """The lamp's directions do not interfere, and the downward ones mirror the upward ones."""
    upward = SHARES / SHARES.sum() @ (fields.real**2 + fields.imag**2)
    power: Floats = (upward + np.roll(upward[..., ::-1], 1, axis=-1)) / 2
    return power


def _patch(width: Floats | float, lam: float, lamp: float) -> tuple[Floats, Floats]:
    """The standard deviations of height and of sin θ in the field just behind the slit."""
    fields = _behind(width, lam, lamp)
    return _deviation(HEIGHTS, _power(fields)), _deviation(lam * FREQUENCIES, _power(np.fft.fft(fields)))


@lru_cache(maxsize=2)
def _brightness(width: float, lam: float, lamp: float, columns: int) -> tuple[Floats, Floats]:
    """Distances, and the brightness across the beam at each. Each plane wave gains its own phase."""
    x = LENGTH * midpoints(columns)
    forward = np.sqrt(np.maximum(1 / lam**2 - FREQUENCIES**2, 0))
    gained = np.exp(2j * np.pi * forward * x[:, None, None])
    return x, _power(np.fft.ifft(np.fft.fft(_behind(width, lam, lamp)) * gained))


@lru_cache(maxsize=2)
def _areas(lam: float, lamp: float) -> list[Mark]:
    widths = np.geomspace(NARROWEST, WIDEST, 20)
    rays = np.stack([widths, np.maximum(math.pi * widths * lamp, 1e-3)], axis=1)
    return [
        Lines([(NARROWEST, lam, WIDEST, lam)], "violet", 1.5),
        Curve(rays, "muted", 1.5, dashed=True, name="rays"),
        Curve(
            np.stack([widths, 4 * math.pi * np.prod(_patch(widths, lam, lamp), axis=0)], 1),
            "orange",
            2.5,
            name="waves",
        ),
        Label((WIDEST, lam), "one wavelength", "violet", "right", (-4, 10), 12),
    ]


def _glow(opacity: Floats, color: Floats, left: float, right: float) -> Image:
    """`opacity` has a row for each of the heights in view."""
    pixels = np.empty((*opacity.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = 255 * color, 255 * np.clip(opacity, 0, 1)
    reach = HEIGHTS[IN_VIEW][-1] + STEP / 2
    return Image(pixels, (left, right, -reach, reach))


def _edges(x: Floats, half: Floats, color: str, dashed: bool, name: str) -> Curve:
    points = np.stack([np.r_[x, x], np.r_[half, -half]], axis=1)
    return Curve(points, color, 1.5, dashed=dashed, breaks=[len(x)], name=name)


def _ellipse(height: float, sine: float, x: float) -> Floats:
    turn = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    u = 2 * sine * np.sin(turn)
    return np.stack([2 * height * np.cos(turn) + x * u / np.sqrt(1 - u**2), u], axis=1)


def draw(controls: Settings, quality: Quality) -> Frame:
    width, lam, plane = controls.width_um, controls.wavelength / 1000, controls.plane_um
    lamp = math.sin(math.radians(controls.spread)) / 2
    height, sine = map(float, _patch(width, lam, lamp))
    area, by_rays = 4 * math.pi * height * sine, math.pi * width * lamp
    x, brightness = _brightness(width, lam, lamp, 40 if quality is Quality.DRAFT else 240)

    # Rays drawn from the patch reproduce the brightness of the wave, and let the two views be linked.
    y, u = np.array([[height], [sine]]) * gaussian(*uniform(SHOWN, 2))
    tree = trace([], rays_at(y, u))
    hits = crossings(tree, plane)
    light, dots = linked(
        tree, hits.number, places(hits), controls.box, count=SHOWN, spacing=1, size=2.5, opacity=0.4
    )
    tint = wavelength_rgb(controls.wavelength)
    marks = [
        _glow(np.full((IN_VIEW.sum(), 1), 0.22), tint, -40, -1.2),
        _glow(brightness[:, IN_VIEW].T ** 0.5, tint, 0, LENGTH),
        _glow(np.ones((IN_VIEW.sum(), 1)), tint, -1.2, 0),
        _glow(1 - _slit(width)[IN_VIEW, None] ** 1.1, np.array([0.2, 0.42, 0.66]), -1.2, 0),
        *(
            Lines(mark.segments, tags=mark.tags, only_lit=True) if isinstance(mark, Glow) else mark
            for mark in light
        ),
        _edges(x, 2 * np.hypot(width / 4, lamp * x), "ink", True, "as rays would go"),
        _edges(x, 2 * _deviation(HEIGHTS, brightness), "orange", False, "edge of the beam"),
        *plane_marks(plane, 20),
        Label((0, -20), "slit", "blue", "left", (8, 0)),
        Handle("slit", (-0.6, width / 2), "The width of the slit", "blue", "y"),
    ]
    patch = [
        Curve(rectangle(-18, -12, 0.2, 0.2 + lam / 6), "violet", 1.5, fill=0.3, closed=True),
        Label((-15, 0.2), "area λ", "violet", offset=(0, -11), size=12),
        outline(_ellipse(height, sine, plane)),
        *dots,
        Curve(_ellipse(width / 4, lamp, plane), "ink", 2, dashed=True, closed=True, name="as rays would go"),
    ]
    grip = Handle("narrow", (width, area), "The width of the slit", "orange", "x")
    return Frame(
        {
            "scene": Stage(marks, (-6, 66, -23, 23), unit="µm"),
            "phase": phase_plot(patch, 20, 0.38, "µm"),
            "area": Plot(
                [*_areas(lam, lamp), grip],
                Axis("slit width", 0, WIDEST, "µm"),
                Axis("area", 0, 3, "µm"),
                "Area of the patch",
            ),
        },
        [
            Readout("etendue", area, "Area of the patch", "µm", math.hypot(by_rays, lam), color="orange"),
            Readout("wavelengths", area / lam, "In wavelengths", color="violet"),
            Readout("ray_etendue", by_rays, "Rays alone would give", "µm"),
            Readout(
                "divergence", math.degrees(math.asin(2 * sine)), "Spread of the beam", "°", color="amber"
            ),
        ],
        f"Behind a slit {quantity(width, 'µm')} wide, the beam's patch has an area of "
        f"{quantity(area, 'µm')}, or {quantity(area / lam)} wavelengths. "
        f"Rays alone would give {quantity(by_rays, 'µm')}.",
    )


FIGURE = Figure(
    "diffraction-limit",
    "The smallest patch",
    "Narrow the slit: the patch shrinks to an area of one wavelength, and then the beam spreads instead.",
    Settings,
    draw,
    Layout(("scene phase", "scene area"), (1.6, 1), (1.1, 1), aspect=2.2),
    {
        "slit": lambda _, to: {"width_um": 2 * to.y},
        "narrow": lambda _, to: {"width_um": to.x},
        "plane": lambda _, to: {"plane_um": to.x},
    },
)
