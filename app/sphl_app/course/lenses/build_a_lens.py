"""A lens as the space that lies in several primitives at once (the paper's Figures 8 and 10)."""

import math
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase

import numpy as np

from sphl_app.kit import Controls, Layout, Sketch, choice, figure, radius, slider
from sphl_app.kit.angles import heading, polar
from sphl_app.kit.optics import LENS_COLORS
from sphl_app.kit.stage import StageDrawing
from sphl_core.arrays import Floats
from sphl_core.elements.custom import CustomSolid
from sphl_core.geometry.axes import Axes
from sphl_core.geometry.outline import outline
from sphl_core.geometry.primitives import Cone, Cylinder, HalfSpace, Primitive, Sphere
from sphl_core.geometry.shapes import Body, Box, Face
from sphl_core.sources.shapes import RaySource
from sphl_core.tracing.scene import Scene

START = -88  # the x at which the ray begins
LENGTH = 176  # mm of the ray that are drawn
FAR = 400
_CIRCLE = heading(np.linspace(0, 360, 181))
_EVERYWHERE = np.array([(-FAR, -FAR), (FAR, -FAR), (FAR, FAR), (-FAR, FAR)])

Stretch = tuple[float, float]  # from and to, in mm along the ray


class Settings(Controls):
    overlap = slider("Overlap", 22, -20, 40, "mm", stops=((0, "touching"),))
    r1 = slider("First sphere", 42, 22, 46, "mm", color="blue", more=True)
    r2 = radius("Second sphere", -38, 22, color="pink")
    rim = choice("Rim", "cylinder", {"none": "None", "cylinder": "Cylinder", "cone": "Cone"}, color="green")
    rim_radius = slider("Rim radius", 20, 5, 45, "mm", color="green", when={"rim": ("cylinder", "cone")})
    rim_angle = slider("Cone angle", 30, 10, 90, "°", color="green", when={"rim": ("cone",)})
    height = slider("Height of the ray", 30, -42, 42, "mm", color="amber", more=True)
    tilt = slider("Tilt of the ray", -14, -40, 40, "°", stops=((0, ""),), color="amber", more=True)


def _faces(s: Settings) -> list[Face]:
    half, r2 = s.overlap / 2, s.r2
    second: Primitive = (
        HalfSpace((half, 0, 0), (-1, 0, 0))
        if abs(r2) > 1e6
        else Sphere((half + r2, 0, 0), abs(r2), inside=r2 < 0)
    )
    faces = [Face(Sphere((s.r1 - half, 0, 0), s.r1), "first"), Face(second, "second")]
    if s.rim == "cylinder":
        faces.append(Face(Cylinder((0, 0, 0), (1, 0, 0), s.rim_radius), "rim"))
    elif s.rim == "cone":
        apex = s.rim_radius / math.tan(math.radians(s.rim_angle) / 2)
        faces.append(Face(Cone((apex, 0, 0), (-1, 0, 0), s.rim_angle), "rim"))
    return faces


def _section(primitive: Primitive) -> tuple[str, Floats]:
    """A primitive's name, and its border in the plane of the figure."""
    if isinstance(primitive, Sphere):
        # Of a huge sphere only the part near the lens is in view.
        size, (x, _, _) = primitive.radius, primitive.center
        span = min(180, math.degrees(2 * FAR / size))
        arc = _CIRCLE if span == 180 else heading(np.linspace(-span, span, 181)) * (-math.copysign(1, x), 1)
        return "sphere" if primitive.inside else "outside a sphere", (x, 0) + size * arc
    if isinstance(primitive, Cylinder):
        return "cylinder", _EVERYWHERE * (1, primitive.radius / FAR)
    if isinstance(primitive, Cone):
        apex, half = primitive.apex[:2], primitive.angle / 2
        return "cone", np.array([polar(3 * FAR, 180 - half, apex), apex, polar(3 * FAR, 180 + half, apex)])
    assert isinstance(primitive, HalfSpace)
    return "half-space", _EVERYWHERE + np.array([primitive.point[0] - FAR, 0])


def _region(stage: StageDrawing, face: Face, border: Floats) -> None:
    color = LENS_COLORS[face.name]
    filled, breaks = (
        (border, ()) if face.primitive.inside else (np.vstack([border, _EVERYWHERE]), (len(border),))
    )
    stage.curve(filled, color, width=0, fill=0.08, closed=True, breaks=breaks)
    stage.curve(border, color, 1.25, 0.7, closed=True)


def _stretches(cuts: Sequence[float], primitives: Sequence[Primitive], ray: Axes) -> list[Stretch]:
    """Between two crossings a ray is either in or out, so the middle of each piece decides."""
    pieces = list(pairwise(sorted({0.0, *cuts, LENGTH})))
    middles = [ray.point((start + end) / 2) for start, end in pieces]
    inside = np.all([each.contains(middles) for each in primitives], axis=0)
    return [piece for piece, kept in zip(pieces, inside, strict=True) if kept]


def _ledger(
    sketch: Sketch, rows: list[tuple[str, str, list[Stretch]]], cuts: list[tuple[float, str]]
) -> None:
    """A bar for each primitive, along the ray."""
    bottom = 0.55 - len(rows)
    extent = (-42, LENGTH + 8, bottom - 0.1, 1.3)
    stage = sketch.stage("along", extent, "Along the ray", "where it is inside", unit="", stretch=True)
    for letter, (at, color) in zip(ascii_uppercase, cuts, strict=False):
        stage.line((at, 0.45), (at, bottom), color, 1, 0.55)
        stage.label((at, 0.85), letter, color)
    for row, (name, color, stretches) in enumerate(rows):
        stage.line((0, -row), (LENGTH, -row), "faint", 1)
        for start, end in stretches:
            stage.region((start, end, -0.2 - row, 0.2 - row), color, 0.85)
        stage.label((0, -row), name, color, "right", (-8, 0))


@figure(
    Settings,
    "A lens is an overlap",
    "Slide the spheres together and trim them with a rim; the glass is what lies inside all the shapes.",
    Layout(("scene", "along"), rows=(2.7, 1), aspect=1.95),
)
def draw(s: Settings, sketch: Sketch) -> None:
    stage, faces = sketch.stage("scene", (-94, 94, -46, 46)), tuple(_faces(s))
    start = stage.handle("height", lambda y: (START, y), "The start of the ray")
    end = stage.handle("tilt", lambda tilt: polar(LENGTH, tilt, start), "The direction of the ray")
    center = stage.handle("overlap", lambda by: (s.r1 - by / 2, 0), "The center of the first sphere", "blue")
    if s.rim != "none":
        stage.handle("rim_radius", lambda size: (0, -size), "The rim")

    stage.axis()
    ray, rows, met = Axes.at((*start, 0), (*polar(1, s.tilt), 0)), [], []
    for face in faces:
        (name, border), color = _section(face.primitive), LENS_COLORS[face.name]
        _region(stage, face, border)
        some = [
            each.distance for each in face.primitive.crossings(ray.origin, ray.x) if each.distance < LENGTH
        ]
        rows.append((name, color, _stretches(some, [face.primitive], ray)))
        met += [(at, color, name) for at in some]
    cuts = sorted((at, color) for at, color, _ in met)
    glass = _stretches([at for at, _ in cuts], [face.primitive for face in faces], ray)
    _ledger(sketch, [*rows, ("all: glass", "amber", glass)], cuts)

    loops = outline(Body(faces, Box(Axes((*center, 0)), (-s.r1,) * 3, (s.r1,) * 3)))
    for loop in loops:
        stage.curve(loop.points, "ink", width=0, fill=0.2, closed=True)
        for stroke in loop.strokes:
            stage.curve(stroke.points, LENS_COLORS[stroke.face], 3.5)
    stage.line(start, end, "amber", 1.5, 0.8)
    for first, last in glass:
        stage.line(ray.point(first)[:2], ray.point(last)[:2], "amber", 5)
    for letter, (at, color) in zip(ascii_uppercase, cuts, strict=False):
        stage.dot(*ray.point(at)[:2], color, 9)
        stage.label(ray.point(at)[:2], letter, "ink", offset=(-10, 13), size=15)

    inside = sum(last - first for first, last in glass)
    diameter = max((2 * float(loop.points[:, 1].max()) for loop in loops), default=None)
    sketch.readout("crossings", len(cuts))
    sketch.readout("entry", glass[0][0] if glass else None, "Enters the glass after", "mm", color="amber")
    sketch.readout("inside", inside, "Stretch inside all", "mm", color="amber")
    sketch.readout("diameter", diameter, "Diameter of the lens", "mm")
    sketch.describe(f"{len(faces)} shapes {'overlap in a lens' if loops else 'share no space'}.")
    sketch.describe(
        f"The ray crosses their borders {len(cuts)} times, and lies inside all for {inside:.1f} mm."
    )
    sketch.data(
        lambda: {"crossings": {"shape": [name for *_, name in met], "distance (mm)": [at for at, *_ in met]}}
    )
    if not loops:
        sketch.note("No point lies inside all of the shapes, so there is no lens yet.")
        return
    sketch.offer(lambda: Scene([CustomSolid(faces=faces)], [RaySource(position=ray.origin, direction=ray.x)]))
    if len(loops) > 1 and not faces[1].primitive.inside:
        sketch.note(
            "The outside of a sphere goes all the way round it, so glass also remains beyond the hollow."
        )
    else:
        sketch.note(
            "The ray is a straight probe here: it is not refracted." if glass else "The ray misses the glass."
        )
