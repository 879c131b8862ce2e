"""Kinds of fault that ray tracers are prone to, each with its right answer."""

from dataclasses import replace

import numpy as np
import pytest
from core.specimens import escaped, misplaced

from sphl_core.elements.blocks import Block, Wedge
from sphl_core.elements.custom import CustomSolid
from sphl_core.elements.design import CementedGroup
from sphl_core.elements.lens import ConeRim, CylinderRim, Lens
from sphl_core.elements.mirror import Mirror
from sphl_core.elements.round import Ball
from sphl_core.geometry.primitives import Cone, HalfSpace, Sphere
from sphl_core.light.polarization import CIRCULAR
from sphl_core.light.rays import Rays
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Event, Fate

L = Lens(r1=50, r2=-50, thickness=10, material=1.5, rim=CylinderRim(12.5))
GLASS = Block(material=1.5)
S = (0, 1)


def parallel(*heights, x=-20):
    return Rays.of([(x, y) for y in heights], jones=S)


def at(degrees):
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


@pytest.mark.parametrize("opaque", [True, False])
def test_a_ray_at_the_very_edge_meets_the_face(opaque):
    tree = trace(replace(L, rim=CylinderRim(12.5, opaque)), parallel(12.5, -12.5, 12.5 + 1e-9), min_power=0)
    assert tree.meets(0, "first")[:3].tolist() == [True, True, False]
    assert tree.end[:2, 0] == pytest.approx(1.587708, abs=1e-6)
    assert tree.ends().power.sum() == pytest.approx(3, abs=1e-14)


def test_light_that_reaches_the_rim_is_accounted_for():
    ray = Rays.of((5, 0), (0, 1), jones=S)
    clear = trace(replace(L, rim=CylinderRim(12.5, opaque=False)), ray)
    assert clear.power[escaped(clear)] == pytest.approx([0.96])
    ends = trace(L, ray).ends()
    assert (ends.fate.tolist(), ends.point.tolist()) == ([Fate.ABSORBED], [[5, 12.5, 0]])
    assert trace(L, ray).ledger.absorbed == 1


@pytest.mark.parametrize(
    "glasses",
    [
        [GLASS, Block(position=(10, 0), material=1.6)],
        [L, replace(L, position=(10, 0), r1=-50, r2=None, material=1.6)],
        [L, replace(L, position=(20, 0), axis=(-1, 0), r1=None, r2=50, material=1.6)],
    ],
)
def test_touching_glasses_have_one_interface(glasses):
    tree = trace(glasses, parallel(0, x=5), depth=0)
    assert tree.index.tolist() == [1.5, 1.6, 1.5]
    assert tree.power[2] == pytest.approx(0.0010406, abs=5e-8)
    steep = trace(glasses, Rays.of((8, -2), at(55), jones=S), depth=0)
    assert steep.event[0] == Event.SPLIT  # a film of air would reflect it totally


def test_each_ray_starts_in_its_own_medium():
    tree = trace(GLASS, Rays.of([(9, 0), (-1, 0)], at(30), jones=S), depth=0, ghosts=False)
    assert np.degrees(np.arcsin(tree.direction[2:, 1])) == pytest.approx([48.590, 19.471], abs=5e-4)


@pytest.mark.parametrize("jones", [(1, 0), S, (1, 1), CIRCULAR, None])
def test_normal_incidence(jones):
    tree = trace(L, Rays.of((-20, 0), jones=jones))
    assert tree.power[escaped(tree)].sum() == pytest.approx(0.9216, abs=1e-14)


def test_sign_of_the_phase_of_total_reflection():
    tree = trace(GLASS, Rays.of((9, 0), at(60), jones=(1, 1)), depth=0)
    s, p = tree.field[:, 2], np.cross(tree.direction, (0, 0, 1))
    p = (tree.field * p).sum(axis=1)
    assert np.angle([s[1] / s[0], p[1] / p[0]], deg=True) == pytest.approx([-95.739, -136.198], abs=5e-4)


def test_equal_indices_reflect_nothing_at_grazing():
    tree = trace(Scene([GLASS], medium=1.5, min_power=0), Rays.of(-at(89.9), at(89.9)))
    assert tree.meetings.max() == 2
    assert not tree.reflections.any()


def test_the_nearer_root_is_taken():
    assert trace(L, parallel(10)).end[0, 0] == pytest.approx(1.010205, abs=1e-6)


def test_a_ray_that_misses_leaves_the_others_alone():
    tree = trace(L, parallel(0, 10, 60), ghosts=False)
    assert tree.root[escaped(tree, 0)].tolist() == [2]
    assert tree.root[escaped(tree, 2)].tolist() == [0, 1]
    assert np.isfinite(tree.extended(50)).all()


@pytest.mark.parametrize("depth", [1, 3, 5, 21])
def test_what_the_depth_leaves_out_is_shown(depth):
    tree = trace(GLASS, parallel(0), depth=depth, min_power=0)
    through = tree.power[(tree.fate == Fate.ESCAPED) & (tree.direction[:, 0] > 0)].sum()
    assert through == pytest.approx(12 / 13 * (1 - 0.04 ** (depth + 1)), abs=1e-14)
    assert tree.ledger.cut == pytest.approx(0.96 * 0.04**depth, rel=1e-12, abs=0)


def test_focus_of_a_thick_lens():
    tree = trace(replace(L, r1=25.8, r2=None, thickness=5.3), parallel(1e-4))
    (row,) = escaped(tree)
    slope = -tree.direction[row, 1] / tree.direction[row, 0]
    assert [1e-4 / slope, tree.start[row, 1] / slope] == pytest.approx([51.6, 48.0667], abs=5e-5)


@pytest.mark.parametrize("radius", [100, 2662, 1e5])
@pytest.mark.parametrize("lift", [0, 1e-7])
def test_the_gap_of_newtons_rings_is_exact_down_to_a_picometer(radius, lift):
    lens = Lens(position=(-5 - lift, 0), r2=-radius, thickness=5, material=1.5, rim=CylinderRim(12))
    heights = np.sqrt(2 * radius * np.geomspace(1e-9, 5e-4, 12))
    tree = trace([lens, GLASS], parallel(*heights, x=-2), depth=1, ghosts=False)
    gap = lift + heights**2 / (radius + np.sqrt(radius**2 - heights**2))
    film = tree.meetings == 1
    assert tree.index[film].tolist() == [1] * 12
    assert tree.length[film] * tree.direction[film, 0] == pytest.approx(gap, abs=1e-14)


def test_the_point_of_contact_is_one_interface():
    lens = Lens(position=(-5, 0), r2=-1000, thickness=5, material=1.5, rim=CylinderRim(12))
    assert trace([lens, GLASS], parallel(0, x=-2), depth=0).power == pytest.approx([1, 1])


@pytest.mark.parametrize("angle", [1e-5, 1e-3, 0.02])
def test_a_thin_wedge_turns_each_round_trip_by_twice_its_angle(angle):
    tilt = np.radians(angle)
    wedge = Wedge(thickness=tilt, angle=angle, material=1.5)  # with its knife edge near y = −1
    tree = trace(wedge, parallel(4), depth=6, min_power=0)
    inner = tree.index == 1.5
    assert tree.length[inner][0] == pytest.approx(tilt + 4 * np.tan(tilt), rel=1e-9)
    assert tree.direction[inner, 1] == pytest.approx(np.sin(2 * tilt * np.array([0, 1, 1, 2, 2, 3, 3])))


@pytest.mark.parametrize("order", [1, -1])
def test_the_smaller_of_two_solids_fills_their_overlap(order):
    solids = [GLASS, Ball(position=(9, 0), radius=3, material=1.2)][::order]
    tree = trace(Scene(solids, medium=1.33), parallel(0), ghosts=False)
    assert tree.index.tolist() == [1.33, 1.5, 1.2, 1.33]
    assert tree.start[:, 0] == pytest.approx([-20, 0, 6, 12])


def test_the_later_of_two_equal_solids_fills_their_overlap():
    tree = trace([GLASS, Block(position=(4, 0), material=1.7)], parallel(0), ghosts=False)
    assert (tree.index.tolist(), tree.start[:, 0].tolist()) == ([1, 1.5, 1.7, 1], [-20, 0, 4, 14])


def test_a_diverging_lens_has_no_glass_beyond_its_spheres():
    lens = Lens(r1=-6, r2=6, thickness=2, material=1.5, rim=CylinderRim(5))
    assert trace(lens, parallel(0, x=-100), ghosts=False).start[:, 0] == pytest.approx([-100, 0, 2])


@pytest.mark.parametrize("axis", [(1, 0, 0), (-1, 0, 0), (3, 4, 0), (1, 2, 3)])
def test_the_axial_ray_goes_through_the_tip_of_a_cone(axis):
    x = (1, 0, 0)
    tips = [
        CustomSolid(faces=[Cone((0, 0, 0), x, 140), HalfSpace((4, 0, 0), x, inside=False)]),
        CustomSolid(faces=[Sphere((0, 0, 0), 4), Cone((0, 0, 0), (-1, 0, 0), 60, inside=False)]),
        Lens(thickness=4, rim=ConeRim(0, 60, opaque=False)),
    ]
    for tip in tips:
        solid = replace(tip, axis=axis, material=1.5)
        tree = trace(
            solid, Rays.of([np.multiply(axis, -9), np.multiply(axis, 9)], [axis, np.negative(axis)], jones=S)
        )
        assert tree.power[escaped(tree)] == pytest.approx([0.9216] * 2)
        assert tree.length[(tree.meetings == 1) & (tree.reflections == 0)] == pytest.approx([4, 4])


@pytest.mark.parametrize("r1", [None, 15, -15, 3, -3])
@pytest.mark.parametrize("r2", [3, -3])
def test_a_ray_along_the_rim_of_a_hemisphere_carries_no_glass_away(r1, r2):
    group = CementedGroup(surfaces=[(None, 5, 1.8), (r1, 8, 1.5), (r2,)], rim=CylinderRim(3, opaque=False))
    starts = [(x, 3) for x in range(-2, 18)]
    tree = trace(group, Rays.of(starts * 2, [(1, 0)] * 20 + [(-1, 0)] * 20, jones=S), depth=4)
    assert not len(misplaced(tree, [group]))


@pytest.mark.parametrize("turn", [0, 17])
def test_no_light_slips_through_the_corner_of_two_mirrors(turn):
    corners = [7 * at(turn + 45 + 90 * side) for side in range(5)]
    box = [Mirror.between(corners[side], corners[side + 1]) for side in range(4)]
    starts = np.array([(0, 0), (1, 2), (-3, 0.5)] * 4)
    tree = trace(box, Rays.of(starts, np.repeat(corners[:4], 3, axis=0) - starts, jones=S), depth=40)
    assert tree.ledger.cut == pytest.approx(12)
    assert tree.direction[tree.meetings == 2] == pytest.approx(-tree.direction[:12])


def test_a_ray_from_a_kilometer_away_lands_as_exactly():
    assert trace(L, parallel(10, x=-1e6)).start[1, 0] == pytest.approx(50 - np.sqrt(2400), abs=1e-9)
