"""Round polarizers and wave plates that face along x, in the 3D view."""

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit.angles import polar
from sphl_app.kit.marks import Curve, Lines, Mark
from sphl_app.kit.space import Camera
from sphl_core.arrays import Floats
from sphl_core.elements.ideal import Polarizer, WavePlate


def on_circle(center: ArrayLike, radius: float, angle: float) -> Floats:
    """The point that lies `angle` degrees from upright, around the x axis."""
    point: Floats = np.add(center, (0, *polar(radius, angle)))
    return point


def sheet_marks(camera: Camera, sheet: Polarizer | WavePlate, color: str) -> list[Mark]:
    """A polarizer is ruled along the direction that it passes. A plate has a dashed line on its fast axis."""
    along, across = (on_circle(0, sheet.height / 2, sheet.angle + turn) for turn in (0, 90))
    turn = np.linspace(0, 2 * np.pi, 65)[:, None]
    rim = camera.project(sheet.position + np.cos(turn) * along + np.sin(turn) * across)
    ruled = isinstance(sheet, Polarizer)
    offset = np.linspace(-1, 1, 13)[1:-1, None] if ruled else np.zeros((1, 1))
    middle, half = sheet.position + offset * across, np.sqrt(1 - offset**2) * along
    main = abs(offset[:, 0]) < 1e-9
    rules = camera.segments(middle - half, middle + half)
    return [
        Curve(rim, color, 1.75, fill=0.14),
        Lines(rules, color, np.where(main, 2, 1), np.where(main, 0.95, 0.35), dashed=not ruled),
    ]
