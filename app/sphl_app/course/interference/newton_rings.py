"""Newton's rings in reflected and transmitted light, traced through a lens on a flat."""

from functools import cache, partial

import numpy as np

from sphl_app.course.interference import _rings as model
from sphl_app.course.interference._gap import Probe, brightness, colors
from sphl_app.course.interference._gap_views import path_readout, profile, section
from sphl_app.course.interference._rings import Rings, Settings
from sphl_app.kit import Axis, Layout, Sketch, figure, quantity
from sphl_app.kit.handles import Gesture
from sphl_app.kit.marks import Image
from sphl_app.kit.phasors import circle
from sphl_app.kit.quantities import round_step, round_up
from sphl_app.kit.stage import StageDrawing
from sphl_core.arrays import Floats, Ints
from sphl_core.light.color import srgb_bytes
from sphl_core.sampling import midpoints


@cache
def _sample_at(size: int, samples: int) -> Ints:
    """For each pixel of a square, which of the samples along its radius it shows."""
    x = 2 * midpoints(size) - 1
    return np.minimum((np.hypot(x, x[:, None]) * samples).astype(np.intp), samples - 1)


def _disk(color: Floats, size: int, reach: float) -> Image:
    """A profile along the radius, spun into a round picture with a smooth edge."""
    table = np.empty((len(color), 4), np.uint8)
    table[:, :3] = srgb_bytes(color)
    table[:, 3] = 255 * np.minimum(np.arange(len(color))[::-1] * size / (3 * len(color)), 1)
    pixels = table.view(np.uint32)[:, 0].take(_sample_at(size, len(color)))
    return Image(pixels.view(np.uint8).reshape(size, size, 4), (-reach, reach, -reach, reach))


def _marks(s: Settings) -> tuple[float, float]:
    """Marks that the view has left behind are brought into it, apart."""
    reach = s.reach
    return s.inner if s.inner <= reach else reach / 4, min(s.outer, reach)


def _slide(control: str, reach: float, to: Gesture) -> dict[str, float]:
    """The probe and the ruler's marks stay in view, though their sliders go further."""
    return {control: min(max(to.x, -reach), reach)}


def _ruler(s: Settings, stage: StageDrawing) -> None:
    reach, step = s.reach, round_step(s.reach / 2.5)
    ticks = np.arange(int(reach / step * 10) + 1)
    x, drop = ticks * step / 10, reach * np.where(ticks % 10, np.where(ticks % 5, 0.025, 0.045), 0.07)
    left, low = -0.06 * reach, -0.18 * reach
    stage.region((left, reach, low, 0), "stage", 0.85)
    stage.lines(np.stack([x, 0 * x, x, -drop], 1), "ink", 1)
    for each in x[::10]:
        stage.label((each, -0.125 * reach), f"{each:g}", "ink", size=11)
    for name, at, top in zip(("inner", "outer"), _marks(s), (0.16 * reach, 0.3 * reach), strict=True):
        stage.line((at, low), (at, top), "stage", 4)
        stage.line((at, low), (at, top), "green")
        stage.grip(
            name, (at, top), partial(_slide, name, 0.99 * reach), f"The ruler's {name} mark", "green", "x"
        )


def _lab(s: Settings, sketch: Sketch, rings: Rings) -> None:
    """R = n (r₂² − r₁²) / (λ × the rings between), from the ruler's marks and from every measured ring."""
    (inner, outer), (slope, intercept) = _marks(s), rings.line()
    first, last = rings.nearest(inner), rings.nearest(outer)
    scale, most = s.n2 / (s.spectrum.wavelength * 1e-6), max(model.RINGS, first, last) + 1
    found = scale * (outer**2 - inner**2) / (last - first) if last != first else None
    axes = Axis("number of the ring", 0, most), Axis("r²", 0, round_up(slope * most), "mm²")
    plot = sketch.plot("plot", *axes, "In the lab")
    plot.guide((0, intercept), (most, intercept + slope * most))
    plot.points(np.stack([np.arange(len(rings.dark)) + 1, rings.dark**2], 1), "amber", 6, name="dark rings")
    plot.points([(first, inner**2), (last, outer**2)], "green", 12, shape="ring", name="your marks")
    sketch.readout("marks", [inner, outer], f"Rings {first} and {last}, marked at", "mm", color="green")
    sketch.readout("ruler_radius", found, "Radius from your marks", "mm", color="green")
    sketch.readout("fitted_radius", scale * slope, "From all rings", "mm", s.radius, color="blue")


def _note(s: Settings, rings: Rings) -> str:
    if not rings.contrasts[0]:
        return "No rings show: that takes two surfaces that reflect, and a gap within the coherence length."
    if s.light == "white":
        return "Each color has rings of its own size, so white light has no dark radii to measure."
    if not len(rings.dark):
        return "The rings are too faint to measure."
    if s.ruler:
        return "Your marks give the lens’s radius only when both lie on dark rings."
    crowded = s.reach**2 > 30 * model.period(s)
    return "Rings too fine for the picture fade to their mean." * crowded


@figure(
    Settings,
    "Newton’s rings",
    "Lift the lens and the rings sink into the center. Drag the probe to see which rays make each one.",
    Layout(("reflected transmitted section", "reflected transmitted plot"), (1, 1, 1), (1, 1), aspect=2.5),
)
def draw(s: Settings, sketch: Sketch) -> None:
    traced, reach, light = model.traced(s, not sketch.draft), s.reach, s.spectrum
    traced.offer(sketch)
    size, samples = (220, 220) if sketch.draft else (400, 1000)
    radii, squared = reach * midpoints(samples), model.squares(s, not sketch.draft)
    shown, measured = traced.look(light, radii, 2 * reach / size, np.sqrt(squared))
    own = traced.without_glow().look(light, radii[:0], 0, np.sqrt(squared))[1] if s.glow else measured
    rings = model.measure(s, squared, brightness(measured), brightness(own))
    color, gain = colors(shown, s, outer_faces=s.glow)
    at = min(max(s.probe, -reach), reach)
    probe = Probe.of(traced, abs(at), s)

    extent = (-1.04 * reach, 1.04 * reach, -1.08 * reach, 1.04 * reach)
    zoomed = f"zoomed {s.zoom}×" * (s.zoom > 1)
    brightened = f"brightened {quantity(gain, '×', 2)}" + f", {zoomed}" * bool(zoomed)
    stage = sketch.stage("reflected", extent, "Reflected", brightened)
    stage.add(_disk(color[0], size, reach), circle(reach))
    sketch.stage("transmitted", extent, "Transmitted", zoomed).add(
        _disk(color[1], size, reach), circle(reach)
    )
    across = np.linspace(-reach, reach, 61)
    section(sketch, across, s.lift + s.radius - np.sqrt(s.radius**2 - across**2), at, probe, "lens")
    measuring = s.ruler and len(rings.dark) > 0
    if measuring:
        _ruler(s, stage)
        _lab(s, sketch, rings)
    else:
        move, axis = partial(_slide, "probe", reach), Axis("distance from the center", 0, reach, "mm")
        stage.grip("probe", (at, 0), move, "The probe", "ink", "x")
        profile(sketch, radii, brightness(shown), abs(at), axis).on_tap(move)

    first, center = float(rings.dark[0]) if len(rings.dark) else None, float(brightness(measured)[0, 0])
    theory, readout = model.contrast_theory(s), partial(sketch.readout, shown=not measuring)
    radius = readout("first_dark_ring", first, "First dark ring", "mm", first and model.ring_theory(s))
    readout("contrast_reflected", rings.contrasts[0], "Contrast, reflected", "", theory[0], color="amber")
    readout("contrast_transmitted", rings.contrasts[1], "transmitted", "", theory[1], color="violet")
    path_readout(sketch, probe, light.wavelength, shown=not measuring)
    readout("dark_radii", rings.dark.tolist() or None, unit="mm")
    readout("center_reflected", center, unit="%")
    middle = "dark" if center * gain < 0.35 else "bright" if center * gain > 0.65 else "half bright"
    ring = f" and the first dark ring has a radius of {radius}" if first else ""
    sketch.describe(f"A lens of radius {quantity(s.radius, 'mm')} lies on a flat.")
    sketch.describe(f"In reflection the center is {middle}{ring}.")
    sketch.describe(
        "The transmitted light holds the rest, so it is brightest where the reflection is darkest."
    )
    sketch.note(_note(s, rings))
