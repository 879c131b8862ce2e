"""Flat and curved mirrors, the pool and the thin lens, against the constructions of a first course."""

import math

import numpy as np
import pytest

from sphl_app.engine.catalog import find_figure
from sphl_app.kit.definition import Quality
from sphl_app.kit.links import complete
from sphl_app.kit.marks import Lines


def frame(name, quality=Quality.DRAFT, **values):
    figure = find_figure(name)
    return figure.frame(complete(figure, values), quality)


def read(name, **values):
    return {each.name: each.value for each in frame(name, **values).readouts}


@pytest.mark.parametrize("name", ["thin-lens", "curved-mirror"])
@pytest.mark.parametrize(
    ("f", "u", "v"),
    [(100, 300, 150), (100, 50, -100), (-100, 100, -50), (-4, 12, -3), (500, 3000, 600), (100, 101, 10100)],
)
def test_image_distance_and_magnification(name, f, u, v):
    got = read(name, focal_length=f, distance=u)
    assert (got["image_distance"], got["magnification"]) == pytest.approx((v, -v / u), rel=1e-5)


@pytest.mark.parametrize("name", ["thin-lens", "curved-mirror"])
def test_an_object_at_the_focus_has_no_image(name):
    drawn = frame(name, focal_length=100, distance=100)
    assert [each.value for each in drawn.readouts[:2]] == [None, None]
    assert "infinity" in drawn.note


@pytest.mark.parametrize(("name", "tip"), [("thin-lens", (150, -5)), ("curved-mirror", (-150, -5))])
def test_the_three_principal_rays_pass_through_the_tip_of_the_image(name, tip):
    marks = frame(name, distance=300, height=10).views["scene"].marks
    rays = [np.asarray(each.segments)[-1] for each in marks if isinstance(each, Lines) and each.rays]
    heights = [y0 + (y1 - y0) * (tip[0] - x0) / (x1 - x0) for x0, y0, x1, y1 in rays]
    assert heights == pytest.approx([tip[1]] * 3, abs=1e-5)


@pytest.mark.parametrize(
    ("name", "real"), [("thin-lens", {"lens": "glass"}), ("curved-mirror", {"shape": "sphere"})]
)
@pytest.mark.parametrize("f", [-500, -30, -1, 0, 1, 30, 500])
@pytest.mark.parametrize("u", [10, 100, 3000])
def test_no_setting_is_refused(name, real, f, u):
    assert frame(name, focal_length=f, distance=u).views
    assert frame(name, focal_length=f, distance=u, **real).views


@pytest.mark.parametrize("quality", Quality)
def test_covering_half_of_the_lens_dims_all_of_the_picture_alike(quality):
    def light(cover):
        pixels = np.asarray(frame("thin-lens", quality, cover=cover).views["picture"].marks[0].pixels)
        return ((pixels / 255 + 0.055) / 1.055) ** 2.4

    whole, half = light(0), light(50)
    lit = (whole > 0.1) & (whole < 0.95)
    assert lit.mean() > 0.1
    assert half[lit] / whole[lit] == pytest.approx(0.5, abs=0.05)
    assert read("thin-lens", cover=50)["passed"] == pytest.approx(0.5, abs=0.015)


@pytest.mark.parametrize("eye_side", [-0.8, 0, 0.4, 0.8])
def test_a_flat_mirrors_image_stays_put_as_the_eye_moves(eye_side):
    depth = read("plane-mirror", distance=60, side=2 / 3, eye_side=eye_side)["image_depth"]
    assert depth == pytest.approx(60 * math.cos(math.radians(60)), rel=1e-6)


@pytest.mark.parametrize(("angle", "count"), [(90, 3), (60, 5), (45, 7), (36, 9)])
@pytest.mark.parametrize(("side", "eye_side"), [(0.4, -0.35), (0, 0), (0.5, -0.5), (0.5, 0.5)])
def test_hinged_mirrors_put_their_images_on_a_circle(angle, count, side, eye_side):
    drawn = frame("plane-mirror", angle=angle, distance=70, side=side, eye_side=eye_side)
    (dashes,) = (each for each in drawn.views["scene"].marks if isinstance(each, Lines) and each.dashed)
    assert np.hypot(*np.asarray(dashes.segments)[:, 2:].T) == pytest.approx([70] * count, rel=1e-5)


def test_a_coin_seems_shallower_from_above_and_more_so_at_a_slant():
    assert read("apparent-depth", index=1.5, depth=900, angle=0)["apparent_depth"] == pytest.approx(600)
    # At an index of √3, 60° in air is 30° inside, and the ratio of the cosines is 1 / √3.
    got = read("apparent-depth", index=3**0.5, depth=900, angle=60)
    assert (got["apparent_depth"], got["apparent_depth_across"]) == pytest.approx((100, 300), rel=1e-5)
