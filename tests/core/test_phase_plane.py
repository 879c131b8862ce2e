"""Rays as points of the phase plane, and sources that fill a window."""

import math

import numpy as np
import pytest

from sphl_core import Aperture, Block, LambertianSource, Scene, Screen
from sphl_core.analysis.patches import grid_area, in_line_area, rays_at
from sphl_core.analysis.paths import follow


def test_light_with_a_lead_starts_early_and_fills_its_window():
    source = LambertianSource(position=(5, 0, 0), height=4, half_angle=60, lead=30, count=200)
    light = follow(Scene([Screen(position=(5, 0, 0), height=4)], [source]))
    assert light.absorbed.share == pytest.approx(1)
    assert light.length == pytest.approx(30)


def test_each_ray_has_a_place_until_it_is_stopped():
    stop = Aperture(position=(8, 0, 0), height=100, opening=4)
    light = follow(Scene([stop]), rays_at([0, -6, 1], [0.6, 0.6, 0]))
    assert light.reaching(stop).has_ray.tolist() == [True, False, False]
    assert light.places(12) == pytest.approx(np.array([[np.nan] * 2, [3, 0.6], [1, 0]]), nan_ok=True)


def test_segments_are_alike_if_they_came_the_same_way():
    light = follow(Scene([Block(position=(5, 0, 0), height=10)]), rays_at([0, 2, 30], 0))
    assert light.like(light.numbered([0]).through(2)).has_ray.tolist() == [True, True, False]
    assert len(light.like(light.numbered([0]).through(2))) == 2


def test_a_grid_loses_the_cells_round_a_missing_point():
    grid = np.indices((5, 5)).reshape(2, -1).T * (2.0, 0.1)
    assert grid_area(grid) == pytest.approx(16 * 0.2)
    grid[12] = np.nan
    assert grid_area(grid) == pytest.approx(12 * 0.2)


def test_two_openings_pass_what_crossed_strings_give():
    found = in_line_area([(0, 6), (8, 6)], 0.6)
    assert found == pytest.approx(2 * (math.hypot(8, 6) - 8), rel=1e-4)
