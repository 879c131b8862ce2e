"""Wavefronts crossing a boundary: Snell's law and the critical angle."""

import math
from functools import lru_cache

import numpy as np

from sphl_app.kit import Axis, Controls, Layout, Paths, Sketch, figure, follow, slider, toggle
from sphl_app.kit.angles import heading, polar
from sphl_app.kit.marks import Wave
from sphl_core import Block, Rays, RaySource, Scene
from sphl_core.arrays import Complexes, Floats
from sphl_core.light.fresnel import fresnel
from sphl_core.sampling import midpoints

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
    bent = _from_normal(follow(_scene(n1, n2), rays, ghosts=False).after(1).direction)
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


def _field(s: Settings, light: Paths, rows: int) -> Complexes:
    """The electric field, which points out of the page, from the traced directions and amplitudes."""
    x, y = WIDE * (2 * midpoints(round(2 * rows * WIDE / HIGH)) - 1), HIGH * midpoints(rows)
    vacuum, arriving, through = 2000 * np.pi / WAVELENGTH, light.emitted, light.after(1).direct
    along, down, _ = vacuum * arriving.index[0] * arriving.direction[0]
    footprint = WAIST / -arriving.direction[0, 1]
    r = complex(light.reflected().field[:, 2].sum() / arriving.field[0, 2])
    above = _beam(x, y, (along, down), along / down, footprint)
    if s.reflection or not through:
        above += r * _beam(x, y, (along, -down), -along / down, footprint)
    if through:
        down = vacuum * through.index[0] * through.direction[0, 1]
        lean = along / down
    else:  # no ray gets through, and the wave dies away below the boundary
        down, lean = -1j * math.sqrt(max(along**2 - (vacuum * s.n2) ** 2, 0)), 0
    # The field is continuous across the boundary, so the transmitted amplitude is 1 + r.
    below = (1 + r) * _beam(x, -y[::-1], (along, down), lean, footprint)
    return 0.6 * np.vstack([below, above])


def _plot(s: Settings, sketch: Sketch, pairs: Floats, critical: float | None, bent: float | None) -> None:
    axes = Axis("angle of incidence", 0, 90, "°"), Axis("angle of refraction", 0, 90, "°")
    plot = sketch.plot("plot", *axes, "Snell’s law")
    plot.lines([(0, 0, 90, 90)], "muted", 1, 0.6, dashed=True)
    plot.curve(pairs, "green", 2.5)
    if critical is not None:
        plot.region((critical, 90, 0, 90), "violet", 0.16)
        plot.label((89, 6), "total reflection", "violet", "right")
    plot.cursor("angle")
    plot.dot(s.angle, bent, "amber")


@figure(
    Settings,
    "Waves that slow down and turn",
    "Swing the beam, and watch the crests stay joined along the boundary as they crowd together below it.",
    Layout(("scene plot",), (2.2, 1), aspect=2.35),
)
def draw(s: Settings, sketch: Sketch) -> None:
    n1, n2, back = s.n1, s.n2, 90 + s.angle
    start, aim = (*polar(30, back), 0), (*polar(-1, back), 0)
    light = sketch.trace(
        _scene(
            n1,
            n2,
            RaySource(position=start, direction=aim, wavelength=WAVELENGTH, polarization=90, name="ray"),
        )
    )
    through, (pairs, critical) = light.after(1).direct, _sweep(n1, n2)
    bent = float(_from_normal(through.direction[0]).round(10)) if through else None

    stage = sketch.stage("scene", (-5, 5, -3.3, 3.3), unit="µm")
    for index, side, color, name in ((n1, 1, "pink", "n₁"), (n2, -1, "blue", "n₂")):
        stage.region((-50, 50, 0, 50 * side), color, 0.3 * (1 - 1 / index))
        text = f"{_NAMES.get(index, '')}  {name} = {index:g}".strip()
        stage.label((-4.9, 0), text, color, "left", (0, 15 * side), 14)
    field = _field(s, light, 64 if sketch.draft else 110)
    stage.waves([Wave(field)], (-WIDE, WIDE, -HIGH, HIGH), (("orange", "stage"),))
    stage.line((-50, 0), (50, 0), "glass", 1.75)
    stage.guide((0, -2.9), (0, 2.9), "ink")
    stage.angle((0, 0), 2.3, 90, back, "amber", "θ₁")
    if bent is not None:
        stage.angle((0, 0), 2.3, -90, bent - 90, "green", "θ₂")
    stage.rays(light, reach=50)
    directions = light.direction[:, :2]
    stage.arrowheads(np.where(light.meetings, 1.6, -1.6)[:, None] * directions, directions, 0.3)
    stage.handle("angle", lambda angle: polar(LAMP, 90 + angle), "The arriving beam")
    _plot(s, sketch, pairs, critical, bent)

    theory = fresnel(n1, n2, s.angle)
    snell = None if theory.total else float(theory.refraction_angle)
    limit = math.degrees(math.asin(n2 / n1)) if n1 > n2 else None
    above, below = (WAVELENGTH / float(each.index[0]) if each else None for each in (light.emitted, through))
    sketch.readout("refraction_angle", bent, "Refracted at", "°", snell, color="green")
    sketch.readout("wavelength_above", above, "Wavelength above", "nm", color="pink")
    sketch.readout("wavelength_below", below, "below", "nm", color="blue")
    sketch.readout("reflected", light.reflected().share, "", "%", float(theory.R_s))
    sketch.readout("critical_angle", critical, "Critical angle", "°", limit, color="violet", shown=n1 > n2)
    fate = f"go on at {bent:.1f}°" if through else "are totally reflected"
    sketch.describe(f"Waves in index {n1:g} meet index {n2:g} at {s.angle:g}° from the normal and {fate}.")
    sketch.note("The motion is slowed down." if through else "Past the critical angle no ray gets through.")
    sketch.idle("reflection", when=not through)
    sketch.action("Swap the two materials", n1=n2, n2=n1)
