"""The lens in space: a round beam, the subtree of one skew ray, and the spot on a screen."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.course.lenses._lens import LensControls, aim, build_lens, jones_vector
from sphl_app.kit.controls import count, slider, toggle
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Action, Frame, Readout
from sphl_app.kit.marks import Curve, Glow, Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import LENS_COLORS, ray_columns
from sphl_app.kit.quantities import quantity, round_up
from sphl_app.kit.solids import solid_marks
from sphl_app.kit.space import Camera, Orbit, electric_vectors, floor, triad, wave_along
from sphl_app.kit.subtree import Subtree
from sphl_app.kit.views import Stage
from sphl_core.analysis.planes import Crossings, crossings
from sphl_core.analysis.spots import Spot, best_focus, spot
from sphl_core.arrays import Floats
from sphl_core.elements.lens import Lens
from sphl_core.light.color import wavelength_hex
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints
from sphl_core.sources import shapes
from sphl_core.tracing.memory import retrace
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tree import Fate, RayTree

START = 52  # mm from the lens's center back to where a parallel beam starts
SCREEN = (22, 90)  # the range of the screen's place
HALF = 15  # mm from the screen's center to its sides
DRAWN_WAVELENGTH = 18  # mm


class Settings(Orbit, LensControls):
    tilt = slider("Tilt", 8, -45, 45, "°", stops=((0, ""),), color="orange")
    beam_width = slider("Beam width", 24, 1, 60, "mm", color="orange", more=True)
    plane = slider("Screen", 41.2, *SCREEN, "mm")
    depth = count("Depth", 3, 0, 12)
    height = slider("Bright ray, up", 8, -30, 30, "mm", color="amber", more=True)
    side = slider("Bright ray, sideways", 8, -30, 30, "mm", stops=((0, ""),), color="amber", more=True)
    beam = toggle("Show the beam", True, color="orange", more=True)
    rays = count("Rays", 500, 1, 2000, scale="log", color="orange", more=True)
    vectors = toggle("Show the electric field", False, color="amber", more=True)
    labels = toggle("Name the nodes", False, more=True)


def _camera(controls: Settings) -> Camera:
    return Camera.of(controls, (2, -2, 0), (112, 72))


def _rays(controls: Settings, across: ArrayLike) -> Rays:
    return Rays.of(*aim(controls, across, START), controls.wavelength, jones=jones_vector(controls))


def _disk(width: float, rays: int) -> Floats:
    """Points on a sunflower's spiral, which gives each an equal part of the disk."""
    disk = width / 2 * np.sqrt(midpoints(rays)) * np.exp(1j * math.pi * (3 - 5**0.5) * np.arange(rays))
    return np.stack([disk.real, disk.imag], 1)


def _through(tree: RayTree, plane: float) -> Crossings:
    """The rays that went straight through the lens, on the screen's plane."""
    hits = crossings(tree, plane)
    return hits[(tree.meetings[hits.row] == 2) & (tree.reflections[hits.row] == 0)]


def _skewness(tree: RayTree, row: int) -> float:
    """The ray's moment about the axis, n·(y·d_z − z·d_y), which no surface of revolution can change."""
    (_, y, z), (_, up, across) = tree.start[row], tree.direction[row]
    return round(float(tree.index[row] * (y * across - z * up)), 10) + 0.0


def _field(camera: Camera, bright: RayTree) -> list[Mark]:
    """Along the path that goes straight through."""
    marks: list[Mark] = []
    ends = bright.extended(45)
    for row in np.flatnonzero((bright.reflections == 0) & (bright.length > 0)):
        waves = (bright.optical_path[row] - bright.length[0]) / DRAWN_WAVELENGTH
        start = bright.start[row]
        if row == 0:  # a far point source would need a hundred waves
            run = min(bright.length[0], START) if bright.length[0] < np.inf else 0
            start, waves = bright.end[0] - run * bright.direction[0], -run / DRAWN_WAVELENGTH
        if math.isfinite(waves):
            wave = wave_along(
                start, ends[row], 5.5 * bright.field[row], DRAWN_WAVELENGTH / bright.index[row], waves
            )
            marks += electric_vectors(camera, *wave, "violet")
    return marks


def _spot_diagram(hits: Crossings, patch: Spot | None, bright: Crossings, color: str) -> Stage:
    """As seen from the lens, about the center of the light."""
    if patch is None:
        return Stage(
            [Label((0, 0), "No light of the beam gets here")], (-1, 1, -1, 1), "Spot diagram", unit=""
        )
    dots, chosen = (np.stack([each.z - patch.z, each.y - patch.y], 1) for each in (hits, bright))
    reach = round_up(max(1.1 * min(abs(dots).max(), 5 * patch.size), 1e-4))
    turn = np.linspace(0, 2 * np.pi, 49)
    marks: list[Mark] = [
        Points(dots[np.unique(hits.number, return_index=True)[1]], color, 2.4, 0.75),
        Curve(patch.size * np.stack([np.cos(turn), np.sin(turn)], 1), "ink", 1, 0.7, dashed=True),
        Label((patch.size, 0), "rms", "muted", "left", (5, 0), 11),
        Points(chosen[:1], "amber", 11, shape="ring", tags=bright.row[:1]),
    ]
    return Stage(marks, (-reach, reach, -reach, reach), "Spot diagram", "on the screen")


def _scene(controls: Settings, lens: Lens) -> Scene:
    origin, direction = (tuple(np.ravel(each).tolist()) for each in aim(controls, (0, 0), START))
    source: shapes.Bundle = shapes.Beam(height=controls.beam_width)
    if controls.source == "point":
        source = shapes.PointSource(
            half_angle=math.degrees(math.atan2(controls.beam_width / 2, controls.distance))
        )
    state: dict[str, dict[str, Any]] = {
        "linear": {"polarization": controls.polarization_angle},
        "circular": {"ellipticity": 45},
    }
    given: dict[str, Any] = {"position": origin, "direction": direction} | state.get(
        controls.polarization, {}
    )
    source = replace(source, wavelength=controls.wavelength, count=controls.rays, planar=False, **given)
    return Scene([lens], [source], depth=controls.depth)


def draw(controls: Settings, quality: Quality) -> Frame:
    (lens, fitted), camera, x = build_lens(controls), _camera(controls), controls.plane
    beam = retrace(lens, _rays(controls, _disk(controls.beam_width, controls.rays)), depth=12, ghosts=False)
    bright = retrace(
        lens, _rays(controls, (controls.height, controls.side)), depth=controls.depth, min_power=0
    )
    subtree, color = Subtree(bright, camera.extent, camera.project), wavelength_hex(controls.wavelength)
    hits = _through(beam, x)
    patch, focus = spot(hits), best_focus(hits)

    behind, in_front = solid_marks(camera, lens, LENS_COLORS, steps=40 if quality is Quality.FINE else 24)
    corners = [(x, -HALF, -HALF), (x, -HALF, HALF), (x, HALF, HALF), (x, HALF, -HALF)]
    marks: list[Mark] = [
        floor(camera, -24, (-50, 60), (-20, 20), 10),
        Lines(camera.segments((-1000, 0, 0), (1000, 0, 0)), "muted", 1, 0.35),
        Curve(camera.project(corners), "muted", 1.25, 0.8, fill=0.1, closed=True),
        *behind,
    ]
    if controls.beam:
        levels = beam.power * len(beam.rays) / beam.ledger.emitted
        marks.append(Glow(camera.rays(beam), levels, controls.beam_width / len(beam.rays), color))
    marks += [*in_front, *subtree.marks(nodes=controls.labels), *triad(camera)]
    polarized = controls.polarization != "unpolarized"
    if controls.vectors and polarized:
        marks += _field(camera, bright)
    marks += [
        Label(camera.at(corners[3]), "Screen", offset=(0, 22)),
        Handle("ray", camera.at(_grip(controls, controls.height, controls.side)), "The bright ray", "amber"),
        Handle("plane", camera.at(corners[3]), "The screen"),
    ]

    outputs = np.flatnonzero((bright.fate == Fate.ESCAPED) & (bright.meetings > 0))
    skewness = _skewness(bright, int(outputs[-1])) if len(outputs) else None
    readouts = [
        Readout("spot_size", patch.size if patch else None, "Spot radius (rms)", "mm", color="orange"),
        Readout("best_focus", focus.point[0] if focus else None, "Smallest spot at", "mm"),
        Readout(
            "skewness", skewness, "Ray’s skewness, last output", "mm", _skewness(bright, 0), color="amber"
        ),
    ]
    notes = [fitted] * bool(fitted)
    notes += ["No ray of the beam goes straight through to the screen."] * (patch is None)
    notes += ["The rays leave parallel, so they have no focus."] * (patch is not None and focus is None)
    notes += ["The bright ray has no output."] * (skewness is None)
    notes += ["The field’s wavelength is drawn tens of thousands of times too long."] * (
        controls.vectors and polarized
    )
    kind = "a skew ray, which never meets the axis" if _skewness(bright, 0) else "in a plane with the axis"
    size = f" On the screen the beam has an rms radius of {quantity(patch.size, 'mm')}." if patch else ""
    reachable = focus is not None and SCREEN[0] <= focus.point[0] <= SCREEN[1]
    return Frame(
        {
            "scene": camera.stage(marks),
            "power": subtree.table(),
            "spot": _spot_diagram(hits, patch, _through(bright, x), color),
        },
        readouts,
        f"A {lens.type} lens in 3D, in a beam tilted by {controls.tilt:g}°. The bright ray is {kind}.{size}",
        " ".join(notes),
        idle=() if polarized else ("vectors",),
        actions=[Action("Focus the screen", {"plane": round(focus.point[0], 3)})]
        if focus and reachable
        else [],
        chosen={"type": lens.type},
        data=lambda: {"bright ray": ray_columns(bright), "beam": ray_columns(beam)},
        scene=lambda: _scene(controls, lens),
    )


def _grip(controls: Settings, height: float, side: float) -> Floats:
    """The point by which such a ray is held: its start, or 24 mm before the lens if it comes from a point."""
    origin, direction = (np.ravel(each) for each in aim(controls, (height, side), START))
    return origin + direction * (1 - 24 / controls.distance if controls.source == "point" else 0)


def _move_ray(controls: Settings, to: Gesture) -> dict[str, float]:
    height, side = controls.height, controls.side
    here = _grip(controls, height, side)
    moves = np.array([_grip(controls, height + 1, side), _grip(controls, height, side + 1)]) - here
    gain = np.linalg.norm(moves, axis=1)
    up, across = _camera(controls).steps_to((to.x, to.y), here, moves / gain[:, None]) / gain
    return {"height": height + up, "side": side + across}


def _move_plane(controls: Settings, to: Gesture) -> dict[str, float]:
    along = _camera(controls).steps_to((to.x, to.y), (controls.plane, HALF, -HALF), (1, 0, 0))
    return {"plane": controls.plane + along[0]}


FIGURE = Figure(
    "lens-3d",
    "A lens in three dimensions",
    "Drag the background to walk round the lens, then slide the screen through the focus and watch the spot.",
    Settings,
    draw,
    Layout(("scene power", "scene spot"), (2.42, 1), (1, 1.15), aspect=2.1),
    {"ray": _move_ray, "plane": _move_plane},
)
