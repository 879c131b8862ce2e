"""The marks of what the bench finds: images, virtual rays, focal and principal points, and lines of sight."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from sphl_app.bench.light import Light
from sphl_app.bench.system import System, focuses
from sphl_app.kit.marks import Curve, Extent, Label, Lines, Mark, Points
from sphl_core.analysis.imaging import Imaging
from sphl_core.analysis.paraxial import Paraxial
from sphl_core.analysis.sight import Sight
from sphl_core.checks import Vector
from sphl_core.sources.shapes import ObjectSource

_COLORS = {True: "green", False: "pink"}  # of a real image and of a virtual one
_VIRTUAL_RAYS = 5


def _conjugate(optics: Paraxial, point: Vector) -> Vector | None:
    """The image of a point near the chief ray."""
    along, up, _ = optics.front.coordinates(point)
    found = optics.image(-along)
    return optics.back.point(found[0], found[1] * up) if found else None


def _formed(found: Imaging) -> list[Imaging]:
    """The path up to each real image that the light passes through on its way."""
    points = found.points
    stages = (found.after(meetings) for meetings in range(1, len(found.stages)))
    return [
        stage
        for stage, gap in zip(stages, map(math.dist, points[1:], points[2:]), strict=True)
        if stage.image and 0 < stage.image.distance <= gap
    ]


def _along_the_axis(sight: Sight, system: System) -> bool:
    """Whether the eye looks back along the system's own chief ray, and so sees the image that is measured."""
    seen, found = sight.ends[0], system.found
    if not seen.optics or not found.optics or seen.met != found.met:
        return False
    return math.dist(seen.optics.back.x, found.optics.back.x) < 1e-3


@dataclass
class ImageMarks:
    seen: Extent  # a label outside it would be pushed into view, away from its mark
    pixel: float
    marks: list[Mark] = field(default_factory=list)

    def _shows(self, at: Vector) -> bool:
        left, right, bottom, top = self.seen
        return left <= at[0] <= right and bottom <= at[1] <= top

    def _label(self, at: Vector, text: str, color: str, rise: float) -> None:
        if text and self._shows(at):
            self.marks.append(Label(at[:2], text, color, offset=(0, rise), size=12))

    def _apart(self, one: Vector, other: Vector) -> float:
        """In pixels."""
        return math.dist(one[:2], other[:2]) / self.pixel

    def _near(self, start: Vector, end: Vector) -> tuple[float, ...]:
        """A segment, cut where it is far out of view: dashes take time all the way to infinity."""
        share = min(1, 5000 / (self._apart(start, end) or 1))
        return (*start[:2], *(a + share * (b - a) for a, b in zip(start[:2], end[:2], strict=True)))

    def _image(self, ends: Sequence[Vector], real: bool, named: bool) -> None:
        """An arrow from a foot to a tip, or a dot for one point."""
        foot, tip, color = ends[0], ends[-1], _COLORS[real]
        if self._apart(foot, tip) > 3:
            self.marks.append(Lines([self._near(foot, tip)], color, 3, dashed=not real, arrow=True))
        else:
            self.marks.append(Points([tip[:2]], color, 8 if named else 5, shape="dot" if real else "ring"))
        at = tip if self._shows(tip) else foot
        self._label(
            at, named * f"{'real' if real else 'virtual'} image", color, 15 if tip[1] > foot[1] else -15
        )

    def add(self, system: System, light: Light, seen: Sequence[Sight], *, first: bool) -> None:
        """All that one source gives. Only the `first` has its images named and its cardinal points marked."""
        imaged = [each for each in seen if each.ends[0].optics]
        shared = [each for each in imaged if _along_the_axis(each, system)]
        if first:
            self._cardinal_points(system)
        self._images(system, light, named=first, last=not imaged or bool(shared) or system.found.distant)
        for sight in seen:
            self._sight(
                sight, named=first and not shared and sight in imaged[:1], image_too=sight not in shared
            )

    def _cardinal_points(self, system: System) -> None:
        optics = system.found.optics
        if not optics or not optics.foci or not optics.principal_points or system.afocal:
            return
        pairs = [("F", optics.foci, "amber")]
        if any(math.dist(each, optics.front.origin) > 1e-4 for each in optics.principal_points):
            pairs.append(("H", optics.principal_points, "violet"))  # a thin lens or a mirror is its own
        for letter, (front, back), color in pairs:
            self.marks.append(Points([front[:2], back[:2]], color, 8, shape="diamond"))
            if self._apart(front, back) < 16:
                self._label(
                    back, letter if math.dist(front, back) < 1e-4 else f"{letter} {letter}′", color, -14
                )
            else:
                self._label(front, letter, color, -14)
                self._label(back, f"{letter}′", color, -14)

    def _images(self, system: System, light: Light, *, named: bool, last: bool) -> None:
        """Those on the way, and if it is not left to an eye the `last` one."""
        source = system.source
        arrow = isinstance(source, ObjectSource)
        found = system.found if arrow else system.oblique or system.found
        powered = any(map(focuses, found.met))
        final = [found] if last and not system.afocal and (powered or not found.distant) else []
        for stage in [*_formed(found), *final]:
            if not stage.optics or not (image := stage.image):
                continue
            ends = [image.point]
            if not stage.distant:
                points = [source.position, source.tip] if arrow else [source.position]
                ends = [at for each in points if (at := _conjugate(stage.optics, each))] or ends
            if stage is found and not image.real and (named or arrow):
                self._virtual_rays(system, light, stage.optics.back.x, ends[-1])
            if stage is not found or not stage.distant or found is not system.found or not named:
                self._image(ends, image.real, named and not stage.distant)  # any other is marked F′
            if stage is found and (other := stage.image_across) and self._apart(other.point, image.point) > 6:
                self.marks.append(Points([other.point[:2]], "ink", 11, shape="cross"))
                self._label(other.point, named * "focus across the plane", "muted", -16)

    def _virtual_rays(self, system: System, light: Light, ahead: Vector, image: Vector) -> None:
        """A few of the traced rays, drawn back as far as the image."""
        assert system.leaving is not None
        rows = system.leaving[np.linspace(0, len(system.leaving) - 1, _VIRTUAL_RAYS).round().astype(np.intp)]
        start, direction = light.tree.start[rows], light.tree.direction[rows]
        back = (image - start) @ ahead / np.maximum(direction @ ahead, 0.05)
        ends = start + np.minimum(back, 0)[:, None] * direction
        segments = [self._near(*pair) for pair in zip(start.tolist(), ends.tolist(), strict=True)]
        self.marks.append(Lines(segments, _COLORS[False], 1, 0.6, dashed=True))

    def _sight(self, sight: Sight, *, named: bool, image_too: bool) -> None:
        """The ray that enters the eye, and where it seems to come from."""
        end = sight.ends[-1]
        pupil = end.optics.back.point(sight.to_eye(end)) if end.optics else sight.eye.position
        self.marks.append(Curve([each[:2] for each in (*end.points, pupil)], "ink", 1.25, 0.75))
        images = [each.image for each in sight.ends if each.image]
        if not image_too or not end.optics or not (image := end.image) or end.distant:
            return
        if not image.real:
            segment = self._near(end.optics.back.origin, image.point)
            self.marks.append(Lines([segment], _COLORS[False], 1.25, 0.8, dashed=True))
        self._image([each.point for each in images if each.real == image.real], image.real, named)
