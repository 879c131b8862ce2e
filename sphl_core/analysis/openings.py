"""The light behind an opening of any shape, at points of one's own choosing."""

import numpy as np

from sphl_core.analysis.superposition import resolved
from sphl_core.arrays import Complexes, Floats
from sphl_core.waves import WaveField, straight_edge


def behind_tiles(field: WaveField, distance: float, positions: Floats, pixel: float = 0) -> Complexes:
    """Fresnel's field on a square grid of `positions`, with each sample of a 2D field taken as a flat tile.

    A tile's light is that of its four edges, exactly, so this holds from the shadow to the far field. Waves
    whose fringes would be too fine for a `pixel` (mm) are left out.
    """
    field = field.flattened()
    edges = np.append(field.positions, field.positions[-1] + field.step) - field.step / 2
    offsets = positions[:, None] - edges
    lit = np.heaviside(offsets, 0.5)
    # No fringes are finer than those of two waves from opposite sides of the opening.
    cycles = np.minimum(abs(offsets), np.ptp(edges)) * pixel * 1e6 / (field.wavelength * distance)
    waves = lit + (straight_edge(offsets, distance, field.wavelength) - lit) * resolved(cycles)
    strips = -np.diff(waves)
    light: Complexes = strips @ field.values @ np.ascontiguousarray(strips.T)
    return light
