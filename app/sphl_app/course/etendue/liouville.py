"""A patch of phase space carried through a lens, off a mirror and into glass, beside a free particle's."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sphl_app.course.etendue._phase import Brushed, former, glowing, link, phase_plot, strip
from sphl_app.kit import Axis, Layout, Paths, Sketch, figure, quantity, radius, slider, toggle
from sphl_app.kit.angles import polar
from sphl_app.kit.drawing import Drawing, rectangle
from sphl_app.kit.handles import Gesture
from sphl_app.kit.optics import LENS_COLORS
from sphl_app.kit.quantities import round_up
from sphl_core import Block, CylinderRim, Lens, Mirror, Rays, RaySource, Scene
from sphl_core.analysis.patches import grid_area, grid_loops, rays_at
from sphl_core.arrays import Floats

# Along the path: the source, the two faces of the lens, the mirror, the surface of the glass, and the end.
STATIONS = (0, 44, 56, 90, 118, 146)
_, LENS, BACK, MIRROR, GLASS, END = STATIONS
SURFACE = MIRROR - GLASS  # the y of the glass
SHOWN, TILES, LENS_INDEX = 300, 4, 1.6


class Settings(Brushed):
    plane = slider("Plane, along the path", 106, 0, END, "mm")
    r1 = radius("First face", 34, 28, color="blue")
    r2 = radius("Second face", -34, 28, color="pink")
    mirror = radius("Mirror", math.inf, 150, color="violet")
    index = slider("Index of the glass", 1.5, 1, 2.5, color="glass", more=True)
    with_index = toggle("Multiply sin θ by n", True, color="glass", more=True)
    size = slider("Source size", 10, 1, 12, "mm", color="orange", more=True)
    spread = slider("Spread", 10, 1, 14, "°", color="orange", more=True)


def _axes(distance: float) -> Floats:
    """The point of the path, its direction, and the direction of y, which the mirror turns with it."""
    if distance < MIRROR:
        return np.array([(distance, 0), (1, 0), (0, 1)])
    return np.array([(MIRROR, MIRROR - distance), (0, -1), (-1, 0)])


@lru_cache(maxsize=2)
def _grid(height: float, sine: float, side: int) -> tuple[Floats, Rays]:
    """Rows and columns of points that cover the source's patch, and their rays."""
    start = (height, sine) * (np.indices((side, side)).reshape(2, -1).T * 2 / (side - 1) - 1)
    return start, rays_at(*start.T)


def _legs(light: Paths, grid: Rays, with_index: bool) -> list[Floats]:
    """Each ray's y, slope and n sin θ where each leg of the path begins. One that has strayed is NaN."""
    legs, central = [], light.of(grid).numbered([len(grid) // 2])
    for number, station in enumerate(STATIONS[:-1]):
        (origin, *axes), leg = _axes(station), light.like(central[number : number + 1])
        ahead, height = np.array(axes) @ (leg.start[:, :2] - origin).T
        cosine, sine = np.array(axes) @ leg.direction[:, :2].T
        slope, u = sine / cosine, leg.index * sine if with_index else sine
        legs.append(leg.by_ray(np.stack([height - ahead * slope, slope, u], 1)))
    return legs


def _flown(leg: Floats, distance: float) -> Floats:
    return np.stack([leg[:, 0] + distance * leg[:, 1], leg[:, 2]], 1)


def _checkerboard(view: Drawing, grid: Floats, color: str) -> None:
    """A tile that has lost some of its rays is left out, and its remaining dots stand alone."""
    side = math.isqrt(len(grid))
    tiles, odd = grid[grid_loops(side, side // TILES)], np.indices((TILES, TILES)).sum(0).ravel() % 2 == 1
    for chosen, fill in ((odd, 0.7), (~odd, 0.2)):
        if len(whole := tiles[chosen & np.isfinite(tiles).all((1, 2))]):
            breaks = [tiles.shape[1] * number for number in range(1, len(whole))]
            view.curve(whole.reshape(-1, 2), color, 0.75, fill=fill, closed=True, breaks=breaks)


def _particles(sketch: Sketch, start: Floats, time: float) -> float:
    """The same patch read as positions and momenta, x + t·p/m. Returns its area."""
    stage = sketch.stage(
        "particles", (-42, 42, -0.33, 0.33), "Free particles", "as time passes", unit="", stretch=True
    )
    moved = start + np.outer(start[:, 1], (time, 0))
    stage.lines([(-38, 0, 38, 0), (0, -0.3, 0, 0.3)], "muted", 1, 0.7, arrow=True)
    former(stage, start[-1, 0], start[-1, 1])
    _checkerboard(stage, moved, "violet")
    stage.points(moved[-1:], "red", 8)
    stage.label((38, 0), "position", align="right", offset=(0, -14), size=12)
    stage.label((0, 0.3), "momentum", align="right", offset=(-8, -4), size=12)
    return grid_area(moved)


def _history(sketch: Sketch, legs: list[Floats], area: float, top: float) -> None:
    plot = sketch.plot(
        "area", Axis("along the path", 0, END, "mm"), Axis("area", 0, top, "mm"), "Area of the patch"
    )
    along = [
        (start + distance, grid_area(_flown(leg, distance)))
        for leg, start, end in zip(legs, STATIONS, STATIONS[1:], strict=False)
        for distance in (0, end - start)
    ]
    for start, end, name in ((LENS, BACK, "lens"), (GLASS, END, "glass")):
        plot.region((start, end, 0, top), "glass")
        plot.label(((start + end) / 2, 0), name, "glass", offset=(0, 11), size=12)
    plot.upright(MIRROR, "violet", 2)
    plot.curve(along, "orange", 3)
    plot.label((MIRROR, 0), "mirror", "violet", "right", (-5, 11), 12)
    plot.handle("plane", lambda x: (x, area), "The plane's place along the path", "ink")
    plot.on_tap("plane")


def _move_plane(to: Gesture) -> dict[str, float]:
    """The handle rides beside the path: above it before the mirror, and to its left after."""
    before, after = min(to.x, MIRROR), MIRROR + max(-to.y, 0)
    return {"plane": before if to.y > 5 or to.x < MIRROR - 35 else after}


@figure(
    Settings,
    "The area never changes",
    "Carry the plane along the path: the patch shears, turns and bends, and its area stays the same.",
    Layout(("scene phase particles", "scene area area"), (1.75, 1.25, 0.9), (1.75, 1), aspect=2.2),
)
def draw(s: Settings, sketch: Sketch) -> None:
    top, sine = s.size / 2, math.sin(math.radians(s.spread))
    lens = Lens(
        position=(LENS, 0, 0),
        r1=s.r1,
        r2=s.r2,
        thickness=BACK - LENS,
        material=LENS_INDEX,
        rim=CylinderRim(17),
    )
    mirror = Mirror(position=(MIRROR, 0, 0), axis=(1, 1, 0), radius=s.mirror, height=52)
    glass = Block(position=(MIRROR, SURFACE, 0), axis=(0, -1, 0), thickness=200, height=600, material=s.index)
    source, (start, grid) = glowing(s.size, s.spread, SHOWN), _grid(top, sine, 21 if sketch.draft else 81)
    corner = RaySource(
        position=(0, top, 0), direction=(*polar(1, s.spread), 0), power=1 / SHOWN, polarization=90
    )
    light = sketch.trace(Scene([lens, mirror, glass], [source, corner], depth=3), grid, ghosts=False)

    legs = _legs(light.of(source, grid), grid, s.with_index)
    leg = sum(s.plane >= station for station in STATIONS[1:-1])
    points = _flown(legs[leg], s.plane - STATIONS[leg])
    patch, torn = points[SHOWN:], np.isnan(points).any()
    area, theory = grid_area(patch), 2 * s.size * sine

    stage, plot = sketch.stage("scene", (-8, 116, MIRROR - END - 2, 27)), phase_plot(sketch, 18, 0.5)
    plot.title, plot.y = "Rays", replace(plot.y, label="n sin θ" if s.with_index else "sin θ")
    former(plot, top, sine, "at the source")
    _checkerboard(plot, patch, "orange")
    stage.curve(rectangle(-300, 400, -300, SURFACE), "glass", 1.75, fill=0.14, closed=True)
    link(stage, plot, light.of(source), points[:SHOWN], s.box, 0.22, size=2, opacity=float(torn))
    stage.rays(light.of(corner), "red", 1.75)
    plot.points(patch[-1:][np.isfinite(patch[-1:, 0])], "red", 8)
    stage.elements(lens, faces=LENS_COLORS)
    stage.elements(mirror, color="violet")
    strip(stage, (0, 0), s.size, "orange")
    center, _, up = _axes(s.plane)
    stage.guide(tuple(center - 17 * up), tuple(center + 17 * up), "ink", 0.75)
    stage.grip("plane", tuple((center + 17 * up).tolist()), _move_plane, "The plane", "ink")
    stage.label((0, -top), "source", "orange", "left", (5, -24))
    stage.label(((LENS + BACK) / 2, -17), "lens", "glass", offset=(0, -14))
    stage.label((MIRROR + 3, 3), "mirror", "violet", "left", (6, 6))
    stage.label((20, SURFACE), f"glass, n = {s.index:.2f}", "glass", offset=(0, -18))
    particle_area = _particles(sketch, start, s.plane)
    _history(sketch, [each[SHOWN:] for each in legs], area, round_up(1.4 * theory))

    missing = 1 if s.with_index else (1, LENS_INDEX, 1, 1, s.index)[leg]
    sketch.readout("etendue", area, "Area at the plane", "mm", theory / missing, digits=4, color="orange")
    sketch.readout("particle_area", particle_area)
    sketch.describe(
        f"After {quantity(s.plane, 'mm')} of the path, the patch has an area of {quantity(area, 'mm')}."
    )
    sketch.describe(f"It left the source as a rectangle of {quantity(theory, 'mm')}.")
    strayed = np.isnan(legs[-1]).any()
    sketch.note("Some rays miss the lens or the mirror, and take their part of the patch with them.", strayed)
