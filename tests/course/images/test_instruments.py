"""The cameras, the eye and the instruments against textbook values, and what their pictures show."""

import numpy as np
import pytest

from sphl_app.engine.catalog import find_figure
from sphl_app.kit.links import complete


def frame(name, **values):
    figure = find_figure(name)
    return figure.frame(complete(figure, values))


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("pinhole", {"hole": 3, "length": 150}, {"blur": 3 * 2150 / 2000, "brightness": 4 / 2.25}),
        ("depth-of-field", {"f_number": 4, "focus_distance": 1050, "distance": 550}, {"blur": 12.5 / 22}),
        ("depth-of-field", {"f_number": 16, "focus_distance": 9000}, {"far": None}),
        (
            "eye",
            {"error": 0, "distance": 250},
            {"effort": 4, "near_point": 250, "far_point": None, "blur": 0},
        ),
        ("eye", {"error": -4}, {"near_point": 125, "far_point": 250}),
        ("eye", {"error": 3}, {"near_point": 1000}),
        ("eye", {"error": 5}, {"near_point": None}),
        # A far point of 30 cm, with spectacles 1.5 cm from the eye, needs a focal length of −28.5 cm.
        ("eye", {"error": -1 / 0.3, "spectacles": -1 / 0.285}, {"far_point": None, "blur": 0}),
        (
            "magnifier",
            {"focal_length": 50, "distance": 250 / 6},
            {"angular_magnification": 6, "image_away": 250},
        ),
        (
            "microscope",
            {"f_objective": 6, "f_eyepiece": 50, "distance": 6.2, "separation": 230},
            {"scale": -30, "angular_magnification": -30 * 250 / 44},
        ),
        ("telescope", {"f_objective": 900, "f_eyepiece": 25}, {"angular_magnification": -36}),
        ("telescope", {"f_objective": 300, "f_eyepiece": -50}, {"angular_magnification": 6, "length": 250}),
    ],
)
def test_readouts(name, values, expected):
    found = {each.name: each.value for each in frame(name, **values).readouts if each.name in expected}
    assert found == {
        key: v if v is None else pytest.approx(v, rel=1e-5, abs=1e-7) for key, v in expected.items()
    }


def test_each_cure_shrinks_the_spots():
    singlet, achromat, stopped = (
        {each.name: each.value for each in frame("aberrations", **values).readouts}
        for values in ({}, {"lens": "achromat"}, {"f_number": 16})
    )
    assert achromat["middle"] < singlet["middle"] / 5
    assert abs(achromat["color_shift"]) < singlet["color_shift"] / 10
    assert stopped["edge"] < singlet["edge"] / 3


def pixels(name, view, **values):
    return np.asarray(frame(name, **values).views[view].marks[0].pixels, float)


def test_the_ladybug_grows_by_the_angular_magnification():
    def red_area(image):
        return ((image[..., 0] > 130) & (image[..., 1] < 70)).sum()

    near, nearer = (red_area(pixels("magnifier", "through", distance=d, focal_length=d)) for d in (60, 30))
    assert nearer / near == pytest.approx(4, rel=0.06)


@pytest.mark.parametrize(("f_eyepiece", "sky_on_top"), [(40, False), (-40, True)])
def test_only_galileos_sky_is_above_the_sea(f_eyepiece, sky_on_top):
    green = pixels("telescope", "through", f_objective=150, f_eyepiece=f_eyepiece)[..., 1]
    assert (green[280:320].mean() > green[80:120].mean()) == sky_on_top


def test_spectacles_sharpen_the_retinas_picture():
    bare, helped = (abs(np.diff(pixels("eye", "picture", spectacles=d), axis=1)).max() for d in (0, -2.06))
    assert helped > 2 * bare
