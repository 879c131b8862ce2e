"""Round polarizers and wave plates that face along x, in the 3D view."""

import math

import numpy as np

from sphl_app.kit.marks import Curve, Lines, Mark
from sphl_app.kit.space import Camera
from sphl_core.arrays import Floats
from sphl_core.elements.ideal import Polarizer, WavePlate


def on_rim(sheet: Polarizer | WavePlate, turn: float = 0) -> Floats:
    """The point of the rim that lies `turn` degrees on from the sheet's axis."""
    angle = math.radians(sheet.angle + turn)
    point: Floats = sheet.position + sheet.height / 2 * np.array([0, math.cos(angle), math.sin(angle)])
    return point


def sheet_marks(camera: Camera, sheet: Polarizer | WavePlate, color: str) -> list[Mark]:
    """A polarizer is ruled along the direction that it passes. A plate has a dashed line on its fast axis."""
    along, across = (on_rim(sheet, turn) - sheet.position for turn in (0, 90))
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
