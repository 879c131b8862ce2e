import math

import numpy as np
import pytest

from sphl_app.course.diffraction import _tank, huygens, ripple_tank
from sphl_app.engine.wire import for_page, pack
from sphl_app.kit.links import complete

C = 299.792458  # nm/fs


def read(module, **values):
    return {each.name: each.value for each in module.draw.frame(complete(module.draw, values)).readouts}


def arcsine(sine):
    return math.degrees(math.asin(sine))


@pytest.mark.parametrize(("wavelength", "probe_y"), [(500, 0), (700, 3), (1200, -2)])
def test_crests_and_pulses_move_at_the_speed_of_light(wavelength, probe_y):
    values = {"setup": "open", "wavelength": wavelength, "probe_y": probe_y}
    assert read(ripple_tank, **values)["speed"] == pytest.approx(C, rel=0.01)
    took = read(ripple_tank, **values, send="pulse", time=50)["travel_time"]
    assert took == pytest.approx(1000 * math.hypot(6, probe_y) / C, rel=0.03)


@pytest.mark.parametrize(("tilt", "index"), [(0, 1.5), (20, 1.3), (-35, 1.5), (50, 1.7)])
def test_the_block_obeys_snell(tilt, index):
    found = read(ripple_tank, setup="block", source="wide", source_y=0, tilt=tilt, index=index)
    assert found["refraction"] == pytest.approx(arcsine(math.sin(math.radians(abs(tilt))) / index), abs=0.5)
    assert found["speed"] == pytest.approx(C / index, rel=0.01)


@pytest.mark.parametrize(("width", "wavelength"), [(2, 700), (3.03, 500), (4.5, 1000)])
def test_a_slit_is_dark_where_its_edges_differ_by_a_wavelength(width, wavelength):
    found = read(ripple_tank, setup="slit", width=width, wavelength=wavelength)["first_dark"]
    assert found == pytest.approx(arcsine(wavelength / 1000 / width), rel=0.03)


@pytest.mark.parametrize("spacing", [1.2, 2.2, 4])
def test_two_slits_are_dark_where_they_differ_by_half_a_wavelength(spacing):
    assert read(ripple_tank, spacing=spacing)["first_dark"] == pytest.approx(
        arcsine(0.35 / spacing), rel=0.03
    )


@pytest.mark.parametrize("wavelength", [400, 700])
def test_the_lens_is_brightest_short_of_its_focus_as_huygens_sum_says(wavelength):
    y, z = np.linspace(-2.7, 2.7, 201), np.linspace(1, 6, 501)
    sag = (np.sqrt(25 + 5 * y**2) - 5) / 2.5
    way = np.hypot(z[:, None] + sag, y)
    phase = 2000 * np.pi / wavelength * (way - np.hypot(5 + sag, y))
    summed = abs((np.exp(1j * phase - (y / 2.4) ** 10) / np.sqrt(way)).sum(1))
    found = read(ripple_tank, setup="lens", wavelength=wavelength)["focus"]
    assert found == pytest.approx(z[summed.argmax()], rel=0.08)


def test_nothing_is_measured_before_the_wave_arrives():
    assert read(ripple_tank, time=3)["first_dark"] is None


@pytest.mark.parametrize("send", ["steady", "pulse"])
def test_a_link_replays_to_the_picture_that_was_played(send):
    def picture(time):
        return pack(
            for_page(ripple_tank.draw.frame(complete(ripple_tank.draw, {"send": send, "time": time})))
        )

    played = [picture(time) for time in (3, 31, 11.1, 20)][-1]
    for kept in ("_latest", "_milestones"):
        getattr(_tank.EVOLUTION, kept).clear()
    assert picture(20) == played


def test_the_finest_grid_reaches_the_end_of_the_clock():
    assert read(ripple_tank, setup="block", index=1.7, wavelength=400, time=120)["speed"] == pytest.approx(
        C / 1.7, rel=0.01
    )


@pytest.mark.parametrize("angle", [0, 25, 70])
def test_wavelets_reflect_and_refract(angle):
    assert read(huygens, scene="reflection", angle=angle)["leaving"] == pytest.approx(angle)
    bent = read(huygens, scene="refraction", angle=angle, above=1.2, below=2)["leaving"]
    assert bent == pytest.approx(arcsine(0.6 * math.sin(math.radians(angle))))


def test_wavelets_build_no_front_past_the_critical_angle():
    under, over = (read(huygens, scene="refraction", above=1.5, below=1, angle=each) for each in (41.7, 41.9))
    assert under["leaving"] > 85
    assert over["leaving"] is None


def test_more_wavelets_make_a_smoother_front():
    few, many = (read(huygens, bend=0, time=20, wavelets=each)["advance"] for each in (3, 41))
    assert few == pytest.approx(math.sqrt((C / 50) ** 2 - 2.5**2))
    assert many == pytest.approx(C / 50, rel=0.001)
