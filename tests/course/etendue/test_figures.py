"""The figures of the Étendue chapter, against the reference values and closed forms."""

import json
import math
import random
from pathlib import Path

import pytest
from drawing import readouts

CASES = json.loads((Path(__file__).parents[2] / "reference" / "textbook.json").read_text())["cases"]
SIX_LENSES = [(40, -40), (40, "flat"), (30, 90), (-200, 200), ("flat", 150), (60, 45)]


def cases(kind):
    return [case for case in CASES if case["kind"] == kind]


def sin(degrees):
    return math.sin(math.radians(degrees))


@pytest.mark.parametrize("case", cases("strip_etendue"))
@pytest.mark.parametrize("plane", [0, 40, 100])
def test_facing_strips(case, plane):
    controls = {key: case[key] for key in ("width1", "width2", "distance", "offset")}
    found = readouts("facing-strips", index=case["n"], plane=plane, **controls)
    assert found["etendue"] == pytest.approx(case["etendue"], rel=1e-3)
    assert found["view_factor"] == pytest.approx(case["view_factor"], rel=1e-3)


@pytest.mark.parametrize("case", cases("cpc"))
def test_only_the_compound_parabola_reaches_the_limit(case):
    controls = {"acceptance": case["acceptance_half_angle"], "exit_width": case["exit_width"]}
    found = readouts("concentrator", **controls)
    assert found["concentration"] == pytest.approx(case["concentration"], rel=1e-3)
    assert found["length"] == pytest.approx(case["length"], rel=1e-6)
    for shape in ("cone", "lens"):
        assert readouts("concentrator", shape=shape, **controls)["concentration"] < found["concentration"]


@pytest.mark.parametrize(("angle", "share"), [(0, 1), (19.8, 1), (20.2, 0), (35, 0)])
def test_the_compound_parabola_cuts_off_at_its_acceptance_angle(angle, share):
    assert readouts("concentrator", angle=angle)["delivered"] == share


@pytest.mark.parametrize(("r1", "r2"), SIX_LENSES)
@pytest.mark.parametrize("plane", [0, 50, 70, 100, 140])
def test_the_area_is_kept_through_any_lens_a_mirror_and_glass(r1, r2, plane):
    found = readouts("liouville", r1=r1, r2=r2, plane=plane, size=8, spread=5, index=1.9)
    assert found["etendue"] == pytest.approx(8 * 2 * sin(5), rel=1e-3)
    assert found["particle_area"] == pytest.approx(8 * 2 * sin(5))


def test_without_the_index_the_area_shrinks_in_glass():
    found = readouts("liouville", plane=135, with_index=False, index=2)
    assert found["etendue"] == pytest.approx(10 * sin(10), rel=1e-3)


@pytest.mark.parametrize("plane", [0, 35, 80])
def test_flight_keeps_the_area(plane):
    found = readouts("aperture", apertures="none", plane=plane, size=9, spread=22)
    assert found["etendue"] == pytest.approx(18 * sin(22), rel=5e-3)


def test_two_apertures_pass_what_crossed_strings_give():
    found = readouts("aperture", apertures="two", plane=70, size=24, spread=25, opening1=4, opening2=4)
    assert found["etendue"] == pytest.approx(2 * (math.hypot(30, 4) - 30), rel=5e-3)


@pytest.mark.parametrize("control", ["size", "spread"])
def test_no_area_carries_no_power(control):
    assert readouts("aperture", **{control: 0}) == {"etendue": 0, "power": 0}


@pytest.mark.parametrize("focal_length", [35, 70, 200])
def test_frosting_grows_the_patch_and_no_lens_shrinks_it(focal_length):
    """A Gaussian of deviation σ has the entropy of an even strip σ√(2πe) wide."""
    found = readouts("diffuser", roughness=5, focal_length=focal_length, plane=70)
    source, frosted, behind = found["etendue_along"]
    assert source == pytest.approx(24 * sin(1.5), rel=0.03)
    assert frosted > 0.97 * 12 * math.radians(5) * math.sqrt(2 * math.pi * math.e)
    assert [behind, found["etendue"]] == pytest.approx([frosted, frosted], rel=0.03)


@pytest.mark.parametrize("seed", range(60))
def test_no_lens_beats_its_source(seed):
    chance = random.Random(seed)
    angle = chance.choice([0.2665, 2, 20])
    found = readouts(
        "burning-glass",
        source="disk",
        half_angle=angle,
        r1=chance.choice([1, 1, -1]) / chance.uniform(1e-3, 1 / 12),
        r2=chance.choice([1, -1, -1, -1]) / chance.uniform(1e-3, 1 / 6),
        index=chance.uniform(1.2, 2.5),
        diameter=chance.uniform(4, 44),
        asphere=chance.random() < 0.5,
        coated=chance.random() < 0.5,
    )
    assert 0 <= found["concentration"] <= 1 / sin(angle) ** 2
    assert found["concentration_2d"] <= 1 / sin(angle)
    assert found["temperature"] <= 1000


def test_a_perfect_focus_sees_the_sun_in_all_of_the_lens():
    """A hyperbolic face of radius R focuses at R/(n − 1), and sags by √(a² + h²/(n² − 1)) − a."""
    found = readouts("burning-glass", diameter=10, r2=-24, index=1.8, coated=True)
    a = 24 / (1.8**2 - 1)
    back = 24 / 0.8 + math.sqrt(a**2 + 25 / (1.8**2 - 1)) - a
    assert found["concentration"] == pytest.approx(25 / (25 + back**2) / sin(0.2665) ** 2, rel=1e-2)


@pytest.mark.parametrize("cladding", [1.45, 1.47, 1.49])
def test_a_guide_takes_no_more_than_its_own_etendue(cladding):
    aperture = math.sqrt(1.5**2 - cladding**2)
    limit = 3 * aperture / (5 * sin(25))
    pressed = readouts("numerical-aperture", cladding=cladding, spread=25, lens=False)
    assert pressed["numerical_aperture"] == pytest.approx(aperture, rel=1e-3)
    assert pressed["efficiency"] == pytest.approx(limit, abs=2e-3)
    for magnification in (0.45, 0.7, 1, 2):
        found = readouts("numerical-aperture", cladding=cladding, spread=25, magnification=magnification)
        assert found["efficiency"] < limit + 2e-3


@pytest.mark.parametrize(("width", "wavelength"), [(1.5, 700), (6, 400), (20, 585)])
def test_a_gaussian_beam_fills_one_wavelength(width, wavelength):
    found = readouts("diffraction-limit", width_um=width, wavelength=wavelength, spread=0)
    assert found["wavelengths"] == pytest.approx(1, rel=1e-4)
    assert sin(found["divergence"]) == pytest.approx(2e-3 * wavelength / (math.pi * width), rel=1e-4)
