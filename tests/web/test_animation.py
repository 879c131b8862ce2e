"""Figures as GIFs."""

import io
import math
from urllib.error import HTTPError
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image, ImageSequence

from sphl_app.cli import main
from sphl_app.kit.frame import Frame
from sphl_app.kit.marks import Curve, Swing
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_app.render.steady import loop_of, steady
from sphl_app.render.still import Window
from sphl_app.web import animation, gif
from sphl_core.errors import SphlError


def frames_of(data):
    return [
        np.asarray(each.convert("L"), float) for each in ImageSequence.Iterator(Image.open(io.BytesIO(data)))
    ]


def steps(frames):
    """How much changes from each frame to the next, and from the last to the first."""
    return [abs(one - other).mean() for one, other in zip(frames, [*frames[1:], frames[0]], strict=True)]


def test_a_sweep_goes_there_and_back(tmp_path, monkeypatch):
    monkeypatch.setattr(animation, "STEPS", 4)
    assert main(["export", "fresnel", "angle=10:80", "-o", str(tmp_path / "f.gif")]) == 0
    picture, frames = Image.open(tmp_path / "f.gif"), frames_of((tmp_path / "f.gif").read_bytes())
    assert (picture.width, picture.info["loop"], len(frames)) == (1600, 0, 6)
    assert min(steps(frames)) > 0
    assert np.array_equal(frames[1:3], frames[:3:-1])


def test_a_figure_that_moves_by_itself_loops(monkeypatch):
    monkeypatch.setattr(animation, "ZOOM", 0.25)
    *within, around = steps(frames_of(animation.animate("phasors", [])))
    assert min(within) * 0.8 < around < max(within) * 1.2


def test_motion_that_never_repeats_fades_into_its_start():
    pictures = gif.closed([Image.new("RGB", (2, 2), (10 * n,) * 3) for n in range(25)])
    assert max(steps([np.asarray(each, float) for each in pictures])) < 30


def test_beats_come_full_circle():
    swings = [Swing([(0, 1)], frequency) for frequency in (0, 1, 1.5)]
    frame = Frame({"scene": Stage([Curve([(0, 0)], swings=swings)], (0, 1, 0, 1))}, [], "")
    assert loop_of(frame) == (3, pytest.approx(4 * math.pi))


def test_views_hold_still():
    frames = [
        Frame({"a": Stage([], (-n, 1, 0, 3 - n)), "b": Plot([], Axis("x", n, 0), Axis("y", 0, n))}, [], "")
        for n in (1, 2)
    ]
    held = {"a": Stage([], (-2, 1, 0, 2)), "b": Plot([], Axis("x", 2, 0), Axis("y", 0, 2))}
    assert [each.views for each in steady(frames)] == [held, held]


def test_a_shape_far_outside_its_view_keeps_its_slope_inside():
    line = Window((0, 0, 100, 100), (0, 1, 0, 1)).hemmed(np.array([(-1000.0, -500), (1000, 500)]), 0)
    assert np.unique(line.round(9), axis=0).tolist() == [[0, 0], [100, 50], [100, 100]]


def test_a_busy_picture_loses_colors_and_frames_before_it_loses_sharpness(monkeypatch):
    noise = np.random.default_rng(1).integers(0, 256, (24, 40, 100, 3), np.uint8)
    monkeypatch.setattr(gif, "MOST_BYTES", 60_000)
    data = gif.encode_gif([Image.fromarray(each) for each in noise], 0.05, False)
    assert len(data) < 60_000
    assert Image.open(io.BytesIO(data)).size == (100, 40)


@pytest.mark.parametrize(
    ("words", "cause"),
    [("lens -o f.gif", "Give a control a range"), ("lens r1=40:80 -o f.png", "must end in .gif")],
)
def test_mistakes_are_named(capsys, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["export", *words.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_server_gives_up_on_long_work():
    with pytest.raises(SphlError, match="too long for the server"):
        animation.animate_within("lens", [("r1", "40:80")], -1)


def test_the_server_makes_one(site):
    with urlopen(site + "animation/lens", b"depth=1:2&theme=light") as reply:
        assert reply.headers["Content-Type"] == "image/gif"
        first, _ = frames_of(reply.read())
    assert first.mean() > 200
    with pytest.raises(HTTPError, match="400"):
        urlopen(site + "animation/lens", b"depth=1:2000")
