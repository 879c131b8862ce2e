"""The lens in space: a round beam, the subtree of one skew ray, and the spot on a screen."""

import numpy as np

from sphl_app.course.lenses._lens import LensControls, aim, build_lens, light_sources
from sphl_app.kit import Layout, Paths, Sketch, count, figure, quantity, slider, toggle
from sphl_app.kit.angles import heading
from sphl_app.kit.marks import Mark
from sphl_app.kit.optics import LENS_COLORS
from sphl_app.kit.quantities import round_up
from sphl_app.kit.space import Camera, Orbit, electric_vectors, floor, triad, wave_along
from sphl_app.kit.subtree import branch_tags
from sphl_core import Scene
from sphl_core.analysis.planes import Crossings
from sphl_core.analysis.spots import Spot, best_focus, spot
from sphl_core.arrays import Floats
from sphl_core.light.color import wavelength_hex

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


def _grip(s: Settings, height: float, side: float) -> Floats:
    """The point by which such a ray is held: its start, or 24 mm before the lens if it comes from a point."""
    start, direction = aim(s, START, height, side)
    return start + np.multiply(direction, 1 - 24 / s.distance if s.source == "point" else 0)


def _skewness(paths: Paths) -> float:
    """The last ray's moment about the axis, n·(y·d_z − z·d_y), which no surface of revolution can change."""
    (_, y, z), (_, up, across) = paths.start[-1], paths.direction[-1]
    return round(float(paths.index[-1] * (y * across - z * up)), 10) + 0.0


def _field(camera: Camera, path: Paths) -> list[Mark]:
    """Along a path that meets the lens."""
    marks: list[Mark] = []
    starts, ends, paths = path.start, path.extended(45), path.optical_path - path.length[0]
    run = min(path.length[0], START)  # a far point source would need a hundred waves
    starts[0], paths[0] = ends[0] - run * path.direction[0], -run
    for row in np.flatnonzero((path.length > 0) & np.isfinite(paths)):
        field, wavelength = 5.5 * path.field[row], DRAWN_WAVELENGTH / path.index[row]
        wave = wave_along(starts[row], ends[row], field, wavelength, paths[row] / DRAWN_WAVELENGTH)
        marks += electric_vectors(camera, *wave, "violet")
    return marks


def _spot_diagram(s: Settings, sketch: Sketch, hits: Crossings, patch: Spot | None, bright: Paths) -> None:
    """As seen from the lens, about the center of the light."""
    if patch is None:
        stage = sketch.stage("spot", (-1, 1, -1, 1), "Spot diagram", unit="")
        stage.label((0, 0), "No light of the beam gets here")
        return
    lit = bright.after(2).reflected(0).crossing(s.plane)[:1]
    dots, chosen = (np.stack([each.z - patch.z, each.y - patch.y], 1) for each in (hits, lit))
    reach = round_up(max(1.1 * min(abs(dots).max(), 5 * patch.size), 1e-4))
    stage = sketch.stage("spot", (-reach, reach, -reach, reach), "Spot diagram", "on the screen")
    stage.points(dots[np.unique(hits.number, return_index=True)[1]], wavelength_hex(s.wavelength), 2.4, 0.75)
    stage.curve(patch.size * heading(np.linspace(0, 360, 49)), "ink", 1, 0.7, dashed=True)
    stage.label((patch.size, 0), "rms", "muted", "left", (5, 0), 11)
    stage.points(chosen, "amber", 11, shape="ring", tags=branch_tags(bright, bright.behind(lit)))


@figure(
    Settings,
    "A lens in three dimensions",
    "Drag the background to walk round the lens, then slide the screen through the focus and watch the spot.",
    Layout(("scene power", "scene spot"), (2.42, 1), (1, 1.15), aspect=2.1),
)
def draw(s: Settings, sketch: Sketch) -> None:
    (lens, fitted), (bundle, ray) = build_lens(s), light_sources(s, START, s.rays, s.height, s.side)
    scene = Scene([lens], [bundle, ray], depth=max(s.depth, 1), min_power=0)  # the beam must reach the screen
    beam, bright = sketch.trace_alone(scene, bundle, ghosts=False), sketch.trace_alone(scene, ray, s.depth)
    hits = beam.after(2).reflected(0).crossing(s.plane)
    patch, focus, polarized = spot(hits), best_focus(hits), s.polarization != "unpolarized"

    camera = Camera.of(s, (2, -2, 0), (112, 72))
    stage = sketch.stage("scene", camera)
    stage.add(floor(camera, -24, (-50, 60), (-20, 20), 10))
    stage.lines(camera.segments((-1000, 0, 0), (1000, 0, 0)), "muted", 1, 0.35)
    corners = [(s.plane, y, z) for y, z in ((-HALF, -HALF), (-HALF, HALF), (HALF, HALF), (HALF, -HALF))]
    stage.curve(camera.project(corners), "muted", 1.25, 0.8, fill=0.1, closed=True)
    with stage.inside(lens, faces=LENS_COLORS, steps=24 if sketch.draft else 40):
        if s.beam:
            stage.beam(beam, s.beam_width, wavelength_hex(s.wavelength))
    sketch.show("power", stage.subtree(bright, nodes=s.labels).table())
    stage.add(triad(camera))
    if s.vectors and polarized and len(bright) > 1:
        stage.add(_field(camera, bright.reflected(0)))
    stage.handle("height side", lambda *offsets: camera.at(_grip(s, *offsets)), "The bright ray")
    corner = stage.handle("plane", lambda x: camera.at((x, HALF, -HALF)), "The screen")
    stage.label(corner, "Screen", offset=(0, 22))
    _spot_diagram(s, sketch, hits, patch, bright)

    outputs, skew = bright.escaped - bright.emitted, _skewness(bright.emitted)
    last = _skewness(outputs) if outputs else None
    sketch.readout("spot_size", patch.size if patch else None, "Spot radius (rms)", "mm", color="orange")
    sketch.readout("best_focus", focus.point[0] if focus else None, "Smallest spot at", "mm")
    sketch.readout("skewness", last, "Ray’s skewness, last output", "mm", skew, color="amber")
    kind = "a skew ray, which never meets the axis" if skew else "in a plane with the axis"
    sketch.describe(f"A {lens.type} lens in 3D, in a beam tilted by {s.tilt:g}°. The bright ray is {kind}.")
    if patch:
        sketch.describe(f"On the screen the beam has an rms radius of {quantity(patch.size, 'mm')}.")
    sketch.note(fitted)
    sketch.note("No ray of the beam goes straight through to the screen.", when=not patch)
    sketch.note("The rays leave parallel, so they have no focus.", when=patch and not focus)
    sketch.note("The bright ray has no output.", when=not outputs)
    sketch.note(
        "The field’s wavelength is drawn tens of thousands of times too long.", s.vectors and polarized
    )
    sketch.idle("vectors", when=not polarized)
    if focus and SCREEN[0] <= focus.point[0] <= SCREEN[1]:
        sketch.action("Focus the screen", plane=round(focus.point[0], 3))
    sketch.chosen["type"] = lens.type
