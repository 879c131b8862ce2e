"""Three ways from a wide entrance at x = 0 to a narrow exit: a compound parabola, a cone and a lens."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sphl_core.analysis.patches import rays_at
from sphl_core.analysis.paths import follow
from sphl_core.arrays import Floats
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.elements.mirror import Mirror
from sphl_core.elements.stops import Screen
from sphl_core.sampling import midpoints
from sphl_core.tracing.scene import Element, Scene

DEPTH = 80  # reflections: a ray that grazes a wall creeps along it in many short hops


@dataclass(frozen=True)
class Funnel:
    elements: tuple[Element, ...]  # the receiver comes first
    entrance: float  # half of its width
    length: float  # to the receiver


@lru_cache(maxsize=8)
def funnel(shape: str, acceptance: float, exit_width: float) -> Funnel:
    """All three have the entrance and the exit of the compound parabola.

    Each of its walls is a parabola whose axis leans by the acceptance angle, with its focus at the opposite
    edge of the exit. The wall ends where it has turned parallel to the x axis, 2θ from its own.
    """
    sine, cosine, half = (
        math.sin(math.radians(acceptance)),
        math.cos(math.radians(acceptance)),
        exit_width / 2,
    )
    reach = 2 * half * (1 + sine) / (1 - math.cos(2 * math.radians(acceptance)))  # from the focus to that end
    length, entrance = reach * cosine, reach * sine - half
    optics: list[Element]
    if shape == "cpc":
        optics = [
            Mirror.parabolic(
                (length, -side * half), (-cosine, -side * sine), (length, side * half), (0, side * entrance)
            )
            for side in (1, -1)
        ]
    elif shape == "cone":
        optics = [Mirror.between((0, side * entrance), (length, side * half)) for side in (1, -1)]
    else:  # a focal length equal to its width, with a face shaped to focus parallel light sharply
        thickness = 0.46 * entrance
        optics = [
            Lens(
                r1=1.4 * entrance, conic1=-0.65, thickness=thickness, material=1.7, rim=CylinderRim(entrance)
            )
        ]
        length = thickness + 2 * entrance - thickness / 1.7
    return Funnel((Screen(position=(length, 0, 0), height=exit_width), *optics), entrance, length)


def widest_angle(acceptance: float) -> float:
    return min(2 * acceptance, 85)


@lru_cache(maxsize=128)
def transmission(shape: str, acceptance: float, fine: bool) -> tuple[Floats, Floats, float]:
    """Angles, the share of a parallel beam delivered at each, and the share of all accepted light."""
    device, (steps, across, count) = funnel(shape, acceptance, 2), (40, 60, 1597) if fine else (16, 24, 233)
    angles = np.sort(
        np.r_[widest_angle(acceptance) * midpoints(steps), 0, 0.999 * acceptance, 1.001 * acceptance]
    )
    tilts = np.repeat(np.sin(np.radians(angles)), across)
    sines = np.r_[tilts, math.sin(math.radians(acceptance)) * midpoints(count)]  # the two sides are alike
    shares = np.r_[np.tile(midpoints(across), len(angles)), (np.arange(count) + 0.5) * (5**0.5 - 1) / 2 % 1]
    rays = rays_at(device.entrance * (2 * shares - 1), sines, -1e-6)
    passed = (
        follow(Scene(device.elements, depth=DEPTH), rays, ghosts=False).reaching(device.elements[0]).has_ray
    )
    return angles, passed[:-count].reshape(-1, across).mean(axis=1), float(passed[-count:].mean())
