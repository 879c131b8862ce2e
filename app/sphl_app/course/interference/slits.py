"""Light behind one, two or many slits, from the near field to the far field."""

from functools import cache, lru_cache

import numpy as np

from sphl_app.course.interference._color import LUMINANCE, hue
from sphl_app.kit import Axis, Controls, Layout, Sketch, choice, count, figure, quantity, slider, wavelength
from sphl_app.kit.handles import Gesture
from sphl_app.kit.marks import Image
from sphl_app.kit.quantities import round_up
from sphl_core.analysis.diffraction import Grating
from sphl_core.analysis.superposition import resolved
from sphl_core.arrays import Floats
from sphl_core.light.color import rgb_weights, srgb_bytes
from sphl_core.sampling import midpoints

WHITE = np.linspace(400, 700, 41)  # nm


class Settings(Controls):
    slits = count("Slits", 2, 1, 10, color="blue")
    width = slider("Width", 0.06, 0.01, 1, "mm", scale="log", color="blue")
    separation = slider(
        "Separation", 0.3, 0.05, 1.5, "mm", scale="log", color="violet", when={"slits": list(range(2, 11))}
    )
    distance = slider("Screen", 170, 1, 2000, "mm", scale="log", color="orange")
    light = choice("Light", "one", {"one": "One color", "white": "White"})
    wavelength = wavelength(520, when={"light": ["one"]})
    probe = slider("Probe", 0, -10, 10, "mm", more=True)
    length = slider("Length in view", 200, 5, 2000, "mm", scale="log", more=True)
    height = slider("Height in view", 1.6, 0.1, 10, "mm", scale="log", more=True)


def _mirrored(half: Floats) -> Floats:
    """The pattern is even in y, so only its upper half is computed."""
    return np.concatenate([half[::-1], half])


@cache
def _white_weights() -> Floats:
    return rgb_weights(WHITE)


@cache
def _white_mixing(columns: int) -> Floats:
    """The pattern depends on wavelength × distance alone, so the reddest picture holds every color's.

    These weights, shaped (its columns, columns × 3), pick them out of it and add them up as sRGB.
    """
    place = midpoints(columns)[:, None] * WHITE / WHITE[-1] * columns - 0.5
    nearness = np.maximum(1 - abs(np.maximum(place, 0) - np.arange(columns)[:, None, None]), 0)
    mixing: Floats = (nearness @ _white_weights()).reshape(columns, -1).astype(np.float32)
    return mixing


@lru_cache(maxsize=4)
def _field(grating: Grating, color: float | None, length: float, height: float, fine: bool) -> Image:
    """White light has no one `color`."""
    work = (1_000_000 if fine else 60_000 if color else 36_000) / (2.5 * grating.slits + 2)
    rows = int(min((work / 1.2) ** 0.5, 220))
    columns = min(10 * round(0.12 * rows * (1.3 if fine else 1)), 340)
    # Near the slits the fringes run steeply across the columns, so each column is the mean of several.
    each = 3 if fine and grating.slits < 6 else 2 if fine else 1
    y, distances = height * midpoints(rows), length * midpoints(columns * each)
    power = (
        grating.picture(y, distances, color or WHITE[-1], height / rows)
        .reshape(columns, each, rows)
        .mean(1)
        .T
    )
    light = power[..., None] if color else (power @ _white_mixing(columns)).reshape(rows, columns, 3)
    mean = light.mean(2)
    level = light * ((mean.sum(0) + 1e-30) / (2.1 * (mean**2).sum(0) + 1e-30))[:, None]
    pixels = srgb_bytes(level * hue(color) if color else level)
    return Image(np.concatenate([pixels[::-1], pixels]), (0, length, -height, height))


def _scene(s: Settings, sketch: Sketch, grating: Grating, height: float) -> None:
    length, grip = max(s.length, s.distance), (s.distance, -0.88 * height)
    axes = Axis("distance behind the slits", 0, length, "mm"), Axis("height", -height, height, "mm")
    plot = sketch.plot("field", *axes, "Between slits and screen", "brightened as the light spreads")
    plot.add(_field(grating, s.wavelength if s.light == "one" else None, length, height, not sketch.draft))
    bars = np.concatenate([[-20], grating.edges, [20]]).reshape(-1, 2)
    plot.lines(np.insert(bars, [0, 1], 0, axis=1), "blue", 8)
    plot.upright(s.distance, "orange", 2)
    plot.label(grip, "screen", "orange", "right", (-16, 0))
    plot.grip("screen", grip, lambda to: {"distance": min(to.x, length)}, "The screen", "orange", "x")


def _screen(s: Settings, sketch: Sketch, grating: Grating, height: float, near: bool) -> None:
    rows = 500 if not sketch.draft else 140 if s.light == "one" else 100
    y, pixel = height * midpoints(rows), height / min(rows, 220)
    if s.light == "one":
        power = grating.picture(y, np.array([s.distance]), s.wavelength, pixel)[0]
        color = power[:, None] * hue(s.wavelength)
    else:
        step = 2 if sketch.draft else 1
        spectra = grating.picture(y, s.distance * WHITE[::step] / WHITE[0], WHITE[0], pixel).T
        color = spectra @ (_white_weights()[::step] / _white_weights()[::step].sum(0))
        power = color @ LUMINANCE
    peak, heights = max(float(power.max()), 1e-12), np.concatenate([-y[::-1], y])
    top = round_up(1.05 * peak)
    axes = Axis("intensity", 0, 1.45 * top), Axis("height", -height, height, "mm")
    plot = sketch.plot("screen", *axes, "On the screen")
    # The strip is exposed for the top of the axis, so the two hold still together.
    plot.image(srgb_bytes(_mirrored(color) / top)[:, None], (1.03 * top, 1.45 * top, -height, height))
    plot.graph(_mirrored(power), heights, "orange", 1.75)
    ruling = (grating.edges[-1] - grating.edges[0]) * 1e6 / (s.wavelength * s.distance)
    if s.light == "one" and not near and resolved(np.array(ruling * pixel)) > 0.5:
        ahead = (grating.slits * grating.width) ** 2 * 1e6 / (s.wavelength * s.distance)
        far = ahead * grating.far_field(np.degrees(np.arctan(heights / s.distance)), s.wavelength)
        plot.graph(far, heights, "ink", 1, dashed=True, name="far-field theory")

    def move(to: Gesture) -> dict[str, float]:
        return {"probe": min(max(to.y, -s.height), s.height)}

    plot.level(s.probe)
    plot.grip("probe", (float(np.interp(abs(s.probe), y, power)), s.probe), move, "The probe", "ink", "y")
    plot.on_tap(move)


@figure(
    Settings,
    "Slits, near and far",
    "Pull the screen toward the slits until the fringes turn into their images, then add more slits.",
    Layout(("field screen",), (2.2, 1), aspect=2.35),
)
def draw(s: Settings, sketch: Sketch) -> None:
    merged = s.slits > 1 and s.separation <= s.width
    grating = Grating(s.slits, s.width, max(s.separation, s.width))
    if merged:
        grating = Grating(1, s.width + (s.slits - 1) * s.separation)
    white, half = s.light == "white", float(grating.edges[-1])
    height = max(s.height, abs(s.probe))
    if half > height:
        height = 1.1 * half
    spectrum = abs(grating.field(s.probe, s.distance, WHITE if white else s.wavelength)) ** 2
    intensity = float(spectrum @ _white_weights() @ LUMINANCE if white else spectrum)
    number = half**2 * 1e6 / ((550 if white else s.wavelength) * s.distance)
    _scene(s, sketch, grating, height)
    _screen(s, sketch, grating, height, number > 1)

    zone = "near field" if number > 1 else "far field" if number < 0.2 else "between near and far field"
    opening = "one slit" if grating.slits == 1 else f"{grating.slits} slits"
    sketch.readout("intensity", intensity, "Intensity at the probe, over the incoming wave’s", "×")
    fresnel = sketch.readout("fresnel_number", number, f"Fresnel number ({zone})", color="orange")
    sketch.describe(f"Light passes {opening} {quantity(grating.width, 'mm')} wide and spreads to a screen")
    sketch.describe(f"{quantity(s.distance, 'mm')} away, where the Fresnel number is {fresnel} ({zone}).")
    sketch.describe(f"The probe gets {quantity(intensity)} times the incoming intensity.")
    sketch.note("The slits are wider than their separation, so they merge into one.", when=merged)
    if 2 * number / half * height / 220 > 0.15:  # the finest fringes are those of the two outermost edges
        sketch.note("Fringes too fine for the picture fade to their mean. The probe still reads them.")
