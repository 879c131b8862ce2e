"""A ray on the seam of two elements fares as one beside it does."""

import numpy as np
import pytest

from sphl_core.elements.blocks import Block
from sphl_core.elements.ideal import Polarizer, ThinLens, WavePlate
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.elements.mirror import BeamSplitter, Mirror
from sphl_core.elements.stops import Screen
from sphl_core.light.rays import Rays
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Fate

KINDS = {
    "splitter": lambda **place: BeamSplitter(height=8, width=8, **place),
    "round splitter": lambda **place: BeamSplitter(height=8, **place),
    "mirror": lambda **place: Mirror(height=8, width=8, reflectance=0.9, **place),
    "polarizer": lambda **place: Polarizer(height=8, width=8, angle=30, **place),
    "plate": lambda **place: WavePlate(height=8, **place),
    "thin lens": lambda **place: ThinLens(height=8, width=8, **place),
    "screen": lambda **place: Screen(height=8, opaque=False, **place),
    "block": lambda **place: Block(height=8, material=1.5, **place),
    "lens": lambda **place: Lens(r1=30, thickness=3, rim=CylinderRim(4), **place),
}


def leaving(elements, y=0.0, z=0.0):
    """The power, direction and field of the brightest ray that escapes."""
    tree = trace(elements, Rays.of((-10, y, z), jones=(1, 0)))
    row = np.where(tree.fate == Fate.ESCAPED, tree.power, 0).argmax()
    return np.r_[tree.power[row], tree.meetings[row], tree.direction[row], tree.field[row]]


def passed(elements):
    tree = trace(elements, Rays.of((-10, 0)))
    return tree.power[(tree.fate == Fate.ESCAPED) & (tree.direction[:, 0] > 0.99)].sum()


@pytest.mark.parametrize("kind", KINDS)
def test_a_ray_between_two_alike_meets_one(kind):
    pair = [KINDS[kind](position=(0, y)) for y in (4, -4)]
    assert any(np.allclose(leaving(pair), leaving(pair, y), atol=1e-6) for y in (1e-7, -1e-7))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("start", [-3, 0, 3])
def test_a_ray_between_two_unlike_blocks_passes_the_first_alone(start, order):
    thin = Block(position=(0, 4), height=8, material=1.5)
    thick = Block(position=(start, -4), height=8, thickness=20, material=2)
    assert leaving([thin, thick][::order])[0] == pytest.approx(0.96**2 if order == 1 else (8 / 9) ** 2)


def test_splitters_that_abut_pass_half():
    tiles = [BeamSplitter(position=(0, y, z), height=8, width=8) for y in (4, -4) for z in (4, -4)]
    slanted = [BeamSplitter(position=(y, y), axis=(1, -1), height=8**0.5 * 2) for y in (2, -2)]
    roof = [BeamSplitter(position=(2, y), axis=(2, -y), height=8**0.5 * 2, width=8) for y in (2, -2)]
    assert [passed(each) for each in (tiles, slanted, roof)] == pytest.approx([0.5] * 3)


def test_sheets_in_one_place_all_act_at_their_edge():
    upper, lower = (Polarizer(position=(0, y), height=8, angle=angle) for y, angle in ((4, 0), (-4, 90)))
    assert passed([upper, Polarizer(position=(0, 4), height=8, angle=60)]) == pytest.approx(0.5 * 0.25)
    assert passed([upper, Polarizer(angle=60), lower]) == pytest.approx(0.5 * 0.25)


def test_the_corner_of_two_mirrors_sends_a_ray_back():
    corner = [Mirror.between((0, 0), (-5, y)) for y in (5, -5)]
    assert leaving(corner)[:5] == pytest.approx([1, 2, -1, 0, 0])
