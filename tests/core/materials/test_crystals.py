"""Uniaxial crystals, against closed forms."""

import math

import numpy as np
import pytest

import sphl_core as sphl
from sphl_core.tracing.tree import Event, Fate

N_O, N_E = 1.658, 1.486


def heading(angle):
    return np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle)), 0])


def plate(optic_axis, **keys):
    return sphl.Block(material=sphl.Crystal(N_O, N_E, optic_axis), **{"height": 100} | keys)


def through(solid, rays):
    tree = sphl.trace(solid, rays, ghosts=False)
    return tree, np.flatnonzero(tree.fate == Fate.ESCAPED)


@pytest.mark.parametrize("tilt", [10, 45, 90, -60])
def test_the_extraordinary_ray_walks_off(tilt):
    tree, out = through(plate(heading(tilt)), sphl.Rays.of((-1, 0), jones=(0.6, 0.8)))
    cos, sin, _ = heading(tilt)
    indices = np.array([N_O, 1 / math.hypot(cos / N_O, sin / N_E)])
    slope = sin * cos * (N_O**-2 - N_E**-2) * indices[1] ** 2
    assert tree.start[out, 1] == pytest.approx([0, 10 * slope])
    assert tree.direction[out] == pytest.approx(np.array([[1, 0, 0]] * 2))
    assert tree.optical_path[out] == pytest.approx(1 + 10 * indices)
    passed = 4 * indices / (1 + indices) ** 2
    assert tree.field[out] == pytest.approx(np.array([[0, 0, 0.8], [0, 0.6, 0]]) * passed[:, None])


def test_along_the_optic_axis_the_rays_are_one():
    rays = sphl.Rays.of((-1, 0), jones=(1, 1j))
    tree, (out,) = through(sphl.Block(material="calcite"), rays)
    n = sphl.refractive_index("calcite", 550)
    assert tree.field[out] == pytest.approx(rays.field[0] * 4 * n / (1 + n) ** 2)


@pytest.mark.parametrize("angle", [20, 58, 80])
@pytest.mark.parametrize("tilt", [0, 35, 90])
def test_p_light_reflects_as_lekner_gives(angle, tilt):
    """J. Lekner, J. Phys.: Condens. Matter 3, 6121 (1991), for an optic axis in the plane of incidence."""
    tree = sphl.trace(
        plate(heading(tilt)), sphl.Rays.of(-heading(angle), heading(angle), jones=(1, 0)), depth=0
    )
    cos, sin, _ = heading(angle)
    admittance = math.sqrt(N_O**2 + (N_E**2 - N_O**2) * heading(tilt)[0] ** 2 - sin**2) / (N_O * N_E)
    assert tree.power[tree.reflected] == pytest.approx([((cos - admittance) / (cos + admittance)) ** 2])


def test_both_waves_of_a_skew_ray_obey_snells_law_and_leave_parallel():
    axis, given = np.array([1, 2, 2]) / 3, np.array([6, 3, -2]) / 7
    tree, out = through(plate(axis), sphl.Rays.of(-given, given, jones=(1, 1j)))
    assert tree.direction[out] == pytest.approx(np.array([given] * 2))
    tensor = N_O**2 * np.eye(3) + (N_E**2 - N_O**2) * np.outer(axis, axis)
    for row in np.flatnonzero(tree.meetings == 1):
        field, ray = tree.field[row].real + tree.field[row].imag, tree.direction[row]
        k = np.array([(tree.index[row] - given[1:] @ ray[1:]) / ray[0], *given[1:]])
        assert np.cross(k, np.cross(k, field)) + tensor @ field == pytest.approx(np.zeros(3), abs=1e-12)


def test_a_glan_prism_reflects_only_the_ordinary_ray_totally():
    prism = sphl.Wedge(thickness=15, angle=40, material=sphl.Crystal("calcite", "calcite", (0, 0, 1)))
    for jones, event in (((1, 0), Event.TOTAL_REFLECTION), ((0, 1), Event.SPLIT)):
        tree = sphl.trace(prism, sphl.Rays.of((-1, 0), jones=jones), ghosts=False)
        assert tree.event[1] == event


def test_a_grazing_ray_gains_no_power():
    scene = sphl.Scene([plate((0, 0, 1))], medium=N_O)
    ledger = sphl.trace(scene, sphl.Rays.of((-1e-9, -1), (1e-9, 1)), depth=3).ledger
    assert ledger.escaped + ledger.absorbed + ledger.cut == pytest.approx(1)


def test_the_optic_axis_turns_with_the_element():
    tree, out = through(plate(heading(45), axis=(0, 1)), sphl.Rays.of((0, -1), (0, 1), jones=(1, 0)))
    assert tree.start[out, 0] == pytest.approx([10 * (N_O**2 - N_E**2) / (N_O**2 + N_E**2)])


@pytest.mark.parametrize("place", [sphl.Scene, sphl.Mirror])
def test_a_crystal_only_fills_solids(place):
    with pytest.raises(sphl.SphlError, match="must be uniform"):
        place(**{"medium" if place is sphl.Scene else "material": "quartz"})
