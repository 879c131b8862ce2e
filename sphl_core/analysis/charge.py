"""The exact electric field of a point charge that moves in a plane.

Points and vectors of the plane are complex numbers. Lengths are in mm and times in ns.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sphl_core.arrays import Complexes, Floats
from sphl_core.errors import SphlError

LIGHT_SPEED = 299.792458  # mm/ns
COULOMB = 8.9875518e6  # the field of 1 nC at 1 mm, in V/m


class Signal(NamedTuple):
    """What reaches one point from each moment of a charge's motion. Fields are in V/m for 1 nC."""

    arrival: Floats  # ns
    sight: Complexes  # the unit vector from where the charge was toward the point
    bound: Complexes  # the part that the charge carries with it, which falls as 1/R²
    radiated: Complexes  # the part that acceleration sends out, which falls as 1/R


@dataclass(frozen=True, eq=False)
class Motion:
    """A charge's place at rising times, close enough together to follow its velocity."""

    time: Floats
    place: Complexes

    def __post_init__(self) -> None:
        if abs(self.velocity).max() >= 1:
            raise SphlError("A charge cannot move as fast as light.")

    @cached_property
    def velocity(self) -> Complexes:
        """As a fraction of the speed of light: β."""
        return np.asarray(np.gradient(self.place, self.time) / LIGHT_SPEED)

    @cached_property
    def acceleration(self) -> Complexes:
        """The change of β in the time that light takes for 1 mm."""
        return np.asarray(np.gradient(self.velocity, self.time) / LIGHT_SPEED)

    def field_lines(self, now: float, ages: Floats, count: int) -> Complexes:
        """Points on `count` field lines, shaped (count, ages), that left the charge these times before `now`.

        Picture the charge firing sparks at the speed of light from guns that are evenly spaced in its own
        frame. The sparks of one gun lie on a field line (Tsien, 1972). Aberration tips each gun forward, and
        on a curved path Thomas precession turns them all.
        """
        gamma = 1 / np.sqrt(1 - abs(self.velocity) ** 2)
        spin = gamma**2 / (gamma + 1) * (self.acceleration.conj() * self.velocity).imag * LIGHT_SPEED
        turned = np.append(0, np.cumsum((spin[1:] + spin[:-1]) / 2 * np.diff(self.time)))
        place, half, turn = (
            np.interp(now - ages, self.time, each)
            for each in (self.place, self.velocity * gamma / (gamma + 1), turned)
        )
        guns = np.exp(2j * np.pi * np.arange(count) / count)[:, None] * np.exp(1j * (turn - turn[-1]))
        points: Complexes = place + LIGHT_SPEED * ages * (guns + half) / (1 + half.conj() * guns)
        return points

    def signal(self, point: complex, nearest: float = 1e-9) -> Signal:
        """The Liénard–Wiechert field at a point. Distances under `nearest` count as that."""
        offset, beta, change = point - self.place, self.velocity, self.acceleration
        sight, distance = np.exp(1j * np.angle(offset)), np.maximum(abs(offset), nearest)
        squeeze = 1 - (sight.conj() * beta).real
        strength = COULOMB / (squeeze**3 * distance)
        bound = strength * (sight - beta) * (1 - abs(beta) ** 2) / distance
        radiated = strength * ((sight - beta) * (sight.conj() * change).real - change * squeeze)
        return Signal(self.time + abs(offset) / LIGHT_SPEED, sight, bound, radiated)
