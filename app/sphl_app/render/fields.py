"""Fields and pictures as pixels from 0 to 255, as `paint/fields.js` and `paint/shrink.js` make them."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit.marks import Swing, Waves
from sphl_app.kit.style import Fields
from sphl_core.arrays import Floats


def at_phase(rest: ArrayLike, swings: Sequence[Swing], phase: float) -> Floats:
    moved = np.array(rest, dtype=float)
    for swing in swings:
        moved += np.real(np.asarray(swing.amplitude) * np.exp(-1j * swing.frequency * phase))
    return moved


def wave_pixels(mark: Waves, phase: float, rgb: Callable[[str], Floats]) -> Floats:
    """The real part of each component: crests in one color, troughs in another, and zero clear."""
    shape = np.shape(mark.waves[0].field)
    light, cover = np.zeros((*shape, 3)), np.zeros((*shape, 1))
    for component, (crest, trough) in enumerate(mark.colors):
        swings = [Swing(wave.field, wave.frequency) for wave in mark.waves if wave.component == component]
        value = np.clip(at_phase(np.zeros(shape), swings, phase), -1, 1)[..., None]
        strength = np.where(value > 0, value, -Fields.trough * value)
        light += strength * np.where(value > 0, rgb(crest), rgb(trough))
        cover += strength
    return np.concatenate([light / np.maximum(cover, 1e-9), 255 * np.minimum(cover, 1)], axis=-1)


def _fewer_rows(light: Floats, count: int) -> Floats:
    """Each new row is a mean of the old, weighted by a tent that reaches the middles of its neighbors."""
    reach = len(light) / count
    if reach <= 1:
        return light
    middles = (np.arange(count) + 0.5) * reach - 0.5
    rows = np.ceil(middles - reach).astype(np.intp) + np.arange(math.ceil(2 * reach) + 1)[:, None]
    weights = np.maximum(reach - abs(rows - middles), 0) * ((rows >= 0) & (rows < len(light)))
    mean = np.zeros((count, *light.shape[1:]))
    for row, weight in zip(rows, weights / weights.sum(axis=0), strict=True):
        mean += light.take(row, axis=0, mode="clip") * weight[:, None, None]
    return mean


def shrink(pixels: ArrayLike, width: int, height: int) -> Floats:
    """No finer than the screen, which would pick among the samples and show stripes that are not there."""
    picture = np.asarray(pixels, dtype=float)
    rows, columns, channels = picture.shape
    if columns <= width and rows <= height:
        return picture
    cover = picture[..., 3:] / 255 if channels == 4 else np.ones((rows, columns, 1))
    light = np.concatenate([cover * picture[..., :3] ** Fields.gamma, cover], axis=-1)
    light = _fewer_rows(_fewer_rows(light, height).swapaxes(0, 1), width).swapaxes(0, 1)
    color = (light[..., :3] / np.maximum(light[..., 3:], 1e-9)) ** (1 / Fields.gamma)
    return np.concatenate([color, 255 * light[..., 3:]], axis=-1)[..., :channels]
