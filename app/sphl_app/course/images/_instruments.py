"""What the magnifier, the microscope and the telescope share: an eye, and its view with and without them."""

import math
from dataclasses import replace

import numpy as np

from sphl_app.kit import Layout, Sketch
from sphl_app.kit.pictures import DRAFT, FINE, show_picture
from sphl_app.kit.stage import StageDrawing
from sphl_core import Scene, ThinLens
from sphl_core.analysis.imaging import NEAR_POINT
from sphl_core.pictures.cards import Card
from sphl_core.pictures.viewers import Observer

LAYOUT = Layout(("scene scene", "bare through"), (1, 1), (1, 1.35), aspect=1.8)
FIELD, PUPIL = 30.0, 3.0  # degrees and mm
_DETAILS = replace(FINE, rows=400), replace(DRAFT, rows=140)


def draw_eyeball(stage: StageDrawing, x: float, length: float, pupil: float, squeeze: float = 1) -> None:
    """An outline with its pupil at `x`. On a stretched stage, `squeeze` keeps it round."""
    turn, front = np.radians(np.linspace(-148, 148, 50)), np.radians(np.linspace(108, 252, 16))
    ball = np.stack([length / 1.848 * (0.848 + np.cos(turn)), 10.5 * np.sin(turn)], 1)
    cornea = np.stack([1.55 + 5 * np.cos(front), 5.85 * np.sin(front)], 1)
    stage.curve(np.vstack([ball, cornea]) * (squeeze, 1) + (x, 0), "muted", 1.5, fill=0.1, closed=True)
    stage.lines([(x, side * pupil / 2, x, side * 5.6) for side in (-1, 1)], "ink", 3)


def draw_lens(stage: StageDrawing, lens: ThinLens, name: str, color: str) -> None:
    stage.elements(lens, color=color)
    stage.label((lens.position[0], lens.height / 2), name, color, offset=(0, 11))


def accommodated(nearness: float) -> tuple[float, str]:
    """Where an eye focuses for an image at the reciprocal distance `nearness`, and why that may not do."""
    if nearness > 1.001 / NEAR_POINT:
        return NEAR_POINT, "The image is nearer than the eye can focus."
    if nearness < -1e-5:
        return math.inf, "The light still converges as it reaches the eye, which cannot focus it."
    return 1 / nearness if nearness > 1e-9 else math.inf, ""


def show_views(
    sketch: Sketch, scene: Scene, eye: Observer, card: Card, name: str, *, exposure: float = 1
) -> None:
    """Side by side and to one scale. A smaller pupil or field is all that the instrument fills."""
    near = card if card.distant else replace(card, position=(-NEAR_POINT, 0, 0))
    title = "With the naked eye" if card.distant else f"With the naked eye, from {NEAR_POINT:g} mm"
    bare = Observer((0, 0, 0), field=FIELD, pupil=0)
    show_picture(sketch, "bare", Scene(), bare, [near], title, disk=True, details=_DETAILS)
    size = math.tan(math.radians(eye.field / 2)) / math.tan(math.radians(FIELD / 2))
    details = _DETAILS if eye.field == FIELD else (_DETAILS[0], replace(DRAFT, grid=7, few=4))
    exposure *= (eye.pupil / PUPIL) ** 2
    title = f"Through the {name}"
    show_picture(
        sketch, "through", scene, eye, [card], title, exposure=exposure, disk=True, size=size, details=details
    )
