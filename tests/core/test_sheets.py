"""Mirrors, stops and ideal sheets against derivations."""

from dataclasses import replace

import numpy as np
import pytest
from core.specimens import escaped, reference

from sphl_core.elements.blocks import Block
from sphl_core.elements.ideal import Diffuser, Polarizer, ThinLens, WavePlate
from sphl_core.elements.mirror import BeamSplitter, Mirror
from sphl_core.elements.stops import Absorber, Aperture, Screen, Slits
from sphl_core.errors import SphlError
from sphl_core.light.polarization import CIRCULAR, linear, stokes
from sphl_core.light.rays import Rays
from sphl_core.sampling import uniform
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace
from sphl_core.tracing.tree import Fate

P, S = (1, 0), (0, 1)
PUPIL = [(-30, y, z) for y in (-8, -3, 1, 7) for z in (-5, 0, 6)]


def paths_to(point, tree, index=1.0):
    """The optical paths at which rays pass a point after one meeting, real or virtual. All must pass it."""
    rows = escaped(tree, 1)
    offset = point - tree.start[rows]
    assert len(rows) == len(tree.rays)
    assert abs(np.cross(offset, tree.direction[rows])).max() < 1e-11
    return tree.optical_path[rows] + index * (offset * tree.direction[rows]).sum(axis=1)


def test_a_flat_mirror_makes_an_image_and_has_a_node_at_its_surface():
    source = np.array([-30, 2, 1])
    tree = trace(
        Mirror(reflectance=0.81), Rays.of(source, np.multiply(PUPIL, (0, 1, 1)) - source, jones=(1, 2j))
    )
    assert paths_to((30, 2, 1), tree) == pytest.approx(0, abs=1e-12)
    assert tree.field[12:, 1:] == pytest.approx(-0.9 * tree.field[:12, 1:])
    assert tree.ledger.absorbed == pytest.approx(12 * 0.19)


@pytest.mark.parametrize("radius", [-40, 40])
def test_a_paraboloid_focuses_parallel_light(radius):
    tree = trace(Mirror(radius=radius, conic=-1), Rays.of(PUPIL, jones=P))
    assert paths_to((radius / 2, 0, 0), tree) == pytest.approx(30 - radius / 2)


@pytest.mark.parametrize("eccentricity", [0, 0.5, 2])
def test_a_conic_mirror_images_one_focus_on_the_other(eccentricity):
    near, far = (np.array([-40 / (1 + sign * eccentricity), 0, 0]) for sign in (1, -1))
    rays = Rays.of(near, np.multiply(PUPIL, (0, 1, 1)) - near, jones=P)
    tree = trace(Mirror(radius=-40, conic=-(eccentricity**2)), rays)
    assert paths_to(far, tree) == pytest.approx(80 / (1 - eccentricity**2))


@pytest.mark.parametrize("case", reference("textbook", "cpc"))
def test_a_compound_parabolic_concentrator_passes_just_its_acceptance_angle(case):
    tilt, mouth, throat = (
        np.radians(case["acceptance_half_angle"]),
        case["entrance_width"] / 2,
        case["exit_width"] / 2,
    )
    walls = [
        Mirror.parabolic(
            (0, -side * throat),
            (-np.cos(tilt), -side * np.sin(tilt)),
            (0, side * throat),
            (-case["length"], side * mouth),
        )
        for side in (1, -1)
    ]
    starts = np.c_[np.full(200, -case["length"]), np.linspace(-0.99, 0.99, 200) * mouth]
    for share, passed in ((0, 200), (0.999, 200), (-0.999, 200), (1.001, 0)):
        rays = Rays.of(starts, (np.cos(share * tilt), np.sin(share * tilt)), jones=S)
        assert trace([*walls, Screen(height=2 * throat)], rays, depth=200).ledger.absorbed == pytest.approx(
            passed
        )


def test_a_mirror_on_a_face_silvers_it():
    tree = trace(
        [Block(material=1.5), Mirror(position=(10, 0))], Rays.of([(-5, 0), (15, 0)], [P, (-1, 0)], jones=S)
    )
    assert tree.power[(tree.fate == Fate.ESCAPED) & (tree.direction[:, 0] < 0)].sum() == pytest.approx(1)
    assert (tree.index[tree.root == 1] == 1).all()


@pytest.mark.parametrize("ghosts", [True, False])
@pytest.mark.parametrize("jones", [P, S, CIRCULAR])
@pytest.mark.parametrize("lag", [0, 0.1, 0.25, 0.5])
def test_the_two_ports_of_a_michelson_interferometer_share_all_the_light(lag, jones, ghosts):
    arms = [Mirror(position=(20 + lag * 550e-6 / 2, 0)), Mirror(position=(0, 20), axis=(0, 1))]
    parts = [BeamSplitter(axis=(1, -1), reflectance=0.3), *arms]
    tree = trace(parts, Rays.of((-20, 0), jones=jones), ghosts=ghosts)
    rows = escaped(tree, 3)
    waves = tree.field[rows] * np.exp(2j * np.pi * tree.optical_path[rows] / 550e-6)[:, None]
    side, back = ((abs(waves[tree.direction[rows, k] < -0.5].sum(axis=0)) ** 2).sum() for k in (1, 0))
    bright = 4 * 0.3 * 0.7 * np.cos(np.pi * lag) ** 2
    assert [side, back] == pytest.approx([bright, 1 - bright], abs=1e-9)


def test_phase_convention_of_the_beam_splitter():
    tree = trace(BeamSplitter(reflectance=0.36), Rays.of([(-1, 0), (1, 0)], [P, (-1, 0)], jones=S))
    assert tree.field[2:, 2] == pytest.approx([0.8, 0.8, -0.6j, -0.6j])


@pytest.mark.parametrize(
    ("sheet", "stops"),
    [
        (Absorber(height=10), lambda y, z: np.hypot(y, z) <= 5),
        (Screen(height=10, width=4, roll=90), lambda y, z: (abs(y) <= 2) & (abs(z) <= 5)),
        (Screen(opaque=False), lambda y, z: y > 99),
        (Aperture(height=12, opening=10), lambda y, z: (np.hypot(y, z) >= 5) & (np.hypot(y, z) <= 6)),
        (Aperture(opening=2, opening_width=6), lambda y, z: (abs(y) >= 1) | (abs(z) >= 3)),
        (Slits(count=3, opening=2, separation=4), lambda y, z: (abs(y) >= 1) & (abs(abs(y) - 4) >= 1)),
    ],
)
def test_what_stops_stop(sheet, stops):
    y, z = np.mgrid[-7:7.5:0.5, -7:7.5:0.5].reshape(2, -1)
    ends = trace(sheet, Rays.of(np.c_[0 * y - 1, y, z], jones=P)).ends()
    assert (ends.fate[np.lexsort(ends.point.T[:0:-1])] == Fate.ABSORBED).tolist() == stops(y, z).tolist()


@pytest.mark.parametrize("angle", [0, 20, 45, 90])
def test_malus_law_and_a_third_polarizer_between_crossed_ones(angle):
    cos, sin = linear(angle)
    assert trace(Polarizer(angle=angle), Rays.of((-1, 0), jones=P)).ledger.escaped == pytest.approx(cos**2)
    three = [Polarizer(position=(x, 0), angle=each) for x, each in enumerate((0, angle, 90))]
    assert trace(three, Rays.of((-1, 0))).ledger.escaped == pytest.approx((cos * sin) ** 2 / 2)


def test_sheets_in_one_place_act_in_the_order_listed():
    pair = [Polarizer(angle=45), Polarizer(angle=90)]
    passed = [trace(pair[::order], Rays.of((-1, 0), jones=P)).ledger.escaped for order in (1, -1)]
    assert passed == pytest.approx([0.25, 0])


@pytest.mark.parametrize(
    ("plate", "want"),
    [
        (WavePlate(angle=45), (1, 0, 0, -1)),  # [(1, 1) + i·(1, −1)] / 2 is (1, −i) but for a phase
        (WavePlate(angle=0), (1, 1, 0, 0)),
        (WavePlate(angle=15, retardance=180), (1, 0.5, 0.75**0.5, 0)),
    ],
)
def test_wave_plates(plate, want):
    tree = trace(plate, Rays.of((-1, 0), jones=P))
    assert stokes(tree.direction[1], tree.field[1]) == pytest.approx(want)


def test_a_polarizer_and_a_quarter_wave_plate_block_a_mirrors_reflection():
    isolator = [Polarizer(), WavePlate(position=(1, 0)), Mirror(position=(2, 0))]
    assert trace(isolator, Rays.of((-1, 0), jones=P)).ledger.absorbed == pytest.approx(1)


@pytest.mark.parametrize("focal_length", [20, 45, -25])
@pytest.mark.parametrize("axis", [(1, 0), (-1, 0)])
def test_a_thin_lens_obeys_the_lens_formula(focal_length, axis):
    lens, source = ThinLens(focal_length=focal_length, axis=axis), np.array([-30, 4, -2])
    aims = np.multiply(PUPIL, (0, 1, 1))
    image = 1 / (1 / focal_length - 1 / 30)
    paths_to(-image / 30 * source, trace(lens, Rays.of(source, aims - source, jones=P)))

    heading = np.array([12, 4, 3]) / 13
    wavefront = aims - (aims @ heading + 9)[:, None] * heading
    tree = trace(Scene([lens], medium=1.3), Rays.of(wavefront, heading, jones=P))
    paths = paths_to(focal_length * heading / heading[0], tree, 1.3)
    assert paths == pytest.approx(1.3 * (9 + focal_length / heading[0]))


def scattered(diffuser, direction):
    rays = Rays.of(np.zeros((20_000, 3)) - direction, direction, jones=P)
    tree = trace(diffuser, rays)
    assert np.allclose(tree.power, 1)
    return tree.direction[tree.meetings == 1].T


def test_a_diffuser_spreads_light_by_its_angle():
    axial = np.array([1, 0, 0])
    sines = scattered(Diffuser(spread=5), axial)[1:]
    assert sines.std(axis=1) == pytest.approx(np.radians(5), rel=0.02)
    _, up, across = scattered(Diffuser(spread=5, planar=True, seed=1), axial)
    assert up.std() == pytest.approx(np.radians(5), rel=0.02)
    assert abs(np.corrcoef(up, sines[0])[0, 1]) < 0.03
    assert not across.any()


def test_lambertian_light_stays_lambertian_and_any_light_becomes_so():
    area, turn = uniform(20_000, 2, seed=5)
    lambertian = np.c_[np.sqrt(1 - area), np.sqrt(area)[:, None] * linear(360 * turn)]
    for spread, direction in ((25, lambertian), (90, np.array([1, 0, 0]))):
        forward = scattered(Diffuser(spread=spread), direction)[0]
        assert np.histogram(forward**2, 5, (0, 1))[0] == pytest.approx(4000, rel=0.05)


@pytest.mark.parametrize(
    ("sheet", "change", "message"),
    [
        (Mirror(), {"radius": 10}, "reaches 10 from its axis, and this one needs 12.5"),
        (Mirror(), {"reflectance": 1.1}, "reflectance must be from 0 to 1"),
        (Aperture(), {"opening": 30}, "opening of 30 must be less than the height of 25"),
        (Slits(), {"separation": 0.5}, "separation of 0.5 must be more than the opening of 1"),
        (Slits(), {"count": 8}, "span 29"),
        (ThinLens(), {"focal_length": 0}, "focal_length cannot be 0"),
        (Screen(), {"name": 3}, "name must be text"),
    ],
)
def test_impossible_sheets_are_refused(sheet, change, message):
    with pytest.raises(SphlError, match=message):
        replace(sheet, **change)
