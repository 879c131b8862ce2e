"""One ray traced through a parallel film, and the colors of that film in daylight."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sphl_app.kit.controls import Controls, choice, count, slider, wavelength
from sphl_core.analysis.films import airy
from sphl_core.arrays import Complexes, Floats, Ints
from sphl_core.checks import SHORTEST
from sphl_core.elements.blocks import Block
from sphl_core.elements.stops import Absorber
from sphl_core.light.color import VISIBLE, rgb_weights
from sphl_core.light.polarization import to_jones
from sphl_core.sampling import midpoints
from sphl_core.sources.shapes import RaySource
from sphl_core.tracing.scene import Element, Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Fate, RayTree

FILMS = {
    "diamond": {"n1": 1.0, "n2": 2.42, "n3": 1.0, "thickness_nm": 260.0, "angle": 55.0},
    "soap": {"n1": 1.0, "n2": 1.33, "n3": 1.0, "thickness_nm": 320.0, "angle": 30.0},
    "coating": {"n1": 1.0, "n2": 1.38, "n3": 1.52, "thickness_nm": 100.0, "angle": 10.0},
    "gap": {"n1": 1.52, "n2": 1.0, "n3": 1.52, "thickness_nm": 150.0, "angle": 45.0},
}
_SIZE = 100.0  # mm, so that even grazing rays stay in the film


class Settings(Controls):
    film = choice("Film", "diamond", {name: name.capitalize() for name in FILMS}, presets=FILMS)
    thickness_nm = slider("Thickness", 260, 0, 3000, "nm", color="green")
    angle = slider("Angle of incidence", 55, 0, 89.9, "°", color="amber")
    depth = count("Depth", 6, 0, 20, color="blue")
    polarization = choice("Polarization", "s", {"s": "s", "p": "p"}, more=True)
    wavelength = wavelength(550, more=True)
    n1 = slider("Index above", 1, 1, 3.6, more=True)
    n2 = slider("Index of the film", 2.42, 1, 3.6, color="green", more=True)
    n3 = slider("Index below", 1, 1, 3.6, more=True)

    @property
    def indices(self) -> tuple[float, float, float]:
        return self.n1, self.n2, self.n3


@dataclass(frozen=True)
class Traced:
    scene: Scene
    tree: RayTree
    rows: Ints  # of the reflected rays, in order
    arrows: Complexes  # their amplitudes on one wavefront, over the incident one


def traced(controls: Settings) -> Traced:
    """Light comes along +x and first meets the film at the origin."""
    thickness, angle = controls.thickness_nm * 1e-6, math.radians(controls.angle)
    thickness *= thickness >= SHORTEST
    heading, axis = np.array([math.cos(angle), math.sin(angle), 0]), int(controls.polarization == "s")
    elements: list[Element] = [
        Block(position=(x, 0, 0), thickness=deep, height=_SIZE, material=index, opaque=True)
        for x, deep, index in ((0, thickness, controls.n2), (thickness, 0.02, controls.n3))
        if deep
    ]
    elements.append(Absorber(position=(0.01, 0, 0), height=2 * _SIZE))  # the lower medium has no far side
    source = RaySource(
        position=tuple(-0.01 * heading),
        direction=tuple(heading),
        wavelength=controls.wavelength,
        polarization=90 * axis,
    )
    scene = Scene(elements, [source], controls.n1, controls.depth, 1e-9)
    tree = trace(scene)
    rows = np.flatnonzero((tree.fate == Fate.ESCAPED) & (tree.direction[:, 0] < 0))
    direction = tree.direction[rows]
    extra = tree.optical_path[rows] - controls.n1 * (0.01 + (tree.start[rows] * direction).sum(1))
    amplitudes = to_jones(direction, tree.field[rows])[:, axis]
    return Traced(scene, tree, rows, amplitudes * np.exp(2e6j * np.pi * extra / controls.wavelength))


@lru_cache(maxsize=8)
def _spectrum(samples: int) -> tuple[Floats, Floats]:
    wavelengths = 1 / np.linspace(1 / VISIBLE[0], 1 / VISIBLE[1], samples)
    return wavelengths, rgb_weights(wavelengths)


@lru_cache(maxsize=4)
def daylight_colors(indices: tuple[float, float, float], angle: float, most: float, *, fine: bool) -> Floats:
    """The linear sRGB that unpolarized daylight is reflected in, for thicknesses from 0 to `most` nm."""
    # Too few wavelengths for the fringes across the spectrum would give a thick film false colors.
    fringes = 2 * indices[1] * most * (1 / VISIBLE[0] - 1 / VISIBLE[1])
    wavelengths, weights = _spectrum(max(121, 8 * int(fringes)) if fine else max(36, 4 * int(fringes)))
    s, p = airy(indices, 1e-6 * most * midpoints(360 if fine else 90)[:, None], angle, wavelengths)
    return (s.R + p.R) / 2 @ weights
