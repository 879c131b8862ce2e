"""The prism and the rainbow."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from drawing import frame_of, readouts

from sphl_core.analysis import drops

CASES = json.loads((Path(__file__).parents[2] / "reference" / "textbook.json").read_text("utf-8"))["cases"]


def cases(kind):
    return [case for case in CASES if case["kind"] == kind]


def index_of(name, wavelength):
    case, square = next(each for each in cases("material") if each["name"] == name), (wavelength / 1000) ** 2
    return math.sqrt(1 + sum(b * square / (square - c) for b, c in zip(case["B"], case["C"], strict=True)))


def deviation(index, apex, incidence):
    inside = math.radians(apex) - math.asin(math.sin(math.radians(incidence)) / index)
    return incidence + math.degrees(math.asin(index * math.sin(inside))) - apex


@pytest.mark.parametrize("case", cases("prism"))
def test_reference_prisms(case):
    got = readouts("prism", material=case["n"], apex_angle=case["apex_angle"])
    assert got["minimum_deviation"] == pytest.approx(case["minimum_deviation"], abs=1e-5)


@pytest.mark.parametrize("index", [1, 1.05, 1.1547, 1.5, 1.9999, 2.0001, 2.6])
@pytest.mark.parametrize("apex", [5, 45, 60, 120, 130])
def test_minimum_deviation_up_to_the_bluntest_prism(index, apex):
    frame, sine = frame_of("prism", material=index, apex_angle=apex), index * math.sin(math.radians(apex / 2))
    got = next(each for each in frame.readouts if each.name == "minimum_deviation")
    expected = 2 * math.degrees(math.asin(sine)) - apex if sine < 1 else None
    assert (got.value, got.theory) == pytest.approx((expected, expected), abs=1e-3)
    assert ("at any angle" in frame.note) == (expected is None)


@pytest.mark.parametrize(
    ("glass", "incidence"), [("N-SF11", 42), ("N-SF11", 49), ("N-SF11", 75), ("N-BK7", 42)]
)
def test_the_spectrum_of_a_real_glass(glass, incidence):
    got = readouts("prism", material=glass, incidence=incidence)
    violet, yellow, red = (deviation(index_of(glass, each), 50, incidence) for each in (400, 589, 700))
    assert (got["deviation"], got["spread"]) == pytest.approx((yellow, violet - red))


def test_a_trapped_ray_has_no_deviation():
    got = readouts("prism", incidence=25)
    assert (got["deviation"], got["spread"]) == (None, None)


@pytest.mark.parametrize("case", cases("rainbow"))
def test_reference_rainbows(case):
    got = readouts("rainbow", material=case["n"])
    assert (got["primary"], got["secondary"]) == pytest.approx((case["primary"], case["secondary"]), abs=1e-5)


def descartes(index, reflections):
    """A bow's angle, and its degree of polarization from Fresnel's sine and tangent laws."""
    square = (index**2 - 1) / (reflections * (reflections + 2))
    if not 0 < square < 1:
        return None, None
    i = math.acos(math.sqrt(square))
    r = math.asin(math.sin(i) / index)
    turned = 2 * (i - r) + reflections * (math.pi - 2 * r)
    s, p = (
        (1 - each**2) ** 2 * each ** (2 * reflections)
        for each in (math.sin(i - r) / math.sin(i + r), math.tan(i - r) / math.tan(i + r))
    )
    return math.degrees(math.acos(-math.cos(turned))), (s - p) / (s + p)


@pytest.mark.parametrize("index", [1, 1.0001, 1.05, 1.17, 1.5, 1.999, 2, 2.001, 2.6])
def test_bows_at_any_index(index):
    frame = frame_of("rainbow", material=index)
    got = {each.name: each for each in frame.readouts}
    for reflections, name in enumerate(("primary", "secondary"), 1):
        angle, polarization = descartes(index, reflections)
        assert (got[name].value, got[name].theory) == pytest.approx((angle, angle), abs=1e-3)
        assert got[f"{name}_polarization"].value == pytest.approx(polarization, abs=1e-3)
    assert ("there is no" in frame.note) == (got["primary"].value is None)


@pytest.mark.parametrize(
    ("wavelength", "stated"), [(400, (40.6, 53.6)), (589, (42, 51)), (700, (42.4, 50.2))]
)
def test_the_bows_of_water(wavelength, stated):
    got = readouts("rainbow", wavelength=wavelength)
    (primary, polarization), (secondary, _) = (descartes(index_of("water", wavelength), k) for k in (1, 2))
    assert (got["primary"], got["secondary"]) == pytest.approx((primary, secondary), abs=1e-5)
    assert (primary, secondary) == pytest.approx(stated, abs=0.05)
    assert got["primary_polarization"] == pytest.approx(polarization, abs=1e-3)


def test_the_sky_holds_the_light_that_the_drop_sends():
    """Over all directions, the rings add up to T²R + T²R², averaged over the drop's disk."""
    rings = drops.radiance(drops.fan(1.333, 589))[:, 0]
    total = rings @ np.sin(np.radians(0.1 * np.arange(rings.shape[1]))) * math.pi / 2
    i = np.arcsin(np.sqrt((np.arange(20000) + 0.5) / 20000))
    r = np.arcsin(np.sin(i) / 1.333)
    reflected = np.array([np.sin(i - r) / np.sin(i + r), np.tan(i - r) / np.tan(i + r)]) ** 2
    expected = ((1 - reflected) ** 2 * (reflected + reflected**2)).mean(1) / 2
    assert total == pytest.approx(expected, rel=2e-3)


def sky_at(angle, place="top", **controls):
    image = frame_of("rainbow", **controls).views["sky"].marks[0]
    rows, columns, _ = image.pixels.shape
    steps = int(angle / image.extent[3] * rows)
    return (
        image.pixels[steps, columns // 2] if place == "top" else image.pixels[0, columns // 2 + steps]
    ) / 255


def test_the_bows_face_each_other_with_red_across_a_dark_band():
    red, _, blue = np.transpose([sky_at(angle) for angle in (40.5, 42.2, 50.8, 53.4)])
    assert (red > blue).tolist() == [False, True, True, False]
    assert sky_at(46).sum() < min(sky_at(35).sum(), sky_at(57).sum())


def test_a_polarizer_passes_the_bow_where_it_runs_along_its_axis():
    for polarizer, bright, dim in (("horizontal", "top", "foot"), ("vertical", "foot", "top")):
        assert (
            sky_at(41.6, bright, polarizer=polarizer).sum() > 2 * sky_at(41.6, dim, polarizer=polarizer).sum()
        )
