"""Real glass makes an imperfect picture: worse in color, at a wide opening, and far from the middle."""

from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from sphl_app.kit import Controls, Layout, Sketch, choice, figure, slider
from sphl_app.kit.pictures import DRAFT, FINE, show_picture, sight
from sphl_app.kit.specimens import lens_chart
from sphl_core import Aperture, Beam, CylinderRim, Rays, Scene, Screen
from sphl_core.analysis.doublets import FOCAL_LENGTH, achromatic_power, design, surfaces
from sphl_core.analysis.seidel import Interface, predict
from sphl_core.elements.design import CementedGroup, GroupSurface
from sphl_core.light.materials import refractive_index
from sphl_core.pictures.cards import Card
from sphl_core.pictures.survey import PRIMARIES, sunflower
from sphl_core.pictures.viewers import Sensor

FIELDS = {"middle": 0.0, "halfway": 0.06, "edge": 0.12}  # the slopes of the light
BOX = 1.2  # mm: the side of a spot's frame
LENSES = {"singlet": "One glass", "achromat": "Achromat", "stopped": "One glass, stopped down"}
PRESETS = {name: {"f_number": 16 if name == "stopped" else 4.5} for name in LENSES}
DETAILS = (
    replace(FINE, colors=True, grid=9, few=1, zones=7, many=32),
    replace(DRAFT, columns=120, colors=True, grid=3, few=1, zones=3, many=8),
)


class Settings(Controls):
    lens = choice("Lens", "singlet", LENSES, presets=PRESETS, color="glass")
    f_number = slider("f-number", 4.5, 4, 22, scale="log", color="orange")
    shift = slider("Move the sensor", 0, -3, 1.5, "mm", stops=((0, ""),), color="blue")


@cache
def _lens(achromat: bool) -> tuple[CementedGroup, float, list[float]]:
    """With its thickness, and where theory puts the focus of each color."""
    if achromat:
        table = surfaces(design("N-BK7", "F2", achromatic_power("N-BK7", "F2")), "N-BK7", "F2")
        rows = [
            (1 / e.curvature, e.thickness, glass)
            for e, glass in zip(table, ("N-BK7", "F2", None), strict=True)
        ]
    else:
        rows = [(102.5, 5, "N-BK7"), (-102.5, 0, None)]
    thick = sum(row[1] for row in rows)
    tables = (
        [Interface(1 / r, t, float(refractive_index(g or 1, nm))) for r, t, g in rows] for nm in PRIMARIES
    )
    foci = [thick + predict(table).back_focal_distance for table in tables]
    return (
        CementedGroup(surfaces=tuple(GroupSurface(*row) for row in rows), rim=CylinderRim(13.5)),
        thick,
        foci,
    )


@lru_cache(maxsize=2)
def _stars(stop: Aperture, count: int) -> Rays:
    """For each field and color, rays that fill the stop. Then one of each color beside the axis."""
    slope, color, pupil = (
        e.ravel() for e in np.meshgrid([*FIELDS.values()], PRIMARIES, sunflower(count), indexing="ij")
    )
    pupil = np.append(pupil * stop.opening / 2, [1e-3] * 3)
    slope, color = np.append(slope, [0] * 3), np.append(color, PRIMARIES)
    start = np.stack([np.full(len(slope), -1), pupil.real - 6 * slope, pupil.imag], 1)
    return Rays.of(start, np.stack([slope**0, slope], 1), color, jones=(1, 1))


@figure(
    Settings,
    "The faults of real lenses",
    "Compare the lenses, in the middle of the picture and at its edge. Then try to focus on the edge.",
    Layout(("scene picture", "spots picture"), (1, 1.15), (1, 1.15), aspect=2.35),
)
def draw(s: Settings, sketch: Sketch) -> None:
    lens, thick, foci = _lens(s.lens == "achromat")
    stop = Aperture(position=(thick + 0.5, 0, 0), opening=0.97 * FOCAL_LENGTH / s.f_number, height=32)
    sensor = Screen(position=(foci[1] + s.shift, 0, 0), height=20, width=80 / 3)
    beams = [
        Beam(
            position=(-20, -25 * slope, 0),
            direction=(1, slope, 0),
            height=stop.opening,
            count=7,
            polarization=45,
        )
        for slope in (0, 0.09)
    ]
    count = 12 if sketch.draft else 160
    scene, stars = Scene([lens, stop, sensor], beams), _stars(stop, count)
    viewer = Sensor(sensor, stop.position, 0.999 * stop.opening, upright=True)
    light = sketch.trace(scene, stars, sight(sketch, viewer, DETAILS), ghosts=False)

    stage = sketch.stage("scene", (-16, 116, -21, 21))
    for beam, color in zip(beams, ("amber", "violet"), strict=True):
        stage.rays(light.of(beam), color, 1, 0.8)
    stage.elements(lens)
    stage.elements(stop, color="orange")
    stage.elements(sensor, color="blue")
    stage.label((thick, 16), "stop", "orange", "left", (8, 0))
    stage.label((foci[1], -10), "sensor", "blue", offset=(0, -12))

    last = light.of(stars).leaving(lens, str(len(lens.surfaces)))
    last = last - last.reaching(stop)
    run = (sensor.position[0] - last.start[:, :1]) / last.direction[:, :1]
    hits = last.by_ray((last.start + run * last.direction)[:, 1:])[:-3].reshape(3, -1, 2)
    hits -= np.nanmean(hits, 1, keepdims=True)
    spots = sketch.stage(
        "spots", (-0.6 * BOX, 2.8 * BOX, -0.75 * BOX, 0.55 * BOX), "Where one point’s light lands"
    )
    for place, (name, points) in enumerate(zip(FIELDS, hits, strict=True)):
        x = 1.1 * BOX * place
        spots.region((x - BOX / 2, x + BOX / 2, -BOX / 2, BOX / 2), "muted", 0.05, 1)
        spots.label((x, -BOX / 2), name, offset=(0, -10))
        for each, color in zip(
            points.reshape(3, count, 2)[[2, 0, 1]], ("#3d6bff", "#ff4040", "#2fc85a"), strict=True
        ):
            spots.points(each[(abs(each) < BOX / 2).all(1)] + (x, 0), color, 4 if sketch.draft else 2.5, 0.8)

    chart = Card(lens_chart(), (0, 0, 0), 0.2, distant=True)
    title, exposure = "The photograph, turned upright", 1.05 * s.f_number**2
    show_picture(sketch, "picture", light, viewer, [chart], title, exposure=exposure, details=DETAILS)

    sizes, (red, _, blue) = 2 * np.sqrt(np.nanmean((hits**2).sum(2), 1)), last.by_ray(last.x_at(0))[-3:]
    middle = sketch.readout("middle", sizes[0], "Spot in the middle", "mm", digits=2)
    edge = sketch.readout("edge", sizes[2], "at the edge", "mm", digits=2)
    sketch.readout("color_shift", red - blue, "Red focus behind blue", "mm", foci[0] - foci[2], digits=2)
    if s.lens != "achromat":
        sketch.chosen["lens"] = "stopped" if s.f_number >= 11 else "singlet"
    sketch.describe(
        f"At f/{s.f_number:g}, this lens spreads the light of one point over {middle} in the middle"
    )
    sketch.describe(f"of the picture, and over {edge} at its edge.")
