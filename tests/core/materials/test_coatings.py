"""Layers and metals, against tmm."""

import math

import numpy as np
import pytest
import tmm

import sphl_core as sphl
from sphl_core.light.materials import complex_index
from sphl_core.light.stacks import Layer, amplitudes

STACK = [("MgF2", 99), (2.3, 61), ("silver", 12), ("TiO2", 140), (1.1, 80)]
JONES = {"p": (1, 0), "s": (0, 1)}


def heading(angle):
    return np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle)), 0])


def expected(kind, near, layers, far, angle, wavelength=550):
    indices = [complex(complex_index(each, wavelength)) for each in (near, *(m for m, _ in layers), far)]
    thicknesses = [np.inf, *(d for _, d in layers), np.inf]
    return tmm.coh_tmm(kind, indices, thicknesses, math.radians(angle), wavelength)


def amplitude(tree, kind, *, reflected):
    """Of the ray that left the first surface on one side, or 0."""
    rows = (tree.meetings == 1) & (tree.reflected == reflected)
    axes = [0, 0, 1] if kind == "s" else np.cross(tree.direction[rows], [0, 0, -1])
    return (tree.field[rows] * axes).sum()


# A crystal with equal indices takes the other way through the code, and must give the same.
@pytest.mark.parametrize("material", [1.6, sphl.Crystal(1.6, 1.6, (1, 2, 3))], ids=["glass", "crystal"])
@pytest.mark.parametrize("kind", JONES)
@pytest.mark.parametrize("angle", [0, 25, 50, 80])
@pytest.mark.parametrize("inside", [False, True])
def test_a_stack_has_the_right_amplitudes_from_either_side(material, kind, angle, inside):
    block = sphl.Block(material=material, coating=STACK)
    start = (10 if inside else 0, 0, 0) - heading(angle)
    tree = sphl.trace(block, sphl.Rays.of(start, heading(angle), jones=JONES[kind]), depth=0)
    want = expected(kind, *((1.6, STACK[::-1], 1) if inside else (1, STACK, 1.6)), angle)
    assert amplitude(tree, kind, reflected=True) == pytest.approx(want["r"], abs=1e-12)
    passed = math.sqrt(abs(want["T"])) * want["t"] / abs(want["t"])
    assert amplitude(tree, kind, reflected=False) == pytest.approx(passed, abs=1e-7)
    assert tree.ledger.absorbed == pytest.approx(1 - want["R"] - want["T"])


@pytest.mark.parametrize("kind", JONES)
@pytest.mark.parametrize("angle", [0, 45, 85])
@pytest.mark.parametrize(("metal", "layers"), [("gold", []), ("aluminum", [("MgF2", 200)]), (1 + 6j, STACK)])
def test_a_metal_mirror_has_its_reflectance_and_phase(kind, angle, metal, layers):
    scene = sphl.Scene([sphl.Mirror(material=metal, coating=layers)], medium=1.33)
    tree = sphl.trace(scene, sphl.Rays.of(-heading(angle), heading(angle), 633, jones=JONES[kind]))
    want = expected(kind, 1.33, layers, metal, angle, 633)
    assert amplitude(tree, kind, reflected=True) == pytest.approx(want["r"], abs=1e-12)
    assert tree.ledger.absorbed == pytest.approx(1 - want["R"])


@pytest.mark.parametrize("kind", JONES)
def test_a_coated_perfect_mirror_only_delays(kind):
    mirror = sphl.Mirror(coating=[(1, 550 / 8)])
    tree = sphl.trace(mirror, sphl.Rays.of((-1, 0), jones=JONES[kind]))
    assert amplitude(tree, kind, reflected=True) == pytest.approx(1j if kind == "p" else -1j)


def test_what_a_block_of_metal_reflects_is_no_ghost():
    tree = sphl.trace(sphl.Block(material="silver"), sphl.Rays.of((-1, 0)), ghosts=False)
    assert tree.ledger.escaped == pytest.approx(expected("s", 1, [], "silver", 0)["R"])


@pytest.mark.parametrize("material", [1.0, "gold"])
def test_a_thick_layer_that_light_cannot_cross_acts_as_the_bulk(material):
    near, far, cos, color = np.array([[1.5], [1.7], [0.5], [550]])
    r, t = amplitudes([Layer(material, 1e7)], near, far, cos, color)
    assert r[:, 0] == pytest.approx([expected(kind, 1.5, [], material, 60)["r"] for kind in "sp"])
    assert not t.any()


def test_a_group_is_coated_on_its_outer_faces_only():
    rim, quarter = sphl.CylinderRim(5), [(1.5**0.5, 550 / 4 / 1.5**0.5)]
    group = sphl.CementedGroup(surfaces=[(None, 2, 1.5), (None, 2, 1.5), (None,)], rim=rim, coating=quarter)
    assert sphl.trace(group, sphl.Rays.of((-1, 0)), ghosts=False).ledger.escaped == pytest.approx(1)
