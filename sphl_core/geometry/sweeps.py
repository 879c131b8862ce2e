"""Every quadric here is a plane curve turned about an axis or pushed along one. These are the two motions."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sphl_core.arrays import Floats
from sphl_core.geometry.axes import Axes, cross, scaled
from sphl_core.geometry.outline import Region, region
from sphl_core.geometry.quadrics import Quadric
from sphl_core.geometry.sections import Section
from sphl_core.geometry.shapes import Box


@dataclass(frozen=True)
class Sweep:
    """The xy plane of a frame, turned about its x or pushed along its z, from −span to +span."""

    frame: Axes
    unit: float  # mm; the shape lies within this of the frame's origin
    span: float  # radians or mm
    turning: bool
    window: tuple[Region, ...] = ()  # the part of the plane that is swept

    def plane(self, amount: float) -> Axes:
        frame = self.frame
        if not self.turning:
            return frame._replace(origin=frame.point(0, 0, amount * self.unit))
        y = frame.vector(0, math.cos(amount), math.sin(amount))
        return Axes(frame.origin, frame.x, y, cross(frame.x, y))

    def keeps(self, quadric: Quadric) -> bool:
        """Whether the motion leaves a quadric as it is."""
        cuts = [region(quadric, self.plane(amount), self.unit) for amount in (0.0, 1.0, 2.5)]
        terms = [(*cut.section, *(cut.gate or ())) for cut in cuts]
        size = max(map(abs, terms[0]))
        return all(math.dist(terms[0], other) <= 1e-9 * size for other in terms[1:])

    def grid(self, profile: Floats, steps: int) -> Floats:
        """A curve of the plane, shaped (points, 2), at each step of the motion: (points, steps + 1, 3)."""
        x, y = self.unit * profile.T[:, :, None]
        amount = np.linspace(-self.span, self.span, steps + 1)
        local = (x, y * np.cos(amount), y * np.sin(amount)) if self.turning else (x, y, amount)
        points: Floats = np.stack(np.broadcast_arrays(*local), -1) @ self.frame[1:] + self.frame.origin
        return points


def sweeps(quadric: Quadric, box: Box) -> Iterator[Sweep]:
    """Motions that might generate a quadric's surface within a box, the likeliest first."""
    for frame in (box.frame, quadric.frame):
        yield _turn(frame, box)
    for frame in (box.frame, quadric.frame):
        _, x, y, z = frame
        for axes in ((x, y, z), (y, z, x), (z, x, y)):
            yield Sweep(Axes(box.center, *axes), box.reach, box.reach, turning=False)


def _turn(frame: Axes, box: Box) -> Sweep:
    along, up, across = frame.coordinates(box.center)
    distance = math.hypot(up, across)
    y = scaled(frame.vector(0, up, across), 1 / distance) if distance > 0.1 * box.reach else frame.y
    unit = box.reach + distance
    span = math.asin(box.reach / distance) if distance > box.reach else math.pi
    half_plane = Region(Section(0, 0, 0, 0, -1, 2 * max(distance - box.reach, 0) / unit), None, False)
    return Sweep(Axes(frame.point(along), frame.x, y, cross(frame.x, y)), unit, span, True, (half_plane,))
