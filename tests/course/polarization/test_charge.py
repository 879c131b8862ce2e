"""The wiggled charge, against Coulomb, Heaviside and Larmor."""

import json

import numpy as np
import pytest
from drawing import readouts
from scipy import constants
from scipy.interpolate import CubicSpline

from sphl_app.course.polarization._paths import dragged, kicked, shaken
from sphl_app.engine.service import answer
from sphl_app.engine.wire import unpack
from sphl_core.analysis.charge import Motion
from sphl_core.errors import SphlError

C = constants.c * 1e-6  # mm/ns
K = 1e-9 / (4 * np.pi * constants.epsilon_0) * 1e6  # V/m of 1 nC at 1 mm


def field_at(motion, point, now):
    signal = motion.signal(point)
    return np.interp(now, signal.arrival, signal.bound + signal.radiated)


def test_before_the_news_the_probe_feels_a_charge_at_rest():
    found = readouts("wiggle-a-charge", time=3.5)
    assert found == pytest.approx({"delay": 900 / C, "along": K / 900**2, "across": 0})


@pytest.mark.parametrize("offset", [300, 300j, -200 + 100j])
def test_a_steady_charge_has_heavisides_field_about_its_present_place(offset):
    time, beta = np.linspace(-20, 1, 4001), 0.8
    squash = (1 - beta**2) / (1 - (beta * np.sin(np.angle(offset))) ** 2) ** 1.5
    found = field_at(Motion(time, beta * C * time + 0j), offset, 0)
    assert found == pytest.approx(K * offset / abs(offset) ** 3 * squash, rel=1e-4)


@pytest.mark.parametrize("angle", [0, 30, 90])
def test_slow_shaking_radiates_as_larmor_found(angle):
    rate, beta, far = np.pi, 0.001, 1e5
    signal = shaken(beta, 6, circle=False).signal(far * 1j * np.exp(1j * np.radians(angle)))
    wanted = K * beta * rate / C / far * np.sin(np.radians(angle))
    assert abs(signal.radiated[5:-5]).max() == pytest.approx(wanted, rel=0.003, abs=1e-12)
    assert (signal.radiated * signal.sight.conj()).real == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(
    "motion",
    [
        kicked(0.7),
        shaken(0.4, 4, circle=False),
        shaken(0.6, 3, circle=True),
        dragged((0.5, 0, 0, 1.9, 0, 200, 3.2, 150, 100, 4.5, 0, 0)),
    ],
)
def test_the_drawn_lines_run_along_the_field(motion):
    now, times = 4.6, np.arange(-0.5, 5, 0.001)
    motion = Motion(times, CubicSpline(motion.time, motion.place)(times))
    for age in np.arange(0.41, 4, 0.3):
        for before, point, after in motion.field_lines(now, age + np.array([-0.001, 0, 0.001]), 7):
            assert abs(np.angle((after - before) / field_at(motion, point, now), deg=True)) < 0.1


def test_the_numbers_in_the_chapter():
    near, far = (readouts("wiggle-a-charge", probe_x=x, time=0.85 + x / C) for x in (600, 1200))
    assert near["across"] / far["across"] == pytest.approx(2, abs=0.15)
    assert near["along"] / far["along"] == pytest.approx(4, abs=0.02)
    assert readouts("wiggle-a-charge", time=3.85)["across"] == pytest.approx(-3 * K / 900**2, rel=0.03)
    assert readouts("wiggle-a-charge", motion="shake", probe_x=0, probe_y=700)["across"] == 0


@pytest.mark.parametrize("tick", [0, 0.035])
def test_a_dragged_charge_arrives_whether_or_not_the_clock_runs(tick):
    values = {"time": 11.5}
    for step in range(400):
        x, y = (1200 * np.sin(step / 9), 800 * np.cos(step / 5)) if step < 399 else (300, -100)
        request = {"values": values, "draft": True, "gesture": {"name": "scene.charge", "x": x, "y": y}}
        reply = unpack(answer(json.dumps(request | {"figure": "wiggle-a-charge"})))
        assert "refusal" not in reply
        values |= reply["changed"]
        values["time"] += tick
    motion = dragged(tuple(values["path"]))
    assert values["path"][-2:] == [300, -100]
    assert abs(motion.velocity).max() < 0.51
    assert values["time"] < 4.1


@pytest.mark.parametrize("path", ["0_0_0_1_400_0", "1_0_0_0_5_5", "1_0_0_1_0_0"])
def test_an_impossible_path_is_refused(path):
    with pytest.raises(SphlError, match="speed of light"):
        readouts("wiggle-a-charge", motion="drag", path=path)
