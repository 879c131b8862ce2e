"""Showing what a sensor or an eye sees, in a view of its own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from sphl_app.kit.sketch import Sketch
from sphl_app.kit.stage import StageDrawing
from sphl_core.light.color import srgb
from sphl_core.pictures.cards import Card, Light
from sphl_core.pictures.picture import picture
from sphl_core.pictures.survey import Detail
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


@lru_cache(maxsize=4)
def _pixels(
    scene: Scene, viewer: Viewer, cards: tuple[Card, ...], detail: Detail, exposure: float, disk: bool
) -> NDArray[np.uint8]:
    light = picture(scene, viewer, cards, detail)
    pixels = developed(light, exposure)
    return np.dstack([pixels, _disk(detail.rows)]) if disk else pixels


def show_picture(
    sketch: Sketch,
    name: str,
    scene: Scene,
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
    """The view `name`, which runs from −1 to 1 across. With `disk` it is round, as in an eyepiece.

    A `size` below 1 draws it smaller in the same view.
    A sensor's picture has the shape of its screen, and an observer's that of the `details`.
    """
    detail = details[sketch.draft]
    if disk:
        detail = replace(detail, columns=detail.rows)
    elif isinstance(viewer, Sensor):
        screen = viewer.screen
        detail = replace(detail, rows=round(detail.columns * screen.height / (screen.width or screen.height)))
    extent = (-1, 1, -detail.top, detail.top)
    stage = sketch.stage(name, extent, title, subtitle, unit="")
    pixels = _pixels(replace(scene, sources=()), viewer, tuple(cards), detail, exposure, disk)
    stage.image(pixels, (-size, size, -size * detail.top, size * detail.top))
    return stage
