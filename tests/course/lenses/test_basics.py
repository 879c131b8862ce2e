"""The mirror, the boundary, the overlap of primitives and the six lenses."""

import math

import numpy as np
import pytest
from drawing import frame_of, readouts

from sphl_core.tracing.tracer import trace


@pytest.mark.parametrize(("lamp", "tilt"), [(45, 10), (45, 0), (-60, 25), (60, -25), (20, 20), (0, -7)])
def test_a_mirror_keeps_the_angle_and_doubles_its_tilt(lamp, tilt):
    got = readouts("mirror", lamp=lamp, tilt=tilt, image=True)
    assert (got["incidence"], got["reflection"]) == pytest.approx((abs(lamp - tilt),) * 2)
    assert got["swing"] == pytest.approx(2 * tilt)
    assert got["image_depth"] == pytest.approx(44 * math.cos(math.radians(lamp - tilt)))


@pytest.mark.parametrize(
    ("n1", "n2", "angle", "refracted", "critical"),
    [
        (1, 1.5, 30, 19.471, None),
        (1, 1.5, 50, 30.710, None),
        (1, 1.5, 89, 41.803, None),
        (1.5, 1, 30, 48.590, 41.810),
        (1.5, 1, 45, None, 41.810),
        (1.333, 1, 50, None, 48.607),
        (2.417, 1, 0, 0, 24.440),
        (1.7, 1.7, 89, 89, None),
    ],
)
def test_snells_law_and_the_critical_angle(n1, n2, angle, refracted, critical):
    got = readouts("refraction", n1=n1, n2=n2, angle=angle)
    assert (got["refraction_angle"], got["critical_angle"]) == pytest.approx((refracted, critical), abs=1e-3)
    assert got["wavelength_above"] == pytest.approx(600 / n1)
    assert got["wavelength_below"] == (None if refracted is None else pytest.approx(600 / n2))
    assert (got["reflected"] == pytest.approx(1)) == (refracted is None)


def test_just_short_of_the_critical_angle_most_light_leaves_water():
    i = math.radians(45)
    t = math.asin(1.333 * math.sin(i))
    reflected = readouts("refraction", n1=1.333, n2=1, angle=45)["reflected"]
    assert reflected == pytest.approx((math.sin(i - t) / math.sin(i + t)) ** 2)
    assert reflected < 0.5


def drawn_wave(**controls):
    """The field, and the width of one of its pixels in µm."""
    marks = frame_of("refraction", **controls).views["scene"].marks
    mark = next(each for each in marks if hasattr(each, "waves"))
    field = mark.waves[0].field
    return field, (mark.extent[1] - mark.extent[0]) / field.shape[1], 2 * mark.extent[3] / len(field)


def test_the_drawn_crests_match_along_the_boundary_and_crowd_below_it():
    field, across, up = drawn_wave(angle=50)
    row, column = len(field) // 2, field.shape[1] // 2
    for at, index in ((row + 2, 1), (row - 3, 1.5)):
        kx = np.angle(field[at, column + 1] / field[at, column]) / across
        ky = np.angle(field[at + 1, column] / field[at, column]) / up
        assert kx == pytest.approx(2 * math.pi / 0.6 * math.sin(math.radians(50)))
        assert ky < 0
        assert 2 * math.pi / math.hypot(kx, ky) == pytest.approx(0.6 / index)


def test_past_the_critical_angle_the_wave_dies_away():
    field, _, up = drawn_wave(n1=1.5, n2=1, angle=60)
    row, column = len(field) // 2, field.shape[1] // 2
    decay = 2 * math.pi / 0.6 * math.sqrt((1.5 * math.sin(math.radians(60))) ** 2 - 1)
    assert field[row - 2, column] / field[row - 1, column] == pytest.approx(math.exp(-decay * up))


def test_two_spheres_overlap_in_a_lens():
    got = readouts("build-a-lens", r1=40, r2=-40, overlap=20, rim="none", height=12, tilt=0)
    half = math.sqrt(40**2 - 12**2) - 30
    assert (got["crossings"], got["entry"], got["inside"]) == pytest.approx((4, 88 - half, 2 * half))
    assert got["diameter"] == pytest.approx(2 * math.sqrt(40**2 - 30**2))


@pytest.mark.parametrize("controls", [{"overlap": -5}, {"overlap": 0}, {"height": 25, "tilt": 0}])
def test_a_ray_that_is_never_in_all_shapes_meets_no_glass(controls):
    got = readouts("build-a-lens", **controls)
    assert (got["entry"], got["inside"]) == (None, 0)
    assert (got["diameter"] is None) == ("overlap" in controls)


@pytest.mark.parametrize(
    "controls",
    [{}, {"rim": "cone"}, {"r2": "flat"}, {"r2": 60, "overlap": 10}, {"height": 42, "tilt": -14.5}],
)
def test_the_tracer_meets_the_glass_where_the_stretch_begins(controls):
    tree = trace(frame_of("build-a-lens", **controls).scene())
    assert readouts("build-a-lens", **controls)["entry"] == pytest.approx(tree.length[0])


@pytest.mark.parametrize(("medium", "index"), [(1, 1.6), (1.333, 1.6), (1.333, 1), (2, 1), (1.2, 2)])
def test_six_focal_lengths_follow_the_lensmakers_equation(medium, index):
    frame, n = frame_of("six-lenses", medium=medium, index=index), index / medium
    got = {each.name: each for each in frame.readouts}
    assert len(got) == 6
    for lens in frame.scene().elements:
        c1, c2 = (1 / r if r else 0 for r in (lens.r1, lens.r2))
        power = (n - 1) * (c1 - c2 + (n - 1) * lens.thickness * c1 * c2 / n)
        readout = got[lens.type.replace("-", "_")]
        assert (readout.value, readout.theory) == pytest.approx((1 / power, 1 / power), rel=1e-6)


def test_water_weakens_glass_lenses_and_reverses_air_lenses():
    assert list(readouts("six-lenses").values()) == pytest.approx([30] * 3 + [-30] * 3)
    assert list(readouts("six-lenses", medium=1.333).values()) == pytest.approx(
        [90] * 3 + [-90] * 3, rel=0.03
    )
    assert (
        np.sign(list(readouts("six-lenses", medium=1.333, index=1).values())).tolist() == [-1] * 3 + [1] * 3
    )
    assert set(readouts("six-lenses", medium=1.6).values()) == {None}
