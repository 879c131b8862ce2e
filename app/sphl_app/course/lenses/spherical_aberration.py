"""Why a spherical lens has no single focus, and three ways to make the blur smaller."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from sphl_app.kit import Axis, Controls, Layout, Paths, Sketch, figure, slider, toggle
from sphl_app.kit.angles import heading
from sphl_app.kit.optics import LENS_COLORS
from sphl_core import Beam, CylinderRim, Lens, RaySource, Scene
from sphl_core.analysis.planes import Crossings
from sphl_core.analysis.seidel import predict_lens
from sphl_core.analysis.spots import best_focus, spot
from sphl_core.arrays import Floats
from sphl_core.elements.design import lens_from_focal_length

FOCAL_LENGTH, THICKNESS, RIM = 60, 10, CylinderRim(17)  # mm
START = -60
WINDOW = 2.5  # mm from the axis that the screen's two views show, unless magnified
NEAR = RaySource(position=(START, 1e-4, 0), polarization=45)  # it finds the focus


class Settings(Controls):
    aperture = slider("Beam width", 30, 4, 32, "mm", color="orange")
    shape = slider(
        "Bending", -1, -1.5, 1.5, stops=((-1, "flat first"), (0, "even"), (1, "flat last")), color="blue"
    )
    conic = slider("Conic constant", 0, -4, 0, stops=((-1, "parabola"), (0, "sphere")), color="pink")
    index = slider("Index", 1.5, 1.5, 2, color="glass", more=True)
    autofocus = toggle("Keep the screen at the smallest spot", True, color="green", more=True)
    screen = slider("Screen", 50, 20, 80, "mm", color="green", more=True, when={"autofocus": (False,)})
    magnify = slider("Magnify the spot", 1, 0.25, 1000, "×", scale="log", stops=((1, ""),), more=True)


@lru_cache(maxsize=4)
def _lens(shape: float, conic: float, index: float) -> Lens:
    """Centered on the origin. The conic constant belongs to the more curved face."""
    place = (-THICKNESS / 2, 0, 0)
    lens = lens_from_focal_length(
        FOCAL_LENGTH, shape, thickness=THICKNESS, rim=RIM, material=index, position=place
    )
    return replace(lens, conic1=conic) if shape >= 0 else replace(lens, conic2=conic)


@lru_cache(maxsize=2)
def _beams(aperture: float, count: int) -> list[Beam]:
    """The whole round beam, a slice of it, the two rays at its edge, and two near its center."""
    beam = Beam(position=(START, 0, 0), height=aperture, count=count, polarization=45)
    pairs = [replace(beam, height=2 * zone * aperture, count=2, power=2 / count) for zone in (1, 0.3)]
    return [replace(beam, planar=False), beam, *pairs]


def _fan(light: Paths, screen: float) -> Floats:
    """Each ray's height at the lens and on the screen."""
    hits = light.through(2).crossing(screen)
    return np.stack([light.emitted.start[light.behind(hits).number, 1], hits.y], 1)


def _spot_view(sketch: Sketch, hits: Crossings, size: float, window: float) -> None:
    stage = sketch.stage("spot", (-window, window, -window, window), "Spot", "on the screen")
    stage.points(np.stack([hits.z, hits.y], 1), "orange", 2.4, 0.8)
    stage.curve(size * heading(np.linspace(0, 360, 49)), "green", 1.5, dashed=True)


def _measured(length: float) -> float:
    """Lengths under a nanometer are the rounding of the trace."""
    return length if abs(length) >= 1e-6 else 0.0


@figure(
    Settings,
    "A sphere is not quite the right shape",
    "Narrow the beam, bend the lens or reshape its face, and watch the caustic shrink toward a point.",
    Layout(("scene spot", "scene fan"), (2.5, 1), (1, 1.15), aspect=2.4),
)
def draw(s: Settings, sketch: Sketch) -> None:
    lens, (disk, *drawn) = _lens(s.shape, s.conic, s.index), _beams(s.aperture, 250 if sketch.draft else 700)
    light = sketch.trace(Scene([lens], drawn, depth=3), disk, NEAR, ghosts=False)
    (beam, outer, inner), passed = map(light.of, drawn), light.of(disk).through(2)
    best = best_focus(passed.crossing(15))
    assert best is not None  # rays near the axis always pass, and converge
    screen = best.point[0] if s.autofocus else s.screen
    blur = spot(hits := passed.crossing(screen))
    size, focus = _measured(blur.size if blur else 0), float(light.of(NEAR).through(2).x_at()[0])
    edge = next(iter(outer.through(2).x_at().tolist()), None)

    stage = sketch.stage("scene", (-20, 76, -22, 22))
    stage.axis()
    stage.beam(beam, s.aperture)
    stage.elements(lens, faces={"first" if s.shape >= 0 else "second": LENS_COLORS["second"]})
    stage.rays(inner, "violet", 1.25, 0.9)
    stage.rays(outer, "amber", 1.25, 0.9)
    stage.lines([(screen, -19, screen, 19)], "green", 1.5, dashed=True)
    stage.dot(focus, 0, "violet", 7)
    stage.line((focus, 0), (focus, -10), "violet", 1, 0.7)
    stage.label((focus, -10), "central rays meet", "violet", offset=(0, -10))
    stage.label((screen, 19), "screen", "green", "left", (16, 0))
    if edge is not None:
        stage.dot(edge, 0, "amber", 7)
        stage.line((edge, 0), (edge, -14), "amber", 1, 0.7)
        stage.label((edge, -14), "edge rays meet", "amber", "right", (6, -10))
    stage.grip(
        "screen", (screen, 19), lambda to: {"screen": to.x, "autofocus": False}, "The screen", "green", "x"
    )
    stage.handle("aperture", lambda width: (-17, width / 2), "The edge of the beam")

    window, fan = WINDOW / s.magnify, _fan(beam | outer, screen)
    _spot_view(sketch, hits, size, window)
    axes = Axis("height at the lens", -16.5, 16.5, "mm"), Axis("on the screen", -window, window, "mm")
    plot, heights = sketch.plot("fan", *axes, "Ray fan"), abs(fan[:, 0])
    plot.curve(fan[fan[:, 0].argsort()], "orange", 2.5)
    plot.points(fan[heights > heights.max(initial=0) - 1e-9], "amber", 7)

    theory, shortfall = predict_lens(lens), None if edge is None else _measured(focus - edge)
    radius = sketch.readout("spot_radius", size, "Spot radius (rms)", "mm", color="green")
    third = _measured(theory.shortfall(s.aperture / 2))
    sketch.readout("shortfall", shortfall, "Edge rays fall short by", "mm", third, color="amber")
    sketch.readout("f_number", FOCAL_LENGTH / s.aperture)
    sketch.readout("paraxial_focus", focus, unit="mm", theory=THICKNESS / 2 + theory.back_focal_distance)
    sketch.readout("best_focus", best.point[0], unit="mm")
    sketch.describe(
        f"A beam {s.aperture:g} mm wide passes a {lens.type} lens of focal length {FOCAL_LENGTH} mm."
    )
    sketch.describe(f"On a screen {screen:.1f} mm from the lens it makes a spot of radius {radius}.")
    sketch.note("The theory is of third order, so it is exact only for a narrow beam.", when=edge is not None)
    sketch.note("The edge rays are totally reflected inside the lens.", when=edge is None)
    if s.shape:
        sketch.action("Turn the lens round", shape=-s.shape)
    sketch.action("Perfect hyperbola", shape=-1, conic=-(s.index**2))
    if not s.autofocus:
        sketch.action("Refocus", autofocus=True)
