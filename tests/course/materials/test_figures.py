import math

import numpy as np
import pytest
import tmm
from scipy import integrate, optimize

from sphl_app.course.materials import glass_map, mirage
from sphl_app.engine.catalog import find_figure
from sphl_app.kit.definition import Quality
from sphl_app.kit.marks import Image
from sphl_core import Block, Crystal, Polarizer, RaySource, Scene
from sphl_core.analysis.paths import follow

QUALITIES = pytest.mark.parametrize("quality", Quality)


def frame(name, quality=Quality.FINE, **values):
    figure = find_figure(name)
    return figure.frame(figure.defaults | values, quality)


def read(name, quality=Quality.FINE, **values):
    return {each.name: each.value for each in frame(name, quality, **values).readouts}


def pictures(drawn, view):
    return [mark.pixels.astype(int) for mark in drawn.views[view].marks if isinstance(mark, Image)]


def by_tmm(way, indices, layers, angle, wavelength):
    return tmm.coh_tmm(way, [1, *indices], [np.inf, *layers, np.inf], math.radians(angle), wavelength)["R"]


def test_silica_has_its_published_phase_and_group_index():
    found = read("dispersion", view="pulse", glass="fused_silica", wavelength=532)
    assert [found["index"], found["group_index"]] == pytest.approx([1.4607, 1.4853], abs=1e-4)


def test_the_spring_lags_a_quarter_turn_at_resonance_and_matches_the_glass_in_yellow():
    assert read("dispersion", drive=120, resonance=120)["lag"] == pytest.approx(90)
    assert read("dispersion", drive=587.56, glass="N-BK7")["index"] == pytest.approx(1.5168, abs=1e-3)


def test_glasses_all_over_the_map_make_achromats_with_close_ones_of_the_other_kind():
    places = glass_map._glasses()[1].tolist()
    crowns = [{"crown_abbe": v, "crown_index": n, "flint_abbe": 40} for v, n in places if v >= 50]
    flints = [{"flint_abbe": v, "flint_index": n, "crown_abbe": 50} for v, n in places if v <= 40]
    assert min(len(crowns), len(flints)) > 100
    for values in crowns[::5] + flints[::5]:
        assert abs(read("glass-map", **values)["color_error"]) < 2e-4, values


def test_an_ordinary_achromat_leaves_a_two_thousandth_of_its_focal_length():
    assert read("glass-map")["secondary_spectrum"] == pytest.approx(100 / 2000, rel=0.05)


@pytest.mark.parametrize(("wavelength", "k"), [(475, 9.35e-10), (650, 1.64e-8)])  # Hale and Querry
def test_water_follows_beers_law(wavelength, k):
    found = read("absorption", depth=17, wavelength=wavelength)
    assert found["left"] == pytest.approx(math.exp(-4 * math.pi * k * 17 / (wavelength * 1e-9)), rel=1e-6)


def test_a_red_ball_goes_dark_in_deep_water_and_a_white_one_blue():
    _, dry, wet = pictures(frame("absorption", depth=28), "sea")
    assert dry[48, 144, 0] > 180 > 70 > wet[48, 144, :3].max()
    assert wet[48, 48, 2] > wet[48, 48, 1] > wet[48, 48, 0]


@pytest.mark.parametrize("angle", [0, 50, 85])
def test_gold_reflects_as_tmm_says(angle):
    found = read("metals", wavelength=633, angle=angle)
    expected = [by_tmm(way, [0.1834 + 3.433j], [], angle, 633) for way in "sp"]
    assert [found["R_s"], found["R_p"]] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("thickness", "index"), [(0, 1.38), (100, 1.38), (112, 1.233), (250, 2.4)])
def test_a_coated_face_reflects_as_tmm_says(thickness, index):
    expected = by_tmm("s", [index, 1.52], [thickness], math.degrees(math.asin(0.1)), 550)
    assert read("coating", thickness_nm=thickness, index=index)["reflected"] == pytest.approx(expected)


@pytest.mark.parametrize(("pairs", "angle"), [(0, 30), (1, 0), (5, 45), (12, 75)])
def test_a_stack_reflects_as_tmm_says(pairs, angle):
    indices = [2.1, 1.38] * pairs
    expected = [by_tmm(way, [*indices, 1.52], [150 / n for n in indices], angle, 600) for way in "sp"]
    assert read("multilayer-mirror", pairs=pairs, angle=angle)["reflected"] == pytest.approx(
        np.mean(expected)
    )


@QUALITIES
@pytest.mark.parametrize("heating", [4, 17, 50])
def test_the_mirage_begins_where_the_last_ray_lands(quality, heating):
    indices = 1 + 2.63e-4 * 303 / (303 + heating * mirage.WARMTH)
    level = indices[0] ** 2

    def run(y):
        return math.sqrt(level / (np.interp(y, mirage.HEIGHTS, indices**2) - level))

    shore = integrate.quad(run, 0, 1, points=mirage.HEIGHTS[1:])[0]
    found = read("mirage", quality, heating=heating)
    assert found["critical_angle"] == pytest.approx(
        math.degrees(math.acos(indices[0] / indices[-1])), rel=1e-3
    )
    assert 0.97 * shore < found["shore"] < shore  # the nearest ray of the fan is a little steeper


@QUALITIES
@pytest.mark.parametrize(("distance", "windows"), [(150, 1), (560, 2)])
def test_a_far_car_is_seen_twice(quality, distance, windows):
    (pixels,) = pictures(frame("mirage", quality, distance=distance), "seen")
    glass = (pixels == (40, 66, 88)).all(2).any(1)
    starts, ends = np.flatnonzero(np.diff(glass, prepend=False, append=False)).reshape(-1, 2).T
    tall = starts[ends - starts > len(glass) / 100]  # the rays that graze the road give a third, thin image
    assert len(tall) == windows
    red = np.flatnonzero((pixels == (208, 48, 40)).all(2).any(1))
    assert (tall < np.median(red)).sum() == windows - 1  # the lower one is upside down


@QUALITIES
@pytest.mark.parametrize("length", [0.5, 3, 13.4, 22])
def test_the_rod_focuses_as_its_closed_form_says(quality, length):
    phase = 0.3 * length / math.sqrt(1 - (0.3 * 0.2) ** 2)
    sine = 1.6 * 0.3 * 0.2 * math.sin(phase)
    expected = 0.2 * math.cos(phase) * math.sqrt(1 - sine**2) / sine
    assert read("graded-rod", quality, length=length)["focus"] == pytest.approx(expected)


@QUALITIES
def test_the_rods_paths_between_foci_are_unequal_in_length_and_equal_in_time(quality):
    level = math.sqrt(1.6**2 - math.sin(math.radians(15 * 8 / 9)) ** 2)  # n·cos θ of the outer ray
    found = read("graded-rod", quality, length=math.pi * level / (1.6 * 0.3), source="point")
    assert found["extra_length"] > 50
    assert found["extra_path"] == pytest.approx(
        1000 * math.pi * (1.6 - level) ** 2 / (2 * 1.6 * 0.3), abs=0.04
    )


@pytest.mark.parametrize("axis", [0, 20, 45, 90])
def test_calcite_walks_off_to_where_huygens_wavelet_touches_the_front(axis):
    def ahead(turn):
        """The wavelet is an ellipse, with the speed 1/n_o along the optic axis and 1/n_e across it."""
        return (np.cos(turn) / 1.65834 + 1j * np.sin(turn) / 1.48613) * np.exp(-1j * math.radians(axis))

    best = optimize.minimize_scalar(lambda turn: -ahead(turn).real, (0, 1)).x
    assert read("calcite", optic_axis=axis)["walk_off"] == pytest.approx(
        np.angle(ahead(best), deg=True), abs=2e-3
    )


@pytest.mark.parametrize("axis", [0, 45, 90])
@pytest.mark.parametrize("angle", [0, 30, 90, 180])
def test_calcites_images_follow_malus(axis, angle):
    bare, seen = (
        read("calcite", optic_axis=axis, polarizer=False),
        read("calcite", optic_axis=axis, angle=angle),
    )
    share = math.sin(math.radians(angle)) ** 2
    assert bare["ordinary"] == pytest.approx((4 * 1.65834 / 2.65834**2) ** 2 / 2, rel=1e-4)
    assert seen["ordinary"] == pytest.approx(bare["ordinary"] * share, abs=1e-9)
    assert seen["extraordinary"] == pytest.approx(bare["extraordinary"] * (1 - share), abs=1e-9)


@pytest.mark.parametrize(("thickness", "turn", "analyzer"), [(36, 45, 90), (60, 20, 0), (101, 70, 130)])
def test_a_plate_passes_what_the_two_traced_rays_add_up_to(thickness, turn, analyzer):
    axis = (0, math.cos(math.radians(turn)), math.sin(math.radians(turn)))
    plate = Block(thickness=thickness / 1000, material=Crystal("quartz", "quartz", axis))
    ray = RaySource(position=(-1, 0, 0), polarization=0)
    sheet = Polarizer(position=(1, 0, 0), angle=analyzer)
    out = follow(Scene([plate, sheet], [ray], medium=1.55), ghosts=False).escaped
    field = (out.field * np.exp(2j * np.pi * out.optical_path / 550e-6)[:, None]).sum(0)
    found = read("plate-colors", thickness=thickness, turn=turn, analyzer=analyzer)
    assert found["passed"] == pytest.approx((abs(field) ** 2).sum(), abs=1e-4)
