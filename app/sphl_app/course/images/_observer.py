"""An eye, as a symbol for whoever is looking."""

import numpy as np

from sphl_app.kit.angles import heading
from sphl_app.kit.marks import Point
from sphl_app.kit.stage import StageDrawing


def observer(stage: StageDrawing, pupil: Point, gaze: float, size: float, color: str = "blue") -> None:
    """Seen from the side, looking `gaze` degrees from +x."""
    corner = pupil - size * heading(gaze)
    front = corner + size * heading(gaze + np.linspace(-28, 28, 13))
    lids = corner + 1.25 * size * heading([gaze - 28, gaze + 28])
    stage.curve(np.vstack([corner, front]), color, 1.5, fill=0.2, closed=True)
    stage.curve([lids[0], corner, lids[1]], color, 2.5)
    stage.curve(front[3:-3], color, 5)
