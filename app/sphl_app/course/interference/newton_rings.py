"""Newton's rings in reflected and transmitted light, traced through a lens on a flat."""

from dataclasses import replace
from functools import cache

import numpy as np

from sphl_app.course.interference import _rings as model
from sphl_app.course.interference._drawing import circle
from sphl_app.course.interference._gap import Probe, brightness, colors
from sphl_app.course.interference._gap_views import path_readout, profile, section
from sphl_app.course.interference._rings import Rings, Settings
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Image, Label, Lines, Mark, Points
from sphl_app.kit.optics import ray_columns
from sphl_app.kit.quantities import quantity, round_step, round_up
from sphl_app.kit.views import Axis, Plot, Stage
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


def _marks(controls: Settings) -> tuple[float, float]:
    """Marks that the view has left behind are brought into it, apart."""
    reach = controls.reach
    return controls.inner if controls.inner <= reach else reach / 4, min(controls.outer, reach)


def _ruler(controls: Settings) -> list[Mark]:
    reach, step = controls.reach, round_step(controls.reach / 2.5)
    ticks = np.arange(int(reach / step * 10) + 1)
    x, drop = ticks * step / 10, reach * np.where(ticks % 10, np.where(ticks % 5, 0.025, 0.045), 0.07)
    left, low = -0.06 * reach, -0.18 * reach
    marks: list[Mark] = [
        Curve([(left, 0), (reach, 0), (reach, low), (left, low)], "stage", 0, fill=0.85, closed=True),
        Lines(np.stack([x, 0 * x, x, -drop], 1), "ink", 1),
        *(Label((each, -0.125 * reach), f"{each:g}", "ink", size=11) for each in x[::10]),
    ]
    for name, at, top in zip(("inner", "outer"), _marks(controls), (0.16 * reach, 0.3 * reach), strict=True):
        marks += [
            Lines([(at, low, at, top)], "stage", 4),
            Lines([(at, low, at, top)], "green", 1.5),
            Handle(f"ruler:{name}", (at, top), f"The ruler's {name} mark", "green", "x"),
        ]
    return marks


def _lab(controls: Settings, rings: Rings) -> tuple[Plot, list[Readout]]:
    """R = n (r₂² − r₁²) / (λ × the rings between), from the ruler's marks and from every measured ring."""
    (inner, outer), (slope, intercept) = _marks(controls), rings.line()
    first, last = rings.nearest(inner), rings.nearest(outer)
    scale, most = controls.n2 / (controls.spectrum.wavelength * 1e-6), max(model.RINGS, first, last) + 1
    found = scale * (outer**2 - inner**2) / (last - first) if last != first else None
    plot = Plot(
        [
            Lines([(0, intercept, most, intercept + slope * most)], "muted", 1.25, dashed=True),
            Points(
                np.stack([np.arange(len(rings.dark)) + 1, rings.dark**2], 1), "amber", 6, name="dark rings"
            ),
            Points([(first, inner**2), (last, outer**2)], "green", 12, shape="ring", name="your marks"),
        ],
        Axis("number of the ring", 0, most),
        Axis("r²", 0, round_up(slope * most), "mm²"),
        "In the lab",
    )
    return plot, [
        Readout("marks", [inner, outer], f"Rings {first} and {last}, marked at", "mm", color="green"),
        Readout("ruler_radius", found, "Radius from your marks", "mm", color="green"),
        Readout("fitted_radius", scale * slope, "From all rings", "mm", controls.radius, color="blue"),
    ]


def _note(controls: Settings, rings: Rings) -> str:
    if not rings.contrasts[0]:
        return "No rings show: that takes two surfaces that reflect, and a gap within the coherence length."
    if controls.light == "white":
        return "Each color has rings of its own size, so white light has no dark radii to measure."
    if not len(rings.dark):
        return "The rings are too faint to measure."
    if controls.ruler:
        return "Your marks give the lens’s radius only when both lie on dark rings."
    crowded = controls.reach**2 > 30 * model.period(controls)
    return "Rings too fine for the picture fade to their mean." * crowded


def draw(controls: Settings, quality: Quality) -> Frame:
    traced, reach, light = (
        model.traced(controls, quality),
        controls.reach,
        controls.spectrum,
    )
    size, samples = (400, 1000) if quality is Quality.FINE else (220, 220)
    radii, squared = reach * midpoints(samples), model.squares(controls, quality)
    shown, measured = traced.look(light, radii, 2 * reach / size, np.sqrt(squared))
    own = traced.without_glow().look(light, radii[:0], 0, np.sqrt(squared))[1] if controls.glow else measured
    rings = model.measure(controls, squared, brightness(measured), brightness(own))
    color, gain = colors(shown, controls, outer_faces=controls.glow)
    at = min(max(controls.probe, -reach), reach)
    probe = Probe.of(traced, abs(at), controls)

    measuring = controls.ruler and len(rings.dark) > 0
    grip = _ruler(controls) if measuring else [Handle("probe", (at, 0), "The probe", "ink", "x")]
    extent, rim = (-1.04 * reach, 1.04 * reach, -1.08 * reach, 1.04 * reach), circle(reach, "faint")
    across = np.linspace(-reach, reach, 61)
    gaps = controls.lift + controls.radius - np.sqrt(controls.radius**2 - across**2)
    first = float(rings.dark[0]) if len(rings.dark) else None
    theory = model.contrast_theory(controls)
    readouts = [
        Readout("first_dark_ring", first, "First dark ring", "mm", first and model.ring_theory(controls)),
        Readout(
            "contrast_reflected", rings.contrasts[0], "Contrast, reflected", "", theory[0], color="amber"
        ),
        Readout("contrast_transmitted", rings.contrasts[1], "transmitted", "", theory[1], color="violet"),
        path_readout(probe, light.wavelength),
        Readout("dark_radii", rings.dark.tolist() or None, unit="mm"),
        Readout("center_reflected", float(brightness(measured)[0, 0]), unit="%"),
    ]
    plot = profile(radii, brightness(shown), abs(at), Axis("distance from the center", 0, reach, "mm"))
    if measuring:
        plot, lab = _lab(controls, rings)
        readouts = [*lab, *(replace(each, label="") for each in readouts)]
    zoomed = f"zoomed {controls.zoom}×" * (controls.zoom > 1)
    center = brightness(measured)[0, 0] * gain
    return Frame(
        {
            "reflected": Stage(
                [_disk(color[0], size, reach), rim, *grip],
                extent,
                "Reflected",
                f"brightened {quantity(gain, '×', 2)}" + f", {zoomed}" * bool(zoomed),
            ),
            "transmitted": Stage([_disk(color[1], size, reach), rim], extent, "Transmitted", zoomed),
            "section": section(across, gaps, at, probe, "lens"),
            "plot": plot,
        },
        readouts,
        f"A lens of radius {quantity(controls.radius, 'mm')} lies on a flat. In reflection the center is "
        f"{'dark' if center < 0.35 else 'bright' if center > 0.65 else 'half bright'}"
        + (f" and the first dark ring has a radius of {quantity(first, 'mm')}" if first else "")
        + ". The transmitted light holds the rest, so it is brightest where the reflection is darkest.",
        _note(controls, rings),
        data=lambda: {"rays": ray_columns(traced.tree)},
        scene=lambda: traced.scene,
    )


def _move_mark(controls: Settings, to: Gesture) -> dict[str, float]:
    return {"inner" if to.detail.get("part") == "inner" else "outer": min(to.x, 0.99 * controls.reach)}


FIGURE = Figure(
    "newton-rings",
    "Newton’s rings",
    "Lift the lens and the rings sink into the center. Drag the probe to see which rays make each one.",
    Settings,
    draw,
    Layout(("reflected transmitted section", "reflected transmitted plot"), (1, 1, 1), (1, 1), aspect=2.5),
    {
        "probe": lambda controls, to: {"probe": min(max(to.x, -controls.reach), controls.reach)},
        "section": lambda controls, to: {"probe": min(max(to.x, -1), 1) * controls.reach},
        "ruler": _move_mark,
    },
)
