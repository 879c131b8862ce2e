"""A thin gap between two glasses, traced and seen from both sides.

Light comes along +x, and the gap is at x = 0.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sphl_app.course.interference._color import LUMINANCE, hue
from sphl_app.kit import Controls, Sketch, choice, slider, wavelength
from sphl_app.kit.optics import ray_columns
from sphl_core.analysis.launch import Mesh
from sphl_core.analysis.planes import Crossings
from sphl_core.analysis.superposition import Arrivals, Daylight, Light, Samples, SpectralLines
from sphl_core.analysis.wavefronts import Tubes, tubes
from sphl_core.arrays import Complexes, Floats
from sphl_core.elements.stops import Screen
from sphl_core.geometry.axes import Axes
from sphl_core.sources.shapes import Beam
from sphl_core.tracing.scene import Element, Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import RayTree

Indices = tuple[float, float, float]

CLEARANCE = 1e-9  # mm between glasses that touch, so that the tracer does not take them as cemented
GLASS = 4.0  # mm thick
LAMP = 2.0  # mm of coherence length: far more than the gap, and less than a trip through a glass
SODIUM = SpectralLines((588.995, 589.592), (2 / 3, 1 / 3), LAMP)


class GapControls(Controls):
    light = choice("Light", "one", {"one": "One color", "sodium": "Sodium", "white": "White"})
    wavelength = wavelength(589, when={"light": ["one"]})
    n2 = slider("Index of the gap", 1, 1, 3.4, color="green", stops=[(1, "air"), (1.33, "water")])
    n1 = slider("Index of the upper glass", 1.52, 1, 3.6, color="blue", more=True)
    n3 = slider("Index of the lower glass", 1.52, 1, 3.6, color="pink", more=True)

    @property
    def indices(self) -> Indices:
        return self.n1, self.n2, self.n3

    @property
    def spectrum(self) -> Light:
        if self.light == "one":
            return SpectralLines((self.wavelength,), coherence_length=LAMP)
        return SODIUM if self.light == "sodium" else Daylight()


def amplitudes(indices: Indices) -> tuple[float, float]:
    """Of the two reflections, for light that comes down square on."""
    n1, n2, n3 = indices
    return (n1 - n2) / (n1 + n2), (n2 - n3) / (n2 + n3)


def gap_scene(
    glasses: Sequence[Element],
    indices: Indices,
    lit: tuple[float, float],
    screens: tuple[float, float],
    fine: bool,
    *,
    outer_faces: bool = False,
) -> Scene:
    """Unit irradiance between the heights `lit`, with screens at two x as elements 0 and 1."""
    middle, height = sum(lit) / 2, lit[1] - lit[0]
    # Equal parts of s and p carry the same power as unpolarized light, with half of the rays.
    source = Beam(
        position=(screens[0] + 0.1, middle, 0),
        height=height,
        power=height,
        polarization=45,
        coherence_length=LAMP,
    )
    sheets = [Screen(position=(x, middle, 0), height=height + 3) for x in screens]
    first, second = (max(abs(each), 1e-9) for each in amplitudes(indices))
    trips = min(math.ceil(math.log(1e-4) / math.log(first * second)), 8)  # down to that amplitude
    if not fine and first * second < 0.05:  # as for glass and air, where the later ones hardly show
        trips = 1
    if outer_faces:
        return Scene([*sheets, *glasses], [source], 1.0, 2 * trips + 5, 1e-7 if fine else 5e-4)
    return Scene([*sheets, *glasses], [source], indices[1], 2 * trips + 2, 0)


class Traced(NamedTuple):
    scene: Scene
    tree: RayTree
    sides: tuple[Tubes, ...]  # reflected and transmitted

    @staticmethod
    def of(scene: Scene, cells: int, focus: tuple[float, float] = (0, 0)) -> Traced:
        """Each screen stands for an eye focused on the plane x = `focus`, so its rays are taken back."""
        source = scene.sources[0]
        assert isinstance(source, Beam)
        mesh = Mesh.over(source, cells)
        tree, sides = trace(scene, mesh.rays(source)), []
        for screen, x in enumerate(focus):
            row = np.flatnonzero(tree.meets(screen))
            back = (x - tree.start[row, 0]) / tree.direction[row, 0]
            sides.append(tubes(mesh, Crossings(tree, Axes((x, 0, 0)), row, back))[0])
        return Traced(scene, tree, tuple(sides))

    def offer(self, sketch: Sketch) -> None:
        """Gives the figure its scene for the bench, and its rays for the CSV."""
        sketch.offer(lambda: self.scene)
        sketch.data(lambda: {"rays": ray_columns(self.tree)})

    def without_glow(self) -> Traced:
        """Only the light that no outer face has reflected."""
        tree = self.tree
        glow = tree.reflected & (abs(tree.start[:, 0]) > GLASS / 2)
        if not glow.any():
            return self
        for _ in range(self.scene.depth):
            glow |= glow[tree.parent] & (tree.parent >= 0)
        return self._replace(sides=tuple(side.only(~glow[side.row]) for side in self.sides))

    def look(self, light: Light, shown: Floats, pixel: float, measured: Floats) -> tuple[Floats, Floats]:
        """Shares of the incident light, each shaped (2 sides, places, channels).

        Fringes at the places `shown` fade where they are too fine for the pixel. Those `measured` never do.
        """
        places = np.concatenate([shown, measured])
        order, count, pieces = np.argsort(places), len(places), []
        for number, side in enumerate(self.sides):
            found = side.at(places[order])
            pieces.append(Samples(order[found.point] + number * count, *found[1:]))
        pixels = np.tile(np.repeat([pixel, 0.0], [len(shown), len(measured)]), 2)
        shares = Arrivals.of(pieces, 2 * count).irradiance(light, pixels, 1e-6).reshape(2, count, -1)
        return shares[:, : len(shown)], shares[:, len(shown) :]


class Probe(NamedTuple):
    """The rays that the gap reflects at one place, from the shortest path to the longest."""

    arrows: Complexes  # amplitudes, with the phase of the extra path
    turned: tuple[bool, bool]  # whether each surface turns the wave over
    difference: float | None  # mm of optical path between the first two

    @staticmethod
    def of(traced: Traced, place: float, s: GapControls) -> Probe:
        found = traced.without_glow().sides[0].at(np.array([place]))
        order = np.argsort(found.optical_path)
        extra = found.optical_path[order] - found.optical_path[order[:1]]
        field = 2**0.5 * found.field[order, 2]  # the s part
        arrows = field * np.exp(2e6j * np.pi * extra / s.spectrum.wavelength)
        missing = [0.0] * (s.n1 == s.n2)
        first, second = np.concatenate([missing, field.real, [0, 0]])[:2] < 0
        difference = float(extra[1]) if len(extra) > 1 else None
        return Probe(np.concatenate([missing, arrows]), (bool(first), bool(second)), difference)


def brightness(shares: Floats) -> Floats:
    return shares[..., 0] if shares.shape[-1] == 1 else shares @ LUMINANCE


def colors(shares: Floats, s: GapControls, *, outer_faces: bool = False) -> tuple[Floats, float]:
    """Both sides as linear sRGB, and how many times the reflected side is brightened.

    The exposure suits the most that these glasses can reflect, so it holds whatever fringes are in view.
    """
    first, second = (abs(each) for each in amplitudes(s.indices))
    glow = sum(((index - 1) / (index + 1)) ** 2 for index in s.indices[::2]) * outer_faces
    gain = 1 / min(((first + second) / (1 + first * second)) ** 2 + glow or 1, 1)
    tint = hue(s.spectrum.wavelength) if shares.shape[-1] == 1 else np.ones(3)
    return shares * tint * np.array([gain, 0.8])[:, None, None], gain
