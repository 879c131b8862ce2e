"""Graded indices, against closed forms and a general integrator."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.integrate import solve_ivp

import sphl_core as sphl
from sphl_core.tracing.graded import STRAY


def first_meeting(solid, start, direction, **keys):
    """The tree, and the rows of the curved ray that starts within a solid."""
    tree = sphl.trace(solid, sphl.Rays.of(start, direction, **{"jones": (1, 0)} | keys), depth=0)
    return tree, np.flatnonzero(tree.meetings == 0)


@pytest.mark.parametrize("length", [0.01, 5.2, 33])
def test_a_ray_in_a_rod_is_a_cosine(length):
    n, g, height = 1.6, 0.3, 0.7
    rod = sphl.Rod(length=length, radius=1, material=sphl.ParabolicIndex(n, g))
    tree = sphl.trace(rod, sphl.Rays.of((-1, height), jones=(0, 1)), ghosts=False)
    rate, inside = g / math.sqrt(1 - (g * height) ** 2), tree.meetings == 1
    x, y, _ = tree.end[inside].T
    assert y == pytest.approx(height * np.cos(rate * x), abs=1e-10)
    assert x[-1] == pytest.approx(length, abs=1e-12)
    x, y, _ = ((tree.start + tree.end) / 2)[inside].T
    assert abs(y - height * np.cos(rate * x)).max() < 1.05 * STRAY / g
    assert tree.direction[-1, 1] == pytest.approx(-n * g * height * math.sin(rate * length))
    at_entry = n * g / rate
    assert tree.power[1] == pytest.approx(4 * at_entry / (1 + at_entry) ** 2)
    mean_square = height**2 * (length / 2 + math.sin(2 * rate * length) / (4 * rate))
    assert tree.optical_path[-1] == pytest.approx(1 + n**2 * (length - g**2 * mean_square) / at_entry)


def parabolic(y, z):
    return 1.5**2 * (1 - 0.1**2 * (y * y + z * z))


def layered(y, _):
    return np.interp(y, [-3, -1, 0.5, 3], np.square([1.2, 1.5, 1.55, 1.3]))


@pytest.mark.parametrize(
    ("material", "square"),
    [
        (sphl.ParabolicIndex(1.5, 0.1), parabolic),
        (sphl.LayeredIndex((-3, -1, 0.5, 3), (1.2, 1.5, 1.55, 1.3)), layered),
    ],
)
def test_a_skew_ray_and_its_polarization_follow_the_ray_equation(material, square):
    def rates(_, state):
        (_, y, z), v, e = state[:3], state[3:6], state[6:9]
        pull = np.array(
            [0, square(y + 1e-6, z) - square(y - 1e-6, z), square(y, z + 1e-6) - square(y, z - 1e-6)]
        )
        pull /= 4e-6
        return [*v, *pull, *(-v * (e @ pull) / (v @ v)), v @ v]

    def leaves(_, state):
        return state[0] - 40

    leaves.terminal = True
    block = sphl.Block(thickness=40, height=14, width=19, material=material)
    tree, rows = first_meeting(block, (1, 2, -3), (1, 0.1, 0.2))
    given = [*tree.start[0], *tree.rays.direction[0] * math.sqrt(square(2, -3)), *tree.field[0], 0]
    want = solve_ivp(rates, (0, 99), given, events=leaves, rtol=1e-9, atol=1e-9).y[:, -1]
    assert tree.end[rows[-1]] == pytest.approx(want[:3], abs=1e-4)
    assert tree.end_path[rows[-1]] == pytest.approx(want[9], abs=1e-4)
    matched = sphl.Scene([block], medium=math.sqrt(square(*want[1:3])))
    tree = sphl.trace(matched, tree.rays, ghosts=False)
    assert tree.field[-1] == pytest.approx(want[6:9], abs=1e-3)


def test_a_mirage_turns_a_grazing_ray_above_the_road():
    hot, cold, angle = 1.00026, 1.00029, math.radians(0.3)
    air = sphl.Block(thickness=1e6, height=1e4, material=sphl.LayeredIndex((0, 300), (hot, cold)))
    tree, rows = first_meeting(air, (1, 1500), (math.cos(angle), -math.sin(angle)))
    lowest = 300 * ((cold * math.cos(angle)) ** 2 - hot**2) / (cold**2 - hot**2)
    assert tree.end[rows, 1].min() == pytest.approx(lowest, abs=300 * STRAY)
    assert tree.direction[rows[-1], 1] == pytest.approx(math.sin(angle))


@pytest.mark.parametrize(("indices", "moves"), [((1.4, 1.5, 1.4), False), ((1.4, 1.5, 1.6), True)])
def test_a_ray_along_a_border_stays_only_on_a_ridge(indices, moves):
    block = sphl.Block(material=sphl.LayeredIndex((-5, 0, 5), indices))
    tree, rows = first_meeting(block, (1, 0), (1, 0))
    assert tree.end[rows[-1], 1] == pytest.approx(moves * (1.6**2 - 1.5**2) / 5 / 4 * (9 / 1.5) ** 2)


@pytest.mark.parametrize("sheet", [sphl.Screen(opaque=False), sphl.Polarizer()], ids=["screen", "polarizer"])
def test_a_sheet_within_a_rod_or_on_its_face_is_met_once(sheet):
    rod = sphl.Rod(length=10, radius=1, material=sphl.ParabolicIndex(1.5, 0.3))
    sheets = [replace(sheet, position=(x, 0)) for x in (0, 4, 4, 10)]
    tree = sphl.trace([rod, *sheets], sphl.Rays.of((-1, 0.5), jones=(1, 0)), ghosts=False)
    assert tree.element[tree.element >= 0].tolist() == [1, 0, 2, 3, 4, 0]
    assert tree.start[-1, 1] == pytest.approx(0.5 * math.cos(3 / math.sqrt(1 - 0.15**2)))


def test_a_curved_mirror_within_a_rod_is_met_once():
    rod = sphl.Rod(length=10, radius=1, material=sphl.ParabolicIndex(1.5, 0.3))
    tree = sphl.trace(
        [rod, sphl.Mirror(position=(4, 0), radius=-30)], sphl.Rays.of((-1, 0.5), jones=(1, 0)), ghosts=False
    )
    assert tree.element[tree.element >= 0].tolist() == [0, 1, 0]


def test_impossible_profiles_are_refused():
    with pytest.raises(sphl.SphlError, match=r"falls to 0 at 3\.333 mm"):
        sphl.Rod(radius=4, material=sphl.ParabolicIndex(1.6, 0.3))
    with pytest.raises(sphl.SphlError, match="must rise"):
        sphl.LayeredIndex((1, 1), (1.5, 1.6))
    with pytest.raises(sphl.SphlError, match="an index for each of the 3 heights"):
        sphl.LayeredIndex((1, 2, 3), (1.5, 1.6))
