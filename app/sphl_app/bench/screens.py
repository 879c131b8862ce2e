"""What a screen shows: irradiance, a spot diagram, polarization, phase space or the coherent pattern."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from sphl_app.bench.items import Target, solids
from sphl_app.bench.light import Light, faintest_ray, lightness, most_depth, percent, thinned
from sphl_app.bench.pattern import notice
from sphl_app.kit.definition import Quality
from sphl_app.kit.marks import Curve, Label, Lines, Mark, Points
from sphl_app.kit.quantities import quantity, round_up
from sphl_app.kit.subtree import polarization_glyph
from sphl_app.kit.views import Axis, Pane, Plot, Stage
from sphl_core.analysis.planes import Crossings, received
from sphl_core.analysis.screens import cut_short, ghosts
from sphl_core.analysis.spots import irradiance
from sphl_core.arrays import Floats
from sphl_core.elements.mirror import BeamSplitter
from sphl_core.elements.stops import Screen
from sphl_core.files.view import Show
from sphl_core.light.color import wavelength_hex
from sphl_core.light.polarization import stokes
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Fate

_SHOWS = {
    Show.IRRADIANCE: "Irradiance",
    Show.SPOT: "Spot diagram",
    Show.POLARIZATION: "Polarization",
    Show.PHASE: "Phase space",
    Show.PATTERN: "Coherent pattern",
}
_MOST_POINTS = 900
_MOST_COLORS = 7
_PATCHES = 5  # of the polarization map


def shown_screen(scene: Scene, wanted: int | None, selected: Target | None) -> int | None:
    """The screen that is selected, or else the one that the view names, or else the first."""
    screens = [place for place, each in enumerate(scene.elements) if isinstance(each, Screen)]
    chosen = [selected.place] if selected and selected.family == "elements" else []
    return next((place for place in (*chosen, wanted, *screens) if place in screens), None)


def show_title(show: Show, screen: Any) -> str:
    return f"{screen.name[:24] or 'Screen'}: {_SHOWS[show].lower()}"


def _color(scene: Scene) -> str:
    sources: Any = scene.sources
    colors = {color for each in sources for color in each.wavelengths}
    return wavelength_hex(colors.pop()) if len(colors) == 1 else "amber"


def _steps(edges: Floats, values: Floats, color: str, name: str = "", least: float = 0) -> Curve:
    points = np.stack([np.repeat(edges, 2), np.maximum(np.pad(np.repeat(values, 2), 1), least)], 1)
    return Curve(points, color, 1.75, fill=0.25, name=name)


def _edges(places: Floats, half: float) -> Floats:
    """Cells that hold a few rays each. Evenly spaced rays fill them evenly, so a uniform beam looks it."""
    low, high = (float(places.min()), float(places.max())) if len(places) else (-half, half)
    rays = len(np.unique(places.round(9)))
    cells = min(max(rays // 3, 1), 8 + rays // 15, 60)
    cells = max((each for each in range(cells // 2 + 1, cells + 1) if rays % each == 0), default=cells)
    span = max((high - low) * rays / max(rays - 1, 1), half / 40)
    cells = max(min(cells, int(span / half * 80)), 1)
    return (low + high) / 2 + span * np.linspace(-0.5, 0.5, cells + 1)


def _irradiance(light: Light, hits: Crossings, half: float, with_ghosts: bool) -> Plot:
    """Ghosts are far fainter than the direct light, so with them the scale is logarithmic."""
    direct, emitted = light.direct[hits.row], light.tree.ledger.emitted or 1
    edges, height = _edges(hits.y[direct], half), Axis("height", -half, half, "mm")
    values, color = 100 * irradiance(hits[direct], edges) / emitted, _color(light.scene)
    if with_ghosts and any(map(solids, light.scene.elements)):
        cells, top = np.linspace(-half, half, 25), 10.0 ** math.ceil(math.log10(8000 / half))
        stray, least = 100 * irradiance(hits[~direct], cells) / emitted, top / 1e7
        marks = [_steps(cells, stray, "muted", "ghosts", least), _steps(edges, values, color, "", least)]
        return Plot(marks, height, Axis("power", least, top, "% per mm", log=True))
    # The scale is that of all the light, so that dimming it lowers the curve and not the axis.
    top = round_up(1.05 * max(values.max() / max(hits.power.sum() / emitted, 0.25), 25 / half))
    return Plot([_steps(edges, values, color)], height, Axis("power", 0, top, "% per mm"))


def _dots(hits: Crossings, points: Floats, size: float) -> list[Mark]:
    """The brightest rays, in the colors of a few groups of wavelengths."""
    rows = np.argsort(-hits.power, kind="stable")[:_MOST_POINTS]
    opacity = 0.2 + 0.7 * np.sqrt(hits.power[rows] / hits.power.max(initial=1e-300))
    colors, marks = hits.wavelength[rows], list[Mark]()
    distinct = np.unique(colors)
    for group in np.array_split(distinct, min(len(distinct), _MOST_COLORS) or 1)[: len(distinct)]:
        mine = (colors >= group[0]) & (colors <= group[-1])
        marks.append(Points(points[rows[mine]], wavelength_hex(float(group.mean())), size, opacity[mine]))
    return marks


def _spot(light: Light, screen: int, with_ghosts: bool, quality: Quality) -> Stage:
    """A fan in the plane would give a line, so each is filled out to the round bundle that it stands for."""
    sources: Any = light.scene.sources
    rounded = [
        replace(each, planar=False, count=300) if getattr(each, "planar", False) else each
        for each in sources[:100]
    ]
    rays = (450 if quality is Quality.FINE else 90) * lightness(light.scene) ** 2
    scene = thinned(replace(light.scene, sources=rounded), max(int(rays), 20))
    splits = any(isinstance(each, BeamSplitter) for each in scene.elements)
    floor = max(scene.min_power, 0.01 * faintest_ray(scene)) if splits else scene.min_power
    budget = max(int(30_000 * lightness(scene)), 4000)
    tree = trace(scene, depth=min(most_depth(scene), 60), min_power=floor, ghosts=splits, budget=budget)
    hits = received(tree, scene, screen)
    hits = hits[~ghosts(tree, scene)[hits.row]] if splits and not with_ghosts else hits
    lost = float(tree.power[cut_short(tree, replace(scene, min_power=floor))].sum())
    unfollowed = f"{percent(lost / tree.ledger.emitted)} of the light not followed" if lost else ""
    if not len(hits):
        return replace(notice("No light reaches the screen."), subtitle=unfollowed)
    points = np.stack([hits.z, hits.y], 1)
    middle = (points.min(0) + points.max(0)) / 2
    # The scale stops closing in at some point, so that a spot is seen to shrink as it comes into focus.
    closest = min(scene.elements[screen].parts[0].shape.box.reach / 20, 0.2)
    reach, (x, y) = round_up(max(1.15 * float(abs(points - middle).max()), closest)), middle.tolist()
    cross = Lines([(-1e4, 0, 1e4, 0), (0, -1e4, 0, 1e4)], "faint", 1)
    filled = "fans filled out to round beams" if rounded != list(sources) else ""
    return Stage(
        [cross, *_dots(hits, points, 3)],
        (x - reach, x + reach, y - reach, y + reach),
        subtitle=unfollowed or filled,
    )


def _polarization(light: Light, hits: Crossings) -> Stage:
    """The path of the field's tip, looking into the light, in a few bands of the screen's height."""
    if not hits.power.any():
        return notice("No light reaches the screen.")
    low, span = float(hits.y.min()), float(np.ptp(hits.y))
    bands = min(_PATCHES, len(np.unique(hits.y.round(6))))
    band = np.minimum((hits.y - low) / (span or 1) * bands, bands - 1).astype(np.intp)
    states, marks = stokes(hits.direction, hits.field), list[Mark]()
    for each in np.unique(band).tolist():
        state, x = states[band == each].sum(0), 2.9 * (each - (bands - 1) / 2)
        glyph, name = polarization_glyph(state)
        marks += [
            Curve(glyph + np.array([x, 0.5]), _color(light.scene), 2),
            Label((x, -1), name.replace("unpolarized", "none").replace("ellipse ", ""), "ink", size=12),
            Label((x, -1), quantity(state[0] / light.tree.ledger.emitted, "%", 2), offset=(0, -16), size=11),
            Label(
                (x, 2),
                f"{round(float(hits.y[band == each].mean()), 4) + 0:.2g} mm".replace("-", "−"),
                size=11,
            ),
        ]
    half = 1.45 * max(bands, 3)
    return Stage(marks, (-half, half, -2.4, 2.6), subtitle="p upright, s level", unit="")


def _phase_space(hits: Crossings, half: float) -> Plot:
    top = min(round_up(max(1.1 * float(abs(hits.u).max(initial=0)), 0.05)), 5)
    marks = _dots(hits, np.stack([hits.y, hits.u], 1), 4.5)
    return Plot(marks, Axis("height", -half, half, "mm"), Axis("n sin θ", -top, top))


def far_field(light: Light, with_ghosts: bool) -> Pane:
    """With no screen: which way the light leaves."""
    tree = light.tree
    rows = (tree.fate == Fate.ESCAPED) & (light.direct | with_ghosts)
    angles, edges = (
        np.degrees(np.arctan2(tree.direction[rows, 1], tree.direction[rows, 0])),
        np.arange(-182.5, 183, 5),
    )
    shares = (
        100 * np.histogram(angles, edges, weights=tree.power[rows])[0] / (tree.ledger.emitted or math.inf)
    )
    top = round_up(max(float(shares.max()), 10))
    axes = Axis("direction", -180, 180, "°"), Axis("power", 0, top, "% per 5°")
    return Plot([_steps(edges, shares, _color(light.scene))], *axes, "Escaping light", "a screen shows more")


def screen_view(
    light: Light, screen: int, hits: Crossings, show: Show, with_ghosts: bool, quality: Quality
) -> Pane:
    """Any view that is made of rays, which the coherent pattern is not."""
    element: Any = light.scene.elements[screen]
    hits, half = hits if with_ghosts else hits[light.direct[hits.row]], element.height / 2
    match show:
        case Show.IRRADIANCE:
            view: Pane = _irradiance(light, hits, half, with_ghosts)
        case Show.SPOT:
            view = _spot(light, screen, with_ghosts, quality)
        case Show.POLARIZATION:
            view = _polarization(light, hits)
        case _:
            view = _phase_space(hits, half)
    return view
