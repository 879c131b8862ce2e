"""Designing a cemented doublet of a fixed focal length, with the textbook's formulas."""

import math
from functools import cache

from sphl_core.analysis.seidel import Interface, predict
from sphl_core.light.materials import C_LINE, D_LINE, F_LINE, abbe_number, refractive_index

FOCAL_LENGTH = 100  # mm, in yellow light
CROWN, FLINT = 5.0, 2.0  # mm, the thicknesses of the two lenses

Curvatures = tuple[float, float, float]


@cache
def _indices(crown: str, flint: str, wavelength: float) -> tuple[float, float]:
    return float(refractive_index(crown, wavelength)), float(refractive_index(flint, wavelength))


def surfaces(curvatures: Curvatures, crown: str, flint: str, wavelength: float = D_LINE) -> list[Interface]:
    rows = zip(curvatures, (CROWN, FLINT, 0), (*_indices(crown, flint, wavelength), 1), strict=True)
    return [Interface(*row) for row in rows]


def design(crown: str, flint: str, diopters: float) -> Curvatures:
    """The doublet whose flint, as a thin lens, has this power, bent for the least spherical aberration."""
    step = diopters / 1000 / (_indices(crown, flint, D_LINE)[1] - 1)

    def bent(cemented: float) -> Curvatures:
        """The whole power is linear in the first curvature."""
        flat, curved = (
            predict(surfaces((first, cemented, cemented - step), crown, flint)).power for first in (0, 0.01)
        )
        return 0.01 * (1 / FOCAL_LENGTH - flat) / (curved - flat), cemented, cemented - step

    # Spherical aberration is very nearly a parabola in the bending.
    middle, stride = step, 0.005
    low, mid, high = (
        predict(surfaces(bent(middle + k * stride), crown, flint)).spherical for k in (-1, 0, 1)
    )
    bend, slope = (low + high) / 2 - mid, (high - low) / 2
    least = -slope / (2 * bend)
    return bent(middle + stride * (least + math.sqrt(max(least**2 - mid / bend, 0))))


def color_error(curvatures: Curvatures, crown: str, flint: str) -> float:
    """How far the red focus (the C line) lies behind the blue (the F line)."""
    red, blue = (predict(surfaces(curvatures, crown, flint, line)) for line in (C_LINE, F_LINE))
    return red.back_focal_distance - blue.back_focal_distance


@cache
def achromatic_power(crown: str, flint: str) -> float:
    """The flint's power in diopters that gives red and blue one focus, by bisection."""
    strong, weak = -20.0, 0.0
    for _ in range(20):
        middle = (strong + weak) / 2
        error = color_error(design(crown, flint, middle), crown, flint)
        strong, weak = (strong, middle) if error > 0 else (middle, weak)
    return round(weak, 2)


def achromat(crown: str, flint: str) -> Curvatures:
    """The doublet with one focus for red and blue, by secant steps from the powers of thin lenses."""
    first, second = abbe_number(crown), abbe_number(flint)
    diopters = 1000 / FOCAL_LENGTH * second / (second - first)
    before, missed = 0.9 * diopters, color_error(design(crown, flint, 0.9 * diopters), crown, flint)
    for _ in range(8):
        curvatures = design(crown, flint, diopters)
        error = color_error(curvatures, crown, flint)
        if abs(error) < 1e-4:
            break
        diopters, before, missed = diopters - error * (diopters - before) / (error - missed), diopters, error
    return curvatures
