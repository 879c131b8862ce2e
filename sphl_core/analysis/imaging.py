"""Images, found from rays close to the chief ray of the path that the light takes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sphl_core import checks
from sphl_core.analysis.chief import Pencil, matrices
from sphl_core.analysis.paraxial import Paraxial
from sphl_core.checks import Vector
from sphl_core.elements.ideal import Diffuser, Polarizer, WavePlate
from sphl_core.elements.stops import Absorber, Aperture, Screen, Slits
from sphl_core.geometry.axes import Axes
from sphl_core.light.materials import D_LINE
from sphl_core.tracing.scene import Element, Scene
from sphl_core.tracing.tree import Fate

MOST_MEETINGS = 120
NEAR_POINT = 250.0  # mm, where an unaided eye is taken to hold an object
SCATTERED = "A diffuser scatters this light, so it forms no image."
PARTED = "Rays close together part ways at an edge, so they form no one image."
ENDLESS = f"This light meets more than {MOST_MEETINGS} surfaces, so no image is sought."
UNBENT = "This light meets no lens or mirror."


@dataclass(frozen=True)
class Image:
    """Where the rays from one point meet again, or seem to have come from."""

    point: Vector
    distance: float  # along the light from the last surface: positive if the image is real
    magnification: float | None  # across the chief ray, negative if inverted; None for a beam's focus

    @property
    def real(self) -> bool:
        return self.distance > 0


@dataclass(frozen=True)
class Imaging:
    """What a path does to the light close to its chief ray. Each measure is that after its last meeting.

    `optics` has the focal length and the cardinal points in the plane of the drawing, and `optics_across`
    those across it. A measure that has no meaning is None, and `reason` says why.
    """

    origin: Vector
    distant: bool = False  # the light is a parallel beam, and `origin` only a point on its chief ray
    stages: tuple[tuple[Paraxial, Paraxial], ...] = ()  # up to each meeting
    met: tuple[Element, ...] = ()  # the element of each meeting
    failure: str = ""

    @staticmethod
    def of(pencils: Sequence[Pencil], distant: bool) -> "Imaging":
        origin = pencils[0].frame.origin
        if len(pencils) == 1:
            return Imaging(origin, distant, failure=UNBENT)
        met = tuple(each.element for each in pencils if each.element is not None)
        return Imaging(origin, distant, tuple(matrices(pencils)), met)

    def after(self, where: int | Element) -> "Imaging":
        """The path as far as so many meetings, or until it first leaves an element behind."""
        if not isinstance(where, int):
            first = self.met.index(where) if where in self.met else len(self.met)
            if first == len(self.met):
                return Imaging(self.origin, self.distant, failure=self.failure or "This light misses it.")
            where = next((n for n in range(first, len(self.met)) if self.met[n] != where), len(self.met))
        stages, met = self.stages[:where], self.met[:where]
        return Imaging(self.origin, self.distant, stages, met, self.failure or ("" if stages else UNBENT))

    @property
    def optics(self) -> Paraxial | None:
        return self.stages[-1][0] if self.stages else None

    @property
    def optics_across(self) -> Paraxial | None:
        return self.stages[-1][1] if self.stages else None

    @property
    def points(self) -> list[Vector]:
        """The chief ray's origin and its meetings."""
        return [self.origin, *(plane.back.origin for plane, _ in self.stages)]

    @property
    def object_distance(self) -> float:
        """To the first meeting."""
        return math.dist(*self.points[:2]) if self.stages and not self.distant else math.inf

    @property
    def image(self) -> Image | None:
        """That of the rays in the plane of the drawing: the tangential focus."""
        return self._image(self.optics)

    @property
    def image_across(self) -> Image | None:
        """That of the rays across the drawing: the sagittal focus."""
        return self._image(self.optics_across)

    @property
    def astigmatic(self) -> bool:
        """Whether the two foci lie more than a thousandth of their distance apart."""
        one, other = self.image, self.image_across
        if one and other:
            return not math.isclose(one.distance, other.distance, rel_tol=1e-3, abs_tol=1e-6)
        return bool(one or other)

    @property
    def focal_length(self) -> float | None:
        return self.optics.focal_length if self.optics else None

    @property
    def reason(self) -> str:
        """Why there is no `image`, or nothing if there is one."""
        return self.failure or ("" if self.image else "The light leaves parallel: its image is at infinity.")

    def angular_magnification(self, eye: float = 0.0) -> float | None:
        """For an eye so far past the last surface, against the object at 250 mm or a beam seen unaided."""
        if (optics := self.optics) is None:
            return None
        (a, b), (c, d) = optics.matrix
        if self.distant:
            height = a + c * eye / optics.back_index
            return optics.front_index / optics.back_index / height if abs(height) > 1e-12 else None
        reduced = self.object_distance / optics.front_index
        seems = optics.back_index * (a * reduced + b) + eye * (c * reduced + d)  # the object's distance
        return NEAR_POINT / seems if abs(seems) > 1e-12 else None

    def _image(self, optics: Paraxial | None) -> Image | None:
        if optics is None:
            return None
        if self.distant:
            distance = optics.back_focal_distance
            return None if distance is None else Image(optics.back.point(distance), distance, None)
        found = optics.image(self.object_distance)
        return Image(optics.back.point(found[0]), *found) if found else None


def bends(element: Element) -> bool:
    """Stops, screens and filters only take light away, and move no image."""
    return not isinstance(element, Absorber | Aperture | Screen | Slits | Polarizer | WavePlate)


def imaging(
    scene: Scene,
    origin: Sequence[float],
    direction: Sequence[float] = (1.0, 0.0, 0.0),
    wavelength: float = D_LINE,
    *,
    distant: bool = False,
) -> Imaging:
    """How a scene images the point `origin`, by the chief ray that leaves it in `direction`.

    With `distant`, the light is a parallel beam about that ray. The ray is followed through glass and off
    mirrors, by the stronger branch where it splits, until it escapes or lands on an opaque screen. Stops and
    filters are left out, and so are the scene's sources.
    """
    line = Axes.at(checks.point("origin", origin), checks.direction("direction", direction))
    kept = tuple(each for each in scene.elements if bends(each) or (isinstance(each, Screen) and each.opaque))
    return _imaging(Scene(kept, medium=scene.medium), line, wavelength, distant)


@lru_cache(maxsize=32)
def _imaging(scene: Scene, line: Axes, wavelength: float, distant: bool) -> Imaging:
    if not scene.elements:
        return Imaging(line.origin, distant, failure=UNBENT)
    pencil = Pencil.along(line, scene.elements)
    tree = pencil.traced(scene.elements, scene.medium, wavelength, MOST_MEETINGS - 1)
    ends = np.flatnonzero((tree.root == 0) & (tree.fate != Fate.CONTINUED))
    row = int(ends[tree.power[ends].argmax()])
    if any(isinstance(scene.elements[each], Diffuser) for each in tree.element[tree.history(row)[:-1]]):
        return Imaging(line.origin, distant, failure=SCATTERED)
    if tree.fate[row] == Fate.CUT:
        return Imaging(line.origin, distant, failure=ENDLESS)
    pencils = pencil.following(tree, row, scene.elements)
    return Imaging.of(pencils, distant) if pencils else Imaging(line.origin, distant, failure=PARTED)
