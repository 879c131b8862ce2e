"""A beam through a lens, one ray's tree of reflections, and the beam in phase space."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from sphl_app.course.lenses._lens import LensControls, aim, build_lens, jones_vector
from sphl_app.course.lenses._rays import passed
from sphl_app.kit.controls import count, slider, toggle
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Lines, Mark, Points
from sphl_app.kit.optics import (
    LENS_COLORS,
    axis_line,
    beam_mark,
    by_source,
    element_marks,
    ray_columns,
)
from sphl_app.kit.quantities import round_up
from sphl_app.kit.subtree import Subtree
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.arrays import Floats, Ints
from sphl_core.elements.design import design_focal_length
from sphl_core.elements.lens import Lens
from sphl_core.light.color import wavelength_hex
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints
from sphl_core.sources.shapes import Beam, PointSource
from sphl_core.tracing.memory import retrace
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tree import Fate, RayTree

EXTENT = (-52, 68, -34, 34)
START = 48  # mm from the lens's center back to where a parallel beam starts
_BESIDE = 1e-5  # mm from the axis
_LIGHT = (
    *("source", "distance", "tilt", "beam", "beam_width", "rays", "height"),
    *("wavelength", "polarization", "polarization_angle"),
)


class Settings(LensControls):
    depth = count("Depth", 5, 0, 12)
    height = slider("Bright ray", 8, -30, 30, "mm", color="amber", more=True)
    beam = toggle("Show the beam", True, color="orange", more=True)
    rays = count("Rays", 200, 1, 2000, scale="log", color="orange", more=True)
    plane = slider("Dashed plane", 40, -45, 65, "mm", more=True)
    labels = toggle("Name the nodes", True, more=True)


@lru_cache(maxsize=2)
def _rays(light: tuple[tuple[str, Any], ...]) -> Rays:
    """The beam, the bright ray, and a ray beside the axis. They are kept while the lens is changed."""
    controls = FIGURE.controls(**dict(light))
    heights = controls.beam_width * (midpoints(controls.rays * controls.beam) - 0.5)
    jones = jones_vector(controls)
    # In the plane s and p never mix, so equal parts of them carry the same power as unpolarized light.
    batches = [
        Rays.of(*aim(controls, np.outer(up, (1, 0)), START), controls.wavelength, jones=state)
        for up, state in ((heights, (1, 1) if jones is None else jones), (controls.height, jones))
    ]
    return Rays.join([*batches, Rays.of((-START, _BESIDE), wavelength=controls.wavelength, jones=(0, 1))])


def _crossings(tree: RayTree, x: float) -> tuple[Ints, Floats]:
    """The rows that cross the plane going right, and their places in phase space."""
    ahead = tree.direction[:, 0]
    run = (x - tree.start[:, 0]) / np.where(ahead > 1e-9, ahead, np.nan)
    rows = np.flatnonzero((run >= 0) & (run < tree.length))
    sine = tree.direction[rows, 1]
    return rows, np.stack([tree.start[rows, 1] + run[rows] * sine, tree.index[rows] * sine], axis=1)


def _strand(beam: RayTree, rows: Ints, points: Floats, color: str, size: float, name: str) -> Mark:
    """Neighboring rays that came the same way are joined into a curve, once there are enough of them."""
    name = name if len(rows) else ""
    if len(beam.rays) < 40:
        return Points(points, color, 2.5 + size, name=name)
    way = beam.meetings[rows].astype(np.int64) * (len(beam.rays) + 1) + beam.root[rows]
    order = np.argsort(way, kind="stable")
    breaks = np.flatnonzero((np.diff(way[order]) != 1) | (abs(np.diff(points[order, 1])) > 0.25)) + 1
    return Curve(points[order], color, size, min(1, size / 2), breaks=breaks.tolist(), name=name)


def _phase_space(controls: Settings, beam: RayTree, bright: RayTree, color: str) -> Plot:
    (x, y, _), (ahead, up, _) = beam.rays.origin.T, beam.rays.direction.T
    before = np.stack([y - x * up / ahead, up], axis=1)  # at the lens's center, were it not there
    rows, points = _crossings(beam, controls.plane)
    ghost = beam.reflections[rows] > 0
    lit, dots = _crossings(bright, controls.plane)
    marks = [
        Curve(before, color, 2, 0.5, dashed=True, name="arriving" * controls.beam),
        _strand(beam, rows[ghost], points[ghost], "muted", 1, "ghost reflections"),
        _strand(beam, rows[~ghost], points[~ghost], color, 3, "beam"),
        Points(dots, "amber", 9, np.where(bright.reflections[lit] > 0, 0.5, 1), tags=bright.twin[lit]),
    ]
    reach = np.abs(np.concatenate([points[~ghost], dots[bright.reflections[lit] == 0], before]))
    height, sine = reach.max(axis=0, initial=0)
    height, sine = min(max(round_up(1.05 * height + 1), 20), 100), 0.6 if sine < 0.58 else 1.2
    axes = Axis("height y", -height, height, "mm"), Axis("n sin θ", -sine, sine)
    return Plot(marks, *axes, "Phase space")


def _focal_length(lens: Lens, tree: RayTree, wavelength: float) -> Readout:
    """From the ray beside the axis. The lensmaker's equation is the theory."""
    rows = passed(tree, 2) & (tree.source == 2)
    if not rows.any():  # the depth is too small to let it through
        tree = retrace(lens, tree.rays[-1:], depth=1, ghosts=False)
        rows = passed(tree, 2)
    slope = float(tree.direction[rows, 1][0])
    measured = -_BESIDE / slope if abs(slope) > 1e-6 * _BESIDE else None
    theory = measured and design_focal_length(lens, wavelength=wavelength)
    return Readout("focal_length", measured, "Focal length", "mm", theory)


def _scene(controls: Settings, lens: Lens) -> Scene:
    origin, direction = (np.ravel(each).tolist() for each in aim(controls, (0, 0), START))
    light: dict[str, Any] = {"position": origin, "direction": direction, "wavelength": controls.wavelength}
    light["count"] = min(controls.rays, 100)
    if controls.polarization != "unpolarized":
        light["polarization"] = controls.polarization_angle
        light["ellipticity"] = 45 * (controls.polarization == "circular")
    if controls.source == "parallel":
        return Scene([lens], [Beam(height=controls.beam_width, **light)], depth=controls.depth)
    spread = math.degrees(math.atan2(controls.beam_width / 2, controls.distance))
    return Scene([lens], [PointSource(half_angle=spread, **light)], depth=controls.depth)


def draw(controls: Settings, _quality: Quality) -> Frame:
    lens, fitted = build_lens(controls)
    rays = _rays(tuple((name, getattr(controls, name)) for name in _LIGHT))
    tree = retrace(Scene([lens], depth=controls.depth, min_power=0), rays)
    beam, bright = by_source(tree, 0), by_source(tree, 1)
    subtree, color = Subtree(bright, EXTENT), wavelength_hex(controls.wavelength)
    origin, point = bright.start[0], controls.source == "point"
    grip = origin + bright.direction[0] * (controls.distance - 28) * point
    marks = [
        axis_line(),
        beam_mark(beam, controls.beam_width / controls.rays, color, boost=1.5),
        *element_marks(lens, LENS_COLORS),
        Lines([(controls.plane, -29, controls.plane, 29)], "muted", 1.25, 0.8, dashed=True),
        *subtree.marks(nodes=controls.labels),
        Handle("ray", (grip[0], grip[1]), "The bright ray", "amber", "y"),
        Handle("plane", (controls.plane, 29), "The plane of the phase-space plot", "muted", "x"),
        *[Handle("source", (origin[0], origin[1]), "The point source", "orange")] * point,
    ]
    through = (beam.fate == Fate.ESCAPED) & (beam.reflections == 0) & (beam.meetings > 0)
    share = beam.power[through].sum() / beam.ledger.emitted if controls.beam else None
    focal, table, ledger = _focal_length(lens, tree, controls.wavelength), subtree.table(), bright.ledger
    readouts = [
        focal,
        Readout("transmitted", share, "Beam passed with no reflection" * controls.beam, "%"),
        Readout("outputs", subtree.share[list(subtree.outputs)].tolist(), unit="%"),
        *(Readout(fate, getattr(ledger, fate), unit="%") for fate in ("escaped", "absorbed", "cut")),
    ]
    note = "The beam’s ghosts are drawn brighter than they are." * controls.beam
    if not focal.value:
        note = "Parallel light leaves this lens parallel, so it has no focal length."
    shares = "; ".join(f"{row.label}, {row.value}" for row in table.rows[:-1])
    return Frame(
        {"scene": Stage(marks, EXTENT), "power": table, "phase": _phase_space(controls, beam, bright, color)},
        readouts,
        f"A {lens.type} lens with a focal length of {focal.text}. A ray aimed {controls.height:g} mm from "
        f"its center shares out its power: {shares}.",
        note=f"{fitted} {note}".strip(),
        idle=() if controls.beam else ("rays", "beam_width"),
        chosen={"type": lens.type},
        data=lambda: {"bright ray": ray_columns(bright), "beam": ray_columns(beam)},
        scene=lambda: _scene(controls, lens),
    )


def _move_ray(controls: Settings, to: Gesture) -> dict[str, float]:
    cos, sin = math.cos(math.radians(controls.tilt)), math.sin(math.radians(controls.tilt))
    up, ahead = to.y * cos - to.x * sin, to.x * cos + to.y * sin
    spread = controls.distance / max(controls.distance + ahead, 1) if controls.source == "point" else 1
    return {"height": up * spread}


def _move_source(_controls: Settings, to: Gesture) -> dict[str, float]:
    return {"distance": math.hypot(to.x, to.y), "tilt": math.degrees(math.atan2(-to.y, -to.x))}


FIGURE = Figure(
    "lens",
    "One ray in, a tree of rays out",
    "Drag the bright ray and follow the faint ones that branch from it at every face.",
    Settings,
    draw,
    Layout(("scene power", "scene phase"), (2.42, 1), (1, 1.15), aspect=2.25),
    {"ray": _move_ray, "plane": lambda _, to: {"plane": to.x}, "source": _move_source},
)
