"""The medium of a complex index n + ik: Beer's law within it, and Fresnel's equations at its faces."""

from dataclasses import dataclass

import numpy as np

from sphl_core.tracing.coatings import Coated
from sphl_core.tracing.medium import Flight, Medium, Passage


@dataclass(frozen=True)
class Absorbing(Medium):
    surface = Coated()

    def cross(self, flight: Flight) -> Passage:
        return Passage(
            flight.material_index.real, 4e6 * np.pi * flight.material_index.imag / flight.wavelength
        )
