"""A light guide whose entrance is at x = 0, and the lens that images a lamp onto it."""

from functools import lru_cache

import numpy as np

from sphl_core import Block, CylinderRim, Lens, Scene
from sphl_core.analysis.patches import rays_at, round_the_edge
from sphl_core.analysis.paths import Paths, follow
from sphl_core.arrays import Bools, Floats

CORE_INDEX = 1.5
CLADDING, LENGTH = 1.5, 2000  # mm: on each side of the core, and of the whole guide
LEAST, MOST = 0.45, 2.2  # magnification

# Hyperbolic faces (conic = −n²) image a point at 36 mm from one face to the same distance from the other.
_INDEX, _RADIUS, HALF, RIM = 1.8, 28.8, 5, 17
LENS = Lens(
    position=(-HALF, 0, 0),
    r1=_RADIUS,
    r2=-_RADIUS,
    thickness=2 * HALF,
    material=_INDEX,
    rim=CylinderRim(RIM),
    conic1=-(_INDEX**2),
    conic2=-(_INDEX**2),
)
_FACE = (_INDEX - 1) / _RADIUS  # the power of each
FOCAL_LENGTH = 1 / (2 * _FACE - 2 * HALF * _FACE**2 / _INDEX)
PRINCIPAL = HALF * (1 - 2 * FOCAL_LENGTH * _FACE / _INDEX)  # from the lens's center


def image_distance(magnification: Floats | float) -> Floats:
    """From the lens's center to the paraxial image. The lamp is as far as an image of 1/magnification."""
    return np.asarray(PRINCIPAL + FOCAL_LENGTH * (1 + magnification))


@lru_cache(maxsize=2)
def guide(width: float, cladding: float) -> tuple[Block, Block]:
    """The core, and the cladding in its black jacket."""
    core = Block(thickness=LENGTH, height=width, material=CORE_INDEX)
    return core, Block(thickness=LENGTH, height=width + 2 * CLADDING, material=cladding, opaque=True)


def guided(light: Paths, core: Block) -> Bools:
    """Which rays the core reflects totally, or carries to its end without a reflection."""
    inner = light.reaching(core)
    return (inner.totally_reflected | inner[inner.length >= LENGTH]).has_ray


@lru_cache(maxsize=4)
def patches(size: float, sine: float, steps: int, per_side: int) -> tuple[Floats, Floats, Floats]:
    """Magnifications, and for each the y and n sin θ of the rays round the lamp's patch at its image.

    The patch is that of the light that enters the lens.
    """
    magnifications = np.geomspace(LEAST, MOST, steps)
    before, after = (image_distance(each)[:, None] for each in (1 / magnifications, magnifications))
    y, u = round_the_edge((-size / 2, size / 2, -sine, sine), per_side)
    low, high = (np.sin(np.arctan2(side * (RIM - 0.4) - y, before)) for side in (-1, 1))
    light = follow(Scene([LENS], depth=1), rays_at(y, np.clip(u, low, high), -before), ghosts=False)
    y, u = light.places(HALF).T.reshape(2, steps, -1)
    return magnifications, y + (after - HALF) * u / np.sqrt(1 - u**2), u
