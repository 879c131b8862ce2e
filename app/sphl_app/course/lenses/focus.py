"""Real and virtual images, traced exactly, beside the prediction of the thin-lens equation."""

import math
from functools import lru_cache

import numpy as np

from sphl_app.course.lenses._rays import passed
from sphl_app.kit.controls import Controls, choice, slider
from sphl_app.kit.definition import Figure, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Point, Points
from sphl_app.kit.optics import axis_line, beam_mark, element_marks, ray_columns, ray_segments
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.planes import crossings
from sphl_core.analysis.spots import Focus, best_focus
from sphl_core.arrays import Bools, Floats
from sphl_core.elements.design import lens_from_focal_length
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.geometry.primitives import sag
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints
from sphl_core.sources.shapes import PointSource
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import RayTree

INDEX = 1.6
EXTENT = (-135, 165, -19, 19)
ALONG = np.linspace(0, 1, 5)  # the points of the object that send rays, from its foot to its tip
FAN, GLOW = 25, 125  # rays from each of those points, and from the tip
FARTHEST = 1e5  # mm; an image beyond this counts as being at infinity


class Settings(Controls):
    distance = slider("Object distance", 70, 12, 130, "mm", color="amber")
    focal_length = slider("Focal length", 40, 25, 60, "mm", color="violet")
    diameter = slider("Lens diameter", 12, 1, 32, "mm", color="glass")
    kind = choice("Lens", "converging", {"converging": "Converging", "diverging": "Diverging"})
    height = slider("Object height", 5, 0.5, 15, "mm", color="amber", more=True)


@lru_cache(maxsize=4)
def _lens(focal_length: float, diameter: float) -> tuple[Lens, list[Mark]]:
    """Symmetric, centered on the origin, and little thicker than its diameter requires."""
    thickness = 0.02 * diameter + 2.4 * max(sag(2 * (INDEX - 1) * focal_length, 0, diameter / 2), 0)
    lens = lens_from_focal_length(
        focal_length,
        thickness=thickness,
        rim=CylinderRim(diameter / 2),
        material=INDEX,
        position=(-thickness / 2, 0, 0),
    )
    return lens, element_marks(lens)


def _rays(controls: Settings) -> tuple[Rays, Floats]:
    """Fans that fill the lens, and the point of the object that each ray comes from."""
    counts = [FAN] * (len(ALONG) - 1) + [GLOW]
    along = np.repeat(ALONG, counts)
    targets = controls.diameter * (np.concatenate([midpoints(count) for count in counts]) - 0.5)
    heights, run = controls.height * along, np.full(len(along), controls.distance)
    return Rays.of(np.stack([-run, heights], 1), np.stack([run, targets - heights], 1), jones=(1, 1)), along


def _images(tree: RayTree, along: Floats) -> list[Focus | None]:
    """Where each point's rays, drawn on or back, come closest together."""
    hits = crossings(tree, 20.0)
    hits = hits[passed(tree, 2)[hits.row]]
    found = [best_focus(hits[along[tree.root[hits.row]] == point]) for point in ALONG]
    return [each if each and abs(each.point[0]) < FARTHEST else None for each in found]


def _undecided(images: list[Focus | None], thin: float | None) -> bool:
    """Whether the object's points and the thin lens disagree on whether the image is real or virtual."""
    places = [each.point[0] for each in images if each] + ([thin] if thin else [])
    return len({place > 0 for place in places}) > 1


def _image_marks(images: list[Focus | None], tree: RayTree, leaving: Bools) -> list[Mark]:
    foot, tip, marks = images[0], images[-1], list[Mark]()
    if tip and tip.point[0] < 0 and leaving.any():
        start, direction = tree.start[leaving, :2], tree.direction[leaving, :2]
        back = start + direction * ((max(tip.point[0], -1000) - start[:, 0]) / direction[:, 0])[:, None]
        marks.append(Lines(np.hstack([start, back]), "green", 1.25, 0.7, dashed=True))
    points = np.array([each.point[:2] for each in images if each]).reshape(-1, 2)
    if foot and tip:
        name = "real image" if foot.point[0] > 0 else "virtual image"
        marks += [
            Curve(points[:-1], "green", 3.5),
            Lines([(*points[-2], *points[-1])], "green", 3.5, arrow=True),
            Label(tip.point[:2], name, "green", offset=(0, math.copysign(16, tip.point[1])), size=14),
        ]
    return marks


def _plot(controls: Settings, f: float, traced: float | None) -> Plot:
    near = np.linspace(0, abs(f) * 0.95, 40) if f > 0 else np.linspace(0, 130, 40)
    distances = np.append(near, f * np.geomspace(1.05, 6, 40) if f > 0 else [])
    curve = np.stack([distances, f * distances / (distances - f)], 1)
    marks: list[Mark] = [
        Lines([(0, 0, 130, 0)], "muted", 1),
        Curve(curve, "muted", 2, dashed=True, breaks=[40] * (f > 0), name="thin lens"),
        Lines([(controls.distance, -200, controls.distance, 200)], "amber", 1, 0.6),
        Points([(controls.distance, traced)] if traced is not None else [], "green", 10, name="traced"),
        Label((128, 180), "real", align="right"),
        Label((128, -180), "virtual", align="right"),
    ]
    axes = Axis("object distance", 0, 130, "mm"), Axis("image distance", -200, 200, "mm")
    return Plot(marks, *axes, tap="distance")


def _prediction(tip: Point) -> list[Mark]:
    return [
        Lines([(tip[0], 0, *tip)], "muted", 2, dashed=True, arrow=True),
        Label((tip[0], 0), "thin lens", offset=(0, -math.copysign(13, tip[1]))),
    ]


def _caveat(f: float, distance: float) -> str:
    """Why the traced image is not where the thin-lens equation puts it."""
    if abs(distance - f) < 0.15 * f:
        return "Near F the rays leave almost parallel, so slight aberration moves the image a long way."
    return "The theory is for a thin lens and rays near the axis, so it fits a small lens and object best."


def draw(controls: Settings, _quality: Quality) -> Frame:
    f, distance = controls.focal_length * (1 if controls.kind == "converging" else -1), controls.distance
    (lens, glass), (rays, along) = _lens(f, controls.diameter), _rays(controls)
    tree = trace(lens, rays, depth=3, ghosts=False)
    thin = f * distance / (distance - f) if abs(distance - f) > 1e-9 else None
    images = _images(tree, along)
    if undecided := _undecided(images, thin):
        images = [None] * len(images)
    foot, tip = images[0], images[-1]

    glowing = along[tree.root] == 1
    lines = glowing & ((tree.root - (len(along) - GLOW)) % 29 == 4)
    top = (-distance, controls.height)
    marks = [
        axis_line(),
        beam_mark(tree, controls.diameter / GLOW, rows=glowing),
        *glass,
        Lines(ray_segments(tree)[lines], "amber", 1, 0.7, rays=True),
        *_image_marks(images, tree, lines & passed(tree, 2)),
        *(_prediction((thin, -controls.height * thin / distance)) if thin else []),
        Points([(-f, 0), (f, 0)], "violet", 7),
        *(Label((x, 0), "F", "violet", offset=(0, -14), size=14) for x in (-f, f)),
        Lines([(-distance, 0, *top)], "amber", 3.5, arrow=True),
        Label(top, "object", "amber", offset=(0, 24), size=14),
        Label((0, controls.diameter / 2), "lens", "glass", offset=(0, 13), size=14),
        Handle("object", top, "The tip of the object", "amber"),
        Handle("lens", (0, -controls.diameter / 2), "The edge of the lens", "glass", "y"),
    ]
    place, size = foot and foot.point[0], tip and tip.point[1] / controls.height
    readouts = [
        Readout("image_distance", place, "Image distance", "mm", thin, color="green"),
        Readout("magnification", size, "Magnification", "×", thin and -thin / distance, color="green"),
        Readout("blur", tip and tip.size, "Blur at the tip", "mm", digits=2),
    ]
    if undecided:
        result = note = (
            "This near F there is no clear image: rays near the axis still spread, as the thin-lens theory "
            "says, but the outer and the slanting ones are bent more, and meet."
        )
    elif place is None:
        result, note = "Its rays leave parallel.", "The rays leave parallel, so the image is at infinity."
    else:
        side = "A real image forms behind" if place > 0 else "A virtual image lies before"
        result, note = (
            f"{side} the lens, {abs(place):.1f} mm from it.",
            f"{_caveat(f, distance)} Heights are stretched.",
        )
    opening = math.degrees(math.atan(controls.diameter / 2 / math.hypot(*top)))
    source = PointSource(position=(*top, 0), direction=(distance, -controls.height, 0), half_angle=opening)
    return Frame(
        {"scene": Stage(marks, EXTENT, stretch=True), "plot": _plot(controls, f, place)},
        readouts,
        f"An object stands {distance:g} mm before a lens of focal length {f:g} mm. {result}",
        note=note,
        data=lambda: {"rays": ray_columns(tree)},
        scene=lambda: Scene([lens], [source]),
    )


FIGURE = Figure(
    "focus",
    "Where the image forms",
    "Drag the object toward the lens, and compare its traced image with the thin-lens prediction.",
    Settings,
    draw,
    Layout(("scene plot",), (2.6, 1), aspect=2.5),
    {
        "object": lambda _, to: {"distance": -to.x, "height": to.y},
        "lens": lambda _, to: {"diameter": -2 * to.y},
        "distance": lambda _, to: {"distance": to.x},
    },
)
