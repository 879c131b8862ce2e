"""What the magnifier, the microscope and the telescope share: an eye, and its view with and without them."""

import math
from dataclasses import replace

import numpy as np

from sphl_app.kit import Layout, Paths, Sketch
from sphl_app.kit.marks import Point
from sphl_app.kit.pictures import DRAFT, show_picture
from sphl_app.kit.stage import StageDrawing
from sphl_core import Scene, ThinLens
from sphl_core.analysis.imaging import NEAR_POINT
from sphl_core.pictures.cards import Card
from sphl_core.pictures.survey import Detail
from sphl_core.pictures.viewers import Observer

LAYOUT = Layout(("scene scene", "bare through"), (1, 1), (1, 1.35), aspect=1.8)
FIELD, PUPIL = 30.0, 3.0  # degrees and mm
SQUARE = Detail(400, 400), replace(DRAFT, columns=140, rows=140, grid=3)
PANE = 4.9  # the width of the layout's scene over its height


def draw_eyeball(stage: StageDrawing, x: float, length: float, pupil: float, scale: Point = (1, 1)) -> None:
    """An outline with its pupil at `x`."""
    turn, front = np.radians(np.linspace(-148, 148, 50)), np.radians(np.linspace(108, 252, 16))
    ball = np.stack([length / 1.848 * (0.848 + np.cos(turn)), 10.5 * np.sin(turn)], 1)
    cornea = np.stack([1.55 + 5 * np.cos(front), 5.85 * np.sin(front)], 1)
    stage.curve(np.vstack([ball, cornea]) * scale + (x, 0), "muted", 1.5, fill=0.1, closed=True)
    stage.lines([(x, side * pupil / 2 * scale[1], x, side * 5.6 * scale[1]) for side in (-1, 1)], "ink", 3)


def draw_observer(stage: StageDrawing, x: float) -> None:
    """An eye as a symbol, which stays round on a stretched stage."""
    left, right, bottom, top = stage.extent
    draw_eyeball(stage, x, 20, 7, ((right - left) / PANE / 65, (top - bottom) / 65))
    stage.label((x + (right - left) / PANE / 7, 0), "eye")


def draw_lens(stage: StageDrawing, lens: ThinLens, name: str, color: str) -> None:
    x, half = lens.position[0], lens.height / 2
    stage.line((x, -half), (x, half), color, 3)
    stage.label((x, max(half, 0.32 * stage.extent[3])), name, color, offset=(0, 11))


def accommodated(nearness: float) -> tuple[float, str]:
    """Where an eye focuses for an image at the reciprocal distance `nearness`, and why that may not do."""
    if nearness > 1.001 / NEAR_POINT:
        return NEAR_POINT, "The image is nearer than the eye can focus."
    if nearness < -1e-5:
        return math.inf, "The light still converges as it reaches the eye, which cannot focus it."
    return 1 / nearness if nearness > 1e-9 else math.inf, ""


def show_views(
    sketch: Sketch,
    scene: Scene | Paths,
    eye: Observer,
    card: Card,
    name: str,
    *,
    exposure: float = 1,
    details: tuple[Detail, Detail] = SQUARE,
) -> None:
    """Side by side and to one scale. A smaller pupil or field is all that the instrument fills."""
    near = card if card.distant else replace(card, position=(-NEAR_POINT, 0, 0))
    title = "With the naked eye" if card.distant else f"With the naked eye, from {NEAR_POINT:g} mm"
    bare = Observer((0, 0, 0), field=FIELD, pupil=0)
    show_picture(sketch, "bare", Scene(), bare, [near], title, disk=True, details=SQUARE)
    size = math.tan(math.radians(eye.field / 2)) / math.tan(math.radians(FIELD / 2))
    exposure *= (eye.pupil / PUPIL) ** 2
    title = f"Through the {name}"
    show_picture(
        sketch, "through", scene, eye, [card], title, exposure=exposure, disk=True, size=size, details=details
    )
