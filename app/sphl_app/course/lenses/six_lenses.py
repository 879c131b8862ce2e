"""The six types of lens side by side, in air or in a liquid."""

from functools import cache

import numpy as np

from sphl_app.course.lenses._rays import axis_crossing, clipped, passed
from sphl_app.kit.controls import Controls, slider
from sphl_app.kit.definition import Figure, Layout, Quality
from sphl_app.kit.frame import Action, Frame, Readout
from sphl_app.kit.marks import Curve, Glow, Label, Lines, Mark, Points
from sphl_app.kit.optics import ray_columns
from sphl_app.kit.quantities import quantity
from sphl_app.kit.views import Stage
from sphl_core.analysis.seidel import Interface, predict
from sphl_core.arrays import Floats
from sphl_core.elements.design import lens_from_focal_length
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.geometry.outline import outline
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints
from sphl_core.sources import shapes
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace

GLASS, WATER = 1.6, 1.333
WIDTH, HEIGHT = 134, 42  # mm, of the cell that each lens is drawn in
PITCH = 60  # mm between the lenses' axes in the traced scene, where they stand in one column
NEAR = 1e-4  # mm from the axis: the ray that finds the focus
LINES = np.linspace(-0.5, 0.5, 5)
# Focal length in air, shape factor and thickness.
_DESIGNS = ((30, 0, 5), (30, 1, 5), (30, 1.7, 5.5), (-30, 0, 2), (-30, 1, 2), (-30, -1.7, 2))
# Where each first vertex stands in its cell: converging lenses need room behind them, and diverging before.
_PLACES = np.array([22, 22, 22, 96, 96, 96])
_CORNERS = np.array([(column * WIDTH, -row * HEIGHT) for column in range(2) for row in range(3)], float)


class Settings(Controls):
    medium = slider("Index around", 1, 1, 2, stops=((1, "air"), (WATER, "water")), color="blue")
    index = slider("Index of the lenses", GLASS, 1, 2, stops=((1, "air"), (GLASS, "glass")), color="glass")
    beam_width = slider("Beam width", 11, 2, 16, "mm", color="orange")


@cache
def _shapes() -> list[tuple[Lens, Floats]]:
    """Each lens as it is ground, with its outline."""
    lenses = [
        lens_from_focal_length(f, shape, thickness=thickness, rim=CylinderRim(10), material=GLASS)
        for f, shape, thickness in _DESIGNS
    ]
    return [(lens, outline(lens.body, 4)[0].points) for lens in lenses]


def _lenses(index: float) -> list[Lens]:
    return [
        Lens(position=(0, -n * PITCH, 0), r1=a.r1, r2=a.r2, thickness=a.thickness, rim=a.rim, material=index)
        for n, (a, _) in enumerate(_shapes())
    ]


def _lensmaker(lens: Lens, controls: Settings) -> float | None:
    first, second = (1 / radius if radius else 0 for radius in (lens.r1, lens.r2))
    surfaces = Interface(first, lens.thickness, controls.index), Interface(second, 0, controls.medium)
    prediction = predict(surfaces, controls.medium)
    return prediction.focal_length if abs(prediction.power) > 1e-9 else None


def _focus_marks(n: int, focus: float, length: float | None) -> list[Mark]:
    left, y = _CORNERS[n]
    x, color = left + _PLACES[n] + focus, "amber" if length and length > 0 else "violet"
    text = "no focus" if length is None else f"f = {quantity(length, 'mm')}"
    marks: list[Mark] = [Label((left + 3, y - 14.5), text, color if length else "muted", "left")]
    if length and left < x < left + WIDTH:
        marks.append(Points([(x, y)], color, 9, shape="dot" if length > 0 else "ring"))
    return marks


def draw(controls: Settings, quality: Quality) -> Frame:
    lenses, count = _lenses(controls.index), 24 if quality is Quality.DRAFT else 90
    heights = np.concatenate([[NEAR], controls.beam_width * np.append(LINES, midpoints(count) - 0.5)])
    axes = -PITCH * np.arange(6.0)
    starts = (axes[:, None] + heights).ravel()
    rays = Rays.of(np.stack([np.full_like(starts, -WIDTH), starts], 1), jones=(1, 1))
    tree = trace(Scene(lenses, medium=controls.medium, depth=3), rays, ghosts=False)

    cell, kind = np.divmod(tree.root, len(heights))
    shift = _CORNERS + np.stack([_PLACES, -axes], 1)
    start, direction = tree.start[:, :2] + shift[cell], tree.direction[:, :2]
    low = _CORNERS[cell] + (1.5, 1 - HEIGHT / 2)
    high = _CORNERS[cell] + (WIDTH - 1.5, HEIGHT / 2 - 1)
    segments = clipped(start, direction, tree.length, low, high)
    light, lines, out = kind > len(LINES), (kind > 0) & (kind <= len(LINES)), passed(tree, 2)

    near = np.flatnonzero(out & (kind == 0))
    near = near[np.argsort(cell[near])]
    slopes = direction[near, 1] / direction[near, 0]
    lengths = [-NEAR / slope if abs(slope) > 1e-9 * NEAR else None for slope in slopes.tolist()]
    foci = axis_crossing(tree, near, axes)
    spreading = np.array([length is not None and length < 0 for length in lengths])
    back = np.flatnonzero(out & lines & spreading[cell] & (kind != 3))
    reach = abs(start[back, 1] - _CORNERS[cell[back], 1]) / np.maximum(abs(direction[back, 1]), 1e-12)

    everything = [(-500, -500), (800, -500), (800, 500), (-500, 500)]
    marks: list[Mark] = [
        Curve(everything, "blue", width=0, fill=0.4 * (1 - 1 / controls.medium), closed=True),
        Glow(segments[light], tree.power[light], controls.beam_width / count),
        Lines(segments[lines], "amber", 1, 0.75, rays=True),
        Lines(
            clipped(start[back], -direction[back], reach, low[back], high[back]), "violet", 1.25, dashed=True
        ),
    ]
    readouts = []
    for n, ((lens, border), length) in enumerate(zip(_shapes(), lengths, strict=True)):
        left, y = _CORNERS[n]
        name, shape = lens.type.capitalize(), border + np.array([left + _PLACES[n], y])
        marks += [
            Curve(shape, "stage", width=0, fill=0.35 * (controls.index < controls.medium), closed=True),
            Curve(shape, "glass", 1.75, fill=0.5 * (1 - 1 / controls.index), closed=True),
            Label((left + 3, y + 14.5), name, "ink", "left", size=14),
            *_focus_marks(n, foci[n], length),
        ]
        key, theory = lens.type.replace("-", "_"), _lensmaker(lens, controls)
        readouts.append(Readout(key, length, "" if n % 3 else f"{name} focal length", "mm", theory))
    told = ", ".join(f"{each.name.replace('_', '-')} {each.text}" for each in readouts)
    sources = [shapes.Beam(position=(-30, y, 0), height=controls.beam_width, count=7) for y in axes.tolist()]
    return Frame(
        {"scene": Stage(marks, (0, 2 * WIDTH, -2.5 * HEIGHT - 8, HEIGHT / 2))},
        readouts,
        f"Six lenses of index {controls.index:g} stand in index {controls.medium:g}. Focal lengths: {told}.",
        note="With the same index inside and out, nothing bends."
        if None in lengths
        else "A dot marks a real focus, and a ring a virtual one.",
        actions=[
            Action("Glass in air", {"medium": 1, "index": GLASS}),
            Action("Glass in water", {"medium": WATER, "index": GLASS}),
            Action("Air in water", {"medium": WATER, "index": 1}),
        ],
        data=lambda: {"rays": ray_columns(tree)},
        scene=lambda: Scene(lenses, sources, controls.medium),
    )


FIGURE = Figure(
    "six-lenses",
    "Six kinds of lens",
    "Three lenses gather light and three spread it; raise the index around them and every focus retreats.",
    Settings,
    draw,
    Layout(aspect=2.1),
)
