"""A handle stays under the pointer, and a figure's scene reaches the bench unchanged."""

import cmath

import pytest
from drawing import frame_of

from sphl_app.engine.catalog import find_figure
from sphl_app.kit.handles import Gesture
from sphl_app.kit.marks import Handle
from sphl_core.files.data import from_data, to_data

NAMES = ["mirror", "refraction", "build-a-lens", "focus", "spherical-aberration", "prism", "rims", "rainbow"]


def handles(name, controls):
    views = frame_of(name, **controls).views.values()
    return {
        mark.name: mark for view in views for mark in getattr(view, "marks", ()) if isinstance(mark, Handle)
    }


@pytest.mark.parametrize(("name", "controls"), [*((name, {}) for name in NAMES), ("rims", {"rim": "cone"})])
def test_a_handle_follows_the_pointer(name, controls):
    figure = find_figure(name)
    moves = figure.sketch(figure.defaults | controls).moves
    before = handles(name, controls)
    assert before
    for key, handle in before.items():
        x, y = handle.at
        # Some handles ride on a circle, so this step is a small turn about its center.
        center = -88 + 30j if name == "build-a-lens" else 0
        swing = (complex(x, y) - center) * (cmath.exp(0.03j) - 1)
        step = {"xy": (swing.real, swing.imag), "x": (0.05, 0), "y": (0, 0.05)}[handle.axis]
        moved = moves[key](Gesture(x + step[0], y + step[1]))
        after = handles(name, controls | moved)[key].at
        for axis in (0, 1):
            if "xy"[axis] in handle.axis:
                assert after[axis] - handle.at[axis] == pytest.approx(step[axis], rel=0.05), key


@pytest.mark.parametrize("name", [*NAMES, "six-lenses", "achromat"])
def test_the_scene_survives_a_scene_file(name):
    scene = frame_of(name).scene()
    assert from_data(to_data(scene)).scene == scene
