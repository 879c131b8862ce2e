import math

import numpy as np
import pytest

from sphl_core.errors import SphlError
from sphl_core.light.polarization import stokes
from sphl_core.sources.shapes import SOURCES, Beam, LambertianSource, Pattern, PointSource, RaySource

BUNDLES = [Beam, PointSource, LambertianSource]


@pytest.mark.parametrize("kind", BUNDLES)
@pytest.mark.parametrize("planar", [True, False])
@pytest.mark.parametrize("pattern", Pattern)
def test_a_bundle_shares_its_power_among_transverse_rays(kind, planar, pattern):
    source = kind(
        position=(1, 2), direction=(3, 4), count=90, planar=planar, pattern=pattern, power=2,
        wavelength=[450, 650], weights=[1, 3],
    )  # fmt: skip
    rays = source.rays()
    assert len(rays) == 2 * source.ray_count == 2 * (rays.number.max() + 1)
    assert rays.power[rays.wavelength == 450].sum() == pytest.approx(0.5)
    assert rays.power[rays.wavelength == 650].sum() == pytest.approx(1.5)
    assert np.linalg.norm(rays.direction, axis=1) == pytest.approx(1)
    assert (rays.direction * rays.field).sum(1) == pytest.approx(0)
    assert (rays.origin - (1, 2, 0)) @ (3, 4, 0) == pytest.approx(0)
    assert planar == (not rays.origin[:, 2].any() and not rays.direction[:, 2].any())
    assert np.array_equal(rays.direction, source.rays().direction)


@pytest.mark.parametrize(
    ("source", "mean_cosine"),
    [
        (PointSource(half_angle=90, count=4000), 2 / math.pi),
        (PointSource(half_angle=90, count=4000, planar=False), 1 / 2),
        (PointSource(half_angle=180, count=4000, planar=False), 0),
        (LambertianSource(count=4000), math.pi / 4),
        (LambertianSource(count=4000, planar=False), 2 / 3),
    ],
)
def test_directions_follow_their_law(source, mean_cosine):
    assert source.rays().direction.mean(0) == pytest.approx([mean_cosine, 0, 0], abs=1e-3)


@pytest.mark.parametrize(
    ("shape", "variances"),
    [({}, [3, 0]), ({"planar": False}, [2.25, 2.25]), ({"planar": False, "width": 12}, [3, 12])],
)
def test_a_beam_is_evenly_lit(shape, variances):
    assert Beam(height=6, count=4000, **shape).rays().origin[:, 1:].var(0) == pytest.approx(
        variances, rel=2e-3
    )


def test_the_seed_picks_the_random_rays():
    one, two = (LambertianSource(pattern="random", seed=seed).rays().origin for seed in (1, 2))
    assert not np.isin(one[:, 1], two[:, 1]).any()


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ({}, [1, 0, 0, 0]),
        ({"polarization": 0}, [1, 1, 0, 0]),
        ({"polarization": 45}, [1, 0, 1, 0]),
        ({"field": (7, 0, 1)}, [1, -1, 0, 0]),
        ({"ellipticity": 45}, [1, 0, 0, 1]),
        ({"polarization": 30, "ellipticity": -15, "polarized": 0.4}, [1, 0.1 * 3**0.5, 0.3, -0.2]),
    ],
)
def test_any_polarization(state, expected):
    rays = RaySource(**state).rays()
    assert stokes(rays.direction, rays.field).sum(0) == pytest.approx(expected)
    assert len(set(rays.coherence)) == len(rays)


def test_phase_turns_the_field():
    assert RaySource(field=(0, -1, 0), phase=90, power=4).rays().field[0] == pytest.approx([0, -2j, 0])


@pytest.mark.parametrize("kind", SOURCES.values())
@pytest.mark.parametrize(
    ("values", "word"),
    [
        ({"wavelength": []}, "wavelength"),
        ({"wavelength": -1}, "wavelength"),
        ({"weights": [1, 2]}, "weights"),
        ({"weights": [0]}, "weights"),
        ({"field": (2, 0, 0)}, "across"),
        ({"field": (0, 1, 0), "polarization": 3}, "not both"),
        ({"power": math.nan}, "power"),
    ],
)
def test_refusals_name_the_cause(kind, values, word):
    with pytest.raises(SphlError, match=word):
        kind(**values)


def test_too_many_rays_are_refused_before_any_is_made():
    with pytest.raises(SphlError, match="1,000,000"):
        Beam(count=600_000, wavelength=[500, 600])
