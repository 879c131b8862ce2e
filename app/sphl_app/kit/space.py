"""The 3D view: a camera that turns points in space into the marks of an ordinary stage.

The projection is orthographic. It keeps lengths to scale and is linear, so the browser can play a `Swing`.
The y axis is up, and at azimuth 0 and elevation 0 the view is that of a 2D figure.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sphl_app.kit.controls import Controls, slider
from sphl_app.kit.marks import Curve, Extent, Label, Lines, Mark, Point, Swing
from sphl_core.arrays import Floats


def azimuth_slider(default: float) -> float:
    """Toward 90 the camera moves round to +x, and looks into light that goes along the axis."""
    return slider("Turn the view", default, -180, 180, "°", stops=((-90, ""), (0, ""), (90, "")), more=True)


def elevation_slider(default: float) -> float:
    return slider("Tip the view", default, -90, 90, "°", stops=((0, ""),), more=True)


class Orbit(Controls):
    """The camera's controls. A figure that opens from elsewhere declares the two angles again."""

    azimuth = azimuth_slider(-35)
    elevation = elevation_slider(20)
    zoom = slider("Zoom", 1, 0.25, 16, "×", scale="log", more=True)


@dataclass(frozen=True)
class Camera:
    """It looks at `center`, and at zoom 1 sees at least `size`: a width and a height."""

    azimuth: float
    elevation: float
    zoom: float = 1
    center: Sequence[float] = (0, 0, 0)
    size: Point = (120, 68)

    @staticmethod
    def of(controls: Orbit, center: Sequence[float], size: Point) -> "Camera":
        return Camera(controls.azimuth, controls.elevation, controls.zoom, center, size)

    @cached_property
    def axes(self) -> Floats:
        """Three rows: the view's right, its up, and the direction toward the eye."""
        turn, tip = math.radians(self.azimuth), math.radians(self.elevation)
        sin, cos, rise, level = math.sin(turn), math.cos(turn), math.sin(tip), math.cos(tip)
        return np.array([(cos, 0, -sin), (-sin * rise, level, -cos * rise), (sin * level, rise, cos * level)])

    @property
    def extent(self) -> Extent:
        across, up = (side / 2 / self.zoom for side in self.size)
        return -across, across, -up, up

    def turn(self, vectors: ArrayLike) -> NDArray[Any]:
        """Real or complex vectors (..., 3) as they look: (..., 2)."""
        array = np.asarray(vectors)
        seen: NDArray[Any] = (array.reshape(-1, 3) @ self.axes[:2].T).reshape(*array.shape[:-1], 2)
        return seen

    def project(self, points: ArrayLike) -> Floats:
        """Points (..., 3) in the view: (..., 2)."""
        return self.turn(np.subtract(points, self.center))

    def at(self, point: ArrayLike) -> Point:
        """One point in the view, for a label or a handle."""
        x, y = self.project(point).tolist()
        return x, y

    def nearness(self, points: ArrayLike) -> Floats:
        """How far points lie toward the eye from the center."""
        near: Floats = np.subtract(points, self.center) @ self.axes[2]
        return near

    def segments(self, starts: ArrayLike, ends: ArrayLike) -> Floats:
        """Rows for `Lines` or a `Beam`, from points that broadcast."""
        return np.concatenate(np.broadcast_arrays(self.project(starts), self.project(ends)), -1).reshape(
            -1, 4
        )


def floor(camera: Camera, y: float, x: Point, z: Point, step: float) -> Lines:
    """A level grid at height `y`, over these ranges of x and z."""
    xs, zs = (step * np.arange(math.ceil(low / step), math.floor(high / step) + 1) for low, high in (x, z))
    ends = [((at, y, z[0]), (at, y, z[1])) for at in xs] + [((x[0], y, at), (x[1], y, at)) for at in zs]
    return Lines(camera.project(np.reshape(ends, (-1, 3))).reshape(-1, 4), "faint", 1, 0.7)


def triad(camera: Camera) -> list[Mark]:
    """The directions of x, y and z, in the lower right corner."""
    _, right, bottom, top = camera.extent
    length = 0.065 * (top - bottom)
    corner, tips = np.array([right - 1.7 * length, bottom + 1.7 * length]), length * camera.axes[:2].T
    arrows = Lines([(*corner, *(corner + tip)) for tip in tips], "muted", 1.25, arrow=True)
    names = [Label(tuple(corner + 1.35 * tip), name, size=11) for name, tip in zip("xyz", tips, strict=True)]
    return [arrows, *names]


def electric_vectors(
    camera: Camera,
    points: ArrayLike,
    fields: ArrayLike,
    color: str,
    *,
    opacity: float = 1,
    name: str = "",
    others: Sequence[tuple[ArrayLike, float]] = (),
) -> list[Mark]:
    """Swinging arrows at points along a ray, and the curve through their tips. Both arrays are (N, 3).

    `fields` are complex, hold the phase of the path, and are as long as they are to be drawn. The curve goes
    through every point and an arrow stands on every third, so give about 36 points to a wave. `others` are
    more fields to add, each with its relative frequency.
    """
    feet, waves = camera.project(points), [(camera.turn(each), rate) for each, rate in [(fields, 1), *others]]
    tips = [Swing(np.hstack([np.zeros_like(reach[::3]), reach[::3]]), rate) for reach, rate in waves]
    return [
        Lines(np.tile(feet[::3], 2), color, 1.1, 0.6 * opacity, arrow=True, swings=tips),
        Curve(feet, color, 2.25, opacity, swings=[Swing(*wave) for wave in waves], name=name),
    ]


def wave_along(
    start: ArrayLike, end: ArrayLike, field: ArrayLike, wavelength: float, traveled: float = 0
) -> tuple[Floats, NDArray[Any]]:
    """Points and fields for `electric_vectors` on one stretch of a ray, with the `wavelength` as it is drawn.

    `traveled` is the number of waves before the start.
    """
    run = np.subtract(end, start)
    waves = float(np.linalg.norm(run)) / wavelength
    along = np.linspace(0, 1, 3 * max(round(12 * waves), 1) + 1)[:, None]
    return np.add(start, along * run), np.multiply(field, np.exp(2j * np.pi * (traveled + waves * along)))
