"""The textbook's first- and third-order formulas for a table of surfaces, to set beside traced rays."""

from collections.abc import Iterable
from dataclasses import dataclass

from sphl_core.elements.lens import Lens
from sphl_core.light.materials import D_LINE, refractive_index


@dataclass(frozen=True)
class Interface:
    curvature: float  # 1/mm, positive if the center lies further along the axis
    thickness: float  # to the next surface; 0 for the last
    index: float  # behind it
    conic: float = 0.0


@dataclass(frozen=True)
class Prediction:
    """For light that arrives parallel to the axis. The distances need a power other than 0."""

    power: float  # 1/mm
    height: float  # at the last surface, of the ray that arrived at a height of 1
    index: float  # behind the last surface
    spherical: float  # Seidel's first sum for that ray; it grows with the fourth power of the height

    @property
    def focal_length(self) -> float:
        return self.index / self.power

    @property
    def back_focal_distance(self) -> float:
        return self.height * self.focal_length

    def shortfall(self, height: float) -> float:
        """How far before the focus a ray at this height crosses the axis, to third order."""
        return self.spherical * height**2 * self.index / (2 * self.power**2)


def predict(surfaces: Iterable[Interface], index: float = 1.0) -> Prediction:
    """Follow the paraxial marginal ray from a medium of this `index`."""
    height, slope, spherical = 1.0, 0.0, 0.0
    for surface in surfaces:
        curvature, behind = surface.curvature, surface.index
        incidence = index * (slope + height * curvature)  # n·i, which refraction keeps
        bent = incidence / behind - height * curvature
        spherical -= incidence**2 * height * (bent / behind - slope / index)
        spherical += surface.conic * curvature**3 * height**4 * (behind - index)
        height, slope, index = height + surface.thickness * bent, bent, behind
    return Prediction(-index * slope, height, index, spherical)


def predict_lens(lens: Lens, wavelength: float = D_LINE, medium: float = 1.0) -> Prediction:
    """For one lens, with the index `medium` on both sides."""
    first, second = (1 / radius if radius else 0 for radius in (lens.r1, lens.r2))
    index = float(refractive_index(lens.material, wavelength))
    faces = Interface(first, lens.thickness, index, lens.conic1), Interface(second, 0, medium, lens.conic2)
    return predict(faces, medium)
