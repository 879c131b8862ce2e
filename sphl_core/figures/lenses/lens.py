"""A beam through a lens, one ray's tree of reflections, and the beam in phase space."""

import math

import numpy as np
from numpy.typing import ArrayLike

from sphl_core.arrays import Floats, Ints
from sphl_core.figures.kit.controls import count, slider, toggle
from sphl_core.figures.kit.figure import Figure, Gesture, Layout, Quality
from sphl_core.figures.kit.frame import Frame, Readout
from sphl_core.figures.kit.marks import Curve, Handle, Lines, Mark, Points
from sphl_core.figures.kit.numbers import quantity, round_up
from sphl_core.figures.kit.optics import LENS_COLORS, axis_line, beam_mark, element_marks, ray_columns
from sphl_core.figures.kit.subtree import Subtree
from sphl_core.figures.kit.views import Axis, Plot, Stage
from sphl_core.figures.lenses._lens import LensControls, aim, build_lens, jones_vector
from sphl_core.light.color import wavelength_hex
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Fate, RayTree

EXTENT = (-52, 68, -34, 34)
START = 48  # mm from the lens's center back to where a parallel beam starts


class Settings(LensControls):
    depth = count("Depth", 5, 0, 12)
    height = slider("Bright ray", 6.5, -30, 30, "mm", color="amber", more=True)
    beam = toggle("Show the beam", True, color="orange", more=True)
    rays = count("Rays", 300, 1, 2000, scale="log", color="orange", more=True)
    plane = slider("Dashed plane", 40, -45, 65, "mm", more=True)
    labels = toggle("Name the nodes", True, more=True)


def _rays(controls: Settings, heights: Floats, jones: ArrayLike | None) -> Rays:
    origin, direction = aim(controls, np.stack([heights, np.zeros_like(heights)], 1), START)
    return Rays.of(origin, direction, controls.wavelength, jones=jones)


def _crossings(tree: RayTree, x: float) -> tuple[Ints, Floats]:
    """The rows that cross the plane going right, and their places in phase space."""
    ahead = tree.direction[:, 0]
    run = (x - tree.start[:, 0]) / np.where(ahead > 1e-9, ahead, np.nan)
    rows = np.flatnonzero((run >= 0) & (run < tree.length))
    sine = tree.direction[rows, 1]
    return rows, np.stack([tree.start[rows, 1] + run[rows] * sine, tree.index[rows] * sine], axis=1)


def _strands(beam: RayTree, x: float, color: str) -> list[Mark]:
    """Neighboring rays that came the same way are joined into a curve."""
    rows, points = _crossings(beam, x)
    marks: list[Mark] = []
    for ghosts in (True, False):
        chosen = np.flatnonzero((beam.reflections[rows] > 0) == ghosts)
        way = beam.meetings[rows[chosen]].astype(np.int64) * (len(beam.rays) + 1) + beam.root[rows[chosen]]
        order = np.argsort(way, kind="stable")
        line = points[chosen[order]]
        breaks = np.flatnonzero((np.diff(way[order]) != 1) | (abs(np.diff(line[:, 1])) > 0.25)) + 1
        opacity, name = (0.4, "ghosts" * bool(len(line))) if ghosts else (1, "beam")
        if len(beam.rays) < 40:
            marks.append(Points(line, color, 3.5 if ghosts else 5, opacity, name=name))
        else:
            marks.append(
                Curve(
                    line,
                    "muted" if ghosts else color,
                    1 if ghosts else 3,
                    opacity,
                    breaks=breaks.tolist(),
                    name=name,
                )
            )
    return marks


def _phase_space(controls: Settings, beam: RayTree, bright: RayTree, color: str) -> Plot:
    before = _crossings(beam, -controls.thickness / 2 - 9)[1][: len(beam.rays)]
    rows, points = _crossings(bright, controls.plane)
    marks = [
        Curve(before, color, 2, 0.45, dashed=True, name="before"),
        *_strands(beam, controls.plane, color),
        Points(points, "amber", 9, np.where(bright.reflections[rows] > 0, 0.45, 1), tags=bright.twin[rows]),
    ]
    height = max(round_up(0.55 * controls.beam_width), 20 if controls.tilt == 0 else 50)
    return Plot(marks, Axis("height y", -height, height, "mm"), Axis("n sin θ", -1, 1), "Phase space")


def draw(controls: Settings, _quality: Quality) -> Frame:
    lens, jones = build_lens(controls), jones_vector(controls)
    heights = controls.beam_width * (midpoints(controls.rays * controls.beam) - 0.5)
    # In the plane s and p never mix, so equal parts of them carry the same power as unpolarized light.
    beam = trace(
        lens, _rays(controls, heights, (1, 1) if jones is None else jones), depth=controls.depth, min_power=0
    )
    bright = trace(
        lens, _rays(controls, np.array([controls.height]), jones), depth=controls.depth, min_power=0
    )
    subtree, color = Subtree(bright, EXTENT), wavelength_hex(controls.wavelength)
    grip = bright.start[0] + bright.direction[0] * (
        controls.distance - 24 if controls.source == "point" else 0
    )
    marks = [
        axis_line(),
        beam_mark(beam, controls.beam_width / controls.rays, color, boost=1.5),
        *element_marks(lens, LENS_COLORS),
        Lines([(controls.plane, -29, controls.plane, 29)], "muted", 1.25, 0.8, dashed=True),
        *subtree.marks(nodes=controls.labels),
        Handle("ray", (grip[0], grip[1]), "The bright ray", "amber", "y"),
        Handle("plane", (controls.plane, 29), "The plane of the phase-space plot", "muted", "x"),
    ]
    if controls.source == "point":
        marks.append(Handle("source", (bright.start[0, 0], bright.start[0, 1]), "The point source", "orange"))
    through = (beam.fate == Fate.ESCAPED) & (beam.reflections == 0) & (beam.meetings > 0)
    passed = beam.power[through].sum() / beam.ledger.emitted if controls.beam else None
    readouts = [Readout("transmitted", passed, "Beam passed straight through", "%")]
    return Frame(
        {
            "scene": Stage(marks, EXTENT),
            "power": subtree.table(),
            "phase": _phase_space(controls, beam, bright, color),
        },
        readouts,
        f"A {lens.type} lens.",
        idle=() if controls.beam else ("rays", "beam_width"),
        chosen={"type": lens.type},
        data=lambda: {"bright ray": ray_columns(bright), "beam": ray_columns(beam)},
    )


def _move_ray(controls: Settings, to: Gesture) -> dict[str, float]:
    tilt = math.radians(controls.tilt)
    up, ahead = to.y * math.cos(tilt) - to.x * math.sin(tilt), to.x * math.cos(tilt) + to.y * math.sin(tilt)
    return {
        "height": up * controls.distance / max(controls.distance + ahead, 1)
        if controls.source == "point"
        else up
    }


FIGURE = Figure(
    "lens",
    "One ray in, a tree of rays out",
    "Drag the bright ray and follow the faint ones that branch from it at every face.",
    Settings,
    draw,
    Layout(("scene power", "scene phase"), (2.42, 1), (1, 1.05), aspect=2.25),
    {
        "ray": _move_ray,
        "plane": lambda _, to: {"plane": to.x},
        "source": lambda _, to: {
            "distance": math.hypot(to.x, to.y),
            "tilt": math.degrees(math.atan2(-to.y, -to.x)),
        },
    },
)
