"""What the rim of a lens does with the light that reaches it."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sphl_app.kit.angles import polar
from sphl_app.kit.controls import Controls, choice, count, medium, radius, slider, toggle
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Glow, Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import (
    GLASSES,
    LENS_COLORS,
    axis_line,
    element_marks,
    ray_columns,
    ray_segments,
)
from sphl_app.kit.quantities import quantity
from sphl_app.kit.subtree import Subtree
from sphl_app.kit.views import Row, Stage, Table
from sphl_core.arrays import Bools
from sphl_core.elements.lens import ConeRim, CylinderRim, Lens
from sphl_core.sources import shapes
from sphl_core.tracing.memory import retrace
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tree import Fate, RayTree

EXTENT = (-85, 125, -54, 54)
GRIP = -76  # the x of the bright ray's handle
LEAD = 160  # mm from the light's start to the lens
_CONE = {"rim": ("cone",)}
_EXAMPLES: dict[str, dict[str, object]] = {
    "thick": {"r1": 110, "r2": -110, "thickness": 44, "rim": "cylinder", "rim_radius": 26}
    | {"opaque": False, "tilt": 20, "height": 23},
    "paper": {"r1": 400, "r2": -200, "thickness": 50, "rim": "cone", "apex": 100, "rim_angle": 30}
    | {"widens": False, "opaque": True, "tilt": 0, "height": 26},
}


class Settings(Controls):
    example = choice("Example", "thick", {"thick": "Thick lens", "paper": "The paper’s"}, presets=_EXAMPLES)
    rim = choice("Rim", "cylinder", {"cylinder": "Cylinder", "cone": "Cone"}, color="green")
    opaque = toggle("Paint the rim black", False, color="green")
    tilt = slider("Tilt of the light", 20, -35, 35, "°", stops=((0, ""),), color="orange")
    rim_radius = slider("Rim radius", 26, 10, 40, "mm", color="green", when={"rim": ("cylinder",)}, more=True)
    rim_angle = slider("Cone angle", 30, 10, 45, "°", color="green", when=_CONE, more=True)
    apex = slider("Apex, from the center", 100, 50, 160, "mm", color="green", when=_CONE, more=True)
    widens = toggle("Turn the cone round", False, color="green", when=_CONE, more=True)
    height = slider("Bright ray", 23, -45, 45, "mm", color="amber", more=True)
    r1 = radius("First face", 110, 60, color="blue", more=True)
    r2 = radius("Second face", -110, 60, color="pink", more=True)
    thickness = slider("Thickness", 44, 20, 60, "mm", more=True)
    material = medium("Glass", "N-BK7", GLASSES, more=True)
    depth = count("Depth", 4, 1, 10, more=True)


def _lens(controls: Settings) -> Lens:
    half = controls.thickness / 2
    apex = half - controls.apex if controls.widens else half + controls.apex
    cone, cylinder = (
        ConeRim(apex, controls.rim_angle, controls.opaque),
        CylinderRim(controls.rim_radius, controls.opaque),
    )
    return Lens(
        position=(-half, 0, 0),
        r1=controls.r1,
        r2=controls.r2,
        thickness=controls.thickness,
        material=controls.material,
        rim=cone if controls.rim == "cone" else cylinder,
    )


@lru_cache(maxsize=2)
def _glass(lens: Lens) -> list[Mark]:
    return element_marks(lens, LENS_COLORS)


def _met_rim(tree: RayTree) -> Bools:
    """Which segments descend from a meeting with the rim."""
    at_rim, met = tree.meets(0, "rim"), np.zeros(len(tree), bool)
    for _ in range(int(tree.meetings.max())):
        met = (tree.parent >= 0) & (at_rim | met)[tree.parent]
    return met


def _shares(tree: RayTree, strayed: Bools) -> dict[str, tuple[str, float, str]]:
    """Each readout's label, share of the beam and color. Together they are all of the light."""
    escaped, total = tree.fate == Fate.ESCAPED, tree.ledger.emitted
    kinds = {
        "direct": ("Straight through", escaped & ~strayed & (tree.reflections == 0), "orange"),
        "ghosts": ("Off the faces", escaped & ~strayed & (tree.reflections > 0), "orange"),
        "stray": ("Astray by the rim", escaped & strayed, "green"),
        "absorbed": ("Absorbed", tree.fate == Fate.ABSORBED, "red"),
        "cut": ("Still inside", tree.fate == Fate.CUT, "muted"),
    }
    return {
        name: (label, float(tree.power[rows].sum() / total), color)
        for name, (label, rows, color) in kinds.items()
    }


def _cone_marks(controls: Settings, lens: Lens) -> list[Mark]:
    apex = (-controls.apex if controls.widens else controls.apex, 0)
    edge = lens.edges[0 if controls.widens else 1]
    x = edge.x - controls.thickness / 2
    return [
        Lines([(x, side * edge.radius, *apex) for side in (1, -1)], "green", 1, 0.6, dashed=True),
        Label(apex, "apex", "green", offset=(0, -22)),
        Handle("apex", apex, "The apex of the cone", "green", "x"),
    ]


def draw(controls: Settings, quality: Quality) -> Frame:
    lens, direction = _lens(controls), (*polar(1, controls.tilt), 0)
    mouth, size = lens.edges[0].x - controls.thickness / 2, lens.edges[0].radius
    # The beam just fills the first face. In the plane, light at 45° carries the power of unpolarized light.
    beam = shapes.Beam(
        position=(*polar(-LEAD, controls.tilt, (mouth, 0)), 0),
        direction=direction,
        height=2 * size * direction[0],
        count=100 if quality is Quality.DRAFT else 900,
        wavelength=589,
        polarization=45,
    )
    start = (*polar(-LEAD, controls.tilt, (mouth, controls.height)), 0)
    ray = shapes.RaySource(position=start, direction=direction, wavelength=589)
    tree, bright = (retrace(lens, each.rays(), depth=controls.depth, min_power=0) for each in (beam, ray))

    strayed, segments, levels = _met_rim(tree), ray_segments(tree, 400), tree.power * beam.count
    seen, spacing, subtree = levels > 5e-3, beam.height / beam.count, Subtree(bright, EXTENT)
    grip = (GRIP, controls.height + (GRIP - mouth) * direction[1] / direction[0])
    marks = [
        axis_line(),
        Glow(segments[seen & ~strayed], levels[seen & ~strayed], spacing),
        Glow(segments[seen & strayed], 2.5 * levels[seen & strayed], spacing, "green"),
        *_glass(lens),
        Points(tree.end[(tree.fate == Fate.ABSORBED) & (levels > 0.3), :2][:: beam.count // 100], "red", 4),
        *subtree.marks(nodes=False),
        *(_cone_marks(controls, lens) if controls.rim == "cone" else []),
        Handle("ray", grip, "The bright ray", "amber", "y"),
    ]
    shares = _shares(tree, strayed)
    rows = [Row(label, quantity(share, "%"), share, color) for label, share, color in shares.values()]
    rows.append(Row("Sum", quantity(sum(share for _, share, _ in shares.values()), "%", 6), total=True))
    readouts = [
        Readout(name, share, label if name in ("stray", "absorbed") else "", "%", color=color)
        for name, (label, share, color) in shares.items()
    ]
    readouts += [
        Readout("edge_radii", [edge.radius for edge in lens.edges], unit="mm"),
        Readout("edge_places", [edge.x - controls.thickness / 2 for edge in lens.edges], unit="mm"),
    ]
    shape = ("r1", "r2", "thickness", "rim", "rim_radius", "apex", "rim_angle", "widens")
    matches = (
        name
        for name, values in _EXAMPLES.items()
        if all(getattr(controls, key) == value for key, value in values.items() if key in shape)
    )
    return Frame(
        {
            "scene": Stage(marks, EXTENT),
            "beam": Table(rows, "Where the beam goes"),
            "ray": subtree.table(),
        },
        readouts,
        f"A beam tilted by {controls.tilt:g}° fills a lens whose rim is a "
        f"{'black' if controls.opaque else 'clear'} {controls.rim}. The rim absorbs "
        f"{quantity(shares['absorbed'][1], '%')} and sends {quantity(shares['stray'][1], '%')} astray.",
        note="Red dots mark where the black rim absorbs the beam."
        if controls.opaque
        else "Light that has met the rim is drawn green, and 2.5 times too bright.",
        chosen={"example": next(matches, "")},
        data=lambda: {"bright ray": ray_columns(bright), "beam": ray_columns(tree)},
        scene=lambda: Scene([lens], [replace(beam, count=40, polarization=None), ray], depth=controls.depth),
    )


def _move_ray(controls: Settings, to: Gesture) -> dict[str, float]:
    mouth = _lens(controls).edges[0].x - controls.thickness / 2
    return {"height": to.y + (mouth - GRIP) * math.tan(math.radians(controls.tilt))}


FIGURE = Figure(
    "rims",
    "Stray light from the rim",
    "Tilt the light until it reaches the rim, then paint the rim black or cut it as a cone.",
    Settings,
    draw,
    Layout(("scene beam", "scene ray"), (2.3, 1), (1, 1.15), aspect=2.35),
    {"ray": _move_ray, "apex": lambda _, to: {"apex": abs(to.x)}},
)
