import math

import numpy as np
import pytest
from core.specimens import reference

import sphl_core as sphl


@pytest.mark.parametrize("case", reference("textbook", "ball_lens"))
def test_ball_lenses(case):
    ball = sphl.Ball(radius=case["radius"], material=case["n"])
    found = sphl.paraxial(sphl.Scene([ball], medium=case["n_outside"]))
    assert (found.focal_length, found.back_focal_distance) == pytest.approx(
        (case["efl"], case["bfd"]), abs=1e-8
    )


@pytest.mark.parametrize("case", reference("textbook", "prism"))
def test_the_least_deviation_of_prisms(case):
    prism = sphl.Prism(apex_angle=case["apex_angle"], material=case["n"])
    target = np.array([-2.5 * math.tan(math.radians(case["apex_angle"] / 2)), 10])
    best, reach = 20.0, 35.0  # all these rays arrive from outside the first face
    for _ in range(5):
        angles = np.radians(best + np.linspace(-reach, reach, 41))
        heading = np.stack([np.cos(angles), np.sin(angles)], 1)
        tree = sphl.trace(prism, sphl.Rays.of(target - heading, heading, jones=(1, 0)), ghosts=False)
        out = (tree.fate == sphl.Fate.ESCAPED) & (tree.meetings == 2) & tree.meets(0, "second")[tree.parent]
        entered = angles[tree.root[out]]
        deviation = np.degrees(entered - np.arctan2(tree.direction[out, 1], tree.direction[out, 0]))
        best, reach = np.degrees(entered[deviation.argmin()]), reach / 15
    assert deviation.min() == pytest.approx(case["minimum_deviation"], abs=1e-8)
