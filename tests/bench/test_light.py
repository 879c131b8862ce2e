"""The bench's light: what its budgets keep, what they say, and how a pattern is exposed."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from drawing import frame_of, readouts

from sphl_app.bench.packing import PRESETS
from sphl_app.bench.system import GUIDED
from sphl_core.analysis import allowance

MICHELSON = json.loads((Path(__file__).parents[2] / "examples/michelson.json").read_text("utf-8"))
PASSED = 1 - (0.5168 / 2.5168) ** 2  # by one face of N-BK7


def six_lenses(rays, *filters, height=10):
    lens = {"type": "lens", "r1": 200, "r2": -200, "thickness": 4, "rim": {"radius": 12.5}}
    lenses = [lens | {"position": [20 * n, 0]} for n in range(1, 7)]
    screen = {"type": "screen", "position": [150, 0], "height": 30}
    beam = {"type": "beam", "count": rays, "wavelength": 587.56, "height": height}
    return json.dumps({"elements": [*filters, *lenses, screen], "sources": [beam]})


@pytest.mark.parametrize("rays", [20, 300, 2000])
def test_more_rays_never_lose_the_main_beam(rays):
    frame = frame_of("bench", scene=six_lenses(rays))
    found = {each.name: each.value for each in frame.readouts}
    assert found["screen_power"] - found["screen_ghosts"] == pytest.approx(PASSED**12, rel=1e-4)
    assert "That leaves out" in frame.note


@pytest.mark.parametrize("rays", [20, 2000])
def test_nor_one_that_is_dimmer_than_a_ghost(rays):
    pair = [{"type": "polarizer", "position": [x, 0], "angle": angle} for x, angle in ((4, 0), (8, 87))]
    found = readouts(
        "bench", scene=six_lenses(rays, *pair, height=1)
    )  # so thin that s light passes as p does
    expected = math.cos(math.radians(87)) ** 2 / 2 * PASSED**12
    assert found["screen_power"] - found["screen_ghosts"] == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("name", PRESETS)
def test_no_example_is_cut(name):
    assert frame_of("bench", scene=name).note == (GUIDED if name == "light-guide" else "")


@pytest.mark.parametrize(("kind", "colors"), [("point", 4), ("point", 16), ("lambertian", 4)])
def test_a_pattern_behind_a_rod_takes_bounded_work(kind, colors, monkeypatch):
    segments, trace = [], allowance.trace

    def counted(*given, **options):
        segments.append(len(tree := trace(*given, **options)))
        return tree

    monkeypatch.setattr(allowance, "trace", counted)
    rod = {"type": "rod", "position": [2, 0], "length": 100, "radius": 3}
    source = {"type": kind, "wavelength": [420 + 15 * n for n in range(colors)], "half_angle": 60}
    scene = {
        "elements": [rod, {"type": "screen", "position": [110, 0], "height": 30}],
        "sources": [source | {"planar": False, "count": 30}],
        "trace": {"depth": 300},
        "view": {"show": "pattern"},
    }
    frame = frame_of("bench", scene=json.dumps(scene))
    assert 0 < sum(segments) < 280_000  # the pattern's 200,000, its probes and its exposure
    assert np.any(frame.views["screen"].marks[0].pixels)
    assert "To stay quick, the pattern" in frame.note


def michelson(x, **changes):
    elements = list(MICHELSON["elements"])
    elements[1] = elements[1] | {"position": [x, 0, 0]}
    return frame_of("bench", scene=json.dumps(MICHELSON | {"elements": elements} | changes))


def middle(frame):
    """The red light at the middle of the pattern, from 0 to 1."""
    pixels = np.asarray(frame.views["screen"].marks[0].pixels)
    return ((pixels[100, 100, 0] / 255 + 0.055) / 1.055) ** 2.4


@pytest.mark.parametrize("eighths", range(5))
def test_the_michelson_dims_as_its_mirror_moves_through_a_fringe(eighths):
    """With equal arms all the light reaches the screen, and a quarter of a wavelength further none does."""
    frame = michelson(40 + eighths * 632.8e-6 / 16)
    expected = math.cos(eighths * math.pi / 8) ** 2
    found = {each.label: each.value for each in frame.readouts}
    assert found["On the screen"] == pytest.approx(expected, abs=2e-3)
    assert found["Without interference"] == pytest.approx(0.5)
    assert middle(frame) == pytest.approx(expected, abs=0.07)


def test_the_exposure_holds_while_a_slider_dims_or_spreads_the_light():
    pins = [
        {"element": 4, "key": "angle", "low": 0, "high": 90},
        MICHELSON["pins"][0] | {"element": 3, "key": "position.1", "low": -200, "high": -35},
    ]

    def seen(angle, y=-200):
        elements = [*MICHELSON["elements"], {"type": "polarizer", "position": [-30, 0], "angle": angle}]
        elements[1] = elements[1] | {"position": [40, 0]}
        elements[3] = elements[3] | {"position": [0, y]}
        return middle(frame_of("bench", scene=json.dumps(MICHELSON | {"elements": elements, "pins": pins})))

    assert seen(30) / seen(45) == pytest.approx(0.5, rel=0.03)  # Malus's law, for s light
    assert seen(30, -150) / seen(30) == pytest.approx((330 / 280) ** 2, rel=0.03)


def test_a_number_that_ignores_interference_says_so():
    frame = michelson(40, view={"show": "irradiance"})
    assert "On the screen, without interference" in [each.label for each in frame.readouts]
    assert "without interference" in frame.views["power"].subtitle
