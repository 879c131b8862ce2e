"""A single lens beside a cemented doublet: where each of them focuses each color."""

from functools import cache, lru_cache

import numpy as np

from sphl_app.kit import Axis, Controls, Layout, Paths, Sketch, choice, figure, slider
from sphl_app.kit.stage import StageDrawing
from sphl_core import Beam, CylinderRim, Lens, Rays, Scene
from sphl_core.analysis.doublets import FOCAL_LENGTH, achromatic_power, color_error, design, surfaces
from sphl_core.analysis.seidel import predict_lens
from sphl_core.arrays import Floats
from sphl_core.elements.design import CementedGroup, GroupSurface, lens_from_focal_length
from sphl_core.elements.drawing import outlines
from sphl_core.light.color import wavelength_hex
from sphl_core.light.materials import C_LINE, D_LINE, F_LINE

RIM = CylinderRim(11)
AXES = (15, -15)  # mm: the heights of the singlet and of the doublet
SPECTRUM = np.linspace(400, 700, 76)
WAVELENGTHS = np.append([F_LINE, D_LINE, C_LINE], SPECTRUM)
NEAR = 1e-3  # mm from each axis: the rays that find the foci
PROBES = [Rays.of([(-60, y + NEAR)] * len(WAVELENGTHS), wavelength=WAVELENGTHS, jones=(1, 1)) for y in AXES]
BEFORE, BEHIND = -5.0, 3.5  # mm from the yellow focus: the reach of the close-up


class Settings(Controls):
    flint_power = slider("Power of the flint", -13.84, -20, 0, "diopters", color="pink")
    crown = choice(
        "Crown", "N-BK7", {"N-BK7": "N-BK7", "N-SK16": "N-SK16", "fused_silica": "Silica"}, color="blue"
    )
    flint = choice("Flint", "F2", {"F2": "F2", "N-SF11": "N-SF11"}, color="pink")
    aperture = slider("Beam width", 10, 4, 20, "mm", more=True)


@cache
def _singlet(crown: str) -> Lens:
    place = (0, AXES[0], 0)
    return lens_from_focal_length(FOCAL_LENGTH, 0.75, thickness=4, rim=RIM, material=crown, position=place)


@lru_cache(maxsize=2)
def _beams(aperture: float, y: float) -> tuple[Beam, Beam]:
    """A yellow beam, and its two edges in every color."""
    start, colors, name = (-60, y, 0), tuple(SPECTRUM.tolist()), "singlet" if y > 0 else "doublet"
    return (
        Beam(position=start, height=aperture, count=24, wavelength=D_LINE, polarization=45, name=name),
        Beam(position=start, height=2 * aperture, count=2, wavelength=colors, polarization=45, name=name),
    )


def _lane(stage: StageDrawing, edges: Paths, focus: float, axis: float, name: str) -> None:
    """One lens's half of the close-up, stretched so that its rays climb out of it in 6 mm."""
    level, (ahead, up, _) = np.sign(axis), edges.direction[len(edges) // 2]
    scale = np.array([1, 0.97 / 6 * abs(ahead / up)])
    stage.project = lambda points: (points[:, :2] - (focus, axis)) * scale + (0, level)
    stage.beam(edges, 0.04, None, gain=120, reach=200, within=(-20, 20, level - 0.97, level + 0.97))
    stage.line((-9, level), (9, level), "muted", 1, 0.35)
    stage.label((-1, level + 0.84), name, "ink", size=15)
    meets = edges.x_at(axis) - focus
    for end in (0, -1) if np.ptp(meets) > 1.5 else ():
        stage.dot(meets[end], level, "ink", 6)
        stage.label((meets[end], level), f"{SPECTRUM[end]:g} nm", "ink", offset=(0, -17))


def _plot(sketch: Sketch, singlet: Floats, doublet: Floats) -> None:
    plot = sketch.plot("plot", Axis("wavelength", 400, 700, "nm"), Axis("shift", -3, 2, "mm"), "Focus")
    for line in (F_LINE, C_LINE):
        plot.upright(line, wavelength_hex(line), 1, 0.7)
    plot.label((F_LINE, -2.6), "blue", align="left", offset=(4, 0), size=12)
    plot.label((C_LINE, -2.6), "red", align="right", offset=(-4, 0), size=12)
    plot.graph(SPECTRUM, singlet[3:] - singlet[1], "blue", dashed=True, name="singlet")
    plot.graph(SPECTRUM, doublet[3:] - doublet[1], "pink", 2.5, name="doublet")


@figure(
    Settings,
    "Two glasses cancel each other’s colors",
    "Change the strength of the flint lens, and watch the doublet’s colors slide apart or into one focus.",
    Layout(("close lenses", "close plot"), (2.1, 1), (1, 1.35), aspect=2.35),
)
def draw(s: Settings, sketch: Sketch) -> None:
    curvatures = design(s.crown, s.flint, s.flint_power)
    rows = tuple(
        GroupSurface(1 / each.curvature if abs(each.curvature) > 1e-9 else None, each.thickness, glass)
        for each, glass in zip(surfaces(curvatures, s.crown, s.flint), (s.crown, s.flint, None), strict=True)
    )
    single, group = _singlet(s.crown), CementedGroup(position=(0, AXES[1], 0), surfaces=rows, rim=RIM)
    beams = [_beams(s.aperture, y) for y in AXES]
    light = sketch.trace(Scene([group, single], [*beams[0], *beams[1]]), *PROBES, ghosts=False)
    near = [light.of(probe).escaped.in_order for probe in PROBES]
    singlet, doublet = foci = [paths.x_at(y) for paths, y in zip(near, AXES, strict=True)]

    title = "Close to the focus", "the beam’s two edges, with heights stretched"
    close = sketch.stage("close", (BEFORE, BEHIND, -2, 2), *title, stretch=True)
    overview, glass = sketch.stage("lenses", (-14, 116, -38, 28)), s.crown.replace("_", " ")
    names = f"Singlet of {glass}", f"Doublet of {glass} and {s.flint}"
    for (yellow, edges), places, y, name in zip(beams, foci, AXES, names, strict=True):
        _lane(close, light.of(edges).escaped.in_order, places[1], y, name)
        overview.beam(light.of(yellow), s.aperture, "ink", reach=200)
        overview.region((places[1] + BEFORE, places[1] + BEHIND, y - 2.5, y + 2.5), "amber", 0, 1.25)
    close.lines([(0, -2, 0, 2)], "muted", 1, 0.6, dashed=True)
    close.axis()
    for lens, color in zip((single, *group.lenses), ("blue", "blue", "pink"), strict=True):
        overview.curve(outlines(lens, 4)[0].points, color, 1.5, fill=0.3, closed=True)
    overview.label((0, 0), "crown", "blue", "right", (6, 0))
    overview.label((8, AXES[1] - 9), "flint", "pink", "left", (3, 0))
    overview.label((100, 0), "close-ups", "amber")
    _plot(sketch, singlet, doublet)

    red, blue = (predict_lens(single, line).back_focal_distance for line in (C_LINE, F_LINE))
    label, theory = (
        f"Blue to red ({F_LINE:.0f}–{C_LINE:.0f} nm): singlet",
        color_error(curvatures, s.crown, s.flint),
    )
    first = sketch.readout("singlet_shift", singlet[2] - singlet[0], label, "mm", red - blue, color="blue")
    second = sketch.readout(
        "doublet_shift", doublet[2] - doublet[0], "doublet", "mm", theory, digits=2, color="pink"
    )
    sketch.readout("focal_length", -NEAR / near[0].direction[1, 1], unit="mm", theory=FOCAL_LENGTH)
    sketch.readout("secondary_spectrum", doublet[[0, 2]].mean() - doublet[1], unit="mm")
    label = f"All colors ({SPECTRUM[0]:g}–{SPECTRUM[-1]:g} nm): singlet"
    sketch.readout("singlet_range", np.ptp(singlet), label, "mm", digits=2, color="blue")
    sketch.readout("doublet_range", np.ptp(doublet), "doublet", "mm", digits=2, color="pink")
    sketch.describe(
        f"Two lenses of focal length {FOCAL_LENGTH} mm focus white light. The red focus lies {first}"
    )
    sketch.describe(f"behind the blue for the singlet, and {second} behind it for the doublet.")
    sketch.action("Join red and blue", flint_power=achromatic_power(s.crown, s.flint))
