"""Every figure keeps the promises, and a figure that is broken on purpose does not."""

from dataclasses import replace

import pytest
from promises import PROMISES

from sphl_app.engine.catalog import find_figure, folders
from sphl_app.kit import Controls, Sketch, figure, follow, slider
from sphl_core import Lens, RaySource, Scene

by_name = {"ids": lambda promise: promise.__name__}


@pytest.mark.parametrize("name", [name for name in folders() if name != "bench"])
@pytest.mark.parametrize("promise", PROMISES, **by_name)
def test_every_figure(promise, name):
    promise(find_figure(name))


class Settings(Controls):
    height = slider("Ray", 4, -9, 9, "mm")
    index = slider("Index", 1.5, 1, 2)


def half_ball(fault):
    @figure(Settings, "A half ball", "Drag the ray.")
    def draw(s: Settings, sketch: Sketch) -> None:
        stage = sketch.stage("scene", (-14, 34, -12, 12))
        lens = Lens(r1=10, thickness=10, material=1.5 if fault == "dead control" else s.index)
        scene = Scene([lens], [RaySource(position=(-10, s.height, 0))], depth=3)
        light = sketch.trace(scene)
        if fault == "another scene":
            light = follow(replace(scene, elements=[replace(lens, material=s.index + 0.01)]))
        stage.elements(lens)
        stage.rays(light)
        if fault == "rays by hand":
            stage.lines([(-10, 0, 10, 0)], rays=True)
        stage.dot({"out of view": 100, "not finite": float("nan")}.get(fault, 0), 0)
        moves = {"stuck handle": lambda _: {}, "reversed handle": lambda to: {"height": 2 * s.height - to.y}}
        if fault in moves:
            stage.grip("ray", (-10, s.height), moves[fault], "The ray", "amber", "y")
        else:
            stage.handle("height", lambda y: (-10, 3 * y - 8 if fault == "loose handle" else y))

    return draw


@pytest.mark.parametrize("promise", PROMISES, **by_name)
def test_a_sound_figure_passes(promise):
    promise(half_ball(""))


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("dead control", "index is offered, and changes nothing"),
        ("out of view", "is out of view"),
        ("not finite", "is not finite"),
        ("stuck handle", "does not follow"),
        ("reversed handle", "runs away"),
        ("loose handle", "leaves its object"),
        ("another scene", "a ray that its scene does not give"),
        ("rays by hand", "rays that were not traced"),
    ],
)
def test_a_broken_figure_fails(fault, complaint):
    with pytest.raises(AssertionError, match=complaint):
        [promise(half_ball(fault)) for promise in PROMISES]
