"""Slits and films, against the reference values, SciPy and tmm."""

import numpy as np
import pytest
import tmm
from interference_cases import cases
from scipy import special

from sphl_core.analysis.diffraction import Grating
from sphl_core.analysis.films import airy
from sphl_core.errors import SphlError


def grating(case):
    return Grating(case["slits"], case["width"], case["separation"] or 0)


@pytest.mark.parametrize("case", cases("slit_near_field"))
def test_near_field(case):
    y, distance, wavelength = np.array(case["y"]), case["distance"], case["wavelength"]
    assert abs(grating(case).field(y, distance, wavelength)) ** 2 == pytest.approx(
        case["intensity"], abs=1e-9
    )
    picture = grating(case).picture(y, np.array([distance]), wavelength, 0)
    assert picture[0] == pytest.approx(case["intensity"], abs=1e-3 * max(case["intensity"]))


@pytest.mark.parametrize("case", cases("slit_far_field"))
def test_far_field_and_the_near_field_that_grows_into_it(case):
    slits, wavelength = grating(case), case["wavelength"]
    assert slits.far_field(case["angles"], wavelength) == pytest.approx(case["intensity"], abs=1e-9)
    far = abs(slits.field(1e5 * np.sin(np.radians(case["angles"])), 1e5, wavelength)) ** 2
    assert far / far[0] == pytest.approx(case["intensity"], abs=1e-4)


@pytest.mark.parametrize("distance", [0.5, 30, 2000])
def test_many_slits_against_fresnel_integrals(distance):
    slits, y = Grating(7, 0.06, 0.2), np.linspace(-3, 3, 401)
    s, c = special.fresnel((slits.edges - y[:, None]) * np.sqrt(2 / (500e-6 * distance)))
    expected = ((c + 1j * s)[:, 1::2] - (c + 1j * s)[:, ::2]).sum(1) / (1 + 1j)
    assert slits.field(y, distance, 500) == pytest.approx(expected, abs=1e-9)


def test_a_coarse_picture_shows_the_mean_of_fine_fringes():
    """Fringes 0.1 mm apart, in pixels of 0.098 mm, would show as a false broad pattern."""
    y = 0.098 * np.arange(-30, 31)
    alone = sum(abs(Grating(1, 0.01).field(y - at, 200, 500)) ** 2 for at in (-0.5, 0.5))
    assert Grating(2, 0.01, 1).picture(y, np.array([200.0]), 500, 0.098)[0] == pytest.approx(alone, rel=0.01)


def test_overlapping_slits_are_refused():
    with pytest.raises(SphlError, match="would overlap"):
        Grating(2, 0.3, 0.2)


@pytest.mark.parametrize("case", cases("film"))
def test_films(case):
    for row in case["rows"]:
        films = airy(case["n"], row["thickness"], row["angle"], case["wavelength"])
        for axis, film in zip("sp", films, strict=True):
            assert film.r == pytest.approx(complex(*row[f"r_{axis}"]), abs=1e-10)
            assert film[1:] == pytest.approx((row[f"R_{axis}"], row[f"T_{axis}"]), abs=1e-10)


@pytest.mark.parametrize("indices", [(2.0, 1.0, 2.0), (2.0, 1.5, 1.0), (2.0, 1.0, 1.3), (1.0, 2.5, 1.7)])
@pytest.mark.parametrize("angle", [30, 45, 70, 89])
def test_films_at_and_past_critical_angles(indices, angle):
    for axis, film in zip("sp", airy(indices, 2e-4, angle, 500), strict=True):
        other = tmm.coh_tmm(axis, indices, [np.inf, 200, np.inf], np.radians(angle + 1e-11), 500)
        assert film.r == pytest.approx(other["r"], abs=1e-5)
        assert abs(film.R + film.T - 1) < 1e-9
