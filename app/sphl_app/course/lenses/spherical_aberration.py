"""Why a spherical lens has no single focus, and three ways to make the blur smaller."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sphl_app.course.lenses._rays import axis_crossing, passed
from sphl_app.kit.angles import heading
from sphl_app.kit.controls import Controls, slider, toggle
from sphl_app.kit.definition import Figure, Layout, Quality
from sphl_app.kit.frame import Action, Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import (
    LENS_COLORS,
    axis_line,
    beam_mark,
    element_marks,
    ray_columns,
    ray_segments,
)
from sphl_app.kit.quantities import quantity
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.planes import Crossings, crossings
from sphl_core.analysis.seidel import Interface, predict
from sphl_core.analysis.spots import best_focus, spot
from sphl_core.arrays import Floats
from sphl_core.elements.design import lens_from_focal_length
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.light.rays import Rays
from sphl_core.sources.shapes import Beam
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace

FOCAL_LENGTH, THICKNESS, RADIUS = 60, 10, 17  # mm
START = -60
WINDOW = 2.5  # mm from the axis that the screen's two views show, unless magnified
ZONES = np.array([1e-5, 1, -1, 0.3, -0.3])  # single rays, in radii of the beam: the first finds the focus
SLICE, SINGLE, DISK = range(3)  # the sources that are traced together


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
def _lens(shape: float, conic: float, index: float) -> tuple[Lens, list[Mark]]:
    """Centered on the origin. The conic constant belongs to the more curved face."""
    lens = lens_from_focal_length(
        FOCAL_LENGTH,
        shape,
        thickness=THICKNESS,
        rim=CylinderRim(RADIUS),
        material=index,
        position=(-THICKNESS / 2, 0, 0),
    )
    lens = replace(lens, conic1=conic) if shape >= 0 else replace(lens, conic2=conic)
    return lens, element_marks(lens, {"first" if shape >= 0 else "second": LENS_COLORS["second"]})


@lru_cache(maxsize=2)
def _light(aperture: float, count: int) -> tuple[Beam, Rays]:
    """A slice of the beam to draw, single rays, and the whole round beam for the spot."""
    beam = Beam(position=(START, 0, 0), height=aperture, count=count, polarization=45)
    single = Rays.of(
        np.stack([np.full(len(ZONES), START), aperture / 2 * ZONES], 1), jones=(1, 1), power=1 / count
    )
    return beam, Rays.join([beam.rays(), single, replace(beam, planar=False).rays()])


def _fan(hits: Crossings, window: float) -> Plot:
    heights = hits.tree.rays.origin[hits.tree.root[hits.row], 1]
    points = np.stack([heights, hits.y], 1)
    edge = abs(heights) == abs(heights).max(initial=0)
    marks: list[Mark] = [Curve(points[hits.source == SLICE], "orange", 2.5), Points(points[edge], "amber", 7)]
    axes = Axis("height at the lens", -16.5, 16.5, "mm"), Axis("on the screen", -window, window, "mm")
    return Plot(marks, *axes, "Ray fan")


def _spot_view(hits: Crossings, size: float, window: float) -> Stage:
    ring: Floats = size * heading(np.linspace(0, 360, 49))
    marks: list[Mark] = [
        Points(np.stack([hits.z, hits.y], 1), "orange", 2.4, 0.8),
        Curve(ring, "green", 1.5, dashed=True),
    ]
    return Stage(marks, (-window, window, -window, window), "Spot", "on the screen")


def _measured(length: float) -> float:
    """Lengths under a nanometer are the rounding of the trace."""
    return length if abs(length) >= 1e-6 else 0.0


def draw(controls: Settings, quality: Quality) -> Frame:
    lens, glass = _lens(controls.shape, controls.conic, controls.index)
    beam, rays = _light(controls.aperture, 250 if quality is Quality.DRAFT else 700)
    tree = trace(lens, rays, depth=3, ghosts=False)
    through = passed(tree, 2)
    behind = crossings(tree, 15.0)
    best = best_focus(behind[through[behind.row] & (behind.source == DISK)])
    assert best is not None  # rays near the axis always pass, and converge
    screen = best.point[0] if controls.autofocus else controls.screen
    hits = crossings(tree, screen)
    hits = hits[through[hits.row]]
    on_screen = hits[hits.source == DISK]
    blur = spot(on_screen)
    size = _measured(blur.size if blur else 0)

    zone = tree.root - beam.count
    focus = float(axis_crossing(tree, np.flatnonzero(through & (zone == 0)))[0])
    edge = axis_crossing(tree, np.flatnonzero(through & (zone == 1))).tolist()
    shortfall = _measured(focus - edge[0]) if edge else None
    segments, single = ray_segments(tree), tree.source == SINGLE
    marks = [
        axis_line(),
        beam_mark(tree, controls.aperture / beam.count, rows=tree.source == SLICE),
        *glass,
        Lines(segments[single & (zone > 2)], "violet", 1.25, 0.9, rays=True),
        Lines(segments[(zone == 1) | (zone == 2)], "amber", 1.25, 0.9, rays=True),
        Lines([(screen, -19, screen, 19)], "green", 1.5, dashed=True),
        Points([(focus, 0)], "violet", 7),
        Lines([(focus, 0, focus, -10)], "violet", 1, 0.7),
        Label((focus, -10), "central rays meet", "violet", offset=(0, -10)),
        Label((screen, 19), "screen", "green", "left", (16, 0)),
        Handle("screen", (screen, 19), "The screen", "green", "x"),
        Handle("beam", (-17, controls.aperture / 2), "The edge of the beam", "orange", "y"),
    ]
    for x in edge:
        marks += [
            Points([(x, 0)], "amber", 7),
            Lines([(x, 0, x, -14)], "amber", 1, 0.7),
            Label((x, -14), "edge rays meet", "amber", "right", (6, -10)),
        ]

    first, second = (1 / radius if radius else 0 for radius in (lens.r1, lens.r2))
    theory = predict(
        [Interface(first, THICKNESS, controls.index, lens.conic1), Interface(second, 0, 1, lens.conic2)]
    )
    third = _measured(theory.shortfall(controls.aperture / 2))
    readouts = [
        Readout("spot_radius", size, "Spot radius (rms)", "mm", color="green"),
        Readout("shortfall", shortfall, "Edge rays fall short by", "mm", third, color="amber"),
        Readout("f_number", FOCAL_LENGTH / controls.aperture),
        Readout("paraxial_focus", focus, unit="mm", theory=THICKNESS / 2 + theory.back_focal_distance),
        Readout("best_focus", best.point[0], unit="mm"),
    ]
    actions = [Action("Turn the lens round", {"shape": 0 - controls.shape})] if controls.shape else []
    actions.append(Action("Perfect hyperbola", {"shape": -1, "conic": -(controls.index**2)}))
    if not controls.autofocus:
        actions.append(Action("Refocus", {"autofocus": True}))
    window = WINDOW / controls.magnify
    return Frame(
        {
            "scene": Stage(marks, (-20, 76, -22, 22)),
            "spot": _spot_view(on_screen, size, window),
            "fan": _fan(hits, window),
        },
        readouts,
        f"A beam {controls.aperture:g} mm wide passes a {lens.type} lens of focal length {FOCAL_LENGTH} mm. "
        f"On a screen {screen:.1f} mm from the lens it makes a spot of radius {quantity(size, 'mm')}.",
        note="The theory is of third order, so it is exact only for a narrow beam."
        if edge
        else "The edge rays are totally reflected inside the lens.",
        actions=actions,
        data=lambda: {"rays": ray_columns(tree)},
        scene=lambda: Scene([lens], [replace(beam, count=math.ceil(2 * controls.aperture))]),
    )


FIGURE = Figure(
    "spherical-aberration",
    "A sphere is not quite the right shape",
    "Narrow the beam, bend the lens or reshape its face, and watch the caustic shrink toward a point.",
    Settings,
    draw,
    Layout(("scene spot", "scene fan"), (2.5, 1), (1, 1.15), aspect=2.4),
    {
        "screen": lambda _, to: {"screen": to.x, "autofocus": False},
        "beam": lambda _, to: {"aperture": 2 * to.y},
    },
)
