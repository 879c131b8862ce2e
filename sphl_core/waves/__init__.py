"""Scalar waves of one wavelength: sampled fields, their propagation, and the integrals of diffraction.

A field is a complex amplitude over that of a unit plane wave that travels along the axis, so it lacks the
phase exp(ikz). The names here are public, and docs/waves.md describes them.
"""

from sphl_core.waves.edges import fresnel_integral, straight_edge
from sphl_core.waves.field import WaveField
from sphl_core.waves.propagation import far_field, propagate
from sphl_core.waves.radial import round_far_field, round_opening
from sphl_core.waves.tank import Ripples, Tank

__all__ = [
    "Ripples",
    "Tank",
    "WaveField",
    "far_field",
    "fresnel_integral",
    "propagate",
    "round_far_field",
    "round_opening",
    "straight_edge",
]
