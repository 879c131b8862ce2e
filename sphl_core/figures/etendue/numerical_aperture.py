"""Coupling a lamp into a light guide, which keeps only the rays that its walls reflect totally."""

import math
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from sphl_core.analysis.planes import crossings
from sphl_core.arrays import Floats
from sphl_core.elements.blocks import Block
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.figures.etendue._phase import (
    Brushed,
    linked,
    move_plane,
    phase_plot,
    places,
    plane_marks,
    rectangle,
    strip,
)
from sphl_core.figures.kit.controls import slider, toggle
from sphl_core.figures.kit.figure import Figure, Gesture, Layout, Quality
from sphl_core.figures.kit.frame import Frame, Readout
from sphl_core.figures.kit.marks import Curve, Handle, Label, Lines, Mark, Points
from sphl_core.figures.kit.numbers import quantity
from sphl_core.figures.kit.optics import axis_line, element_marks, ray_columns
from sphl_core.figures.kit.views import Axis, Plot, Stage
from sphl_core.light.rays import Rays
from sphl_core.sources.shapes import LambertianSource, Pattern
from sphl_core.tracing.scene import Element, Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Event, Fate

CORE_INDEX, CLADDING, VISIBLE = 1.5, 1.5, 30  # the last two are mm: on each side of the core, and in view
SHOWN = 400
# Hyperbolic faces (conic = −n²) image a point at 36 mm from one face to the same distance from the other.
LENS = Lens(
    position=(-5, 0, 0),
    r1=28.8,
    r2=-28.8,
    thickness=10,
    material=1.8,
    rim=CylinderRim(17),
    conic1=-3.24,
    conic2=-3.24,
)
FOCAL_LENGTH = 1 / (2 * 0.8 / 28.8 - 10 * (0.8 / 28.8) ** 2 / 1.8)
PRINCIPAL = 5 - FOCAL_LENGTH * 10 * 0.8 / 28.8 / 1.8  # from the lens's center
LEAST, MOST = 0.45, 2.2


class Settings(Brushed):
    magnification = slider(
        "Magnification",
        1,
        LEAST,
        MOST,
        "×",
        scale="log",
        stops=((1, ""),),
        color="glass",
        when={"lens": (True,)},
    )
    size = slider("Lamp size", 5, 0.5, 8, "mm", color="orange")
    cladding = slider("Index of the cladding", 1.47, 1.42, 1.497, color="violet")
    core = slider("Core width", 3, 2.5, 6, "mm", color="blue")
    lens = toggle("Use a lens", True, color="glass", more=True)
    spread = slider("Lamp spread", 20, 3, 25, "°", color="orange", more=True)
    plane = slider("Plane", 0, -95, VISIBLE, "mm", stops=((0, "entrance"),), more=True)


def _conjugates(magnification: float) -> tuple[float, float]:
    """From the lens's center to the lamp, and to the lamp's paraxial image."""
    return PRINCIPAL + FOCAL_LENGTH * (1 + 1 / magnification), PRINCIPAL + FOCAL_LENGTH * (1 + magnification)


@cache
def _lens_marks() -> list[Curve]:
    return [mark for mark in element_marks(LENS) if isinstance(mark, Curve)]


@lru_cache(maxsize=4)
def _images(size: float, spread: float, steps: int, count: int) -> tuple[Floats, Floats]:
    """Magnifications, and for each the lamp's rays in phase space at its image: (steps, count, 2)."""
    magnifications = np.geomspace(LEAST, MOST, steps)
    before, after = np.repeat([_conjugates(each) for each in magnifications], count, axis=0).T
    lamp = LambertianSource(height=size, half_angle=spread, count=count, polarization=90).rays()
    origins = np.stack([-before, np.tile(lamp.origin[:, 1], steps)], axis=1)
    hits = crossings(
        trace(
            LENS, Rays.of(origins, np.tile(lamp.direction, (steps, 1)), jones=(0, 1)), ghosts=False, depth=1
        ),
        6.0,
    )
    points = np.full((steps * count, 2), np.inf)
    heights = hits.y + (after[hits.number] - 6) * hits.u / hits.direction[:, 0]
    points[hits.number] = np.stack([heights, hits.u], axis=1)
    return magnifications, points.reshape(steps, count, 2)


def _efficiencies(controls: Settings, draft: bool, aperture: float, share: float, limit: float) -> Plot:
    magnifications, points = _images(controls.size, controls.spread, *((9, 89) if draft else (41, 610)))
    shares = (abs(points) < (controls.core / 2, aperture)).all(axis=2).mean(axis=1)
    marks: list[Mark] = [
        Curve([(0, 100 * limit), (3, 100 * limit)], "blue", 2, dashed=True, name="étendue limit"),
        Curve(np.stack([magnifications, 100 * shares], axis=1), "orange", 2.5, name="with the lens"),
    ]
    if controls.lens:
        marks.append(
            Handle("magnify", (controls.magnification, 100 * share), "The magnification", "orange", "x")
        )
    else:
        marks += [
            Points([(1, 100 * share)], "orange", 11, shape="diamond"),
            Label((1, 100 * share), "no lens", "orange", offset=(0, 16)),
        ]
    return Plot(marks, Axis("magnification", LEAST, MOST), Axis("guided", 0, 105, "%"), "Efficiency")


def _guide_marks(controls: Settings) -> list[Mark]:
    inner, outer = controls.core / 2, controls.core / 2 + CLADDING
    sides = [*rectangle(0, 500, inner, outer), *rectangle(0, 500, -outer, -inner)]
    return [
        Curve(sides, "violet", 1, fill=0.25, closed=True, breaks=[4]),
        Curve(rectangle(0, 500, -inner, inner), "blue", 1.5, fill=0.08, closed=True),
        Label((16, outer), f"core, n = {CORE_INDEX:.2f}", "blue", offset=(0, 14)),
        Label((16, -outer), f"cladding, n = {controls.cladding:.3f}", "violet", offset=(0, -14)),
    ]


def draw(controls: Settings, quality: Quality) -> Frame:
    draft, aperture = quality is Quality.DRAFT, math.sqrt(CORE_INDEX**2 - controls.cladding**2)
    before, after = _conjugates(controls.magnification) if controls.lens else (0.001, 0.0)
    core = Block(thickness=2000, height=controls.core, material=CORE_INDEX)
    coat = Block(thickness=2000, height=controls.core + 2 * CLADDING, material=controls.cladding, opaque=True)
    elements: list[Element] = [core, coat, *[replace(LENS, position=(-after - 5, 0, 0))] * controls.lens]
    start = -before - after
    lamp = LambertianSource(
        position=(start, 0, 0),
        height=controls.size,
        half_angle=controls.spread,
        count=SHOWN,
        pattern=Pattern.RANDOM,
        polarization=90,
    )
    counted = replace(lamp, count=377 if draft else 4181, pattern=Pattern.EVEN)
    bounces = math.ceil((VISIBLE + 6 + 20 * (not draft)) * aperture / controls.cladding / controls.core)
    scene = Scene(elements, [lamp], depth=2 * controls.lens + bounces)
    tree = trace(scene, Rays.join([lamp.rays(), counted.rays()]), ghosts=False)

    # A ray is guided if the core's wall reflects it totally, or if it runs the whole length without leaving.
    reflected = tree.meets(0) & (tree.event == Event.TOTAL_REFLECTION)
    straight = (tree.index == CORE_INDEX) & (tree.length > 1999) & (tree.fate != Fate.ESCAPED)
    guided = np.bincount(tree.root, reflected | straight) > 0
    share, room = float(guided[SHOWN:].mean()), 2 * controls.core * aperture
    limit = min(room / lamp.etendue(), 1)
    entering = crossings(tree, 0.0)
    steepest = float(abs(entering.u[guided[entering.number]]).max(initial=0))

    hits = crossings(tree, controls.plane)
    light, dots = linked(
        tree,
        hits.number,
        places(hits),
        controls.box,
        count=SHOWN,
        spacing=0.1,
        lost=~guided[:SHOWN],
        names=("guided", "lost"),
    )
    marks = [
        axis_line(),
        *_guide_marks(controls),
        *light,
        strip((start, 0), controls.size, "orange"),
        Label((start, controls.size / 2), "lamp", "orange", "right", (-14, 10)),
        Handle("size", (start, controls.size / 2), "The size of the lamp", "orange", "y"),
        *plane_marks(controls.plane, 16),
    ]
    if controls.lens:
        marks += [replace(mark, points=np.subtract(mark.points, (after, 0))) for mark in _lens_marks()]
        marks.append(Handle("lens", (-after, 17), "The lens, which the lamp follows", "glass", "x"))
    window = rectangle(-controls.core / 2, controls.core / 2, -aperture, aperture)
    dots.append(Curve(window, "blue", 2, dashed=controls.plane < 0, closed=True, name="the guide accepts"))
    return Frame(
        {
            "scene": Stage(marks, (-100, VISIBLE + 2, -20, 20)),
            "phase": phase_plot(dots, 8 if controls.plane > -8 else 20, 0.65),
            "efficiency": _efficiencies(controls, draft, aperture, share, limit),
        },
        [
            Readout("numerical_aperture", steepest, "Steepest guided n sin θ", digits=2, color="blue"),
            Readout("aperture_limit", aperture, "Numerical aperture", digits=2, color="blue"),
            Readout("efficiency", share, "Guided", "%", digits=2, color="orange"),
            Readout("limit", limit, "Étendue limit", "%", digits=2, color="blue"),
        ],
        f"The lamp has an étendue of {quantity(lamp.etendue(), 'mm')}, and the guide has room for "
        f"{quantity(room, 'mm')}. Of the lamp's rays, {quantity(share, '%', 2)} are guided.",
        data=lambda: {"rays": ray_columns(trace(scene, ghosts=False))},
        scene=lambda: replace(scene, depth=40),
    )


def _move_lens(_controls: Settings, to: Gesture) -> dict[str, float]:
    return {"magnification": (-to.x - PRINCIPAL) / FOCAL_LENGTH - 1}


FIGURE = Figure(
    "numerical-aperture",
    "Filling a light guide",
    "Drag the lens to reshape the lamp's patch, and try to fit it into the rectangle that the guide accepts.",
    Settings,
    draw,
    Layout(("scene scene", "phase efficiency"), (1, 1), (1.15, 1), aspect=1.95),
    {
        "lens": _move_lens,
        "magnify": lambda _, to: {"magnification": to.x},
        "size": lambda _, to: {"size": 2 * to.y},
        "plane": move_plane,
    },
)
