"""Abbe's diagram of the catalog, and the achromat that any crown and flint on it make."""

from functools import cache, lru_cache

import numpy as np

from sphl_app.kit import Axis, Controls, Layout, Sketch, figure, slider
from sphl_core import Beam, CementedGroup, CylinderRim, Rays, Scene, outlines, refractive_index
from sphl_core.analysis.doublets import FOCAL_LENGTH, achromat, surfaces
from sphl_core.arrays import Floats
from sphl_core.elements.design import GroupSurface
from sphl_core.light.catalog import MAKERS, entries
from sphl_core.light.color import wavelength_hex
from sphl_core.light.materials import C_LINE, D_LINE, F_LINE

CROWNS, FLINTS = (50, 95), (18, 40)  # Abbe numbers; any closer, and the lenses would be balls
LINES, COLORS = np.array([F_LINE, D_LINE, C_LINE]), np.linspace(420, 700, 29)
NEAR = 1e-3  # mm from the axis: the rays that find the foci
PROBE = Rays.of([(-9, NEAR)] * (3 + len(COLORS)), wavelength=np.append(LINES, COLORS), jones=(1, 1))
BEAM = Beam(position=(-30, 0, 0), height=10, count=7, wavelength=D_LINE, polarization=45)


class Settings(Controls):
    crown_abbe = slider("Crown’s Abbe number", 64.2, *CROWNS, color="blue")
    flint_abbe = slider("Flint’s Abbe number", 36.4, *FLINTS, color="pink")
    crown_index = slider("Crown’s index", 1.517, 1.42, 1.8, color="blue", more=True)
    flint_index = slider("Flint’s index", 1.62, 1.55, 2.05, color="pink", more=True)


@cache
def _glasses() -> tuple[list[str], Floats, Floats]:
    """Names, places (V, n) on the map, and a slight handicap that lets Schott's name stand for its twins."""
    known = [each for each in entries().values() if each.group in MAKERS and each.valid[0] <= COLORS[0]]
    blue, yellow, red = np.array([each.index(LINES) for each in known]).T
    handicap = [0.0 if each.name[:2] == "N-" else 0.3 if each.group == "SCHOTT" else 0.6 for each in known]
    return (
        [each.name for each in known],
        np.stack([(yellow - 1) / (blue - red), yellow], 1),
        np.array(handicap),
    )


def _nearest(abbe: float, index: float, kind: tuple[float, float]) -> tuple[str, float, float]:
    names, places, handicap = _glasses()
    gaps = np.hypot(places[:, 0] - abbe, 120 * (places[:, 1] - index)) + handicap
    best = int(np.where((places[:, 0] >= kind[0]) & (places[:, 0] <= kind[1]), gaps, np.inf).argmin())
    return names[best], float(places[best, 0]), float(places[best, 1])


@lru_cache(maxsize=64)
def _doublet(crown: str, flint: str) -> CementedGroup:
    faces = zip(surfaces(achromat(crown, flint), crown, flint), (crown, flint, None), strict=True)
    rows = [
        GroupSurface(1 / f.curvature if abs(f.curvature) > 1e-9 else None, f.thickness, g) for f, g in faces
    ]
    return CementedGroup(surfaces=tuple(rows), rim=CylinderRim(6))


@figure(
    Settings,
    "The map of glasses",
    "Drag the two markers to a crown and a flint, and see the achromat that they make.",
    Layout(("map lens", "map plot"), (1.5, 1), (1, 1.25), aspect=2.1),
)
def draw(s: Settings, sketch: Sketch) -> None:
    picks = _nearest(s.crown_abbe, s.crown_index, CROWNS), _nearest(s.flint_abbe, s.flint_index, FLINTS)
    (crown, v1, _), (flint, v2, _) = picks
    group = _doublet(crown, flint)
    light = sketch.trace(Scene([group], [BEAM]), PROBE, ghosts=False)
    foci = light.of(PROBE).escaped.in_order.x_at(0)

    chart = sketch.plot("map", Axis("Abbe number V", 15, 98), Axis("index in yellow light", 1.4, 2.07))
    places = _glasses()[1]
    kinds = (places[:, 0] >= CROWNS[0]).astype(int) - (places[:, 0] <= FLINTS[1])
    for kind, color, name in ((-1, "pink", "flints"), (0, "muted", ""), (1, "blue", "crowns")):
        chart.points(places[kinds == kind], color, 4.5, 0.55, name=name)
    chart.label((17, 1.43), "colors spread more", align="left")
    chart.label((96, 1.97), "colors spread less", align="right")
    chart.line(picks[0][1:], picks[1][1:], "ink", 1, 0.6)
    stage = sketch.stage("lens", (-12, 24, -7, 7), "Their achromat", f"focal length {FOCAL_LENGTH} mm")
    stage.rays(light, "amber", 1.25, 0.8)
    for (name, v, n), lens, part, color in zip(
        picks, group.lenses, ("crown", "flint"), ("blue", "pink"), strict=True
    ):
        at = chart.handle(f"{part}_abbe {part}_index", lambda abbe, index: (abbe, index), f"The {part}")
        chart.line(at, (v, n), color)
        chart.dot(v, n, "ink", 9)
        chart.label((v, n), name, "ink", offset=(0, -26), size=15)
        stage.curve(outlines(lens, 4)[0].points, color, 1.5, fill=0.35, closed=True)

    plot = sketch.plot("plot", Axis("wavelength", 420, 700, "nm"), Axis("focus shift", -0.2, 0.5, "mm"))
    for line in (F_LINE, C_LINE):
        plot.upright(line, wavelength_hex(line), 1, 0.7)
    indices = refractive_index(crown, np.append(COLORS, D_LINE)) - 1
    plot.graph(
        COLORS, FOCAL_LENGTH * (indices[-1] / indices[:-1] - 1), "blue", dashed=True, name="crown alone"
    )
    plot.graph(COLORS, foci[3:] - foci[1], "amber", 2.5, name="achromat")

    first, middle, last = (1000 / each.radius if each.radius else 0 for each in group.surfaces)
    powers = (picks[0][2] - 1) * (first - middle), (picks[1][2] - 1) * (middle - last)
    share = 1000 / FOCAL_LENGTH / (v1 - v2)
    sketch.readout("crown_power", powers[0], "Crown", "diopters", share * v1, color="blue")
    sketch.readout("flint_power", powers[1], "Flint", "diopters", -share * v2, color="pink")
    sketch.note("The theory is for thin lenses.")
    sketch.readout("color_error", foci[2] - foci[0], unit="mm")
    left = sketch.readout(
        "secondary_spectrum", foci[0] - foci[1], "Yellow to red and blue", "mm", digits=2, color="amber"
    )
    sketch.describe(
        f"{crown}, with an Abbe number of {v1:.1f}, and {flint}, with {v2:.1f}, make an achromat."
    )
    sketch.describe(f"Red and blue share a focus, {left} behind that of yellow.")
