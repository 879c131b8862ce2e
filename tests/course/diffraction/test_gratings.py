"""The ruled grating, the crystal and the hologram, against closed forms."""

import math

import numpy as np
import pytest
from drawing import frame_of, readouts

from sphl_app.kit import follow


@pytest.mark.parametrize("light", ["single", "white"])
@pytest.mark.parametrize(("density", "incidence", "order"), [(500, 0, 1), (100, -60, 5), (900, 40, -3)])
def test_the_grating_equation(light, density, incidence, order):
    controls = {"lines_per_mm": density, "incidence": incidence, "order": order, "wavelength": 550}
    sine = math.sin(math.radians(incidence)) + order * density * 550e-6
    found = readouts("grating", light=light, **controls)
    assert found["angle"] == pytest.approx(math.degrees(math.asin(sine)), abs=1e-3)


def test_the_orders_are_those_that_the_tracer_finds_on_the_bench():
    scene = frame_of("grating", incidence=20).scene()
    traced = np.degrees(np.arcsin(follow(scene).after(1).once.direction[:, 1]))
    found = [readouts("grating", incidence=20, order=order)["angle"] for order in range(-5, 6)]
    assert [each for each in found if each is not None] == pytest.approx(sorted(traced), abs=0.01)


def test_an_evanescent_order_has_no_angle():
    found = readouts("grating", lines_per_mm=2000)
    assert found["angle"] is found["resolving_power"] is None


@pytest.mark.parametrize(("lines", "order"), [(2, 1), (26, -2), (251, 1), (3000, 3)])
def test_the_resolving_power_is_the_order_times_the_lines(lines, order):
    found = readouts("grating", lines=lines, order=order)
    assert found["resolving_power"] == pytest.approx(abs(order) * lines, rel=5e-3)


@pytest.mark.parametrize("order", [1, 2])
def test_the_sodium_lines_part_at_rayleighs_limit(order):
    lines = round(589.3 / 0.597 / order)
    found = readouts("grating", light="sodium", lines=lines, order=order)
    assert found["dip"] == pytest.approx(8 / math.pi**2, abs=5e-3)
    assert readouts("grating", light="sodium", lines=lines * 2 // 3, order=order)["dip"] is None


@pytest.mark.parametrize(("spacing", "nm", "order", "planes"), [(0.282, 0.154, 1, 3), (0.5, 0.05, 6, 20)])
def test_braggs_law(spacing, nm, order, planes):
    controls = {"spacing_nm": spacing, "wavelength": nm, "order": order, "planes": planes}
    peak, dark = (math.degrees(math.asin(m * nm / (2 * spacing))) for m in (order, order + 1 / planes))
    found = readouts("bragg", angle=peak, **controls)
    assert (found["bragg_angle"], found["intensity"]) == pytest.approx((peak, 1))
    assert readouts("bragg", angle=dark, **controls)["intensity"] == pytest.approx(0, abs=1e-12)


def test_a_wave_longer_than_twice_the_spacing_has_no_peak():
    assert readouts("bragg", spacing_nm=0.15, wavelength=0.31, order=1)["bragg_angle"] is None


@pytest.mark.parametrize(("distance", "covered"), [(14, 0), (26, 0), (18, 40)])
def test_the_hologram_images_a_point_where_it_was_and_as_sharply_as_its_plate_allows(distance, covered):
    found = readouts("hologram", points="1", a_distance=distance, a_height=0, covered=covered)
    span = sum(math.sin(math.atan(end / distance)) for end in (12, 12 - 0.24 * covered))
    assert found["distance_um"] == pytest.approx(distance, rel=0.03)
    assert found["width_um"] == pytest.approx(0.886 * 0.594 / span, rel=0.08)
