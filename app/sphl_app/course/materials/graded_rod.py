"""A rod whose index falls away from its axis: a lens with flat ends."""

import math

import numpy as np

from sphl_app.kit import Axis, Controls, Layout, Paths, Sketch, choice, figure, slider
from sphl_core import Beam, ParabolicIndex, PointSource, Rod, Scene
from sphl_core.arrays import Floats
from sphl_core.sources.emitter import Emitter

INDEX, RAYS, AFTER = 1.6, 9, 40  # AFTER is how far, in mm, a ray is followed behind the rod
SOURCES: dict[str, Emitter] = {
    "beam": Beam(position=(-2, 0, 0), height=1.8, count=RAYS, polarization=90),
    "point": PointSource(position=(-0.001, 0, 0), half_angle=15, count=RAYS, polarization=90),
}


class Settings(Controls):
    length = slider("Length", 13.4, 0.5, 22, "mm", color="glass")
    gradient = slider("Gradient g", 0.3, 0.18, 0.45, "/mm", color="violet")
    source = choice(
        "Light", "beam", {"beam": "A parallel beam", "point": "A point on the face"}, color="amber"
    )


def _traced(light: Paths) -> list[Floats]:
    """For each ray, rows of x, y and the optical path: at its start, along the rod, and far behind it."""
    rows, out = np.column_stack([light.start[:, :2], light.optical_path]), light.escaped.in_order
    ends = np.column_stack([out.extended(AFTER)[:, :2], out.optical_path + AFTER])
    return [np.vstack([rows[light.number == ray], end]) for ray, end in enumerate(ends)]


def _drafted(source: Emitter, profile: ParabolicIndex, length: float) -> list[Floats]:
    """The same from the profile's own arcs, all in one step, which is quick enough for a drag."""
    rays = source.rays()
    (x, y, _), (ahead, up, _) = rays.origin.T, rays.direction.T
    point = np.array([0 * x, y - x * up / ahead, 0 * x])
    velocity = np.array([np.sqrt(profile.square(point) - up**2), up, 0 * x])
    steps = np.linspace(0, length, 48)
    arc = profile.course(point.repeat(48, 1), velocity.repeat(48, 1))[0](
        np.outer(1 / velocity[0], steps).ravel()
    )
    inside = np.stack([*arc.shift[:2], arc.optical_path], 1).reshape(RAYS, -1, 3)
    inside += np.stack([0 * x, point[1], -x / ahead], 1)[:, None]
    sine = arc.velocity[1, 47::48]
    end = inside[:, -1] + AFTER * np.stack([np.sqrt(1 - sine**2), sine, 1 + 0 * x], 1)
    return list(np.concatenate([np.stack([x, y, 0 * x], 1)[:, None], inside, end[:, None]], 1))


@figure(
    Settings,
    "A lens with flat ends",
    "Cut the rod to different lengths, and watch the light leave it converging, parallel or spreading.",
    Layout(("scene scene", "profile paths"), (1, 1.7), (1, 1), aspect=2.1),
)
def draw(s: Settings, sketch: Sketch) -> None:
    profile, source = ParabolicIndex(INDEX, s.gradient), SOURCES[s.source]
    rod = Rod(length=s.length, radius=1, material=profile)
    scene = Scene([rod], [source], depth=1)
    stage = sketch.stage(
        "scene", (-2, 26, -2.1, 2.1), subtitle="the lines across the rays join equal optical paths"
    )
    heights = np.linspace(-1, 1, 41)
    indices = np.sqrt(profile.square(np.array([0 * heights, heights, 0 * heights])))
    for half in np.sqrt(np.linspace(0.03, 1, 9)):
        stage.region((0, s.length, -half, half), "glass", 0.13 * s.gradient)
    stage.region((0, s.length, -1, 1), "glass", 0.04, 1.5)
    if sketch.draft:
        sketch.offer(lambda: scene)
        rays = _drafted(source, profile, s.length)
        stage.lines(np.vstack([np.hstack([ray[:-1, :2], ray[1:, :2]]) for ray in rays]), "amber", 1.5)
    else:
        rays = _traced(light := sketch.trace(scene, ghosts=False))
        stage.rays(light, "amber", 1.5, reach=AFTER)
    marks = np.arange(1, 44, 1.5)
    fronts = np.array([[np.interp(marks, ray[:, 2], ray[:, axis]) for axis in (0, 1)] for ray in rays])
    stage.curve(
        fronts.transpose(2, 0, 1).reshape(-1, 2),
        "ink",
        1.25,
        0.8,
        breaks=range(RAYS, fronts[:, 0].size, RAYS),
    )
    stage.handle("length", lambda length: (length, -1), "The end of the rod")
    quarter = math.pi / 2 / s.gradient
    for step, name in enumerate(("¼", "½", "¾", "1 pitch", "1¼", "1½"), 1):
        if step * quarter < s.length + 1:
            stage.label((step * quarter, 1), name, offset=(0, 11))

    plot = sketch.plot("profile", Axis("height", -1, 1, "mm"), Axis("index", 1.4, 1.65), "Across the rod")
    plot.graph(heights, indices, "violet", 2.5)
    middle, outer = rays[RAYS // 2], rays[-1][:-1]
    extra = np.append(0, np.hypot(*np.diff(outer[:, :2], axis=0).T).cumsum()) - (outer[:, 0] - outer[0, 0])
    delay = outer[:, 2] - np.interp(outer[:, 0], middle[:, 0], middle[:, 2])
    plot = sketch.plot(
        "paths",
        Axis("along the rod", 0, 22, "mm"),
        Axis("extra", -200, 600, "µm"),
        "The outer ray, against the axis",
    )
    plot.level(0, "faint")
    for step in range(1 if s.source == "beam" else 2, int(s.length / quarter) + 1, 2):
        plot.upright(step * quarter, opacity=0.6)
        plot.label((step * quarter, 520), "focus")
    plot.graph(outer[:, 0], 1000 * extra, "amber", dashed=True, name="length")
    plot.graph(outer[:, 0], 1000 * delay, "ink", 2.5, name="optical path")

    inner = rays[RAYS // 2 + 1]
    (_, height, _), (run, rise, _) = inner[-2], inner[-1] - inner[-2]
    turn = s.gradient * s.length
    near, slope = (
        (math.cos(turn), -math.sin(turn)) if s.source == "beam" else (math.sin(turn), math.cos(turn))
    )
    focus = -height * run / rise if abs(rise) > 0.002 * run else None
    theory = focus and slope and -near / (INDEX * s.gradient * slope)
    pitch = sketch.readout("pitches", turn / (2 * math.pi), "Length", "pitch", color="glass")
    sketch.readout("focus", focus, "Focus, behind the end", "mm", theory, color="amber")
    sketch.readout("extra_length", 1000 * extra[-1], "Extra length", "µm", color="amber")
    sketch.readout("extra_path", 1000 * delay[-1], "Extra optical path", "µm", digits=2)
    sketch.note("The light leaves parallel, or very nearly.", when=focus is None)
    sketch.describe(f"Rays swing about the axis of a graded rod {s.length:g} mm long, which is {pitch}.")
