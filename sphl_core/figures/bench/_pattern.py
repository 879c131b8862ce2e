"""The coherent pattern on a screen."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from sphl_core.analysis.fringes import Fringes, coherent_screen
from sphl_core.figures.bench._light import most_depth, thinned
from sphl_core.figures.kit.figure import Quality
from sphl_core.figures.kit.frame import Columns
from sphl_core.figures.kit.marks import Curve, Image, Label, Mark
from sphl_core.figures.kit.numbers import round_up
from sphl_core.figures.kit.views import Axis, Plot, Stage
from sphl_core.tracing.scene import Scene

# Each wavelength of each source is traced by itself, with about a thousand rays.
_MOST_WAVES = 16
_MOST_PARTS = 24
_FLOOR = 1e-7  # of a source's power


def notice(text: str) -> Stage:
    return Stage([Label((0, 0), text)], (-1, 1, -1, 1), unit="")


@lru_cache(maxsize=4)
def _fringes(scene: Scene, screen: int, quality: Quality) -> Fringes | None:
    sources: Any = thinned(scene, 1).sources if quality is Quality.DRAFT else scene.sources
    waves = sum(len(each.wavelengths) for each in sources)
    if not 0 < waves <= _MOST_WAVES or sum(len(each.parts) for each in scene.elements) > _MOST_PARTS:
        return None
    draft, planar = quality is Quality.DRAFT, all(getattr(each, "planar", True) for each in sources)
    floor = _FLOOR * (30 if draft else 1) * min(each.power for each in sources)
    limited = replace(scene, sources=sources, depth=min(most_depth(scene), 40), min_power=floor)
    pixels = 500 if planar else 72 if draft else 200
    return coherent_screen(limited, screen, pixels=pixels, draft=draft or waves > 4)


def pattern_view(scene: Scene, screen: int, quality: Quality) -> Stage | Plot:
    if (found := _fringes(scene, screen, quality)) is None:
        return notice(f"It takes 1 to {_MOST_WAVES} colors, and {_MOST_PARTS} parts at most.")
    pixel = float(found.y[1] - found.y[0]) if len(found.y) > 1 else float(found.z[1] - found.z[0])
    up, across = (len(each) * pixel / 2 for each in (found.y, found.z))
    if len(found.z) > 1:
        picture = Image(found.image(), (-across, across, -up, up))
        return Stage([picture], (-across, across, -1.3 * up, up))  # with room for the scale bar
    sources: Any = scene.sources
    scale = 100 / (sum(each.power for each in sources) or 1)
    together, apart = scale * found.irradiance[:, 0], scale * found.without_interference[:, 0]
    top = round_up(max(2.1 * float(np.quantile(apart, 0.98)), float(together.max()), 1e-6) / 0.8)
    marks: list[Mark] = [
        Curve(np.stack([found.y, apart], 1), "muted", 1.25, dashed=True, name="without interference"),
        Curve(np.stack([found.y, together], 1), "amber", 1.5),
        Image(found.image().swapaxes(0, 1), (-up, up, 0.84 * top, top)),
    ]
    return Plot(marks, Axis("height", -up, up, "mm"), Axis("power", 0, top, "% per mm"))


def pattern_columns(scene: Scene, screen: int) -> dict[str, Columns]:
    """A round beam's pattern, a row a pixel. That of a flat one is a plot, which is written out anyway."""
    found = _fringes(scene, screen, Quality.FINE)
    if found is None or len(found.z) == 1:
        return {}
    y, z = np.meshgrid(found.y, found.z, indexing="ij")
    columns = {"height (mm)": y, "width (mm)": z, "irradiance (per mm²)": found.irradiance}
    return {"pattern": {heading: values.ravel() for heading, values in columns.items()}}
