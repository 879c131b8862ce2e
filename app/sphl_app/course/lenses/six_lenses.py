"""The six types of lens side by side, in air or in a liquid."""

from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from sphl_app.kit import Controls, Layout, Paths, Sketch, figure, quantity, slider
from sphl_app.kit.stage import StageDrawing, clipped
from sphl_core import Beam, CylinderRim, Lens, Rays, Scene
from sphl_core.analysis.seidel import predict_lens
from sphl_core.arrays import Bools
from sphl_core.elements.design import lens_from_focal_length
from sphl_core.elements.drawing import outlines

GLASS, WATER = 1.6, 1.333
WIDTH, HEIGHT = 134, 42  # mm, of the cell that each lens is drawn in
# In the scene the lenses stand in one column, so that none is in another's light.
AXES = -HEIGHT * np.arange(6.0)
NEAR = 1e-4  # mm from each axis: the rays that find the foci
PROBE = Rays.of([(-WIDTH, y + NEAR) for y in AXES], jones=(1, 1))
# Focal length in air, shape factor and thickness.
_DESIGNS = ((30, 0, 5), (30, 1, 5), (30, 1.7, 5.5), (-30, 0, 2), (-30, 1, 2), (-30, -1.7, 2))
# From the scene to the picture's two columns. Converging lenses need room behind them, and diverging before.
_SHIFTS = np.array([(22, 0), (WIDTH + 96, 3 * HEIGHT)])
_CELLS = np.array([(x + 1.5, x + WIDTH - 1.5, y - 20, y + 20) for x in (0, WIDTH) for y in AXES[:3]])


class Settings(Controls):
    medium = slider("Index around", 1, 1, 2, stops=((1, "air"), (WATER, "water")), color="blue")
    index = slider("Index of the lenses", GLASS, 1, 2, stops=((1, "air"), (GLASS, "glass")), color="glass")
    beam_width = slider("Beam width", 11, 2, 16, "mm", color="orange")


@cache
def _ground() -> list[Lens]:
    """The lenses as they were made, of glass and for use in air."""
    rim = CylinderRim(10)
    return [
        lens_from_focal_length(f, shape, thickness=thickness, rim=rim, material=GLASS, position=(0, y, 0))
        for (f, shape, thickness), y in zip(_DESIGNS, AXES.tolist(), strict=True)
    ]


@lru_cache(maxsize=2)
def _lenses(index: float) -> list[Lens]:
    return [replace(lens, material=index) for lens in _ground()]


@lru_cache(maxsize=2)
def _beams(width: float, gaps: int) -> list[Beam]:
    """Their outermost rays lie `width` apart."""
    beam = Beam(height=width * (gaps + 1) / gaps, count=gaps + 1, polarization=45)
    return [replace(beam, position=(-100, y, 0)) for y in AXES.tolist()]


def _column(s: Settings, stage: StageDrawing, column: int, light: Paths, spreading: Bools) -> None:
    """The light of three lenses, each within its cell. What spreads is drawn back to the axis."""
    rays, shift = light.count // 3, _SHIFTS[column]
    stage.project = lambda points: points[:, :2] + shift
    which, ray = np.divmod(light.number + 3 * column * rays, rays)
    stage.beam(light, 3 * s.beam_width * rays / (rays - 1), within=_CELLS[which])
    few = ray % (rays // 4) == 0
    stage.rays(light[few], "amber", 1, 0.75, within=_CELLS[which[few]])
    virtual = few & (ray != rays // 2) & spreading[which] & light.among(light.through(2))
    out, axes = light[virtual], AXES[which[virtual]]
    back = np.hstack([stage.project(out.start), np.stack([out.x_at(axes), axes], 1) + shift])
    stage.lines(clipped(back, _CELLS[which[virtual]]), "violet", 1.25, dashed=True)


def _cell(s: Settings, stage: StageDrawing, n: int, focus: float, length: float | None) -> None:
    """One lens, its name and its focus."""
    lens, shift, left, y = _ground()[n], _SHIFTS[n // 3], n // 3 * WIDTH, AXES[n % 3]
    border = outlines(lens, 4)[0].points + shift
    stage.curve(border, "stage", width=0, fill=0.35 * (s.index < s.medium), closed=True)
    stage.curve(border, "glass", 1.75, fill=0.5 * (1 - 1 / s.index), closed=True)
    stage.label((left + 3, y + 14.5), lens.type.capitalize(), "ink", "left", size=14)
    color = "muted" if not length else "amber" if length > 0 else "violet"
    stage.label(
        (left + 3, y - 14.5), f"f = {quantity(length, 'mm')}" if length else "no focus", color, "left"
    )
    if length and left < focus + shift[0] < left + WIDTH:
        stage.dot(focus + shift[0], y, color, 9, "dot" if length > 0 else "ring")


@figure(
    Settings,
    "Six kinds of lens",
    "Three lenses gather light and three spread it; raise the index around them and every focus retreats.",
    Layout(aspect=2.1),
)
def draw(s: Settings, sketch: Sketch) -> None:
    lenses, beams = _lenses(s.index), _beams(s.beam_width, 24 if sketch.draft else 88)
    light = sketch.trace(Scene(lenses, beams, s.medium, depth=3), PROBE, ghosts=False)
    near = light.of(PROBE).through(2).in_order
    slopes, foci = (near.direction[:, 1] / near.direction[:, 0]).tolist(), near.x_at(AXES).tolist()
    lengths = [-NEAR / slope if abs(slope) > 1e-9 * NEAR else None for slope in slopes]

    stage, told = sketch.stage("scene", (0, 2 * WIDTH, -2.5 * HEIGHT - 8, HEIGHT / 2)), []
    stage.region((-500, 800, -500, 500), "blue", 0.4 * (1 - 1 / s.medium))
    spreading = np.array([(length or 0) < 0 for length in lengths])
    for column, three in enumerate((beams[:3], beams[3:])):
        _column(s, stage, column, light.of(*three), spreading)
    for n, (lens, focus, length) in enumerate(zip(lenses, foci, lengths, strict=True)):
        _cell(s, stage, n, focus, length)
        theory, label = predict_lens(lens, medium=s.medium), f"{lens.type.capitalize()} focal length"
        expected = theory.focal_length if abs(theory.power) > 1e-9 else None
        text = sketch.readout(lens.type.replace("-", "_"), length, label, "mm", expected, shown=n % 3 == 0)
        told.append(f"{lens.type} {text}")
    sketch.describe(f"Six lenses of index {s.index:g} stand in index {s.medium:g}.")
    sketch.describe(f"Focal lengths: {', '.join(told)}.")
    sketch.note("With the same index inside and out, nothing bends.", when=None in lengths)
    sketch.note("A dot marks a real focus, and a ring a virtual one.", when=None not in lengths)
    sketch.action("Glass in air", medium=1, index=GLASS)
    sketch.action("Glass in water", medium=WATER, index=GLASS)
    sketch.action("Air in water", medium=WATER, index=1)
