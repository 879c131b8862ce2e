import numpy as np
import pytest
from scipy import special

from sphl_core import SphlError
from sphl_core.waves import WaveField, far_field, propagate, round_opening

NM, MM = 500, 500e-6
K = 2 * np.pi / MM


def squares(field):
    x = field.positions
    return x**2 if field.values.ndim == 1 else x**2 + x[:, None] ** 2


def whole(field):
    return field.values * np.exp(0.5j * K * field.curvature * squares(field))


def gaussian(waist, dimensions, samples=96):
    light = WaveField.plane(10 * waist, samples, NM, dimensions)
    return light.through_mask(np.exp(-squares(light) / waist**2))


@pytest.mark.parametrize("dimensions", [1, 2])
@pytest.mark.parametrize("focal_length", [None, 100, -100])
@pytest.mark.parametrize("distance", [1, 60, 97, 100, 104, 200, 900, 3000, 1e5, -100, -300, -1e4])
def test_a_gaussian_beam_keeps_its_amplitude_and_phase_through_a_focus(dimensions, focal_length, distance):
    before = gaussian(0.5, dimensions)
    after = propagate(before.through_lens(focal_length) if focal_length else before, distance)
    q = 1 / (2j / (K * 0.5**2) - (1 / focal_length if focal_length else 0))
    expected = np.exp(0.5j * K * squares(after) / (q + distance)) / np.sqrt(1 + distance / q) ** dimensions
    assert abs(whole(after) - expected).max() < 2e-4 * abs(expected).max()
    assert after.power == pytest.approx(before.power, rel=1e-6)


@pytest.mark.parametrize("distance", [50, 100, 200, -50])
def test_a_beam_off_the_axis_follows_its_ray(distance):
    beam = WaveField.plane(4, 255, NM).through_mask(
        lambda x: np.exp(-(((x - 0.8) / 0.3) ** 2) + 1e-3j * K * x)
    )
    after = propagate(beam.through_lens(100), distance)
    center = np.average(after.positions, weights=after.intensity)
    assert center == pytest.approx(0.8 + distance * (1e-3 - 0.8 / 100), abs=1e-4)


@pytest.mark.parametrize("distance", np.geomspace(10, 30_000, 13))
def test_a_slit_matches_fresnels_integrals_on_both_sides_of_the_sampling_limit(distance):
    before = WaveField.plane(1, 1024, NM).through_mask(lambda x: abs(x) < 0.25)
    after = propagate(before, distance)
    assert after.power == pytest.approx(before.power, rel=1e-4)
    after = after.cropped(0.6 + 10 * MM * distance / 0.5)
    s, c = special.fresnel((after.positions + np.array([[0.25], [-0.25]])) * np.sqrt(2 / (MM * distance)))
    expected = (c[0] - c[1] + 1j * (s[0] - s[1])) / (1 + 1j)
    assert abs(whole(after) - expected).max() < 0.01 * abs(expected).max()


def test_the_two_methods_agree_where_both_hold():
    narrow = WaveField.plane(1, 128, NM).through_mask(lambda x: np.exp(-((x / 0.2) ** 8) + 30j * x))
    transformed, spectral = propagate(narrow, 150), propagate(narrow.cropped(16), 150)
    assert spectral.step == narrow.step != transformed.step
    spectral = spectral.refined(16)
    expected = np.interp(transformed.positions, spectral.positions, spectral.values)
    assert abs(whole(transformed) - expected).max() < 1e-3


def test_light_that_leaves_the_window_does_not_come_back_in():
    beam = WaveField.plane(1, 512, NM).through_mask(lambda x: np.exp(-((x / 0.1) ** 2) + 0.03j * K * x))
    after = propagate(beam, 25)
    assert np.average(after.positions, weights=after.intensity) == pytest.approx(
        25 * np.tan(np.arcsin(0.03)), 1e-4
    )
    assert after.intensity[after.positions < 0.2].max() < 1e-12


def test_wide_angles_match_the_rayleigh_sommerfeld_integral():
    before, distance = gaussian(0.6 * MM, 1, 128), 20 * MM
    after = propagate(before, distance).cropped(60 * MM)
    r = np.hypot(after.positions[:, None] - before.positions, distance)
    expected = (0.5j * K * distance / r * special.hankel1(1, K * r)) @ before.values * before.step
    assert abs(after.values - expected * np.exp(-1j * K * distance)).max() < 0.01 * abs(expected).max()


def test_a_fast_lens_focuses_by_the_exact_method():
    before = WaveField.plane(1, 200, NM).through_lens(1)
    after = propagate(before, 1)
    assert after.power == pytest.approx(before.power, rel=5e-3)
    # Debye's integral: the amplitude at the focus is √(f/λ) times that of dθ/√cos θ.
    angles = np.arctan(0.5) * np.linspace(-1, 1, 2001)
    peak = np.trapezoid(np.cos(angles) ** -0.5, angles) ** 2 / MM
    assert after.intensity.max() == pytest.approx(peak, rel=0.01)


def test_a_round_hole_matches_the_radial_integral():
    hole = WaveField.plane(1.2, 192, NM, 2).through_mask(lambda x, y: np.hypot(x, y) < 0.5)
    after = propagate(hole, 160).cropped(2)
    expected = round_opening(after.positions, 160, NM, 1)
    assert abs(whole(after)[len(expected) // 2] - expected).max() < 0.01


@pytest.mark.parametrize("width", [0.7 * MM, 2 * MM, 30 * MM])
def test_a_slits_far_field_is_a_function_of_the_sine(width):
    sines = np.linspace(-1, 1, 41)
    intensity = abs(far_field(WaveField.plane(width, 2001, NM), sines)) ** 2
    assert intensity * MM / width**2 == pytest.approx(np.sinc(width * sines / MM) ** 2, abs=1e-6)


def test_the_far_field_of_a_tilted_curved_beam_keeps_its_power_and_direction():
    beam = gaussian(0.1, 2).through_mask(lambda x, y: np.exp(2e-3j * K * x)).through_lens(50)
    x, y = np.linspace(-0.012, 0.016, 57), np.linspace(-0.014, 0.014, 29)
    intensity = abs(far_field(beam, x, y)) ** 2
    assert intensity.sum() * 5e-4 * 1e-3 == pytest.approx(beam.power, rel=1e-4)
    assert np.average(x, weights=intensity.sum(0)) == pytest.approx(2e-3, rel=1e-3)


def test_a_chain_of_steps_stays_small_and_comes_back():
    field = start = gaussian(0.5, 1)
    for distance in [20] * 10 + [-200]:
        field = propagate(field, distance)
    assert field.values == pytest.approx(start.values, abs=1e-6)


LIGHT = WaveField.plane(1, 100, NM)


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: LIGHT.through_mask(lambda x: np.sin(900 * x) > 0), "mask has detail too fine"),
        (lambda: propagate(LIGHT.through_mask(np.arange(100) % 2), 10), "false fringes"),
        (lambda: propagate(LIGHT.through_mask(np.exp(2000j * LIGHT.positions**2)), 10), "false fringes"),
        (lambda: far_field(LIGHT, 0.1), "false orders"),
        (lambda: far_field(LIGHT, 2), "from -1 to 1"),
        (lambda: propagate(gaussian(MM, 2), 100), "wide angles"),
        (lambda: LIGHT.through_mask(np.ones(3)), "shaped"),
        (lambda: LIGHT.through_lens(0), "cannot be 0"),
        (lambda: WaveField(np.ones((3, 4)), 1, NM), "line or a square"),
        (lambda: WaveField([1, np.nan], 1, NM), "finite"),
        (lambda: WaveField.plane(1, 5000, NM, 2), "the most is 4,096"),
    ],
)
def test_what_would_alias_or_cannot_be_is_refused_with_the_reason(attempt, reason):
    with pytest.raises(SphlError, match=reason):
        attempt()
