"""Readouts and pictures at the ends of the controls: measured, in view, and explained where they part."""

import math

import numpy as np
import pytest
from drawing import frame_of, readouts

from sphl_app.course.interference import _two_sources
from sphl_app.engine.catalog import find_figure
from sphl_app.kit.definition import Quality
from sphl_app.kit.marks import Curve, Image, Label
from sphl_app.kit.views import legend


def readout(name, which, **controls):
    return next(each for each in frame_of(name, **controls).readouts if each.name == which)


def marks(frame, view, kind):
    return [each for each in frame.views[view].marks if isinstance(each, kind)]


def dark_bands(reds):
    return int((np.diff((reds < 130).astype(int)) == 1).sum())


@pytest.mark.parametrize("controls", [{}, {"view": 8}, {"n3": 3.6}, {"light": "sodium"}, {"lift_nm": 200}])
@pytest.mark.parametrize("radius", [20, 35, 6000])
def test_the_glow_does_not_change_the_fitted_radius(radius, controls):
    found = readouts("newton-rings", glow=True, ruler=True, radius=radius, **controls)
    assert found["fitted_radius"] == pytest.approx(radius, rel=3e-3)


@pytest.mark.parametrize("glow", [False, True])
@pytest.mark.parametrize(("lift", "order"), [(0, 1), (280, 1), (292, 1), (294, 1), (294.5, 2), (588, 2)])
def test_the_first_ring_is_found_until_it_sinks(lift, order, glow):
    first = readout("newton-rings", "first_dark_ring", lift_nm=lift, glow=glow)
    expected = math.sqrt(1000 * (order * 589e-6 - 2e-6 * lift))
    assert first.theory == pytest.approx(expected, rel=1e-9)
    assert first.value == pytest.approx(expected, rel=5e-3)


@pytest.mark.parametrize("radius", [20, 60, 200, 1000])
def test_the_picture_shows_the_rings_of_any_lens(radius):
    disk = marks(frame_of("newton-rings", radius=radius), "reflected", Image)[0]
    middle = len(disk.pixels) // 2
    rings = disk.extent[1] ** 2 / (589e-6 * radius)
    assert rings > 5
    assert dark_bands(disk.pixels[middle, middle:, 0]) == pytest.approx(rings, abs=1)


@pytest.mark.parametrize("base", [{"light": "white"}, {"glow": True}])
def test_the_exposure_of_the_rings_holds_while_the_lens_moves(base):
    moves = [{}, {"lift_nm": 147}, {"spacer": 0.1}, {"view": 0.3}]
    assert len({frame_of("newton-rings", **base, **each).views["reflected"].subtitle for each in moves}) == 1


@pytest.mark.parametrize("controls", [{}, {"n2": 3.4}, {"n3": 3.6}, {"n1": 3.6}, {"lift_nm": 292}])
def test_the_rings_read_the_same_during_a_drag(controls):
    figure = find_figure("newton-rings")
    draft, fine = (
        [each.value or 0 for each in figure.frame(figure.defaults | controls, quality).readouts if each.label]
        for quality in (Quality.DRAFT, Quality.FINE)
    )
    assert draft == pytest.approx(fine, rel=4e-3)


@pytest.mark.parametrize(("hair", "n2"), [(50, 1), (70, 1), (100, 3.4)])
def test_a_hair_is_shown_with_its_fringes(hair, n2):
    frame = frame_of("wedge", angle=math.degrees(math.atan(hair / 20_000)), n2=n2)
    assert any(each.text.startswith(f"hair, {hair}") for each in marks(frame, "fringes", Label))
    axis, strip = frame.views["plot"].x, marks(frame, "fringes", Image)[0]
    fringes = 2 * n2 * hair / 0.589 * (axis.high - axis.low) / 20
    assert fringes > 5
    assert dark_bands(strip.pixels[0, :, 0]) == pytest.approx(fringes, abs=1)


def test_the_visibility_of_two_sources_comes_from_their_field(monkeypatch):
    """With B's wave halved behind the theory's back, only the measurement gives 2a/(1 + a²) = 0.8."""
    whole = _two_sources.polarized

    def halved(controls, found):
        return whole(controls, found._replace(b={key: wave / 2 for key, wave in found.b.items()}))

    monkeypatch.setattr(_two_sources, "polarized", halved)
    found = readout("two-sources", "visibility")
    assert (found.value, found.theory) == pytest.approx((0.8, 1), abs=2e-3)


def test_two_sources_show_the_distance_that_the_theory_uses():
    frame = frame_of("two-sources", screen_um=7, center_x_um=1)
    assert "L = 6.00 µm" in [each.text for each in marks(frame, "scene", Label)]
    assert frame.readouts[0].theory == pytest.approx(0.5 * 6 / 2.5)
    assert "distant screen" in frame.note
    assert readout("two-sources", "visibility", separation_um=0).theory is None


@pytest.mark.parametrize(("width", "spread"), [(4, 5), (8, 0), (20, 5)])
def test_a_slit_behind_a_lamp_makes_a_gaussian_schell_beam(width, spread):
    sine = math.hypot(math.sin(math.radians(spread)), 2 * 0.585 / (math.pi * width))
    frame = frame_of("diffraction-limit", width_um=width, spread=spread)
    assert frame.readouts[0].value == pytest.approx(math.pi * width / 2 * sine, rel=1e-4)
    edge = next(each for each in marks(frame, "scene", Curve) if each.name == "edge of the beam")
    x, y = np.transpose(edge.points)
    assert abs(y) == pytest.approx(np.hypot(width / 2, sine * x), rel=0.01)


def test_a_partial_sum_past_all_the_light_is_explained_and_in_view():
    frame = frame_of("thin-film", depth=2, angle=75, thickness_nm=185)
    outside, inside = math.cos(math.radians(75)), math.sqrt(2.42**2 - math.sin(math.radians(75)) ** 2)
    r = (outside - inside) / (outside + inside)
    two_rays = abs(r - r * (1 - r * r) * np.exp(4j * np.pi * inside * 185 / 550)) ** 2
    assert frame.readouts[0].value == pytest.approx(two_rays)
    assert "partial sum" in frame.note
    assert frame.views["curve"].y.high > 100 * two_rays > 100


def test_every_narrow_dip_of_a_film_is_drawn():
    """A film in air reflects nothing at each half wave, however grazing the light."""
    curve = marks(frame_of("thin-film", angle=89, thickness_nm=3000), "curve", Curve)[0]
    half = 550 / (2 * math.sqrt(2.42**2 - math.sin(math.radians(89)) ** 2))
    assert (np.asarray(curve.points)[:, 1] < 1e-6).sum() == 1 + 3000 // half


def test_slits_say_when_the_probe_reads_fringes_that_the_picture_cannot_show():
    assert "too fine" in frame_of("slits", slits=10, separation=1.5).note
    assert not frame_of("slits").note


def test_a_thick_film_is_gray_during_a_drag_too():
    figure = find_figure("thin-film")
    frame = figure.frame(figure.defaults | {"n2": 3.6, "thickness_nm": 3000, "angle": 0}, Quality.DRAFT)
    pixels = marks(frame, "colors", Image)[0].pixels[0].astype(int)
    assert np.ptp(pixels[len(pixels) // 2 :]) <= 6


def test_rounding_is_not_shown_as_light():
    assert readouts("thin-film", n2=1)["R_s"] == 0
    assert readouts("coherence", distance=100)["visibility"] == 0


@pytest.mark.parametrize(
    ("name", "view", "alone"),
    [
        ("phasors", "intensity", {"waves": 1}),
        ("phasors", "intensity", {"ratio": 0}),
        ("two-sources", "screen", {"ratio": 0}),
    ],
)
def test_the_gray_curve_of_waves_apart_goes_with_the_second_wave(name, view, alone):
    assert len(legend(frame_of(name).views[view])) == 2
    assert [key[0] for key in legend(frame_of(name, **alone).views[view])] == ["together"]
