"""The 3D view and the lens that is seen in it."""

import math

import numpy as np
import pytest
from drawing import frame_of, readouts

from sphl_app.engine.catalog import find_figure
from sphl_app.kit.handles import Gesture
from sphl_app.kit.marks import Curve, Facets, Handle
from sphl_app.kit.solids import scenery, solid_marks
from sphl_app.kit.space import Camera, electric_vectors, wave_along
from sphl_core.analysis.planes import crossings
from sphl_core.analysis.spots import spot
from sphl_core.elements.blocks import Block
from sphl_core.elements.lens import CylinderRim, Lens
from sphl_core.elements.round import Ball
from sphl_core.tracing.tracer import trace


def strokes(marks):
    return np.concatenate([np.reshape(each.points, (-1, 2, 2)) for each in marks if isinstance(each, Curve)])


def area(marks, color):
    quads = np.concatenate(
        [each.corners for each in marks if isinstance(each, Facets) and each.color == color]
    )
    (ax, ay), (bx, by) = (quads[:, 2] - quads[:, 0]).T, (quads[:, 3] - quads[:, 1]).T
    return abs(ax * by - ay * bx).sum() / 2


@pytest.mark.parametrize(
    ("azimuth", "elevation", "seen", "near"),
    [(0, 0, (1, 2), 3), (90, 0, (-3, 2), 1), (-90, 0, (3, 2), -1), (0, 90, (1, -3), 2)],
)
def test_the_named_views(azimuth, elevation, seen, near):
    camera = Camera(azimuth, elevation, center=(5, 5, 5))
    assert camera.at((6, 7, 8)) == pytest.approx(seen)
    assert camera.nearness((6, 7, 8)) == pytest.approx(near)


def test_a_block_shows_each_edge_once_for_each_face():
    camera = Camera(-35, 20)
    behind, in_front = solid_marks(camera, Block(thickness=10, height=20, width=30))
    assert len(strokes(behind)) == len(strokes(in_front)) == 12
    shadow = abs(camera.axes[2]) @ (20 * 30, 10 * 30, 10 * 20)
    assert area(behind, "glass") == pytest.approx(shadow)
    assert area(in_front, "glass") == pytest.approx(shadow)


def test_a_ball_has_a_round_silhouette_and_no_seam():
    camera = Camera(63, -28, center=(100, 0, 40))
    outline = strokes(solid_marks(camera, Ball(position=(100, 0, 40), radius=8)).in_front)
    assert np.linalg.norm(outline, axis=2) == pytest.approx(8, rel=0.005)
    assert np.linalg.norm(np.diff(outline, axis=1), axis=2).sum() == pytest.approx(16 * math.pi, rel=0.005)


def test_the_edges_of_a_lens_are_its_rim_circles():
    lens = Lens(r1=50, r2=-50, thickness=10, rim=CylinderRim(12.5))
    behind, in_front = solid_marks(Camera(90, 0), lens)
    assert np.linalg.norm(strokes([*behind, *in_front]), axis=2) == pytest.approx(12.5)


def test_nearer_elements_are_painted_later():
    solids = [(Ball(position=(20, 0, 0)), "pink"), (Ball(position=(-20, 0, 0)), "blue")]
    assert [scenery(Camera(turn, 0), solids).in_front[-1].color for turn in (60, -60)] == ["pink", "blue"]
    assert scenery(Camera(0, 0), []) == ([], [])


def test_a_drawn_wave_travels_forward():
    _, tips = electric_vectors(Camera(0, 0), *wave_along((0, 0, 0), (12, 0, 0), (0, 2, 0), 12), "amber")
    quarter_later = (tips.swings[0].amplitude * np.exp(-0.5j * np.pi)).real
    assert quarter_later[:, 1] == pytest.approx(2 * np.sin(2 * np.pi * tips.points[:, 0] / 12))


@pytest.mark.parametrize("depth", [0, 1, 3])
def test_every_output_keeps_the_skewness(depth):
    found = readouts("lens-3d", tilt=12, side=5, height=3, depth=depth)
    assert found["skewness"] == pytest.approx(-5 * math.sin(math.radians(12)))


def test_a_narrow_beam_focuses_where_the_thick_lens_formula_says():
    n, r1, r2, thickness = 1.5, 42, -58, 17
    focal = 1 / ((n - 1) * (1 / r1 - 1 / r2 + (n - 1) * thickness / (n * r1 * r2)))
    focus = thickness / 2 + focal * (1 - (n - 1) * thickness / (n * r1))
    found = readouts("lens-3d", material=n, tilt=0, beam_width=1, plane=30)
    assert found["best_focus"] == pytest.approx(focus, abs=0.01)
    assert found["spot_size"] == pytest.approx(0.5 * (focus - 30) / focal / 2**0.5, rel=0.001)


def test_the_scene_for_the_bench_makes_the_same_spot():
    frame = frame_of("lens-3d", plane=60)
    beam = crossings(trace(frame.scene(), ghosts=False), 60)
    assert spot(beam[beam.source == 0]).size == pytest.approx(frame.readouts[0].value)


@pytest.mark.parametrize("source", ["parallel", "point"])
def test_handles_follow_the_pointer(source):
    figure, wanted = find_figure("lens-3d"), {"height": -4, "side": 11, "plane": 55}
    marks = frame_of("lens-3d", source=source, **wanted).views["scene"].marks
    moved = {}
    for handle in (mark for mark in marks if isinstance(mark, Handle)):
        moved |= figure.sketch(figure.defaults | {"source": source}).moves[handle.name](Gesture(*handle.at))
    assert moved == pytest.approx(wanted, abs=2e-3)  # finer than the step that a dragged value is rounded to
