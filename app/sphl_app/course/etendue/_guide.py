"""A light guide whose entrance is at x = 0, and the lens that images a lamp onto it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from sphl_app.course.etendue._phase import rays_at, round_the_edge
from sphl_core.analysis.planes import crossings
from sphl_core.arrays import Bools, Floats
from sphl_core.elements.blocks import Block
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Event, RayTree

CORE_INDEX = 1.5
CLADDING, LENGTH = 1.5, 2000  # mm: on each side of the core, and of the whole guide
LEAST, MOST = 0.45, 2.2  # magnification

# Hyperbolic faces (conic = −n²) image a point at 36 mm from one face to the same distance from the other.
_INDEX, _RADIUS, _HALF, RIM = 1.8, 28.8, 5, 17
LENS = Lens(
    position=(-_HALF, 0, 0),
    r1=_RADIUS,
    r2=-_RADIUS,
    thickness=2 * _HALF,
    material=_INDEX,
    rim=CylinderRim(RIM),
    conic1=-(_INDEX**2),
    conic2=-(_INDEX**2),
)
_FACE = (_INDEX - 1) / _RADIUS  # the power of each
FOCAL_LENGTH = 1 / (2 * _FACE - 2 * _HALF * _FACE**2 / _INDEX)
PRINCIPAL = _HALF * (1 - 2 * FOCAL_LENGTH * _FACE / _INDEX)  # from the lens's center


def image_distance(magnification: Floats | float) -> Floats:
    """From the lens's center to the paraxial image. The lamp is as far as an image of 1/magnification."""
    return np.asarray(PRINCIPAL + FOCAL_LENGTH * (1 + magnification))


@lru_cache(maxsize=2)
def placed_lens(x: float) -> Lens:
    return replace(LENS, position=(x - _HALF, 0, 0))


@lru_cache(maxsize=2)
def guide(width: float, cladding: float) -> tuple[Block, Block]:
    """The core, and the cladding in its black jacket."""
    core = Block(thickness=LENGTH, height=width, material=CORE_INDEX)
    return core, Block(thickness=LENGTH, height=width + 2 * CLADDING, material=cladding, opaque=True)


def guided(tree: RayTree) -> Bools:
    """Which rays the core, the first element, reflects totally or carries to its end without a reflection."""
    reflected = tree.meets(0) & (tree.event == Event.TOTAL_REFLECTION)
    return np.bincount(tree.root, reflected | ((tree.index == CORE_INDEX) & (tree.length >= LENGTH))) > 0


@lru_cache(maxsize=4)
def patches(size: float, sine: float, steps: int, per_side: int) -> tuple[Floats, Floats, Floats]:
    """Magnifications, and for each the y and n sin θ of the rays round the lamp's patch at its image.

    The patch is that of the light that enters the lens.
    """
    magnifications = np.geomspace(LEAST, MOST, steps)
    before, after = (image_distance(each)[:, None] for each in (1 / magnifications, magnifications))
    y, u = round_the_edge(size / 2, sine, per_side)
    low, high = (np.sin(np.arctan2(side * (RIM - 0.4) - y, before)) for side in (-1, 1))
    hits = crossings(trace(LENS, rays_at(y, np.clip(u, low, high), -before), ghosts=False, depth=1), _HALF)
    y, slope, u = np.reshape([hits.y, hits.u / hits.direction[:, 0], hits.u], (3, steps, -1))
    return magnifications, y + (after - _HALF) * slope, u
