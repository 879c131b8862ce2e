"""The coherent pattern on a screen: its budget, its exposure and its picture."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from sphl_app.bench.light import light_of, lightness, percent, thinned
from sphl_app.kit.definition import Quality
from sphl_app.kit.frame import Columns
from sphl_app.kit.marks import Curve, Image, Label, Mark
from sphl_app.kit.quantities import round_up
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.analysis.fringes import Fringes, bright_level, coherent_screen
from sphl_core.analysis.planes import received
from sphl_core.elements.mirror import BeamSplitter
from sphl_core.elements.stops import Slits
from sphl_core.errors import SphlError
from sphl_core.files.document import Document
from sphl_core.files.pins import adjusted
from sphl_core.files.view import Show
from sphl_core.tracing.scene import Scene

# Each wavelength of each source is traced by itself, with about a thousand rays.
_MOST_WAVES = 16
_MOST_PARTS = 24
_FLOOR = 1e-7  # of a source's power
_SEGMENTS = {Quality.DRAFT: 24_000, Quality.FINE: 200_000}  # for all the waves together


def notice(text: str) -> Stage:
    return Stage([Label((0, 0), text)], (-1, 1, -1, 1), unit="")


def _emitted(scene: Scene) -> float:
    sources: Any = scene.sources
    return float(sum(each.power for each in sources)) or 1


def _splits(scene: Scene) -> bool:
    return any(isinstance(each, BeamSplitter) for each in scene.elements)


def can_interfere(scene: Scene) -> bool:
    """Whether the scene is built to bring coherent beams together."""
    sources: Any = scene.sources
    labels = [each.coherence for each in sources if each.coherence]
    return len(set(labels)) < len(labels) or (_splits(scene) and any(each.coherence != 0 for each in sources))


@lru_cache(maxsize=4)
def fringes_of(scene: Scene, screen: int, quality: Quality) -> Fringes | None:
    sources: Any = thinned(scene, 1).sources if quality is Quality.DRAFT else scene.sources
    waves = sum(len(each.wavelengths) for each in sources)
    if not 0 < waves <= _MOST_WAVES or sum(len(each.parts) for each in scene.elements) > _MOST_PARTS:
        return None
    draft, planar = quality is Quality.DRAFT, all(getattr(each, "planar", True) for each in sources)
    floor = _FLOOR * (30 if draft else 1) * min(each.power for each in sources)
    limited = replace(scene, sources=sources, min_power=floor)
    pixels = 500 if planar else 72 if draft else 200 if waves <= 2 else 128
    budget = int(_SEGMENTS[quality] * lightness(scene))
    return coherent_screen(limited, screen, pixels=pixels, draft=draft or waves > 4, budget=budget)


@lru_cache(maxsize=16)
def _undimmed(scene: Scene, screen: int) -> float:
    """The irradiance of a bright fringe for unit power, if nothing on the way dimmed the sources' rays."""
    found, tree = fringes_of(scene, screen, Quality.DRAFT), light_of(scene, Quality.DRAFT, False).tree
    hits = received(tree, scene, screen)
    if found is None or not hits.power.any():
        return 0
    # Unpolarized twins count as one ray, since a polarizer may stop one of them.
    names = tree.rays.source * len(tree.rays) + tree.rays.number
    sent = tree.rays.power[np.isin(names, names[tree.root[hits.row]])].sum()
    level = bright_level(found.without_interference) * float(sent / hits.power.sum()) / _emitted(scene)
    # The halves of a split ray add up to that ray at most. Two different rays reach twice their sum.
    return level if _splits(scene) else 2 * level


def _pinned_at(document: Document, end: str) -> Scene:
    scene = document.scene
    for pin in document.pins:
        with suppress(SphlError):  # a slider may reach past what can be built
            scene = adjusted(scene, pin, getattr(pin, end))
    return scene


def _white(document: Document, screen: int, found: Fringes) -> float:
    """The irradiance that is drawn fully bright. Read at the sliders' ends, it holds as they move."""
    levels = [_undimmed(_pinned_at(document, end), screen) for end in ("low", "high")]
    level = min(filter(None, levels), default=0) or _undimmed(document.scene, screen)
    return level * _emitted(document.scene) or 2 * bright_level(found.without_interference) or 1


def _pixel(found: Fringes) -> float:
    return float(found.y[1] - found.y[0]) if len(found.y) > 1 else float(found.z[1] - found.z[0])


def pattern_share(scene: Scene, found: Fringes) -> float:
    """The share of the sources' power that the pattern holds, without interference."""
    area = _pixel(found) ** 2 if len(found.z) > 1 else _pixel(found)
    return float(found.without_interference.sum()) * area / _emitted(scene)


def pattern_view(document: Document, screen: int, found: Fringes | None) -> Stage | Plot:
    if found is None:
        return notice(f"It takes 1 to {_MOST_WAVES} colors, and {_MOST_PARTS} parts at most.")
    pixel = _pixel(found)
    up, across = (len(each) * pixel / 2 for each in (found.y, found.z))
    white, warning = _white(document, screen, found), "approximate: see the note" * bool(found.limits)
    if len(found.z) > 1:
        picture = Image(found.image(white), (-across, across, -up, up))
        return Stage([picture], (-across, across, -1.3 * up, up), subtitle=warning)  # room for the scale bar
    scale = 100 / _emitted(document.scene)
    together, apart = scale * found.irradiance[:, 0], scale * found.without_interference[:, 0]
    top = round_up(max(1.05 * scale * white, float(together.max())) / 0.8)
    marks: list[Mark] = [
        Curve(np.stack([found.y, apart], 1), "muted", 1.25, dashed=True, name="without interference"),
        Curve(np.stack([found.y, together], 1), "amber", 1.5),
        Image(found.image(white).swapaxes(0, 1), (-up, up, 0.84 * top, top)),
    ]
    return Plot(marks, Axis("height", -up, up, "mm"), Axis("power", 0, top, "% per mm"), subtitle=warning)


def pattern_note(found: Fringes | None) -> str:
    """Where the set-up is past the method, and what the pattern's budget has cost."""
    costs = []
    if found and found.left_out:
        costs.append(f"leaves out {percent(found.left_out)} of the sources’ light")
    if found and found.unmixed:
        costs.append(f"adds {percent(found.unmixed)} of its light without interference")
    spared = [f"To stay quick, the pattern {' and '.join(costs)}."] if costs else []
    return " ".join([*(found.limits if found else ()), *spared])


def slits_note(scene: Scene, show: Show) -> str:
    """Someone who sets up slits expects fringes, which no view made of rays has."""
    wanted = show is not Show.PATTERN and any(isinstance(each, Slits) for each in scene.elements)
    return "Rays go straight through slits. A screen’s coherent pattern shows their fringes." * wanted


def pattern_columns(scene: Scene, screen: int) -> dict[str, Columns]:
    """A round beam's pattern, a row a pixel. That of a flat one is a plot, which is written out anyway."""
    found = fringes_of(scene, screen, Quality.FINE)
    if found is None or len(found.z) == 1:
        return {}
    y, z = np.meshgrid(found.y, found.z, indexing="ij")
    columns = {"height (mm)": y, "width (mm)": z, "irradiance (per mm²)": found.irradiance}
    return {"pattern": {heading: values.ravel() for heading, values in columns.items()}}
