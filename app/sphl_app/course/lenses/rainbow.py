"""One ray's subtree in a drop of water, and the two bows that its branches paint on the sky."""

import math
from functools import lru_cache

import numpy as np

from sphl_app.course.lenses import _drop
from sphl_app.course.lenses._drop import INCIDENCES, SKY, SPECTRUM, YELLOW, Bow, from_antisun
from sphl_app.course.lenses._rays import white_shares
from sphl_app.kit.angles import angle_marks, bearing, heading, polar
from sphl_app.kit.controls import Controls, choice, count, medium, slider, toggle, wavelength
from sphl_app.kit.definition import Figure, Layout, Quality
from sphl_app.kit.frame import Action, Frame, Readout
from sphl_app.kit.marks import Curve, Glow, Handle, Image, Label, Lines, Mark, Points
from sphl_app.kit.optics import GLASSES, ray_columns, ray_segments
from sphl_app.kit.subtree import Subtree
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.light.color import wavelength_hex
from sphl_core.light.fresnel import fresnel
from sphl_core.light.materials import Material, refractive_index
from sphl_core.sources.shapes import RaySource
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Fate

EXTENT = (-3.3, 1.7, -2.7, 2.3)
NAMES, COLORS = ("primary", "secondary"), ("green", "pink")
BOOST = (25, 60)  # how much brighter than life the light of each bow is drawn beside the drop
_HEIGHTS = np.sin(np.radians(INCIDENCES))
_SURFACE = heading(np.linspace(0, 360, 121))


class Settings(Controls):
    height = slider("Height of the ray", 0.86, 0, 0.999, "radii", color="amber")
    material = medium("Drop", "water", GLASSES, color="glass")
    polarizer = choice("Polarizer", "none", {"none": "None", "horizontal": "Level", "vertical": "Upright"})
    sunlight = toggle("Light the upper half", True, more=True)
    wavelength = wavelength(589, more=True)
    depth = count("Depth", 3, 0, 6, more=True)


def _theory(index: float, reflections: int) -> Bow | None:
    """Descartes's ray."""
    square = (index**2 - 1) / (reflections * (reflections + 2))
    if not 0 < square < 1:
        return None
    incidence = math.degrees(math.acos(math.sqrt(square)))
    face = fresnel(1, index, incidence)
    inside = float(face.refraction_angle)
    deviation = 2 * (incidence - inside) + reflections * (180 - 2 * inside)
    s, p = float(face.T_s**2 * face.R_s**reflections), float(face.T_p**2 * face.R_p**reflections)
    return Bow(incidence, float(from_antisun(deviation)), (s - p) / (s + p))


@lru_cache(maxsize=4)
def _glow(material: Material, depth: int) -> list[Mark]:
    """Sunlight on the drop's upper half, and what leaves after one and after two reflections."""
    white = isinstance(material, str)
    tree = (_drop.sunlight(material) if white else _drop.fan(material, YELLOW)).tree
    hue, ray = np.divmod(tree.root, len(INCIDENCES))
    segments, width = ray_segments(tree, 9), np.cos(np.radians(INCIDENCES))[ray]
    spacing, first = math.radians(INCIDENCES[1] - INCIDENCES[0]), (tree.meetings == 0) & (hue == 0)
    out = (tree.fate == Fate.ESCAPED) & (tree.meetings > 2) & (tree.meetings <= depth + 1) & (hue % 3 == 0)
    levels = (tree.power * width)[out] * np.take(BOOST, tree.meetings[out] - 3)
    tints = white_shares(SPECTRUM[::3])[hue[out] // 3] if white else None
    return [
        Glow(segments[first], 0.6 * width[first], spacing, "ink"),
        Glow(segments[out], levels, spacing, "ink", tints),
    ]


def _plot(controls: Settings, angles: dict[int, tuple[int, float]]) -> Plot:
    if isinstance(controls.material, str):
        curves = _drop.sunlight(controls.material).deviation.reshape(2, len(SPECTRUM), -1)
        colored = [
            (wavelength_hex(SPECTRUM[end]), f"{SPECTRUM[end]:g} nm", curves[:, end]) for end in (0, -1)
        ]
    else:
        colored = [("ink", "all colors", _drop.fan(controls.material, YELLOW).deviation)]
    marks: list[Mark] = [Lines([(controls.height, 0, controls.height, 180)], "amber", 1, 0.6)]
    for color, name, pair in colored:
        pieces = [np.stack([_HEIGHTS, from_antisun(each)], 1)[~np.isnan(each)] for each in pair]
        marks.append(Curve(np.vstack(pieces), color, 1.75, breaks=[len(pieces[0])], name=name))
    low, high = (20, 70) if controls.material == "water" else (0, 180)
    for order, (row, angle) in angles.items():
        marks.append(
            Points([(controls.height, angle)], COLORS[order], 9, tags=[row], name=f"Out{'₂₃'[order]}")
        )
    return Plot(marks, Axis("height of the ray", 0, 1, "radii"), Axis("angle", low, high, "°"), tap="height")


def _sky(controls: Settings, bows: tuple[Bow | None, ...], quality: Quality) -> Stage:
    rows = 110 if quality is Quality.DRAFT else 300
    marks: list[Mark] = [Image(_drop.sky(controls.material, controls.polarizer, rows), SKY)]
    for bow, name, color, side in zip(bows, NAMES, COLORS, (-1, 1), strict=True):
        if bow and bow.angle < 75:
            place = polar(bow.angle + 4 * side, 40)
            marks.append(Label(place, name, color, "left" if side > 0 else "right", (4 * side, 0)))
    marks += [Points([(0, 0)], "muted", 7), Label((0, 0), "opposite the Sun", offset=(0, 14))]
    return Stage(marks, (-66, 66, 0, SKY[3]), unit="")


def draw(controls: Settings, quality: Quality) -> Frame:
    material, white = controls.material, isinstance(controls.material, str)
    color = controls.wavelength if white else YELLOW
    ray = RaySource(position=(-9, controls.height, 0), wavelength=color)
    scene = Scene([_drop.drop(material)], [ray], depth=controls.depth, min_power=0)
    tree = trace(scene)
    subtree, bows = Subtree(tree, EXTENT, reach=20), _drop.bows(material, color, quality is Quality.FINE)

    marks: list[Mark] = [
        *(_glow(material, controls.depth) if controls.sunlight else []),
        Curve(_SURFACE, "glass", 1.75, fill=0.14, closed=True),
    ]
    angles = {}
    for row in subtree.outputs:
        if (order := int(tree.meetings[row]) - 3) in (0, 1):
            (x, y, _), way = tree.start[row].tolist(), float(bearing(tree.direction[row])) % 360
            angles[order] = row, abs(way - 180)
            marks += [
                Lines([(x, y, x - 1.15, y)], COLORS[order], 1.25, 0.8, dashed=True),
                *angle_marks((x, y), 1, 180, way, COLORS[order], fill=0),
            ]
    marks += [
        *subtree.marks(nodes=False),
        Label((-2.5, controls.height), "sunlight", "amber", offset=(0, 13)),
        Handle("ray", (-3.1, controls.height), "The ray of sunlight", "amber", "y"),
    ]

    index, readouts, actions = float(refractive_index(material, color)), [], []
    for order, (bow, name) in enumerate(zip(bows, NAMES, strict=True)):
        theory = _theory(index, order + 1)
        readouts += [
            Readout(
                name,
                bow and bow.angle,
                f"{name.capitalize()} bow",
                "°",
                theory and theory.angle,
                4,
                COLORS[order],
            ),
            Readout(
                f"{name}_polarization",
                bow and bow.polarization,
                "" if order else "polarized",
                "%",
                theory and theory.polarization,
            ),
            Readout(f"{name}_ray", angles[order][1] if order in angles else None, unit="°"),
        ]
        if bow:
            height = min(round(math.sin(math.radians(bow.incidence)), 3), 0.999)
            actions.append(Action(f"{name.capitalize()} ray", {"height": height}))
    if not any(bows):
        note = "A drop of index 1 neither bends nor reflects, so there is no bow."
    elif not bows[0]:
        note = (
            "From an index of 2 up, the angle after one reflection never turns back: there is no primary bow."
        )
    elif not white:
        note = "A plain index is the same for all colors, so the bows are white."
    else:
        note = (
            f"Beside the drop, the bows’ light is drawn {BOOST[0]} and {BOOST[1]} times too bright."
            * controls.sunlight
        )
    told = " ".join(
        f"The {name} bow lies {bow.angle:.1f}° from the point opposite the Sun."
        for bow, name in zip(bows, NAMES, strict=True)
        if bow
    )
    return Frame(
        {
            "scene": Stage(marks, EXTENT, unit=""),
            "sky": _sky(controls, bows, quality),
            "plot": _plot(controls, angles),
            "power": subtree.table(),
        },
        readouts,
        f"A ray enters a drop of index {index:.4g} at {controls.height:g} of its radius. {told or note}",
        note=note,
        idle=() if white else ("wavelength",),
        actions=actions,
        data=lambda: {"ray": ray_columns(tree)},
        scene=lambda: scene,
    )


FIGURE = Figure(
    "rainbow",
    "The ghosts of a raindrop",
    "Raise the ray: its reflections swing out to a limit and turn back, and at that limit the sky has a bow.",
    Settings,
    draw,
    Layout(("scene sky sky", "scene plot power"), (1.6, 1, 1.12), (1.05, 1), aspect=2.3),
    {"ray": lambda _, to: {"height": to.y}, "height": lambda _, to: {"height": to.x}},
)
