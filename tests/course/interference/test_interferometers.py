"""Michelson's and Fabry and Pérot's interferometers, and sources of unlike frequency."""

import math

import numpy as np
import pytest
import tmm
from coloraide.cmfs import CIE_1931_2DEG
from coloraide.illuminants import D65
from drawing import frame_of, readouts

from sphl_app.course.interference import _two_sources
from sphl_app.engine.catalog import find_figure
from sphl_app.kit.definition import Quality
from sphl_app.kit.marks import Image
from sphl_core.analysis.profiles import bright_fringes


def pixels(frame, view):
    return next(mark for mark in frame.views[view].marks if isinstance(mark, Image)).pixels


def ring_angles(frame, field, channel):
    """In degrees, from the middle out."""
    picture = pixels(frame, "seen")
    row = picture[len(picture) // 2, len(picture) // 2 :, channel].astype(float)
    smooth = np.convolve(row, np.hanning(7), "same")
    return bright_fringes(field * (np.arange(len(row)) + 0.5) / len(row), smooth).place


@pytest.mark.parametrize(
    ("shift", "pressure", "nm"), [(1, 0, 633), (-2.7, 0, 400), (0, 1, 780), (3, 0.4, 500)]
)
def test_the_counter_counts_half_wavelengths_and_the_index_of_air(shift, pressure, nm):
    found = readouts("michelson", shift_um=shift, pressure=pressure, wavelength=nm)
    assert found["count"] == pytest.approx(2 * (1e3 * shift + 20e6 * 2.72e-4 * pressure) / nm, abs=2e-3)


def test_sodium_fringes_fade_to_a_third_and_return():
    beat = 588.995 * 589.592 / (2 * 0.597) * 1e-6
    found = [readouts("michelson", light="sodium", gap=gap)["visibility"] for gap in (beat / 2, beat)]
    assert found == pytest.approx([1 / 3, 1], abs=2e-3)


@pytest.mark.parametrize("path", [0, 280, 4000, 20000])
def test_white_light_is_the_sum_of_its_colors(path):
    colors = range(380, 781)
    weights = [D65[nm] * CIE_1931_2DEG[nm][1] for nm in colors]
    expected = np.average(np.cos(np.pi * path / np.array(colors)) ** 2, weights=weights)
    found = readouts("michelson", light="white", gap=path / 2e6)
    assert found["intensity"] == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(("name", "field"), [("michelson", 8), ("fabry-perot", 6)])
def test_rings_lie_where_the_round_trip_is_whole(name, field):
    found = ring_angles(frame_of(name, gap=0.266, wavelength=532), field, 1)
    expected = np.degrees(np.arccos(np.array([999, 998, 997]) / 1000))
    assert found[found > 1.5][:3] == pytest.approx(expected, abs=0.03)


def test_rings_too_fine_for_the_pixels_fade():
    figure = find_figure("michelson")
    draft = figure.frame(figure.defaults | {"gap": 0.6, "wavelength": 380}, Quality.DRAFT)
    row = pixels(draft, "seen")[85, :, 2].astype(int)
    assert np.ptp(row[1:6]) < 10 < 150 < np.ptp(row[70:100])


@pytest.mark.parametrize(("index", "shift"), [(3, 40), (10, -25), (30, 6)])
def test_the_etalon_passes_what_a_slab_with_the_same_faces_does(index, shift):
    reflectance = 100 * ((index - 1) / (index + 1)) ** 2
    slab = tmm.coh_tmm("s", [1, index, 1], [np.inf, (266e3 + shift) / index, np.inf], 0, 532)
    found = readouts("fabry-perot", reflectance=reflectance, shift_nm=shift)
    assert found["passed"] == pytest.approx(slab["T"], rel=1e-6)


@pytest.mark.parametrize(("r", "gap", "nm"), [(0.8, 0.266, 532), (0.98, 1, 380), (0.95, 0.1, 780)])
def test_finesse_and_free_spectral_range(r, gap, nm):
    found = readouts("fabry-perot", reflectance=100 * r, gap=gap, wavelength=nm)
    assert found["finesse"] == pytest.approx(math.pi * r**0.5 / (1 - r), rel=5e-3)
    assert found["free_range_nm"] == pytest.approx(nm**2 / (2e6 * gap), rel=5e-3)


def test_bare_glass_has_no_finesse():
    assert readouts("fabry-perot", reflectance=4)["finesse"] is None


@pytest.mark.parametrize(("detuning", "polarization"), [(110, 0), (0, 0), (0, 60)])
def test_the_mean_of_the_squared_field_keeps_fringes_only_for_equal_frequencies(detuning, polarization):
    a, b = np.full(9, 5.0), np.linspace(5, 5.5, 9)
    settings = {"detuning": detuning, "polarization": polarization}
    instants = (_two_sources.Settings(instant=each, **settings) for each in np.arange(200) / 20)
    mean = np.mean([_two_sources.squared(each, a, b) for each in instants], 0)
    cross = 2 * np.cos(4 * np.pi * (b - a)) * math.cos(math.radians(polarization)) / (a * b)
    assert 2 * mean == pytest.approx(a**-2 + b**-2 + cross * (not detuning), abs=1e-12)


def test_the_squared_field_has_pixels_enough_for_its_finest_ripples():
    figure = find_figure("two-sources")
    values = figure.defaults | {"view": "square", "detuning": 150, "wavelength": 380}
    assert 16.4 / pixels(figure.frame(values, Quality.DRAFT), "scene").shape[1] < 0.38 / 2.5 / 2 / 2.5
