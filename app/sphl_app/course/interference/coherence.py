"""A double slit behind a wide source, each point of which makes fringes of its own."""

import math

import numpy as np

from sphl_app.course.interference._drawing import hue, xy
from sphl_app.kit.controls import Controls, choice, slider, wavelength
from sphl_app.kit.definition import Figure, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Image, Label, Lines, Mark
from sphl_app.kit.quantities import quantity
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.superposition import resolved
from sphl_core.arrays import Floats
from sphl_core.light.color import line_rgb, srgb_bytes
from sphl_core.sampling import midpoints

SCREEN, REACH = 600.0, 2.0  # mm behind the slits, and from its center to its ends
WIDEST = 2.6  # mm
STRETCH = 100.0  # of heights in the scene


class Settings(Controls):
    source_width = slider("Width of the source", 0.3, 0, WIDEST, "mm", color="amber")
    separation = slider("Separation of the slits", 0.4, 0.1, 1, "mm", color="violet")
    distance = slider("Distance of the source", 400, 100, 800, "mm", color="amber")
    bandwidth = slider("Bandwidth", 0, 0, 200, "nm", color="green")
    shape = choice("Source", "strip", {"strip": "Strip", "disc": "Disc"}, more=True)
    wavelength = wavelength(600, more=True)


def _difference(height: Floats | float, distance: float, separation: float) -> Floats:
    """How much further (mm) a point is from the lower slit than from the upper one."""
    lower, upper = np.hypot(distance, height + separation / 2), np.hypot(distance, height - separation / 2)
    return np.asarray(2 * height * separation / (lower + upper))


def _spectrum(controls: Settings, samples: int) -> tuple[Floats, Floats]:
    """Wavelengths and their shares of the power: a Gaussian in frequency, `bandwidth` wide at half height."""
    steps = np.linspace(-1.5, 1.5, samples) if controls.bandwidth else np.zeros(1)
    shares = 0.5 ** (4 * steps**2)
    frequency = 1 + steps * controls.bandwidth / controls.wavelength
    return controls.wavelength / frequency, shares / shares.sum()


def _agreement(controls: Settings, widths: Floats, wavelengths: Floats) -> Floats:
    """The mean phasor of the fringes of all points of the source, shaped (widths, wavelengths)."""
    cycles = widths.max() * controls.separation * 1e6 / (wavelengths.min() * controls.distance)
    points = int(48 + 3 * cycles) * (6 if len(widths) == 1 else 1)  # a readout needs more than a curve
    # The source is even in y, so the phasors of its upper half give the sum by their real parts.
    place = midpoints(points)
    weights = np.ones_like(place)
    if controls.shape == "disc":  # in steps of angle around the rim, each standing for a chord
        place, weights = np.sin(place * np.pi / 2), np.cos(place * np.pi / 2) ** 2
    extra = _difference(widths[:, None] / 2 * place, controls.distance, controls.separation)
    return np.asarray(np.cos(2e6 * np.pi * extra[:, None] / wavelengths[:, None]) @ weights / weights.sum())


def _theory(controls: Settings) -> float:
    """Van Cittert and Zernike: sin x / x for a strip, and 2 J₁(x) / x for a disc, by Bessel's integral."""
    x = (
        math.pi
        * controls.source_width
        * controls.separation
        * 1e6
        / (controls.wavelength * controls.distance)
    )
    if controls.shape == "strip" or x < 1e-6:
        return round(float(np.sinc(x / math.pi)), 12)
    angle = np.pi * midpoints(int(x) + 32)
    return 2 * float(np.cos(angle - x * np.sin(angle)).mean()) / x


def _scene(controls: Settings, strip: Floats) -> Stage:
    left, up, gap = -controls.distance, STRETCH * controls.source_width / 2, STRETCH * controls.separation / 2
    end = STRETCH * REACH
    marks: list[Mark] = [
        Lines([(-2000, 0, SCREEN, 0)], "faint", 1),
        Image(srgb_bytes(strip / 2)[:, None], (SCREEN, SCREEN + 190, -end, end)),
    ]
    for y, color, name in ((up, "blue", "top"), (-up, "pink", "bottom")):
        center = -y * SCREEN / controls.distance  # where this point's paths are equal
        rays = [each for slit in (gap, -gap) for each in ((left, y, 0, slit), (0, slit, SCREEN, center))]
        marks.append(Lines(rays, color, 1.5, 0.9))
        if up:
            side = -1 if name == "top" else 1
            marks.append(
                Label((SCREEN, center), f"middle fringe from the {name}", color, "right", (-8, 22 * side), 12)
            )
    marks += [
        Lines([(0, -end, 0, -gap - 4), (0, 4 - gap, 0, gap - 4), (0, gap + 4, 0, end)], "violet", 3),
        Lines([(left, -up - 1, left, up + 1)], "amber", 7),
        Label((left, -up), "source", "amber", offset=(0, -20)),
        Label((0, end), "two slits", "violet", "right", (-10, -8)),
        Handle("source", (left, up + 12), "The upper edge of the source", "amber"),
        Handle("slit", (0, gap + 35), "The upper slit", "violet", "y"),
    ]
    return Stage(marks, (-840, SCREEN + 210, -1.1 * end, 1.1 * end), stretch=True, unit="")


def _curve(controls: Settings, signed: float, fine: bool) -> Plot:
    widths = np.linspace(0, WIDEST, 400 if fine else 130)
    curve = _agreement(controls, widths, np.array([controls.wavelength]))[:, 0]
    marks: list[Mark] = [
        Lines([(0, 0, WIDEST, 0)], "muted", 1),
        Curve(xy(widths + 1j * curve), "ink", 2),
        Label((WIDEST, -0.3), "reversed below 0", "muted", "right", (-6, 0), 12),
        Handle("width", (controls.source_width, signed), "The width of the source", "amber", "x"),
    ]
    axes = Axis("width of the source", 0, WIDEST, "mm"), Axis("visibility", -0.45, 1.05)
    return Plot(marks, *axes, "Visibility", f"at {controls.wavelength:g} nm", tap="width")


def draw(controls: Settings, quality: Quality) -> Frame:
    fine = quality is Quality.FINE
    wavelengths, shares = _spectrum(controls, 121 if fine else 41)
    y, wave = REACH * (2 * midpoints(600 if fine else 300) - 1), controls.wavelength * 1e-6
    extra = _difference(y, SCREEN, controls.separation)
    agreement = _agreement(controls, np.array([controls.source_width]), wavelengths)[0]
    kept = resolved(REACH / 200 * controls.separation * 1e6 / (wavelengths * SCREEN))
    spectra = shares * (1 + kept * agreement * np.cos(2e6 * np.pi * extra[:, None] / wavelengths))
    # The contrast between the screen's center and the place where the paths differ by half a wavelength.
    center, beside = (
        1 + agreement * np.cos(np.pi * np.array([[0], [controls.wavelength]]) / wavelengths)
    ) @ shares
    signed, theory = round(float((center - beside) / (center + beside)), 12), _theory(controls)
    if controls.bandwidth:
        tints = line_rgb(wavelengths)
        strip = spectra @ tints / (shares @ tints).max()
    else:
        strip = spectra * hue(controls.wavelength)

    shift = _difference(controls.source_width / 2, controls.distance, controls.separation)
    marks: list[Mark] = [
        Curve(xy(y + 1j * (1 + np.cos(2 * np.pi * (extra + sign * shift) / wave))), color, 1, 0.6, name=name)
        for sign, color, name in ((1, "blue", "top"), (-1, "pink", "bottom"))
        if controls.source_width and not controls.bandwidth
    ]
    marks.append(Curve(xy(y + 1j * spectra.sum(1)), "amber", 2.5, name="whole source"))
    screen = Plot(marks, Axis("height", -REACH, REACH, "mm"), Axis("intensity", 0, 2.1), "On the screen")
    etendue = controls.source_width * controls.separation / controls.distance / wave
    # The theory is for small angles, which makes it good to five places.
    expected = None if controls.bandwidth else round(abs(theory), 5)
    state = "washed out" if abs(signed) < 0.02 else "reversed" if signed < 0 else "bright at the center"
    return Frame(
        {"scene": _scene(controls, strip), "screen": screen, "curve": _curve(controls, signed, fine)},
        [
            Readout("visibility", round(abs(signed), 5), "Visibility", "", expected),
            Readout("coherence", signed),
            Readout("etendue", etendue, "Étendue from the source to the slits", "λ", color="violet"),
        ],
        f"Behind a source {quantity(controls.source_width, 'mm')} wide the fringes are {state}, with a "
        f"visibility of {abs(signed):.2f}.",
        f"The fringes are {state}. Heights in the scene are stretched some 200 times.",
        idle=[] if controls.source_width else ["distance", "shape"],
    )


FIGURE = Figure(
    "coherence",
    "A wider source, fainter fringes",
    "Widen the source: the fringes fade, vanish, and come back with bright and dark exchanged.",
    Settings,
    draw,
    Layout(("scene screen", "scene curve"), (1.35, 1), (1, 1), aspect=2.35),
    {
        "source": lambda _, to: {"source_width": 2 * (to.y - 12) / STRETCH, "distance": -to.x},
        "slit": lambda _, to: {"separation": 2 * (to.y - 35) / STRETCH},
        "width": lambda _, to: {"source_width": to.x},
    },
)
