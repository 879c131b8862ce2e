"""Images from rays about a chief ray, against the lens formula and Coddington's equations."""

from math import asin, cos, radians, sin

import pytest

import sphl_core as sphl
from sphl_core.analysis.imaging import imaging
from sphl_core.analysis.paraxial import paraxial


def heading(angle):
    return cos(radians(angle)), sin(radians(angle)), 0


def test_a_tilted_mirror_has_two_foci():
    found = imaging(sphl.Scene([sphl.Mirror(axis=heading(20), radius=-200)]), (-60, 0), distant=True)
    assert (found.image.distance, found.image_across.distance) == pytest.approx((93.969, 106.418), abs=5e-4)
    assert found.image.point == pytest.approx([-93.969 * each for each in heading(40)], abs=1e-3)
    assert found.optics_across.focal_length == pytest.approx(106.418, abs=5e-4)
    assert found.astigmatic


@pytest.mark.parametrize("angle", [0, 25, 70])
def test_an_object_in_glass_seems_nearer(angle):
    inside = asin(sin(radians(angle)) / 1.5)
    glass = sphl.Block(position=(-40, 0), thickness=40, height=200, material=1.5)
    found = imaging(sphl.Scene([glass]), (-15, 0), (cos(inside), sin(inside)))
    assert found.image.point[0] == pytest.approx(-10 * (cos(radians(angle)) / cos(inside)) ** 3, rel=1e-6)
    assert found.image_across.point[:2] == pytest.approx(
        (-10 * cos(radians(angle)) / cos(inside), 0), abs=1e-6
    )
    assert not found.image.real


def test_an_image_inside_glass():
    rod = sphl.Lens(r1=10, thickness=100, material=1.5, rim=sphl.CylinderRim(radius=5))
    found = imaging(sphl.Scene([rod]), (-60, 0)).after(1)
    assert (found.image.distance, found.image.magnification, found.focal_length) == pytest.approx(
        (45, -0.5, 30)
    )


def test_an_ideal_lens_images_a_point_far_off_its_axis():
    found = imaging(sphl.Scene([sphl.ThinLens(focal_length=100)]), (-50, 30), (50, -28))
    assert found.image.point == pytest.approx((-100, 60, 0), abs=1e-6)
    assert not found.astigmatic


def test_a_microscope_has_an_image_after_each_lens():
    lenses = [sphl.ThinLens(focal_length=6), sphl.ThinLens(position=(230, 0), focal_length=50)]
    found = imaging(sphl.Scene([*lenses, sphl.Aperture(position=(9, 6), opening=1)]), (-6.2, 0))
    assert (found.after(lenses[0]).image.distance, found.after(1).image.magnification) == pytest.approx(
        (186, -30)
    )
    assert found.image.distance == pytest.approx(-50 * 44 / 6)
    assert found.angular_magnification() == pytest.approx(-30 * 250 / 44)


def test_a_telescope_has_no_focus():
    lenses = [sphl.ThinLens(focal_length=200), sphl.ThinLens(position=(180, 0), focal_length=-20)]
    found = imaging(sphl.Scene(lenses), (-10, 0), distant=True)
    assert (found.image, found.focal_length, found.angular_magnification(15)) == (
        None,
        None,
        pytest.approx(10),
    )
    assert "infinity" in found.reason


def test_on_the_axis_it_agrees_with_paraxial():
    lens = sphl.Lens(r1=25.8, thickness=5.3, material=1.5, rim=sphl.CylinderRim(radius=10))
    found = imaging(sphl.Scene([lens]), (-1e6, 0), distant=True)
    assert (found.focal_length, found.image.distance) == pytest.approx((51.6, 48.0667), abs=1e-4)
    assert found.optics.principal_points[1] == pytest.approx(paraxial(lens).principal_points[1], abs=1e-4)


@pytest.mark.parametrize(
    ("elements", "word"),
    [
        ([], "no lens"),
        ([sphl.ThinLens(position=(0, 50))], "no lens"),
        ([sphl.Diffuser()], "diffuser"),
        ([sphl.Mirror(), sphl.Mirror(position=(-20, 0))], "more than"),
        ([sphl.ThinLens(position=(0, 12.5))], "edge"),
    ],
)
def test_no_image_has_a_reason(elements, word):
    found = imaging(sphl.Scene(elements), (-10, 0))
    assert (found.image, found.focal_length, found.angular_magnification()) == (None, None, None)
    assert word in found.reason
