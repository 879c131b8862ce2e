"""Coupling a lamp into a light guide, which keeps only the rays that its walls reflect totally."""

import math
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from sphl_app.course.etendue._guide import (
    CLADDING,
    CORE_INDEX,
    FOCAL_LENGTH,
    LEAST,
    LENS,
    MOST,
    PRINCIPAL,
    RIM,
    guide,
    guided,
    image_distance,
    patches,
    placed_lens,
)
from sphl_app.course.etendue._phase import (
    Brushed,
    linked,
    move_plane,
    phase_plot,
    places,
    plane_marks,
    rectangle,
    strip,
    up_to,
)
from sphl_app.kit.controls import slider, toggle
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import axis_line, element_marks, ray_columns, ray_segments
from sphl_app.kit.quantities import quantity
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.patches import enclosed_area
from sphl_core.analysis.planes import crossings
from sphl_core.light.rays import Rays
from sphl_core.sources.shapes import LambertianSource, Pattern
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace

SHOWN = 300
VISIBLE = 34  # mm of the guide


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


@cache
def _lens_marks() -> list[Curve]:
    return [mark for mark in element_marks(LENS) if isinstance(mark, Curve)]


@lru_cache(maxsize=2)
def _rays(*sources: LambertianSource) -> Rays:
    return Rays.join([each.rays() for each in sources])


def _efficiencies(controls: Settings, draft: bool, aperture: float, share: float, limit: float) -> Plot:
    sine, half = math.sin(math.radians(controls.spread)), controls.core / 2
    magnifications, y, u = patches(controls.size, sine, *((10, 10) if draft else (61, 60)))
    # Pressed into the guide's rectangle, a loop encloses the part of its patch that lies inside.
    shares = enclosed_area(y.clip(-half, half), u.clip(-aperture, aperture)) / (2 * controls.size * sine)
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
    sides = [*rectangle(0, VISIBLE, inner, outer), *rectangle(0, VISIBLE, -outer, -inner)]
    return [
        Curve(sides, "violet", 1, fill=0.25, closed=True, breaks=[4]),
        Curve(rectangle(0, VISIBLE, -inner, inner), "blue", 1.5, fill=0.08, closed=True),
        Label((16, outer), f"core, n = {CORE_INDEX:.2f}", "blue", offset=(0, 14)),
        Label((16, -outer), f"cladding, n = {controls.cladding:.3f}", "violet", offset=(0, -14)),
    ]


def draw(controls: Settings, quality: Quality) -> Frame:
    draft, aperture = quality is Quality.DRAFT, math.sqrt(CORE_INDEX**2 - controls.cladding**2)
    before, after = (float(image_distance(controls.magnification**power)) for power in (-1, 1))
    elements = [*guide(controls.core, controls.cladding), *[placed_lens(-after)] * controls.lens]
    start = -before - after if controls.lens else -0.001
    lamp = LambertianSource(
        position=(start, 0, 0),
        height=controls.size,
        half_angle=controls.spread,
        count=SHOWN,
        pattern=Pattern.RANDOM,
        polarization=90,
    )
    counted = replace(lamp, count=233 if draft else 10_946, pattern=Pattern.EVEN)
    bounces = math.ceil(VISIBLE * aperture / controls.cladding / controls.core)
    scene = Scene(elements, [lamp], depth=2 * controls.lens + bounces)
    tree = trace(scene, _rays(lamp, counted), ghosts=False)
    kept = guided(tree)
    share, room = float(kept[SHOWN:].mean()), 2 * controls.core * aperture
    limit = min(room / lamp.etendue(), 1)
    entering = crossings(tree, 0.0)
    sines = abs(entering.u) * kept[entering.number]
    steepest = entering.number[np.argmax(sines * (entering.number < SHOWN))]

    hits = crossings(tree, controls.plane)
    light, dots = linked(
        tree,
        hits.number,
        places(hits),
        controls.box,
        count=SHOWN,
        spacing=0.17,
        lost=~kept[:SHOWN],
        names=("guided", "lost"),
        end=VISIBLE,
    )
    marks = [
        axis_line(),
        *_guide_marks(controls),
        *light,
        Lines(up_to(ray_segments(tree)[tree.root == steepest], VISIBLE), "ink", 1.5, rays=True),
        Label((VISIBLE, 0), "and so on", align="left", offset=(7, 0)),
        strip((start, 0), controls.size, "orange"),
        Label((start, controls.size / 2), "lamp", "orange", "right", (-14, 10)),
        Handle("size", (start, controls.size / 2), "The size of the lamp", "orange", "y"),
        *plane_marks(controls.plane, 16),
    ]
    if controls.lens:
        marks += [replace(mark, points=np.subtract(mark.points, (after, 0))) for mark in _lens_marks()]
        marks.append(Handle("lens", (-after, RIM), "The lens, which the lamp follows", "glass", "x"))
    window = rectangle(-controls.core / 2, controls.core / 2, -aperture, aperture)
    dots.append(Curve(window, "blue", 2, dashed=controls.plane < 0, closed=True, name="the guide accepts"))
    return Frame(
        {
            "scene": Stage(marks, (-100, VISIBLE + 8, -20, 20)),
            "phase": phase_plot(dots, 6 if controls.plane > -6 else 20, 0.6),
            "efficiency": _efficiencies(controls, draft, aperture, share, limit),
        },
        [
            Readout("numerical_aperture", float(sines.max()), "Steepest guided n sin θ", "", aperture),
            Readout("lamp_etendue", lamp.etendue(), "Lamp", "mm", color="orange"),
            Readout("guide_etendue", room, "Guide", "mm", color="blue"),
            Readout("efficiency", share, "Guided", "%", digits=2, color="orange"),
            Readout("limit", limit, "Étendue limit", "%", digits=2, color="blue"),
        ],
        f"The lamp has an étendue of {quantity(lamp.etendue(), 'mm')}, and the guide has room for "
        f"{quantity(room, 'mm')}. Of the lamp's rays, {quantity(share, '%', 2)} are guided.",
        note="The guide could hold steeper rays than any that enter it, up to the theory’s value."
        * bool(sines.max() < 0.98 * aperture),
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
