"""Physics that the package does not have, each kind written against one seam as an outsider would."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np

from sphl_core.elements.blocks import Block
from sphl_core.elements.thin import Thin
from sphl_core.facts import number, whole
from sphl_core.geometry.axes import Axes
from sphl_core.light.fresnel import recombined
from sphl_core.tracing.interactions import Refract
from sphl_core.tracing.medium import Bend, Medium, Passage, Structured
from sphl_core.tracing.scene import Sheet
from sphl_core.tracing.surface import Branch, Departure, Surface


@dataclass(frozen=True)
class Diffract(Surface):
    """Orders that share the power. The lines run along z, and rays stay in the plane z = 0."""

    frame: Axes
    lines_per_mm: float
    highest: int

    @property
    def most_branches(self):
        return 2 * self.highest + 1

    def scatter(self, arrival):
        forward, up = (np.array(axis)[:, None] for axis in self.frame[1:3])
        orders = np.arange(-self.highest, self.highest + 1)[:, None]
        sines = (
            up.T @ arrival.direction + orders * self.lines_per_mm * 1e-6 * arrival.wavelength / arrival.near
        )
        amplitudes = (abs(sines) < 1) / np.sqrt((abs(sines) < 1).sum(axis=0))
        branches = []
        for sine, amplitude in zip(sines.clip(-1, 1), amplitudes, strict=True):
            new = sine * up + np.copysign(np.sqrt(1 - sine**2), forward.T @ arrival.direction) * forward
            field = recombined(arrival.direction, arrival.field, arrival.normal, new, amplitude, amplitude)
            branches.append(Branch(new, field))
        return Departure(branches)


def ruling():
    """The class is made on request, since defining it lets every scene file hold it."""

    @dataclass(frozen=True, kw_only=True)
    class Ruling(Thin, key="ruling"):
        lines_per_mm: Annotated[float, number(1, 5000, "/mm", (100, 1200)).but(label="Line density")] = 300.0
        highest: Annotated[int, whole(0, 5)] = 1

        def _build(self) -> tuple[Sheet]:
            return (self._flat("ruling", Diffract(self.frame, self.lines_per_mm, self.highest)),)

    return Ruling


@dataclass(frozen=True)
class Layer(Surface):
    """One film, for light that meets it square on."""

    index: float
    thickness_nm: float

    def scatter(self, arrival):
        one, two, three = arrival.near, self.index, arrival.far
        first, second = (one - two) / (one + two), (two - three) / (two + three)
        turn = np.exp(2j * np.pi * two * self.thickness_nm / arrival.wavelength)
        echoes = 1 + first * second * turn**2
        r, t = (first + second * turn**2) / echoes, np.sqrt((1 - first**2) * (1 - second**2)) * turn / echoes
        branches = (
            Branch(-arrival.direction, r * arrival.field, True),
            Branch(arrival.direction, t * arrival.field),
        )
        return Departure(branches, total=np.zeros(len(one), bool))


@dataclass(frozen=True, kw_only=True)
class CoatedBlock(Block):
    layer: Layer

    def _build(self):
        return tuple(replace(solid, finishes=(("first", self.layer),)) for solid in super()._build())


@dataclass(frozen=True)
class Parabolic(Medium):
    """n² = n₀²(1 − g²y²), for s light in the plane z = 0. Along x a ray is a sine, so a step is exact."""

    n: float
    g: float
    step: float = 0.1
    surface = Refract()

    def cross(self, flight):
        height, (cos, sin, _) = flight.start[1], flight.direction
        forward = self.n * np.sqrt(1 - (self.g * height) ** 2) * cos
        rate, along = self.n * self.g / forward, np.copysign(self.step, cos)
        for _ in range(6):  # shorten the step until it ends on the boundary, if it would pass it
            rise = height * (np.cos(rate * along) - 1) + sin / cos / rate * np.sin(rate * along)
            length = np.hypot(along, rise)
            chord = np.array([along, rise, 0 * rise]) / length
            ahead = flight.ahead(chord)
            along = along * np.minimum(ahead / length, 1)
        slope = sin / cos * np.cos(rate * along) - height * rate * np.sin(rate * along)
        direction = np.array([1 + 0 * slope, slope, 0 * slope]) * np.sign(cos) / np.hypot(1, slope)
        middle = self.n * np.sqrt(1 - (self.g * (height + rise / 2)) ** 2)
        return Passage(middle, bend=Bend(chord, np.minimum(length, ahead), direction, flight.field))


def graded():
    @dataclass(frozen=True)
    class Graded(Structured, key="graded"):
        n: Annotated[float, number(1, 4)]
        g: Annotated[float, number(0, 1, "/mm")]

        def index(self, wavelength):
            return self.n

        def medium(self, frame):
            return Parabolic(self.n, self.g)

    return Graded


@dataclass(frozen=True)
class Calcite(Structured, Surface, Medium):
    """A plate along x with its optic axis in the plane z = 0, lit square on, and with no reflections."""

    n_o = 1.658
    n_e = 1.486
    tilt: float = 45.0

    def index(self, wavelength):
        return self.n_o

    def medium(self, frame):
        return self

    @property
    def surface(self):
        return self

    @property
    def _normals(self):
        """The matrix M of the extraordinary wave, whose wave vector k has k·M·k = 1."""
        axis = np.array([np.cos(np.radians(self.tilt)), np.sin(np.radians(self.tilt)), 0])
        return np.eye(3) / self.n_e**2 + np.outer(axis, axis) * (self.n_o**-2 - self.n_e**-2)

    def scatter(self, arrival):
        along, ones = np.array([[1.0], [0], [0]]), np.ones(len(arrival.root))
        if arrival.media[1] is not self:
            return Departure([self._part(arrival, along * ones, 1, 1)])
        ray = self._normals @ along
        return Departure(
            [
                self._part(arrival, along * ones, 1, 0),
                self._part(arrival, ray / np.linalg.norm(ray) * ones, 0, 1),
            ]
        )

    def _part(self, arrival, new, of_s, of_p):
        s = np.array([[0], [0], [1.0]])
        p = (np.cross(s, arrival.direction, axis=0) * arrival.field).sum(axis=0)
        return Branch(new, of_s * arrival.field[2] * s + of_p * p * np.cross(s, new, axis=0))

    def cross(self, flight):
        ray = flight.direction
        extraordinary = np.sqrt(np.einsum("in,ij,jn->n", ray, np.linalg.inv(self._normals), ray))
        return Passage(np.where(flight.field[2] == 0, extraordinary, self.n_o))
