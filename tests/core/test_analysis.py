import math

import numpy as np
import pytest

from sphl_core.analysis.etendue import coarse_etendue, etendue
from sphl_core.analysis.paraxial import paraxial
from sphl_core.analysis.planes import crossings, received
from sphl_core.analysis.spots import best_focus, irradiance, ray_fan, spot, stokes
from sphl_core.elements.blocks import Block
from sphl_core.elements.ideal import Diffuser, Polarizer, ThinLens, WavePlate
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.elements.mirror import Mirror
from sphl_core.elements.round import Ball, Rod
from sphl_core.elements.stops import Aperture, Screen
from sphl_core.errors import SphlError
from sphl_core.light.rays import Rays
from sphl_core.sources.shapes import Beam, LambertianSource, PointSource, RaySource
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace

SIX = [(50, -50), (25.8, None), (20, 60), (-50, 50), (-30, None), (60, 20)]


def lens(r1=50, r2=-50, thickness=10, **more):
    return Lens(r1=r1, r2=r2, thickness=thickness, material=1.5, rim=CylinderRim(12.5), **more)


def main_path(elements, source):
    return trace(Scene(elements, [source]), ghosts=False)


@pytest.mark.parametrize(("r1", "r2"), SIX)
@pytest.mark.parametrize("place", [{}, {"position": (40, -70, 9), "axis": (1, 2, -2)}])
def test_cardinal_points_obey_the_thick_lens_formulas(r1, r2, place):
    glass = lens(r1, r2, **place)
    c1, c2 = 1 / r1, 1 / r2 if r2 else 0
    f = 1 / (0.5 * (c1 - c2 + 10 * c1 * c2 / 3))
    front, back = -f * 10 * c2 / 3, 10 - f * 10 * c1 / 3
    found = paraxial(glass)
    assert found.focal_length == pytest.approx(f, rel=1e-7)
    assert found.back_focal_distance == pytest.approx(back + f - 10, rel=1e-7)
    assert found.front_focal_distance == pytest.approx(f - front, rel=1e-7)
    for points, places in [(found.principal_points, (front, back)), (found.foci, (front - f, back + f))]:
        assert np.array(points) == pytest.approx(np.array([glass.frame.point(x) for x in places]), abs=1e-5)
    assert found.image(2 * f - front) == pytest.approx((back + 2 * f - 10, -1), rel=1e-6)


def test_one_surface_has_its_nodal_points_at_its_center():
    found = paraxial([lens(20, None, 100), Screen(position=(50, 0))])
    assert (found.front_focal_length, found.focal_length) == pytest.approx((40, 60))
    assert np.array(found.nodal_points) == pytest.approx(np.array([(20, 0, 0)] * 2), abs=1e-6)


def test_mirrors_focus_and_fold():
    assert np.array(paraxial(Mirror(radius=-80)).foci) == pytest.approx(np.array([(-40, 0, 0)] * 2))
    folded = paraxial([ThinLens(focal_length=50), Mirror(position=(20, 0), axis=(1, -1))])
    assert folded.focal_length == pytest.approx(50)
    assert folded.foci[1] == pytest.approx((20, 30, 0))


def test_a_telescope_is_afocal_whatever_polarizers_stand_in_it():
    crossed = [Polarizer(position=(5, 0)), Polarizer(position=(6, 0), angle=90)]
    found = paraxial([ThinLens(focal_length=100), *crossed, ThinLens(position=(125, 0), focal_length=25)])
    assert (found.focal_length, found.foci) == (None, None)
    assert found.angular_magnification == pytest.approx(-4)


def test_an_axis_that_misses_is_refused():
    with pytest.raises(SphlError, match="axis"):
        paraxial(lens(), position=(0, 40, 0))


@pytest.mark.parametrize(("x", "index"), [(-5, 1), (0, 1.5), (4, 1.5), (10, 1), (15, 1)])
def test_a_ray_crosses_each_plane_once_and_keeps_n_sin_theta(x, index):
    source = RaySource(position=(-5, 0), direction=(math.sqrt(3), 1), polarization=0)
    hits = crossings(main_path([Block(material=1.5), Screen(position=(15, 0))], source), x)
    glass = min(max(x, 0), 10)
    assert (len(hits), hits.index[0]) == (1, index)
    assert (hits.y[0], hits.u[0]) == pytest.approx(((x + 5 - glass) / 3**0.5 + glass / 8**0.5, 0.5))
    assert hits.optical_path[0] == pytest.approx((x + 5 - glass) * 2 / 3**0.5 + glass * 4.5 / 8**0.5)


def test_a_plane_sees_only_light_going_its_way():
    tree = trace(Block(material=1.5), RaySource(position=(-5, 0)).rays(), depth=30, min_power=0)
    assert crossings(tree, 20).power.sum() == pytest.approx(12 / 13)
    assert crossings(tree, -1, axis=(-1, 0, 0)).power.sum() == pytest.approx(1 / 13)


def test_a_missed_ray_spoils_no_statistic():
    scene = Scene([lens(), Screen(position=(50, 0))])
    hits = received(trace(scene, Rays.of([(-9, 0), (-9, 10), (-9, 60)]), ghosts=False), scene, 1)
    assert set(hits.number) == {0, 1}
    assert 0 < spot(hits).size < 1


def test_a_perfect_lens_has_a_perfect_focus():
    source = Beam(position=(-10, 0), direction=(1, 0.1, 0.02), count=500, planar=False)
    focus = best_focus(crossings(main_path([ThinLens(focal_length=50)], source), 20))
    assert focus.point == pytest.approx((50, 5, 1))
    assert (focus.distance, focus.size) == pytest.approx((30, 0))


def test_best_focus_is_the_smallest_spot():
    tree = main_path([lens()], Beam(position=(-10, 0), height=20, count=200))
    focus = best_focus(crossings(tree, 20))
    sizes = [spot(crossings(tree, focus.point[0] + step)).size for step in (-0.01, 0, 0.01)]
    assert sizes[0] > sizes[1] == pytest.approx(focus.size)
    assert sizes[2] > sizes[1]


def test_no_light_and_parallel_light_have_no_focus():
    tree = main_path([], Beam())
    assert best_focus(crossings(tree, 5)) is None
    assert (best_focus(crossings(tree, -5)), spot(crossings(tree, -5))) == (None, None)


def test_spots_add_as_their_light_does():
    hits = crossings(main_path([], PointSource(direction=(2, 1), count=300, planar=False)), 10)
    whole, parts = spot(hits), spot(hits[hits.y > 6]) + spot(hits[hits.y <= 6])
    assert [parts.power, parts.y, parts.z, parts.size, *parts.direction] == pytest.approx(
        [1, whole.y, whole.z, whole.size, *whole.direction]
    )


def test_the_ray_fan_of_a_spherical_mirror():
    tree = main_path([Mirror(radius=-40)], Beam(position=(-30, 0), height=20))
    height, miss = ray_fan(crossings(tree, -20, axis=(-1, 0, 0)), crossings(tree, -25))
    angle = np.arcsin(height / 40)
    assert len(height) == 15
    assert miss == pytest.approx(20 * (1 / np.cos(angle) - 1) * np.tan(2 * angle))


def test_irradiance_follows_the_geometry():
    line = crossings(main_path([], PointSource(half_angle=60, count=20_000)), 10)
    edges = np.linspace(-10, 10, 9)
    expected = np.diff(np.arctan(edges / 10)) / math.radians(120) / 2.5
    assert irradiance(line, edges) == pytest.approx(expected, rel=2e-3)
    area = crossings(main_path([], Beam(height=10, count=20_000, planar=False)), 10)
    assert irradiance(area, [-3, 0, 3], [-2, 2]) == pytest.approx(
        np.full((2, 1), 1 / (25 * math.pi)), rel=5e-3
    )


def test_a_circular_polarizer():
    tree = main_path([Polarizer(), WavePlate(position=(1, 0))], Beam(position=(-1, 0)))
    assert abs(stokes(crossings(tree, 5))) == pytest.approx([0.5, 0, 0, 0.5])


def lamp(**values):
    return LambertianSource(
        **{"position": (-10, 0), "height": 6, "half_angle": 15, "count": 900, "pattern": "grid"} | values
    )


@pytest.mark.parametrize(("r1", "r2"), SIX)
@pytest.mark.parametrize("x", [5, 60, 500])
def test_etendue_is_conserved_through_any_lens(r1, r2, x):
    hits = crossings(main_path([lens(r1, r2)], lamp()), x)
    assert etendue(hits, lamp()) == pytest.approx(12 * math.sin(math.radians(15)), rel=1e-3)


def test_etendue_survives_a_fold_that_a_hull_would_fill():
    from scipy.spatial import ConvexHull

    source = lamp(height=8, half_angle=1, wavelength=(500, 600))
    hits = crossings(main_path([Ball(material=1.5)], source), 7)
    expected = 16 * math.sin(math.radians(1))
    assert etendue(hits, source) == pytest.approx(expected, rel=5e-3)
    assert ConvexHull(np.stack([hits.y, hits.u], 1)).volume > 2 * expected


def test_etendue_adds_up_over_the_paths_of_a_light_guide():
    source = lamp(position=(-0.1, 0), half_angle=40, count=2500)
    hits = crossings(main_path([Rod(length=100, material=1.5)], source), 90)
    assert etendue(hits, source) == pytest.approx(12 * math.sin(math.radians(40)), rel=1e-3)


def test_the_etendue_of_clipped_light_is_that_of_crossed_strings():
    source = lamp(half_angle=90, count=40_000, polarization=0)
    hits = crossings(main_path([Aperture(opening=8, height=1e4)], source), 5)
    assert etendue(hits, source) == pytest.approx(2 * (math.hypot(10, 7) - math.hypot(10, 1)), rel=5e-3)


def test_etendue_in_3d_and_in_glass():
    source = lamp(planar=False, count=8**4, polarization=0)
    expected = 9 * math.pi**2 * math.sin(math.radians(15)) ** 2
    assert etendue(crossings(main_path([lens()], source), 40), source) == pytest.approx(expected, rel=5e-3)
    immersed = trace(Scene([], [source], medium=1.5))
    assert etendue(crossings(immersed, 0), source) == pytest.approx(2.25 * expected, rel=5e-3)


def test_etendue_shows_that_the_thin_lens_formula_cheats():
    source = lamp(position=(-0.001, 0), height=40, half_angle=1)
    hits = crossings(main_path([ThinLens(focal_length=20, height=50)], source), 5)
    # The Jacobian of sin θ′ against tan θ′ = tan θ − y/f is cos³θ′, whose mean over |y| < f is 1/√2.
    assert etendue(hits, source) / source.etendue() == pytest.approx(0.5**0.5, rel=2e-3)


def test_a_diffuser_spreads_light_over_more_of_phase_space():
    source = lamp(position=(-1e-6, 0), half_angle=30, count=20_000, pattern="even", polarization=0)
    tree = main_path([Diffuser(spread=90, planar=True)], source)
    assert coarse_etendue(crossings(tree, -1e-6), 1, 0.1) == pytest.approx(6, rel=5e-3)
    assert coarse_etendue(crossings(tree, 0), 1, 0.1) == pytest.approx(12, rel=1e-2)
