"""Ghosts and the light that meets a rim."""

import math

import numpy as np
import pytest
from drawing import frame_of, readouts

SHARES = ("direct", "ghosts", "stray", "absorbed", "cut")


def test_the_papers_example():
    got = readouts("rims", example="paper")
    assert got["edge_places"] == pytest.approx([-23.626017, 23.959441], abs=1e-6)
    assert got["edge_radii"] == pytest.approx([33.125492, 20.375006], abs=1e-6)
    assert got["absorbed"] == pytest.approx(1 / 3, abs=0.015)
    assert frame_of("rims", example="paper").chosen == {"example": "paper"}
    assert frame_of("rims", example="paper", thickness=40).chosen == {"example": ""}


def test_a_plate_loses_the_strip_that_refracts_onto_its_rim():
    plate = {"r1": "flat", "r2": "flat", "thickness": 40, "rim_radius": 20, "material": 1.5, "tilt": 30}
    i = math.radians(30)
    r = math.asin(math.sin(i) / 1.5)
    reflected = np.array([math.sin(i - r) / math.sin(i + r), math.tan(i - r) / math.tan(i + r)]) ** 2
    black, clear = (readouts("rims", opaque=opaque, **plate) for opaque in (True, False))
    strip = 40 * math.tan(r) / 40
    assert black["direct"] == pytest.approx((1 - strip) * np.mean((1 - reflected) ** 2), abs=1e-3)
    # On each further crossing, another such strip of the reflected light reaches the rim.
    lost = (1 - reflected) * (strip + strip * reflected + (1 - 2 * strip) * reflected**2)
    assert black["absorbed"] == pytest.approx(lost.mean(), abs=1e-3)
    assert (black["stray"], clear["absorbed"]) == (0, 0)
    assert clear["stray"] + clear["cut"] == pytest.approx(black["absorbed"] + black["cut"])


@pytest.mark.parametrize(
    ("controls", "share", "stated"),
    [
        ({}, "stray", 0.106),
        ({"opaque": True}, "absorbed", 0.106),
        ({"tilt": 0}, "stray", 0),
        ({"example": "paper", "opaque": False}, "stray", 0.339),
        ({"example": "paper", "widens": True}, "absorbed", 0),
        ({"example": "paper", "widens": True, "tilt": 20}, "absorbed", 0.0125),
    ],
)
def test_the_shares_that_the_chapter_states_are_all_of_the_light(controls, share, stated):
    got = readouts("rims", **controls)
    assert sum(got[name] for name in SHARES) == pytest.approx(1, abs=1e-12)
    assert got[share] == pytest.approx(stated, abs=1e-3)


@pytest.mark.parametrize(("material", "index"), [("N-SK16", 1.6203), (2.4, 2.4)])
def test_the_axial_ghosts_are_a_geometric_series(material, index):
    got = readouts("lens", material=material, height=0, beam=False, depth=3)["outputs"]
    r = ((index - 1) / (index + 1)) ** 2
    assert got == pytest.approx([r, (1 - r) ** 2, (1 - r) ** 2 * r, (1 - r) ** 2 * r**2], rel=1e-3)


def test_the_ghosts_that_the_chapter_follows():
    ray = {"beam": False, "polarization": "unpolarized", "height": 8}
    assert readouts("lens", depth=3, **ray)["outputs"] == pytest.approx([0.056, 0.89, 0.05, 0.003], rel=0.03)
    rows = frame_of("lens", **ray | {"height": 18}).views["power"].rows
    assert [row.label for row in rows[:3]] == ["Out₀", "Out₁", "Out₃"]
