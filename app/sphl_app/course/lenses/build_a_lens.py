"""A lens as the space that lies in several primitives at once (the paper's Figures 8 and 10)."""

import math
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase

import numpy as np

from sphl_app.kit.angles import heading, polar
from sphl_app.kit.controls import Controls, choice, radius, slider
from sphl_app.kit.definition import Figure, Gesture, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points
from sphl_app.kit.optics import LENS_COLORS, axis_line
from sphl_app.kit.views import Stage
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


def _faces(controls: Settings) -> list[Face]:
    half, r2 = controls.overlap / 2, controls.r2
    second: Primitive = (
        HalfSpace((half, 0, 0), (-1, 0, 0))
        if abs(r2) > 1e6
        else Sphere((half + r2, 0, 0), abs(r2), inside=r2 < 0)
    )
    faces = [Face(Sphere((controls.r1 - half, 0, 0), controls.r1), "first"), Face(second, "second")]
    if controls.rim == "cylinder":
        faces.append(Face(Cylinder((0, 0, 0), (1, 0, 0), controls.rim_radius), "rim"))
    elif controls.rim == "cone":
        apex = controls.rim_radius / math.tan(math.radians(controls.rim_angle) / 2)
        faces.append(Face(Cone((apex, 0, 0), (-1, 0, 0), controls.rim_angle), "rim"))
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


def _region(face: Face) -> list[Mark]:
    color, (_, border) = LENS_COLORS[face.name], _section(face.primitive)
    filled = border if face.primitive.inside else np.vstack([border, _EVERYWHERE])
    breaks = () if face.primitive.inside else (len(border),)
    return [
        Curve(filled, color, width=0, fill=0.08, closed=True, breaks=breaks),
        Curve(border, color, 1.25, 0.7, closed=True),
    ]


def _stretches(cuts: Sequence[float], primitives: Sequence[Primitive], ray: Axes) -> list[Stretch]:
    """Between two crossings a ray is either in or out, so the middle of each piece decides."""
    pieces = list(pairwise(sorted({0.0, *cuts, LENGTH})))
    middles = [ray.point((start + end) / 2) for start, end in pieces]
    inside = np.all([each.contains(middles) for each in primitives], axis=0)
    return [piece for piece, kept in zip(pieces, inside, strict=True) if kept]


def _ledger(rows: Sequence[tuple[str, str, list[Stretch]]], cuts: Sequence[tuple[float, str]]) -> Stage:
    """A bar for each primitive, along the ray."""
    bottom = 0.55 - len(rows)
    marks: list[Mark] = [Lines([(at, 0.45, at, bottom)], color, 1, 0.55) for at, color in cuts]
    for row, (name, color, stretches) in enumerate(rows):
        marks.append(Lines([(0, -row, LENGTH, -row)], "faint", 1))
        for start, end in stretches:
            corners = [(start, 0.2 - row), (end, 0.2 - row), (end, -0.2 - row), (start, -0.2 - row)]
            marks.append(Curve(corners, color, width=0, fill=0.85, closed=True))
        marks.append(Label((0, -row), name, color, "right", (-8, 0)))
    marks += [Label((at, 0.85), ascii_uppercase[n], color) for n, (at, color) in enumerate(cuts)]
    extent = (-42, LENGTH + 8, bottom - 0.1, 1.3)
    return Stage(marks, extent, "Along the ray", "where it is inside", unit="", stretch=True)


def draw(controls: Settings, _quality: Quality) -> Frame:
    faces, size = _faces(controls), controls.r1
    ray = Axes.at((START, controls.height, 0), (*polar(1, controls.tilt), 0))
    met = [
        [each.distance for each in face.primitive.crossings(ray.origin, ray.x) if each.distance < LENGTH]
        for face in faces
    ]
    cuts = sorted((at, LENS_COLORS[face.name]) for face, some in zip(faces, met, strict=True) for at in some)
    rows = [
        (_section(face.primitive)[0], LENS_COLORS[face.name], _stretches(some, [face.primitive], ray))
        for face, some in zip(faces, met, strict=True)
    ]
    glass = _stretches([at for at, _ in cuts], [face.primitive for face in faces], ray)

    center = size - controls.overlap / 2
    loops = outline(Body(tuple(faces), Box(Axes((center, 0, 0)), (-size,) * 3, (size,) * 3)))
    marks: list[Mark] = [axis_line(), *(mark for face in faces for mark in _region(face))]
    for loop in loops:
        marks.append(Curve(loop.points, "ink", width=0, fill=0.2, closed=True))
        marks += [Curve(stroke.points, LENS_COLORS[stroke.face], 3.5) for stroke in loop.strokes]
    marks.append(Lines([(*ray.origin[:2], *ray.point(LENGTH)[:2])], "amber", 1.5, 0.8))
    marks += [Lines([(*ray.point(start)[:2], *ray.point(end)[:2])], "amber", 5) for start, end in glass]
    for letter, (at, color) in zip(ascii_uppercase, cuts, strict=False):
        place = ray.point(at)[:2]
        marks += [Points([place], color, 9), Label(place, letter, "ink", offset=(-10, 13), size=15)]
    marks += [
        Handle("ray", ray.origin[:2], "The start of the ray", "amber", "y"),
        Handle("aim", ray.point(LENGTH)[:2], "The direction of the ray", "amber", "y"),
        Handle("sphere", (center, 0), "The center of the first sphere", "blue", "x"),
    ]
    if controls.rim != "none":
        marks.append(Handle("rim", (0, -controls.rim_radius), "The rim", "green", "y"))

    inside = sum(end - start for start, end in glass)
    diameter = max((2 * float(loop.points[:, 1].max()) for loop in loops), default=None)
    readouts = [
        Readout("crossings", len(cuts)),
        Readout("entry", glass[0][0] if glass else None, "Enters the glass after", "mm", color="amber"),
        Readout("inside", inside, "Stretch inside all", "mm", color="amber"),
        Readout("diameter", diameter, "Diameter of the lens", "mm"),
    ]
    note = "The ray is a straight probe here: it is not refracted." if glass else "The ray misses the glass."
    if len(loops) > 1 and not faces[1].primitive.inside:
        note = "The outside of a sphere goes all the way round it, so glass also remains beyond the hollow."
    result = f"The ray crosses their borders {len(cuts)} times, and lies inside all for {inside:.1f} mm."
    source = RaySource(position=ray.origin, direction=ray.x)
    return Frame(
        {
            "scene": Stage(marks, (-94, 94, -46, 46)),
            "along": _ledger([*rows, ("all: glass", "amber", glass)], cuts),
        },
        readouts,
        f"{len(faces)} shapes {'overlap in a lens' if loops else 'share no space'}. {result}",
        note=note if loops else "No point lies inside all of the shapes, so there is no lens yet.",
        data=lambda: {
            "crossings": {
                "shape": [row[0] for row, some in zip(rows, met, strict=True) for _ in some],
                "distance (mm)": [at for some in met for at in some],
            }
        },
        scene=(lambda: Scene([CustomSolid(faces=tuple(faces))], [source])) if loops else None,
    )


def _aim(controls: Settings, to: Gesture) -> dict[str, float]:
    return {"tilt": math.degrees(math.asin(min(max((to.y - controls.height) / LENGTH, -1), 1)))}


FIGURE = Figure(
    "build-a-lens",
    "A lens is an overlap",
    "Slide the spheres together and trim them with a rim; the glass is what lies inside all the shapes.",
    Settings,
    draw,
    Layout(("scene", "along"), rows=(2.7, 1), aspect=1.95),
    {
        "ray": lambda _, to: {"height": to.y},
        "aim": _aim,
        "sphere": lambda controls, to: {"overlap": 2 * (controls.r1 - to.x)},
        "rim": lambda _, to: {"rim_radius": -to.y},
    },
)
