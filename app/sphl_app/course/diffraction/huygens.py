"""Huygens's construction: wavelets build the next front, in the open and at a surface. Lengths are in µm."""

import math

import numpy as np

from sphl_app.kit import Controls, Layout, Sketch, choice, count, figure, slider
from sphl_app.kit.angles import heading, polar
from sphl_app.kit.stage import StageDrawing, clipped
from sphl_core.arrays import Floats
from sphl_core.waves.tank import LIGHT_SPEED

SPEED = 1000 * LIGHT_SPEED  # µm/fs
HALF = 5  # from the middle of the row of wavelets to its ends
CRESTS = 1.5 * np.arange(1, 12)  # optical paths by which the later crests follow the first
SURFACES = ("reflection", "refraction")


class Settings(Controls):
    scene = choice(
        "Wavelets",
        "front",
        {"front": "Of a front", "reflection": "At a mirror", "refraction": "Entering glass"},
    )
    time = slider("Time", 16, 2, 26, "fs", rate=4)
    wavelets = count("Wavelets", 13, 3, 41, color="blue")
    bend = slider("Bend of the front", 20, -25, 45, "°", stops=((0, "flat"),), when={"scene": ("front",)})
    angle = slider("Angle of incidence", 40, 0, 70, "°", color="amber", when={"scene": SURFACES})
    below = slider("Index below", 1.5, 1, 2.4, color="glass", when={"scene": ("refraction",)})
    above = slider("Index above", 1, 1, 2.4, color="glass", more=True, when={"scene": ("refraction",)})


def _wavelets(stage: StageDrawing, centers: Floats, radii: Floats, ahead: Floats) -> None:
    """Half circles, each about the direction `ahead`, which add up to a glow where they crowd."""
    arcs = centers[:, None] + radii[:, None, None] * heading(ahead[:, None] + np.linspace(-90, 90, 49))
    begun, opacity = arcs[radii > 0], min(0.85, 2.2 / math.sqrt(len(centers)))
    if len(begun):
        stage.curve(begun.reshape(-1, 2), "blue", 1.25, opacity, breaks=range(49, 49 * len(begun), 49))
    if radii[middle := len(centers) // 2] > 0:
        stage.curve(arcs[middle], "blue", 2, fill=0.12)
    stage.points(centers, "blue", 7, np.where(radii > 0, 1, 0.35))


def _front(s: Settings, sketch: Sketch) -> float | None:
    """Gives how far ahead of the old front two neighboring wavelets cross."""
    stage, radius = sketch.stage("scene", (-11, 11, -2.6, 8.2), unit="µm"), SPEED * s.time

    def old(along: Floats) -> tuple[Floats, Floats]:
        """Points of an arc, and the directions in which it faces."""
        turn = s.bend * along / HALF
        return (along * np.sinc(turn / 360))[:, None] * heading(-turn / 2), 90 - turn

    centers, ahead = old(np.linspace(-HALF, HALF, s.wavelets))
    line, normals = old(np.linspace(-HALF, HALF, 41))
    stage.curve(line, "amber", 2.5, 0.7)
    _wavelets(stage, centers, np.full(s.wavelets, radius), ahead)
    new = line + radius * heading(normals)
    stage.curve(new, "green", 10, 0.18)
    stage.curve(new, "green", 3)
    stage.lines(np.hstack([line, new])[[4, 20, 36]], "ink", 1.5, 0.8, arrow=True)
    stage.label((0, 0), "the front, earlier", "amber", offset=(0, -20))
    stage.label((0, radius), "the front now", "green", offset=(0, 18))

    gap = math.dist(*centers[:2])
    sketch.describe(f"{s.wavelets} wavelets have spread from a front, and the new front touches them all.")
    if radius < gap / 2:
        sketch.note("The wavelets do not meet yet.")
        return None
    facing = heading(ahead[:2].mean())
    crossing = centers[:2].mean(0) + math.sqrt(radius**2 - gap**2 / 4) * facing
    return float((crossing - old(np.array([HALF / (s.wavelets - 1) - HALF]))[0][0]) @ facing)


def _fronts(stage: StageDrawing, way: Floats, reach: Floats, side: int, color: str) -> None:
    """The crests of the beam that meets the row of wavelets, `reach` along its `way` from the middle."""
    feet = np.array([(-HALF, 0), (HALF, 0)])
    ends = feet + (reach[:, None] - feet @ way)[..., None] * way
    box = (-99, 99, 0, 99) if side > 0 else (-99, 99, -99, 0)
    crests = clipped(ends.reshape(-1, 4), box)
    drawn = (crests[:, :2] != crests[:, 2:]).any(1)
    if drawn[0]:
        stage.lines(crests[:1], color, 10, 0.18)
        stage.lines(crests[:1], color, 3)
    stage.lines(crests[1:][drawn[1:]], color, 1.25, 0.45)


def _surface(s: Settings, sketch: Sketch) -> tuple[float | None, float | None]:
    """Gives the angle of the wavelets' common tangent, and the law's."""
    mirror = s.scene == "reflection"
    (before, after), side = ((1, 1), 1) if mirror else ((s.above, s.below), -1)
    stage = sketch.stage("scene", (-11, 11, -1.6, 9.2) if mirror else (-11, 11, -5.8, 5), unit="µm")
    arriving, x = heading(s.angle - 90), np.linspace(-HALF, HALF, s.wavelets)
    path = SPEED * s.time - 3.3  # the optical path by which the front has passed the middle
    radii = np.maximum(0, path - before * arriving[0] * x) / after  # each starts when the front gets to it

    if not mirror:
        stage.region((-40, 40, 0, 40), "glass", 0.25 * (before - 1))
        stage.label((-10.5, 0), f"n = {before:g}", "glass", "left", (0, 16))
        stage.label((-10.5, 0), f"n = {after:g}", "glass", "left", (0, -16))
    stage.region((-40, 40, -40, 0), "muted" if mirror else "glass", 0.16 if mirror else 0.25 * (after - 1))
    stage.line((-40, 0), (40, 0), "ink" if mirror else "glass", 2)
    _fronts(stage, arriving, (path - np.append(0, CRESTS)) / before, 1, "amber")
    _wavelets(stage, np.column_stack([x, 0 * x]), radii, np.full(len(x), 90 * side))
    stage.guide((0, 0 if mirror else -4.6), (0, 4.6), "ink")
    tail = stage.handle("angle", lambda angle: polar(4.4, 90 + angle), "The arriving wave")
    stage.arrow(tail, (0, 0), "amber", 2.5)
    stage.angle((0, 0), 2, 90, 90 + s.angle, "amber")

    found, begun, law = None, radii > 0, before / after * math.sin(math.radians(s.angle))
    sketch.describe(f"A front meets {'a mirror' if mirror else 'a surface'} at {s.angle:g}°.")
    if begun.sum() < 2:
        sketch.note("It takes two wavelets to make a front.")
    # A line touches two circles if the sine of its slope is their difference in radius over their distance.
    elif (sine := abs(np.ptp(radii[begun]) / np.ptp(x[begun]))) > 1:
        sketch.note("Each wavelet lies inside the one before, so no front touches them: total reflection.")
    else:
        found = math.degrees(math.asin(sine))
        leaving = heading(side * (90 - found))
        _fronts(stage, leaving, radii[0] - HALF * sine - np.append(0, CRESTS) / after, side, "green")
        stage.arrow((0, 0), polar(4.4, side * (90 - found)), "green", 2.5)
        stage.angle((0, 0), 2, 90 * side, side * (90 - found), "green")
        sketch.describe(f"Its wavelets build a front that leaves at {found:.1f}°.")
    return found, math.degrees(math.asin(law)) if law <= 1 else None


@figure(
    Settings,
    "Huygens’s wavelets",
    "Every point of a front sends out a wavelet. Watch the line that touches them all.",
    Layout(aspect=2.04),
)
def draw(s: Settings, sketch: Sketch) -> None:
    free = s.scene == "front"
    advance, (angle, law) = (_front(s, sketch), (None, None)) if free else (None, _surface(s, sketch))
    label = "Neighbors cross this far ahead"
    sketch.readout("advance", advance, label, "µm", SPEED * s.time, color="green", shown=free)
    sketch.readout("leaving", angle, f"Angle of {s.scene}", "°", law, color="green", shown=not free)
