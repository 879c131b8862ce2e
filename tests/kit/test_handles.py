"""A handle's place is declared, and its inverse is found."""

import math

import pytest

from sphl_app.kit.angles import polar
from sphl_app.kit.handles import Gesture, Rail
from sphl_app.kit.kinds import Radius, Slider
from sphl_app.kit.space import Camera

ANGLE = Slider(label="Angle", low=-60, high=60)
DISTANCE = Slider(label="Distance", low=30, high=1000, scale="log")


def dragged(kinds, now, place, to):
    found = Rail(dict(enumerate(kinds)), now, place, (100, 100))(Gesture(*to))
    return [kind.settle(value) for kind, value in zip(kinds, found.values(), strict=True)]


@pytest.mark.parametrize(("to", "angle"), [((3, 3), 45), ((900, -900), -45), ((-1, 50), 60), ((10, 0), 0)])
def test_a_handle_on_an_arc_takes_the_pointers_bearing(to, angle):
    assert dragged([ANGLE], [10], lambda angle: polar(40, angle), to) == [angle]


def test_a_radius_passes_through_flat():
    sag = Radius(label="Face", least=20)
    assert dragged([sag], [50], lambda radius: (200 / radius, 20), (-4, 0)) == [pytest.approx(-50, abs=0.02)]


def test_two_sliders_move_together():
    place = lambda distance, angle: polar(distance, angle)  # noqa: E731
    found = dragged([DISTANCE, ANGLE], [44, 0], place, (40, 30))
    assert found == pytest.approx([50, math.degrees(math.atan2(3, 4))], abs=0.05)


def test_one_slider_goes_on_when_the_other_is_at_its_end():
    assert dragged([ANGLE, ANGLE], [0, 0], lambda a, b: (a + b, b), (200, 0)) == [60, 60]


def test_a_handle_seen_end_on_stays():
    camera = Camera(90, 0)
    assert dragged([ANGLE], [10], lambda x: camera.at((x, 5, 0)), (20, 20)) == [10]
    assert dragged([ANGLE, ANGLE], [10, 5], lambda x, y: camera.at((x, y, 0)), (20, 20)) == [10, 20]
