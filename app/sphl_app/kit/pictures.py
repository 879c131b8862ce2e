"""Showing what a sensor or an eye sees, in a view of its own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from sphl_app.kit.sketch import Sketch
from sphl_app.kit.stage import StageDrawing
from sphl_core.analysis.paths import Paths
from sphl_core.light.color import srgb
from sphl_core.light.rays import Rays
from sphl_core.pictures.cards import Card, Light
from sphl_core.pictures.picture import picture
from sphl_core.pictures.survey import Detail, Survey, sight_rays, survey
from sphl_core.pictures.viewers import Sensor, Viewer
from sphl_core.tracing.scene import Scene

FINE, DRAFT = Detail(), Detail(126, 94, grid=5, few=2, many=16, smooth=False)
_LEVELS = 4095


@cache
def _bytes() -> NDArray[np.uint8]:
    return np.rint(255 * srgb(np.linspace(0, 1, _LEVELS + 1))).astype(np.uint8)


def developed(light: Light, exposure: float = 1) -> NDArray[np.uint8]:
    """Light (3, rows, columns) as an image's pixels. As on film, too much of it burns out to white."""
    levels = np.minimum(light * np.float32(exposure * _LEVELS) + 0.5, _LEVELS).astype(np.intp)
    return np.stack(list(_bytes().take(levels)), -1)


@cache
def _disk(size: int) -> NDArray[np.uint8]:
    line = np.arange(size, dtype=np.float32) - (size - 1) / 2
    return np.asarray(255 * (size / 2 - np.hypot(line, line[:, None])).clip(0, 1), np.uint8)


def _pixels(rays: Survey, cards: Sequence[Card], exposure: float, disk: bool) -> NDArray[np.uint8]:
    pixels = developed(picture(rays, cards), exposure)
    return np.dstack([pixels, _disk(rays.detail.rows)]) if disk else pixels


_kept = lru_cache(maxsize=4)(_pixels)


def _detail(sketch: Sketch, viewer: Viewer, details: tuple[Detail, Detail]) -> Detail:
    """A sensor's picture has the shape of its screen, and an observer's that of the `details`."""
    detail = details[sketch.draft]
    if not isinstance(viewer, Sensor):
        return detail
    screen = viewer.screen
    return replace(detail, rows=round(detail.columns * screen.height / (screen.width or screen.height)))


def sight(sketch: Sketch, viewer: Viewer, details: tuple[Detail, Detail] = (FINE, DRAFT)) -> Rays:
    """A picture's rays, to be a probe of the figure's own trace. That costs less than a second trace."""
    return sight_rays(viewer, _detail(sketch, viewer, details))


def show_picture(
    sketch: Sketch,
    name: str,
    scene: Scene | Paths,
    viewer: Viewer,
    cards: Sequence[Card],
    title: str,
    subtitle: str = "",
    *,
    exposure: float = 1,
    disk: bool = False,
    size: float = 1,
    details: tuple[Detail, Detail] = (FINE, DRAFT),
) -> StageDrawing:
    """The view `name`, which runs from −1 to 1 across. A `size` below 1 draws the picture smaller in it.

    `scene` may be light that was traced with the viewer's `sight`. A round `disk` needs square details.
    """
    detail = _detail(sketch, viewer, details)
    if isinstance(scene, Scene):
        pixels = _kept(survey(scene, viewer, detail), tuple(cards), exposure, disk)
    else:
        pixels = _pixels(Survey(scene.of(sight_rays(viewer, detail)).apart(), detail), cards, exposure, disk)
    stage = sketch.stage(name, (-1, 1, -detail.top, detail.top), title, subtitle, unit="")
    stage.image(pixels, (-size, size, -size * detail.top, size * detail.top))
    # A phone shows the first two views, and the others only after a swipe.
    first = next(iter(sketch.views))
    sketch.views = {first: sketch.views[first], name: stage} | sketch.views
    return stage
