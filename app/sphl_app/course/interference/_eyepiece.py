"""The round field of view of an interferometer, from the light along one line across it."""

from functools import cache

import numpy as np

from sphl_app.kit import Sketch
from sphl_app.kit.stage import StageDrawing
from sphl_core.arrays import Floats, Ints
from sphl_core.light.color import srgb_bytes
from sphl_core.sampling import midpoints

SODIUM = {588.995: 2 / 3, 589.592: 1 / 3}  # nm, and shares of the power
_SAMPLES = 4  # for each pixel
# A bell 0.8 pixels wide: it fades fringes that the pixels cannot hold, which would show as false ones.
_BLUR = np.exp(-0.5 * (np.arange(-10, 11) / (0.8 * _SAMPLES)) ** 2)


def line_across(draft: bool) -> Floats:
    """Where the light is needed: from −1 to 1 across the view, and a little beyond for the blur."""
    count = _SAMPLES * (170 if draft else 460)
    return (np.arange(count + len(_BLUR) - 1) - len(_BLUR) // 2 + 0.5) * 2 / count - 1


@cache
def _places(count: int, rings: bool) -> Ints:
    """Each pixel's sample on the line, or one past the last if it is out of view."""
    across = 2 * midpoints(count // _SAMPLES) - 1
    radius = np.hypot(across, across[:, None])
    return np.where(radius < 1, ((radius if rings else across) + 1) * count / 2, count).astype(np.intp)


def eyepiece(sketch: Sketch, light: Floats, title: str, subtitle: str, rings: bool = True) -> StageDrawing:
    """The view "seen", of linear sRGB along `line_across`. It is spun into rings, or drawn out into bands."""
    blurred = np.stack([np.convolve(each, _BLUR / _BLUR.sum(), "valid") for each in light.T], 1)
    colors = np.zeros((len(blurred) + 1, 4), np.uint8)
    colors[:-1, :3], colors[:-1, 3] = srgb_bytes(blurred), 255
    pixels = colors.view(np.uint32)[:, 0].take(_places(len(blurred), rings))[..., None].view(np.uint8)
    stage = sketch.stage("seen", (-1.03, 1.03, -1.03, 1.03), title, subtitle, unit="")
    stage.image(pixels, (-1, 1, -1, 1))
    turn = np.linspace(0, 2 * np.pi, 97)
    stage.curve(np.stack([np.cos(turn), np.sin(turn)], 1), "faint", 4)
    return stage
