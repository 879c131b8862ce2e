"""Two parallel mirrors that let a little through: Airy's sum, by wavelength and by angle."""

import math

import numpy as np

from sphl_app.course.interference._color import hue
from sphl_app.course.interference._eyepiece import SODIUM, eyepiece, line_across
from sphl_app.kit import Axis, Controls, Layout, Sketch, choice, figure, slider, wavelength
from sphl_core.arrays import Floats
from sphl_core.light.color import wavelength_hex

FIELD = 6  # degrees from the middle of the rings to the rim of the view
TRIPS = 9  # that are drawn
_STEPS = 96  # of the plot, from one peak to the next


class Settings(Controls):
    reflectance = slider("Reflectance", 80, 4, 98, "%", stops=[(4, "glass")], color="blue")
    shift_nm = slider("Move a mirror", 0, -400, 400, "nm", stops=[(0, "")], color="pink")
    gap = slider("Gap", 0.266, 0.1, 1, "mm", scale="log", color="violet")
    light = choice("Light", "single", {"single": "One color", "sodium": "Sodium"})
    wavelength = wavelength(532, more=True, when={"light": ["single"]})

    @property
    def spectrum(self) -> dict[float, float]:
        return SODIUM if self.light == "sodium" else {self.wavelength: 1.0}

    @property
    def trip(self) -> float:
        """There and back, in nm."""
        return 2 * (1e6 * self.gap + self.shift_nm)


def _passed(orders: Floats, r: float) -> Floats:
    """Airy's sum, for a round trip of so many wavelengths between mirrors of reflectance r."""
    return np.asarray((1 - r) ** 2 / abs(1 - r * np.exp(2j * np.pi * orders)) ** 2)


def _mean_passed(low: Floats, high: Floats, r: float) -> Floats:
    """Its exact mean over ranges of orders, so that no thin ring slips between two samples."""
    turn = 2 * np.pi * np.stack([low, high])
    area = turn + 2 * np.arctan2(r * np.sin(turn), 1 - r * np.cos(turn))
    return np.asarray((1 - r) / (1 + r) * (area[1] - area[0]) / (turn[1] - turn[0]))


def _rings(s: Settings, sketch: Sketch, r: float) -> None:
    angles = math.radians(FIELD) * line_across(sketch.draft)
    half = (angles[1] - angles[0]) / 2
    inner, outer = s.trip * np.cos(abs(angles) - half), s.trip * np.cos(abs(angles) + half)
    share = np.sum([part * _mean_passed(outer / nm, inner / nm, r) for nm, part in s.spectrum.items()], 0)
    eyepiece(sketch, share[:, None] * hue(next(iter(s.spectrum))), "What you see", f"{2 * FIELD}° across")


def _mirrors(s: Settings, sketch: Sketch, r: float) -> None:
    stage = sketch.stage("scene", (-3, 9, -0.5, 4.5), unit="")
    x, _ = stage.handle("gap", lambda gap: (4.5 + 2.5 * math.log10(gap), -0.2), "The second mirror")
    color, trips = wavelength_hex(next(iter(s.spectrum))), np.arange(TRIPS)
    slope, y = 0.21 / x, 0.42 * trips + 0.2
    left, right, amplitude = 0 * y, 0 * y + x, r**trips
    stage.arrow((-2.8, 0.2 - 2.8 * slope), (0, 0.2), color, 3.5)
    stage.lines(np.stack([left, y, right, y + 0.21], 1), color, 2, amplitude)
    stage.lines(np.stack([right, y + 0.21, left, y + 0.42], 1), color, 2, amplitude * r**0.5)
    ends = np.stack([right, y + 0.21, right + 3.5, y + 0.21 + 3.5 * slope], 1)
    stage.lines(ends, color, 1.5, amplitude * (1 - r) ** 0.25, arrow=True)
    stage.lines([(0, -0.2, 0, 4.3), (x, -0.2, x, 4.3)], "blue", 5, 0.3 + 0.7 * r)
    stage.label((0, 3.6), "mirrors", "blue", "right", (-10, 0))


def _spectrum(s: Settings, sketch: Sketch, r: float) -> tuple[float, float | None]:
    """Plots the peaks, and gives their spacing and their width at half height, in nm."""
    line = next(iter(s.spectrum))
    least = 1.1 * line**2 / (2e6 * s.gap)
    half = next(each for each in (0.25, 1, 4) if each > max(least, 0.7 * (s.light == "sodium")))
    # The samples crowd into the peaks, so that the sharpest has as many as the broadest.
    even = np.arange(_STEPS) / _STEPS - 0.5
    period = np.arctan(math.sqrt((1 - r) / (1 + r)) * np.tan(np.pi * even)) / np.pi
    whole = np.arange(math.floor(s.trip / (line + half)), math.ceil(s.trip / (line - half)) + 1)
    orders = (whole[:, None] + period).ravel()[::-1]
    colors, passed = s.trip / orders, _passed(orders, r)
    axes = Axis("wavelength", line - half, line + half, "nm"), Axis("passed", 0, 105, "%")
    plot = sketch.plot("plot", *axes)
    plot.graph(colors, 100 * passed, "ink", 1.75)
    for nm in s.spectrum:
        plot.upright(nm, wavelength_hex(nm), 2)
        plot.dot(nm, 100 * float(_passed(np.array(s.trip / nm), r)), wavelength_hex(nm))

    peaks = 1 + np.flatnonzero((passed[1:-1] > passed[:-2]) & (passed[1:-1] > passed[2:]))
    after = int(np.clip(colors[peaks].searchsorted(line), 1, len(peaks) - 1))
    first, second = peaks[after - 1 : after + 1]
    falling, rising = slice(first + _STEPS // 2, first - 1, -1), slice(second - _STEPS // 2, second + 1)
    sides = [np.interp(0.5, passed[side], colors[side]) for side in (falling, rising)]
    spacing = float(colors[second] - colors[first])
    return spacing, spacing - float(sides[1] - sides[0]) if passed.min() < 0.5 else None


@figure(
    Settings,
    "The Fabry–Pérot interferometer",
    "Make the mirrors reflect more, and watch the rings and the peaks sharpen.",
    Layout(("scene seen", "plot seen"), (1.1, 1), (1, 1.2), aspect=2),
)
def draw(s: Settings, sketch: Sketch) -> None:
    r, line = s.reflectance / 100, next(iter(s.spectrum))
    _mirrors(s, sketch, r)
    _rings(s, sketch, r)
    spacing, width = _spectrum(s, sketch, r)

    theory = math.pi / (2 * math.asin(min((1 - r) / (2 * r**0.5), 1))) if width else None
    text = sketch.readout("free_range_nm", spacing, "Free spectral range", "nm", line**2 / s.trip)
    sketch.readout("width_nm", width, "Width of a peak", "nm")
    sketch.readout("finesse", spacing / width if width else None, "Finesse", "", theory, color="blue")
    passed = sum(part * float(_passed(np.array(s.trip / nm), r)) for nm, part in s.spectrum.items())
    sketch.readout("passed", passed, "Passes straight through", "%")
    sketch.describe(f"Mirrors of {s.reflectance:g} % show rings, and pass wavelengths that are {text} apart.")
    sketch.note("The diagram is not to scale, and shows only the first trips.")
    sketch.note("The light never falls to half, so the peaks have no width or finesse.", when=not width)
