"""A patch of phase space carried through a lens, off a mirror and into glass, beside a free particle's."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from sphl_app.course.etendue._phase import Brushed, former, linked, phase_plot, rays_at, rectangle, strip
from sphl_app.kit.controls import radius, slider, toggle
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import LENS_COLORS, element_marks, ray_columns, ray_segments
from sphl_app.kit.quantities import quantity, round_up
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.patches import enclosed_area
from sphl_core.arrays import Floats, Ints
from sphl_core.elements.blocks import Block
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.elements.mirror import Mirror
from sphl_core.light.rays import Rays
from sphl_core.sources.shapes import LambertianSource, Pattern
from sphl_core.tracing.memory import retrace
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tree import RayTree

# Along the path: the source, the two faces of the lens, the mirror, the surface of the glass, and the end.
STATIONS = (0, 44, 56, 90, 118, 146)
_, LENS, BACK, MIRROR, GLASS, END = STATIONS
SHOWN, TILES, LENS_INDEX = 300, 4, 1.6
HEIGHT, SINE = 18, 0.5  # the reach of the plot


class Settings(Brushed):
    plane = slider("Plane, along the path", 106, 0, END, "mm")
    r1 = radius("First face", 34, 28, color="blue")
    r2 = radius("Second face", -34, 28, color="pink")
    mirror = radius("Mirror", math.inf, 150, color="violet")
    index = slider("Index of the glass", 1.5, 1, 2.5, color="glass", more=True)
    with_index = toggle("Multiply sin θ by n", True, color="glass", more=True)
    size = slider("Source size", 10, 1, 12, "mm", color="orange", more=True)
    spread = slider("Spread", 10, 1, 14, "°", color="orange", more=True)


@dataclass(frozen=True)
class Leg:
    """The rays between two stations, as straight lines across the path. Those that strayed are NaN."""

    height: Floats  # at the station where the leg begins
    slope: Floats
    u: Floats

    def after(self, distance: float) -> Floats:
        return np.stack([self.height + distance * self.slope, self.u], axis=-1)


def _axes(distance: float) -> Floats:
    """The point of the path, its direction, and the direction of y, which the mirror turns with it."""
    if distance < MIRROR:
        return np.array([(distance, 0), (1, 0), (0, 1)])
    return np.array([(MIRROR, MIRROR - distance), (0, -1), (-1, 0)])


def _legs(tree: RayTree, central: int, with_index: bool) -> list[Leg]:
    legs = []
    for station, path in zip(STATIONS[:-1], tree.path[tree.root == central], strict=True):
        (origin, *axes), rows = _axes(station), np.flatnonzero(tree.path == path)
        ahead, height = np.array(axes) @ (tree.start[rows, :2] - origin).T
        cosine, sine = np.array(axes) @ tree.direction[rows, :2].T
        values = np.full((3, len(tree.rays)), np.nan)
        index = tree.index[rows] if with_index else 1
        values[:, tree.root[rows]] = height - ahead * sine / cosine, sine / cosine, index * sine
        legs.append(Leg(*values))
    return legs


@cache
def _loops(side: int, step: int) -> Ints:
    """The rays round each square of `step` cells in a grid of `side` by `side` rays, as places in it."""
    run = np.arange(step)
    loop = np.r_[run * side, step * side + run, (step - run) * side + step, step - run]
    first = np.arange(0, side - 1, step)
    loops: Ints = (first[:, None] * side + first).reshape(-1, 1) + loop
    return loops


def _area(grid: Floats) -> float:
    """The sum of the cells whose four corner rays are all there."""
    side = math.isqrt(len(grid))
    step = side - 1 if np.isfinite(grid).all() else 1  # the inner edges of a whole patch cancel
    return float(np.nansum(enclosed_area(*grid.T[:, _loops(side, step)])))


def _checkerboard(grid: Floats, color: str) -> list[Mark]:
    """A tile that has lost some of its rays is left out, and its remaining dots stand alone."""
    side = math.isqrt(len(grid))
    tiles, odd = grid[_loops(side, side // TILES)], np.indices((TILES, TILES)).sum(axis=0).ravel() % 2 == 1
    marks: list[Mark] = []
    for chosen, fill in ((odd, 0.7), (~odd, 0.2)):
        whole = tiles[chosen & np.isfinite(tiles).all(axis=(1, 2))]
        breaks = [tiles.shape[1] * number for number in range(1, len(whole))]
        if len(whole):
            marks.append(Curve(whole.reshape(-1, 2), color, 0.75, fill=fill, closed=True, breaks=breaks))
    return marks


def _particles(start: Floats, time: float) -> Stage:
    """The same patch read as positions and momenta, x + t·p/m."""
    moved = start + np.outer(start[:, 1], (time, 0))
    marks = [
        Lines([(-38, 0, 38, 0), (0, -0.3, 0, 0.3)], "muted", 1, 0.7, arrow=True),
        former(rectangle(start[0, 0], start[-1, 0], start[0, 1], start[-1, 1]), ""),
        *_checkerboard(moved, "violet"),
        Points(moved[-1:], "red", 8),
        Label((38, 0), "position", align="right", offset=(0, -14), size=12),
        Label((0, 0.3), "momentum", align="right", offset=(-8, -4), size=12),
    ]
    return Stage(marks, (-42, 42, -0.33, 0.33), "Free particles", "as time passes", unit="", stretch=True)


def _history(legs: list[Leg], plane: float, area: float, theory: float) -> Plot:
    along = [
        (start + distance, _area(leg.after(distance)[SHOWN:]))
        for leg, start, end in zip(legs, STATIONS, STATIONS[1:], strict=False)
        for distance in (0, end - start)
    ]
    top = round_up(1.4 * theory)
    marks: list[Mark] = [
        Curve(
            [*rectangle(LENS, BACK, 0, top), *rectangle(GLASS, END, 0, top)], "glass", 0, 0, 0.14, breaks=[4]
        ),
        Lines([(MIRROR, 0, MIRROR, top)], "violet", 2),
        Curve(along, "orange", 3),
        Label(((LENS + BACK) / 2, 0), "lens", "glass", offset=(0, 11), size=12),
        Label((MIRROR, 0), "mirror", "violet", "right", (-5, 11), 12),
        Label(((GLASS + END) / 2, 0), "glass", "glass", offset=(0, 11), size=12),
        Handle("along", (plane, area), "The plane's place along the path", "ink", "x"),
    ]
    return Plot(
        marks,
        Axis("along the path", 0, END, "mm"),
        Axis("area", 0, top, "mm"),
        "Area of the patch",
        tap="along",
    )


@lru_cache(maxsize=2)
def _lens(r1: float, r2: float) -> Lens:
    return Lens(
        position=(LENS, 0, 0), r1=r1, r2=r2, thickness=BACK - LENS, material=LENS_INDEX, rim=CylinderRim(17)
    )


@lru_cache(maxsize=2)
def _mirror_and_glass(curve: float, index: float) -> tuple[Mirror, Block]:
    mirror = Mirror(position=(MIRROR, 0, 0), axis=(1, 1, 0), radius=curve, height=52)
    below = (MIRROR, MIRROR - GLASS, 0)
    return mirror, Block(position=below, axis=(0, -1, 0), thickness=200, height=600, material=index)


def _scene(controls: Settings) -> Scene:
    source = LambertianSource(
        height=controls.size, half_angle=controls.spread, count=SHOWN, pattern=Pattern.RANDOM, polarization=90
    )
    return Scene(
        [_lens(controls.r1, controls.r2), *_mirror_and_glass(controls.mirror, controls.index)],
        [source],
        depth=3,
    )


def draw(controls: Settings, quality: Quality) -> Frame:
    scene, side = _scene(controls), 21 if quality is Quality.DRAFT else 81
    half = np.array([controls.size / 2, math.sin(math.radians(controls.spread))])
    start = half * (np.indices((side, side)).reshape(2, -1).T * 2 / (side - 1) - 1)
    tree = retrace(scene, Rays.join([scene.sources[0].rays(), rays_at(*start.T)]), ghosts=False)
    legs = _legs(tree, SHOWN + side**2 // 2, controls.with_index)
    leg = min(int(np.searchsorted(STATIONS, controls.plane, "right")), len(legs)) - 1
    points = legs[leg].after(controls.plane - STATIONS[leg])
    there, theory, area = np.isfinite(points[:, 0]), 4 * float(half.prod()), _area(points[SHOWN:])

    light, dots = linked(
        tree,
        np.flatnonzero(there),
        points[there],
        controls.box,
        count=SHOWN,
        spacing=0.22,
        size=2,
        opacity=float(not there.all()),
    )
    center, _, up = _axes(controls.plane)
    lens, mirror, _ = scene.elements
    marks = [
        Curve(rectangle(-300, 400, -300, MIRROR - GLASS), "glass", 1.75, fill=0.14, closed=True),
        *light,
        Lines(ray_segments(tree)[tree.root == len(tree.rays) - 1], "red", 1.75, rays=True),
        *element_marks(lens, LENS_COLORS),
        *element_marks(mirror, color="violet"),
        strip((0, 0), controls.size, "orange"),
        Lines([(*(center - 17 * up), *(center + 17 * up))], "ink", 1.25, 0.75, dashed=True),
        Handle("plane", (center[0] + 17 * up[0], center[1] + 17 * up[1]), "The plane", "ink"),
        Label((0, -controls.size / 2), "source", "orange", "left", (5, -24)),
        Label(((LENS + BACK) / 2, -17), "lens", "glass", offset=(0, -14)),
        Label((MIRROR + 3, 3), "mirror", "violet", "left", (6, 6)),
        Label((20, MIRROR - GLASS), f"glass, n = {controls.index:.2f}", "glass", offset=(0, -18)),
    ]
    patch = [
        former(rectangle(-half[0], half[0], -half[1], half[1]), "at the source"),
        *_checkerboard(points[SHOWN:], "orange"),
        *dots,
        Points(points[-1:][there[-1:]], "red", 8),
    ]
    label = Axis("n sin θ" if controls.with_index else "sin θ", -SINE, SINE)
    plot = phase_plot(patch, HEIGHT, SINE)
    missing = 1 if controls.with_index else (1, LENS_INDEX, 1, 1, controls.index)[leg]
    strayed = not np.isfinite(legs[-1].u).all()
    return Frame(
        {
            "scene": Stage(marks, (-8, 116, MIRROR - END - 2, 27)),
            "phase": Plot(patch, plot.x, label, "Rays", brush=plot.brush),
            "particles": _particles(start, controls.plane),
            "area": _history(legs, controls.plane, area, theory),
        },
        [
            Readout("etendue", area, "Area at the plane", "mm", theory / missing, 4, "orange"),
            Readout("particle_area", _area(start + np.outer(start[:, 1], (controls.plane, 0)))),
        ],
        f"After {quantity(controls.plane, 'mm')} of the path, the patch has an area of "
        f"{quantity(area, 'mm')}. It left the source as a rectangle of {quantity(theory, 'mm')}.",
        note="Some rays miss the lens or the mirror, and take their part of the patch with them." * strayed,
        data=lambda: {"rays": ray_columns(retrace(scene, ghosts=False))},
        scene=lambda: scene,
    )


def _move_plane(_controls: Settings, to: Gesture) -> dict[str, float]:
    """The handle rides beside the path: above it before the mirror, and to its left after."""
    before, after = min(to.x, MIRROR), MIRROR + max(-to.y, 0)
    return {"plane": before if to.y > 5 or to.x < MIRROR - 35 else after}


FIGURE = Figure(
    "liouville",
    "The area never changes",
    "Carry the plane along the path: the patch shears, turns and bends, and its area stays the same.",
    Settings,
    draw,
    Layout(("scene phase particles", "scene area area"), (1.75, 1.25, 0.9), (1.75, 1), aspect=2.2),
    {"plane": _move_plane, "along": lambda _, to: {"plane": to.x}},
)
