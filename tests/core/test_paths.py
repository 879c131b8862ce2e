"""Light asked for by meaning, in a plate whose faces each reflect 4 %."""

import numpy as np
import pytest

from sphl_core import Beam, Block, Mirror, Rays, RaySource, Scene, Screen, trace
from sphl_core.analysis.paths import follow

R, T = 0.04, 0.96
PLATE, SCREEN = Block(thickness=5, height=40, material=1.5), Screen(position=(20, 0, 0), height=40)
BEAM = Beam(position=(-10, 0, 0), height=8, count=4, power=3)
RAY = RaySource(position=(-10, 30, 0), polarization=90, wavelength=600)
SCENE = Scene([PLATE, SCREEN], [RAY, BEAM], depth=4, min_power=0)


def test_shares_are_of_the_sources_asked_for():
    beam = follow(SCENE).of(BEAM)
    assert beam.direct.reaching(SCREEN).share == pytest.approx(T**2)
    assert beam.reflected(2).reaching(SCREEN).share == pytest.approx(T**2 * R**2)
    assert beam.ghosts.escaped.after(1).share == pytest.approx(R)
    assert beam.direct.leaving(PLATE).share == pytest.approx(T + T**2)
    assert follow(SCENE).colored(600).escaped.share == pytest.approx(1 / 4)


def test_a_source_apart_is_as_if_traced_alone():
    apart, alone = follow(SCENE).of(BEAM).apart(), trace(SCENE, BEAM.rays())
    assert vars(apart.ledger) == pytest.approx(vars(alone.ledger))
    assert np.sort(apart.power) == pytest.approx(np.sort(alone.power))


def test_rays_are_numbered_within_their_source_and_twins_count_once():
    landed = follow(SCENE).of(BEAM).direct.reaching(SCREEN)
    assert (len(landed), len(landed.once), landed.count) == (8, 4, 4)
    assert landed.by_ray(landed.end[:, 1]) == pytest.approx([-3, -1, 1, 3])
    assert landed.numbered([2]).on(SCREEN).y == pytest.approx([1, 1])
    assert landed.numbered([2]).whole.once.in_order.start[:, 0] == pytest.approx([-10, 0, 5])


def test_a_mirror_makes_no_ghost():
    mirror = Mirror(position=(20, 0, 0), height=40)
    light = follow(Scene([PLATE, mirror], [BEAM], depth=5))
    assert light.direct.escaped.share == pytest.approx(T**4)
    assert (light.escaped - light.via(mirror)).after(1).share == pytest.approx(R)
    assert light.via(mirror).direct.crossing(-5, (-1, 0, 0)).power.sum() == pytest.approx(3 * T**4)


def test_probes_are_left_out_until_asked_for():
    probe = Rays.of((-10, 7), jones=(0, 1), power=50)
    light = follow(SCENE, probe)
    assert light.ledger.emitted == pytest.approx(4)
    assert len(light) == len(follow(SCENE))
    assert light.of(probe).direct.on(SCREEN).power == pytest.approx([50 * T**2])
