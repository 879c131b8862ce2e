"""The medium of a complex index n + ik: Beer's law within it, and Fresnel's equations at its faces."""

from dataclasses import dataclass

import numpy as np

from sphl_core.light.fresnel import recombined, reflection_coefficients
from sphl_core.tracing.medium import Flight, Passage
from sphl_core.tracing.surface import Arrival, Branch, Departure, Surface


@dataclass(frozen=True)
class AbsorbingFace(Surface):
    """Exact in what it reflects toward a clear side. The rest goes on by Snell's law for n, or is absorbed.

    The k of the near side is left out, since it is tiny wherever light gets from one face to another.
    """

    def scatter(self, arrival: Arrival) -> Departure:
        direction, near, far = arrival.direction, arrival.near.real, arrival.far
        signed = np.einsum("in,in->n", direction, arrival.normal)
        normal, cos_i = arrival.normal * np.copysign(1.0, signed), np.abs(signed)
        slide, along = direction - cos_i * normal, near**2 * (1 - cos_i**2)
        r_s, r_p = reflection_coefficients(near / far, cos_i, np.sqrt(far**2 - along + 0j) / far)
        cos_t = np.sqrt(np.maximum(1 - along / far.real**2, 0))
        t_s, t_p = (
            np.sqrt(np.maximum(1 - abs(r) ** 2, 0)) * np.exp(1j * np.angle(t)) * (cos_t > 0)
            for r, t in ((r_s, 1 + r_s), (r_p, (1 + r_p) / far))
        )
        onward, back = near / far.real * slide + cos_t * normal, slide - cos_i * normal
        branches = (
            Branch(onward, recombined(direction, arrival.field, normal, onward, t_s, t_p)),
            Branch(back, recombined(direction, arrival.field, normal, back, r_s, r_p), reflected=True),
        )
        return Departure(branches, total=(cos_t == 0) & (far.imag == 0))


@dataclass(frozen=True)
class Absorbing:
    surface: Surface = AbsorbingFace()

    def cross(self, flight: Flight) -> Passage:
        return Passage(
            flight.material_index.real, 4e6 * np.pi * flight.material_index.imag / flight.wavelength
        )
