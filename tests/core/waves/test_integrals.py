import re
from pathlib import Path

import numpy as np
import pytest
from scipy import integrate, special

from sphl_core import SphlError, waves

NM, MM = 500, 500e-6


def test_fresnels_integrals_match_scipy():
    v = np.concatenate([np.linspace(-12, 12, 999), [0, 1e-9, 300, np.inf, -np.inf]])
    s, c = special.fresnel(v)
    assert waves.fresnel_integral(v) == pytest.approx(c + 1j * s, abs=1e-11)


def test_an_edge_has_a_quarter_at_the_shadow_and_overshoots_by_37_percent():
    heights = np.array([-1e6, 0, 1.2172, 1e6]) * np.sqrt(MM * 700 / 2)
    assert abs(waves.straight_edge(heights, 700, NM)) ** 2 == pytest.approx([0, 0.25, 1.3704, 1], abs=1e-4)


@pytest.mark.parametrize("zones", [0.01, 1, 2, 5.3, 400.5])
def test_the_axis_behind_a_hole_swings_with_its_zones(zones):
    field = waves.round_opening(0, 300, NM, 2 * np.sqrt(zones * MM * 300))
    assert field == pytest.approx(1 - np.exp(1j * np.pi * zones), abs=1e-6)


@pytest.mark.parametrize("radius", [0.1, 0.9, 2.5])
def test_an_aberrated_ring_matches_quadrature(radius):
    def pupil(r):
        return np.exp(-r * r + 40j * r**4)

    def ring(r):
        phase = np.pi * (r * r * (1 - 200 / 500) + radius**2) / (MM * 200)
        return pupil(r) * np.exp(1j * phase) * special.j0(2 * np.pi * r * radius / (MM * 200)) * 2 * np.pi * r

    expected = integrate.quad(ring, 0.2, 1, complex_func=True, limit=500)[0] / (1j * MM * 200)
    field = waves.round_opening(radius, 200, NM, 2, inner_diameter=0.4, curvature=-1 / 500, pupil=pupil)
    assert field == pytest.approx(expected, abs=1e-5)


def test_a_holes_far_field_is_airys():
    sines = np.linspace(1e-6, 1, 500)
    x = np.pi * 0.05 * sines / MM
    amplitude = waves.round_far_field(sines, NM, 0.05) * MM / (np.pi * 0.025**2)
    assert amplitude == pytest.approx(2 * special.j1(x) / x, abs=2e-7)


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: waves.round_opening(0, 1e-3, NM, 100), "aliasing"),
        (lambda: waves.round_opening(0, 100, NM, 1, inner_diameter=2), "inner_diameter"),
        (lambda: waves.round_far_field(1.5, NM, 1), "from -1 to 1"),
        (lambda: waves.straight_edge(0, 0, NM), "above 0"),
    ],
)
def test_the_impossible_is_refused(attempt, reason):
    with pytest.raises(SphlError, match=reason):
        attempt()


def test_the_manual_names_everything_and_prints_what_it_says(capsys):
    page = (Path(__file__).parents[3] / "docs" / "waves.md").read_text(encoding="utf-8")
    public = [*waves.__all__, *(name for name in vars(waves.WaveField) if name[0] != "_")]
    assert [name for name in public if f"`{name}" not in page] == []
    names = {}
    for snippet in re.findall(r"^```python\n(.*?)^```", page, re.M | re.S):
        exec(snippet, names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"  # → (.*)", snippet)
    assert "hole" in names
