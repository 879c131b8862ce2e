"""Wavefronts crossing a boundary: Snell's law and the critical angle."""

import math
from functools import lru_cache

import numpy as np

from sphl_app.kit.angles import angle_marks, arrowheads, bearing, heading, polar
from sphl_app.kit.controls import Controls, slider, toggle
from sphl_app.kit.definition import Figure, Layout, Quality
from sphl_app.kit.frame import Action, Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points, Wave, Waves
from sphl_app.kit.optics import ray_columns, ray_lines
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.arrays import Complexes, Floats
from sphl_core.elements.blocks import Block
from sphl_core.light.fresnel import fresnel
from sphl_core.light.rays import Rays
from sphl_core.sampling import midpoints
from sphl_core.sources.shapes import RaySource
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import RayTree

WAVELENGTH = 600  # nm, in vacuum
WIDE, HIGH = 7.2, 3.9  # µm from the middle to the edges of the field
WAIST = 1.15  # µm from the middle of the arriving beam to its soft edge
LAMP = 3.0
GRAZING = 90 - 1e-5
_NAMES = {1: "air", 1.333: "water", 1.5: "glass", 2.417: "diamond"}
_STOPS = ((1, "air"), (1.333, "water"), (1.5, ""), (2.417, "diamond"))


class Settings(Controls):
    angle = slider("Angle of incidence", 50, 0, 89, "°", color="amber")
    n1 = slider("Index above", 1, 1, 2.6, stops=_STOPS, color="pink")
    n2 = slider("Index below", 1.5, 1, 2.6, stops=_STOPS, color="blue")
    reflection = toggle("Add the reflected wave", False, more=True)


def _scene(n1: float, n2: float, *sources: RaySource) -> Scene:
    """The second medium fills the space below y = 0."""
    below = Block(axis=(0, -1, 0), thickness=40, height=120, material=n2)
    return Scene([below], sources, medium=n1, depth=0, min_power=0)


def _from_normal(direction: Floats) -> Floats:
    return np.degrees(np.arctan2(abs(direction[..., 0]), abs(direction[..., 1])))


@lru_cache(maxsize=8)
def _sweep(n1: float, n2: float) -> tuple[Floats, float | None]:
    """Pairs of angles above and below the boundary, and the critical angle.

    Light is reversible, so the rays are all sent from the lower index, where each of them gets through. The
    one that skims the boundary comes out at the critical angle.
    """
    angles = np.linspace(0, GRAZING, 91)
    direction = heading(angles - 90) * (1, -1 if n1 > n2 else 1)
    rays = Rays.of(-20 * direction, direction, WAVELENGTH, jones=(0, 1))
    tree = trace(_scene(n1, n2), rays, ghosts=False)
    bent = _from_normal(tree.direction[tree.meetings == 1])
    if n1 > n2:
        return np.stack([bent, angles], 1), float(bent[-1])
    return np.stack([angles, bent], 1), None


def _beam(
    x: Floats, y: Floats, wavevector: tuple[float, complex], lean: float, footprint: float
) -> Complexes:
    """A plane wave within a soft-edged strip. `footprint` is its half width along the boundary."""
    across = ((x - lean * y[:, None]) / footprint).astype(np.float32) ** 2
    plane = np.outer(np.exp(1j * wavevector[1] * y), np.exp(1j * wavevector[0] * x))
    field: Complexes = plane / (1 + (across * across) ** 2)
    return field


def _field(controls: Settings, tree: RayTree, rows: int) -> Complexes:
    """The electric field, which points out of the page, from the traced directions and amplitudes."""
    x, y = WIDE * (2 * midpoints(round(2 * rows * WIDE / HIGH)) - 1), HIGH * midpoints(rows)
    vacuum = 2000 * np.pi / WAVELENGTH
    waves = vacuum * tree.index[:, None] * tree.direction[:, :2]
    along, footprint = waves[0, 0], WAIST / -tree.direction[0, 1]
    r = complex(tree.field[tree.reflected, 2].sum() / tree.field[0, 2])
    above = _beam(x, y, (along, waves[0, 1]), along / waves[0, 1], footprint)
    through = waves[1:][~tree.reflected[1:]]
    if controls.reflection or not len(through):
        above += r * _beam(x, y, (along, -waves[0, 1]), -along / waves[0, 1], footprint)
    if len(through):
        down, lean = through[0, 1], along / through[0, 1]
    else:  # no ray gets through, and the wave dies away below the boundary
        down, lean = -1j * math.sqrt(max(along**2 - (vacuum * controls.n2) ** 2, 0)), 0
    # The field is continuous across the boundary, so the transmitted amplitude is 1 + r.
    below = (1 + r) * _beam(x, -y[::-1], (along, down), lean, footprint)
    return 0.6 * np.vstack([below, above])


def _media(controls: Settings) -> list[Mark]:
    marks: list[Mark] = []
    for index, side, color, name in ((controls.n1, 1, "pink", "n₁"), (controls.n2, -1, "blue", "n₂")):
        corners = [(-50, 0), (50, 0), (50, 50 * side), (-50, 50 * side)]
        text = f"{_NAMES.get(index, '')}  {name} = {index:g}".strip()
        marks += [
            Curve(corners, color, width=0, fill=0.3 * (1 - 1 / index), closed=True),
            Label((-4.9, 0), text, color, "left", (0, 15 * side), 14),
        ]
    return marks


def _plot(controls: Settings, pairs: Floats, critical: float | None, bent: float | None) -> Plot:
    marks: list[Mark] = [Lines([(0, 0, 90, 90)], "muted", 1, 0.6, dashed=True), Curve(pairs, "green", 2.5)]
    if critical is not None:
        corners = [(critical, 0), (90, 0), (90, 90), (critical, 90)]
        marks += [
            Curve(corners, "violet", width=0, fill=0.16, closed=True),
            Label((89, 6), "total reflection", "violet", "right"),
        ]
    marks.append(Lines([(controls.angle, 0, controls.angle, 90)], "amber", 1, 0.6))
    if bent is not None:
        marks.append(Points([(controls.angle, bent)], "amber", 10))
    axes = Axis("angle of incidence", 0, 90, "°"), Axis("angle of refraction", 0, 90, "°")
    return Plot(marks, *axes, "Snell’s law", tap="angle")


def draw(controls: Settings, quality: Quality) -> Frame:
    n1, n2, back = controls.n1, controls.n2, 90 + controls.angle
    source = RaySource(
        position=(*polar(30, back), 0),
        direction=(*polar(-1, back), 0),
        wavelength=WAVELENGTH,
        polarization=90,
    )
    scene = _scene(n1, n2, source)
    tree = trace(scene)
    through = np.flatnonzero((tree.meetings == 1) & ~tree.reflected)
    bent = float(_from_normal(tree.direction[through[0]]).round(10)) if len(through) else None
    pairs, critical = _sweep(n1, n2)

    directions = tree.direction[:, :2]
    outward = np.where(tree.meetings == 0, -1, 1)[:, None] * directions
    field = _field(controls, tree, 64 if quality is Quality.DRAFT else 110)
    marks = [
        *_media(controls),
        Waves([Wave(field)], (-WIDE, WIDE, -HIGH, HIGH), (("orange", "stage"),)),
        Lines([(-50, 0, 50, 0)], "glass", 1.75),
        Lines([(0, -2.9, 0, 2.9)], "ink", 1.25, dashed=True),
        *angle_marks((0, 0), 2.3, 90, float(bearing(outward[0])) % 360, "amber", "θ₁"),
        *(angle_marks((0, 0), 2.3, -90, bent - 90, "green", "θ₂") if bent is not None else []),
        ray_lines(np.hstack([0 * outward, 50 * outward]), tree.power),
        arrowheads(1.6 * outward, directions, 0.3),
        Handle("lamp", polar(LAMP, back), "The arriving beam", "amber"),
    ]
    theory = fresnel(n1, n2, controls.angle)
    reflected = float(tree.power[tree.reflected].sum())
    inside = WAVELENGTH / float(tree.index[through[0]]) if len(through) else None
    snell = None if theory.total else float(theory.refraction_angle)
    readouts = [
        Readout("refraction_angle", bent, "Refracted at", "°", snell, color="green"),
        Readout(
            "wavelength_above", WAVELENGTH / float(tree.index[0]), "Wavelength above", "nm", color="pink"
        ),
        Readout("wavelength_below", inside, "below", "nm", color="blue"),
        Readout("reflected", reflected, "", "%", float(theory.R_s)),
        Readout(
            "critical_angle",
            critical,
            "Critical angle" if n1 > n2 else "",
            "°",
            math.degrees(math.asin(n2 / n1)) if n1 > n2 else None,
            color="violet",
        ),
    ]
    fate = "are totally reflected" if bent is None else f"go on at {bent:.1f}°"
    return Frame(
        {
            "scene": Stage(marks, (-5, 5, -3.3, 3.3), unit="µm"),
            "plot": _plot(controls, pairs, critical, bent),
        },
        readouts,
        f"Waves in index {n1:g} meet index {n2:g} at {controls.angle:g}° from the normal and {fate}.",
        note="Past the critical angle no ray gets through." if bent is None else "The motion is slowed down.",
        idle=("reflection",) if bent is None else (),
        actions=[Action("Swap the two materials", {"n1": n2, "n2": n1})],
        data=lambda: {"ray": ray_columns(tree)},
        scene=lambda: scene,
    )


FIGURE = Figure(
    "refraction",
    "Waves that slow down and turn",
    "Swing the beam, and watch the crests stay joined along the boundary as they crowd together below it.",
    Settings,
    draw,
    Layout(("scene plot",), (2.2, 1), aspect=2.35),
    {
        "lamp": lambda _, to: {"angle": math.degrees(math.atan2(-to.x, max(to.y, 0)))},
        "angle": lambda _, to: {"angle": to.x},
    },
)
