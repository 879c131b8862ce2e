import math

import numpy as np
import pytest

import sphl_core as sphl
from sphl_core.geometry.extrusion import area

NOTCHED = [(0, 30), (0, -30), (14, -30), (14, 30), (10, 30), (10, -25), (4, -25), (4, 30)]
WINDINGS = pytest.mark.parametrize("points", [NOTCHED, NOTCHED[::-1], [*NOTCHED, NOTCHED[0]]])


@WINDINGS
def test_a_ray_crosses_both_arms_of_a_notch(points):
    tree = sphl.trace(sphl.Polygon(points=points, material=1.5), sphl.Rays.of((-1, 0), (4, 3)), ghosts=False)
    assert tree.meetings[-1] == 4
    assert tree.start[-1] == pytest.approx([14, 7 * 0.75 + 8 * math.tan(math.asin(0.4)), 0])


@WINDINGS
def test_it_is_drawn_whole_and_its_faces_are_named_in_order(points):
    polygon = sphl.Polygon(points=points, width=10)
    (loop,) = sphl.outlines(polygon)
    assert area(loop.points) == pytest.approx(14 * 60 - 6 * 55)
    first = next(stroke for stroke in loop.strokes if stroke.face == "1")
    assert sorted(map(tuple, first.points.tolist())) == sorted(points[:2])
    volume = 0
    for facets in sphl.meshes(polygon):
        a, b, c, d = facets.corners.transpose(1, 0, 2)
        assert (np.cross(c - a, d - b) * facets.normals[:, 0]).sum(axis=1).min() > 0
        volume += (np.cross(c - a, d - b) * a).sum() / 6
    assert volume == pytest.approx(5100)


@pytest.mark.parametrize(
    ("start", "first"), [((-1, 29), math.inf), ((3, -24), 6 * 2**0.5)], ids=["convex", "reflex"]
)
def test_a_ray_that_only_touches_a_corner_passes_it(start, first):
    rays = sphl.Rays.of(start, (1, 1) if first == math.inf else (1, -1))
    assert sphl.trace(sphl.Polygon(points=NOTCHED), rays, depth=0).length[0] == pytest.approx(first)


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ([(0, 0), (1, 1), (1, 0), (0, 1)], "Sides 1 and 3 of the polygon cross"),
        ([(0, 0), (1, 0), (2, 0)], "cross or touch"),
        ([(0, 0), (1, 0), (1, 0)], "3 different points"),
        ([(0, 0), (1, 0), (1, 1, 1)], "plane z = 0"),
    ],
)
def test_impossible_outlines_are_refused(points, words):
    with pytest.raises(sphl.SphlError, match=words):
        sphl.Polygon(points=points)
