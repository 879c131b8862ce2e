"""Pictures against the geometry of a pinhole, a thin lens and a mirror."""

from dataclasses import replace

import numpy as np
import pytest

from sphl_core import Absorber, Mirror, Scene, Screen, ThinLens
from sphl_core.elements.blocks import Block
from sphl_core.light.materials import refractive_index
from sphl_core.pictures.cards import Card, Painting, seen_along
from sphl_core.pictures.picture import picture
from sphl_core.pictures.survey import PRIMARIES, Detail, survey
from sphl_core.pictures.viewers import Observer, Sensor

FINE = Detail(120, 120, grid=7)
DRAFT = replace(FINE, grid=5, few=2, many=16, smooth=False)
DOT = Painting(np.pad(np.ones((4, 32, 32), np.float32), ((0, 0), (16, 16), (16, 16))))
WHITE = Card(Painting(np.ones((4, 2, 2), np.float32)), (0, 0, 0), 1, distant=True)


def seen(elements, viewer, *cards, detail=FINE):
    return picture(survey(Scene(elements), viewer, detail), cards)


def moments(light):
    """The middle as right + i·up, and the mean square radius, in a picture that runs from −1 to 1."""
    line = (np.arange(len(light)) + 0.5) / len(light) * 2 - 1
    places, shares = line + 1j * line[:, None], light / light.sum()
    middle = (places * shares).sum()
    return middle, (abs(places - middle) ** 2 * shares).sum()


def sensor(behind, pupil, **options):
    return Sensor(Screen(position=(behind, 0, 0), height=20, width=20), (0, 0, 0), pupil, **options)


@pytest.mark.parametrize("detail", [FINE, DRAFT])
@pytest.mark.parametrize(("upright", "sign"), [(False, -1), (True, 1)])
def test_a_lens_turns_its_picture_by_half_a_turn(detail, upright, sign):
    card = Card(DOT, (-300, 20, -10), 12)  # up and to the right
    light = seen([ThinLens(focal_length=50)], sensor(60, 10, upright=upright), card, detail=detail)
    assert moments(light[1])[0] == pytest.approx(sign * (10 + 20j) * 60 / 300 / 10, abs=0.01)


@pytest.mark.parametrize(("detail", "within"), [(FINE, 0.03), (DRAFT, 0.2)])
@pytest.mark.parametrize("behind", [54, 66, 80])
def test_blur_is_the_section_of_the_cone_and_keeps_the_light(behind, detail, within):
    card, lens = Card(DOT, (-300, 0, 0), 12), [ThinLens(focal_length=50, height=21)]
    blurred, pinpoint = (seen(lens, sensor(behind, d), card, detail=detail)[1] / d**2 for d in (20, 0.01))
    radius = 10 * abs(behind / 60 - 1) / 10
    assert moments(blurred)[1] - moments(pinpoint)[1] == pytest.approx(radius**2 / 2, rel=within)
    assert blurred.sum() == pytest.approx((6 / 300 * 120 / 20) ** 2, rel=within + 0.05)


def test_brightness_follows_the_opening_and_the_fourth_power_of_the_cosine():
    light = seen([], sensor(25, 0.5), WHITE, detail=replace(FINE, grid=21))[0]
    assert light[60, 60] == pytest.approx((0.5 / 25) ** 2, rel=0.005)
    assert light[0, 0] / light[60, 60] == pytest.approx(1 / (1 + 2 * (9.917 / 25) ** 2) ** 2, rel=0.005)


def test_covering_half_a_lens_halves_the_whole_picture():
    lens, cover = ThinLens(focal_length=50), Absorber(position=(-0.01, 10, 0), height=20, width=40)
    card = Card(DOT, (-300, 20, 0), 30)
    whole, half = (seen(each, sensor(60, 20), card)[1] for each in ([lens], [lens, cover]))
    assert half.sum() / whole.sum() == pytest.approx(0.5, abs=0.02)
    assert moments(half)[0] == pytest.approx(moments(whole)[0], abs=0.002)


def test_a_mirror_shows_what_is_behind_as_far_beyond_it():
    card = Card(DOT, (100, 30, -60), 20)
    light = seen([Mirror(position=(-100, 0, 0), height=500)], Observer((0, 0, 0), field=90), card)
    assert moments(light[1])[0] == pytest.approx((60 + 30j) / 300, abs=0.005)


def test_a_tilted_plate_shifts_each_color_by_its_own_index():
    plate = Block(position=(-10, 0, 0), axis=(-1, 1, 0), thickness=10, height=60, width=60, material="N-SF11")
    eye, card = Observer((0, 0, 0), field=6, pupil=0), Card(DOT, (-100, 3.5, 0), 1)
    light = seen([plate], eye, card, detail=replace(FINE, columns=480, rows=480, colors=True, grid=13))
    inside = np.arcsin(0.5**0.5 / np.array([refractive_index("N-SF11", each) for each in PRIMARIES]))
    shifts = 10 * np.sin(np.pi / 4 - inside) / np.cos(inside)
    heights = np.array([moments(each)[0].imag for each in light]) * np.tan(np.radians(3))
    # The plate also brings the card a few millimeters nearer.
    assert np.diff(heights) == pytest.approx(-np.diff(shifts) / 100, rel=0.15)


def test_a_near_card_hides_a_far_one_along_a_line_of_sight():
    red = Card(Painting(DOT.light * np.float32([1, 0, 0, 1])[:, None, None]), (-100, 0, 0), 20)
    light = seen_along([WHITE, red], (0, 0, 0), [(-1, 0, 0), (-1, 0.2, 0), (1, 0, 0)])
    assert pytest.approx(np.array([(1, 0, 0), (1, 1, 1), (0, 0, 0)])) == light.T
