"""A single lens beside a cemented doublet: where each of them focuses each color."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sphl_app.course.lenses._doublet import FOCAL_LENGTH, achromatic_power, color_error, design, surfaces
from sphl_app.course.lenses._rays import axis_crossing, passed, white_shares
from sphl_app.kit.controls import Controls, choice, slider
from sphl_app.kit.definition import Figure, Layout, Quality
from sphl_app.kit.frame import Action, Frame, Readout
from sphl_app.kit.marks import Curve, Glow, Label, Lines, Mark, Points
from sphl_app.kit.optics import ray_columns, ray_segments
from sphl_app.kit.quantities import quantity
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.seidel import Interface, predict
from sphl_core.arrays import Floats
from sphl_core.elements.design import CementedGroup, GroupSurface, lens_from_focal_length
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.geometry.outline import outline
from sphl_core.light.color import wavelength_hex
from sphl_core.light.materials import C_LINE, D_LINE, F_LINE, refractive_index
from sphl_core.light.rays import Rays
from sphl_core.sources import shapes
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import RayTree

RIM = CylinderRim(11)
APART = 15  # mm from the middle of the small view to each lens's axis
SPECTRUM = np.linspace(400, 700, 76)
WAVELENGTHS = np.append([F_LINE, D_LINE, C_LINE], SPECTRUM)
NEAR = 1e-3  # mm from the axis: the rays that find the foci
BEFORE, BEHIND = -5.0, 3.5  # mm from the yellow focus: the reach of the close-up
_GLOW = 24  # rays across the beam in the small view


class Settings(Controls):
    flint_power = slider("Power of the flint", -13.84, -20, 0, "diopters", color="pink")
    crown = choice(
        "Crown", "N-BK7", {"N-BK7": "N-BK7", "N-SK16": "N-SK16", "fused_silica": "Silica"}, color="blue"
    )
    flint = choice("Flint", "F2", {"F2": "F2", "N-SF11": "N-SF11"}, color="pink")
    aperture = slider("Beam width", 10, 4, 20, "mm", more=True)


class Traced(NamedTuple):
    lenses: tuple[Lens, ...]
    tree: RayTree
    foci: Floats  # the x at which rays near the axis meet, for each of WAVELENGTHS
    edges: Floats  # the same for the beam's edge, for each of SPECTRUM
    slopes: Floats  # of those edge rays
    glow: Floats  # the segments of the beam, in yellow light
    borders: list[Floats]

    @property
    def shift(self) -> Floats:
        shift: Floats = self.foci - self.foci[1]
        return shift


@lru_cache(maxsize=4)
def _traced(lenses: tuple[Lens, ...], aperture: float) -> Traced:
    across = aperture * np.linspace(-0.5, 0.5, _GLOW)
    heights = np.concatenate([np.full(len(WAVELENGTHS), NEAR), np.full(len(SPECTRUM), aperture / 2), across])
    colors = np.concatenate([WAVELENGTHS, SPECTRUM, np.full(_GLOW, D_LINE)])
    rays = Rays.of(np.stack([np.full_like(heights, -60), heights], 1), wavelength=colors, jones=(1, 1))
    tree = trace(lenses, rays, ghosts=False)
    out = np.flatnonzero(passed(tree, len(lenses) + 1))
    near, edge, _ = np.split(out[np.argsort(tree.root[out])], [len(WAVELENGTHS), -_GLOW])
    return Traced(
        lenses,
        tree,
        axis_crossing(tree, near),
        axis_crossing(tree, edge),
        tree.direction[edge, 1] / tree.direction[edge, 0],
        ray_segments(tree, 200)[tree.root >= len(heights) - _GLOW],
        [outline(lens.body, 4)[0].points for lens in lenses],
    )


def _close_up(both: list[Traced], names: list[str]) -> Stage:
    """Each lens has a lane, 2 high. The two edges of its beam are drawn, in every color."""
    marks: list[Mark] = [
        Lines([(0, -2, 0, 2)], "muted", 1, 0.6, dashed=True),
        Lines([(-9, 0, 9, 0)], "faint", 1),
    ]
    lanes = []
    for traced, level, name in zip(both, (1, -1), names, strict=True):
        meets = traced.edges - traced.foci[1]
        run = (
            6 * traced.slopes[len(SPECTRUM) // 2] / traced.slopes
        )  # mm in which a ray climbs out of its lane
        for side in (0.97, -0.97):
            ones = np.ones_like(run)
            lanes.append(
                np.stack([meets - run, (level + side) * ones, meets + run, (level - side) * ones], 1)
            )
        marks += [
            Lines([(-9, level, 9, level)], "muted", 1, 0.35),
            Label((-1, level + 0.84), name, "ink", size=15),
        ]
        if np.ptp(meets) > 1.5:
            for end in (0, -1):
                place = (float(meets[end]), level)
                marks += [
                    Points([place], "ink", 6),
                    Label(place, f"{SPECTRUM[end]:g} nm", "ink", offset=(0, -17)),
                ]
    tints = np.tile(white_shares(SPECTRUM), (len(lanes), 1))
    light = Glow(np.vstack(lanes), np.full(len(tints), 110.0), 0.02, colors=tints)
    title = "Close to the focus", "the beam’s two edges, with heights stretched"
    return Stage([light, *marks], (BEFORE, BEHIND, -2, 2), *title, stretch=True)


def _overview(both: list[Traced], aperture: float) -> Stage:
    marks: list[Mark] = []
    for traced, y in zip(both, (APART, -APART), strict=True):
        light = traced.glow + np.array([0, y, 0, y])
        marks.append(Glow(light, np.ones(len(light)), aperture / _GLOW, "ink"))
        for border, color in zip(traced.borders, ("blue", "pink"), strict=False):
            marks.append(Curve(border + np.array([0, y]), color, 1.5, fill=0.3, closed=True))
        left, right = traced.foci[1] + np.array([BEFORE, BEHIND])
        box = [(left, y - 2.5), (right, y - 2.5), (right, y + 2.5), (left, y + 2.5)]
        marks.append(Curve(box, "amber", 1.25, closed=True))
    marks += [
        Label((0, 0), "crown", "blue", "right", (6, 0)),
        Label((8, -APART - 9), "flint", "pink", "left", (3, 0)),
        Label((100, 0), "close-ups", "amber"),
    ]
    return Stage(marks, (-14, 116, -38, 28))


def _plot(singlet: Traced, doublet: Traced) -> Plot:
    marks: list[Mark] = [
        Lines([(line, -4, line, 4)], wavelength_hex(line), 1, 0.7) for line in (F_LINE, C_LINE)
    ]
    marks += [
        Label((F_LINE, -2.6), "blue", align="left", offset=(4, 0), size=12),
        Label((C_LINE, -2.6), "red", align="right", offset=(-4, 0), size=12),
        Curve(np.stack([SPECTRUM, singlet.shift[3:]], 1), "blue", 2, dashed=True, name="singlet"),
        Curve(np.stack([SPECTRUM, doublet.shift[3:]], 1), "pink", 2.5, name="doublet"),
    ]
    return Plot(marks, Axis("wavelength", 400, 700, "nm"), Axis("shift", -3, 2, "mm"), "Focus")


def _singlet_error(lens: Lens) -> float:
    first, second = (1 / radius if radius else 0 for radius in (lens.r1, lens.r2))
    red, blue = (
        predict([Interface(first, lens.thickness, index), Interface(second, 0, 1)]).back_focal_distance
        for index in refractive_index(lens.material, [C_LINE, F_LINE]).tolist()
    )
    return red - blue


def draw(controls: Settings, _quality: Quality) -> Frame:
    crown, flint = controls.crown, controls.flint
    single = lens_from_focal_length(FOCAL_LENGTH, 0.75, thickness=4, rim=RIM, material=crown)
    curvatures = design(crown, flint, controls.flint_power)
    rows = tuple(
        GroupSurface(1 / each.curvature if abs(each.curvature) > 1e-9 else None, each.thickness, glass)
        for each, glass in zip(surfaces(curvatures, crown, flint), (crown, flint, None), strict=True)
    )
    group = CementedGroup(surfaces=rows, rim=RIM)
    singlet, doublet = both = [_traced(lenses, controls.aperture) for lenses in ((single,), group.lenses)]
    errors = [float(each.foci[2] - each.foci[0]) for each in both]
    lines, ends = f"{F_LINE:.0f}–{C_LINE:.0f} nm", f"{SPECTRUM[0]:g}–{SPECTRUM[-1]:g} nm"
    paraxial = _singlet_error(single), color_error(curvatures, crown, flint)
    yellow = passed(singlet.tree, 2) & (singlet.tree.root == 1)
    focal_length = -NEAR / float(singlet.tree.direction[yellow, 1][0])
    ranges = [float(np.ptp(each.foci)) for each in both]
    readouts = [
        Readout("singlet_shift", errors[0], f"Blue to red ({lines}): singlet", "mm", paraxial[0], 3, "blue"),
        Readout("doublet_shift", errors[1], "doublet", "mm", paraxial[1], 2, "pink"),
        Readout("focal_length", focal_length, unit="mm", theory=FOCAL_LENGTH),
        Readout("secondary_spectrum", float(doublet.shift[[0, 2]].mean()), unit="mm"),
        Readout("singlet_range", ranges[0], f"All colors ({ends}): singlet", "mm", None, 2, "blue"),
        Readout("doublet_range", ranges[1], "doublet", "mm", None, 2, "pink"),
    ]
    glass = crown.replace("_", " ")
    names = [f"Singlet of {glass}", f"Doublet of {glass} and {flint}"]
    white = shapes.Beam(
        position=(-20, 0, 0), height=controls.aperture, count=7, wavelength=(F_LINE, D_LINE, C_LINE)
    )
    return Frame(
        {"close": _close_up(both, names), "lenses": _overview(both, controls.aperture), "plot": _plot(*both)},
        readouts,
        f"Two lenses of focal length {FOCAL_LENGTH} mm focus white light. The red focus lies "
        f"{quantity(errors[0], 'mm')} behind the blue for the singlet, and {quantity(errors[1], 'mm', 2)} "
        "behind it for the doublet.",
        actions=[Action("Join red and blue", {"flint_power": achromatic_power(crown, flint)})],
        data=lambda: {"singlet": ray_columns(singlet.tree), "doublet": ray_columns(doublet.tree)},
        scene=lambda: Scene([group], [white]),
    )


FIGURE = Figure(
    "achromat",
    "Two glasses cancel each other’s colors",
    "Change the strength of the flint lens, and watch the doublet’s colors slide apart or into one focus.",
    Settings,
    draw,
    Layout(("close lenses", "close plot"), (2.1, 1), (1, 1.35), aspect=2.35),
)
