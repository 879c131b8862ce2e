"""The figures at the ends of their controls and during a drag: each number means what it says."""

import math

import pytest
from drawing import frame_of, readouts

from sphl_app.engine.catalog import find_figure
from sphl_app.kit.definition import Quality
from sphl_app.kit.links import complete
from sphl_core.analysis import concentration

SUN = math.sin(math.radians(0.2665))


def dragged(name, /, **controls):
    figure = find_figure(name)
    return {
        each.name: each.value for each in figure.frame(complete(figure, controls), Quality.DRAFT).readouts
    }


@pytest.mark.parametrize(("r2", "loss"), [(-56, 0.04), (-200, 0.03), (-1000, 0.03)])
def test_the_burning_glass_finds_a_distant_focus(r2, loss):
    """The focus, 2|R| behind the curved face, sees the Sun in all of a lens that passes 0.96² of it."""
    found, back = readouts("burning-glass", design="magnifier", r1="flat", r2=r2), -2 * r2
    assert found["screen"] == pytest.approx(back, rel=0.04)
    assert found["temperature"] == pytest.approx(5772 * (0.96**2 * 225 / (225 + back**2)) ** 0.25, rel=loss)


def test_the_burning_glass_measures_its_light_going_forward(monkeypatch):
    """Were optics able to squeeze a beam to half its width at no cost, the figure would show it."""
    honest, crossings = readouts("burning-glass"), concentration.crossings

    class Squeezed:
        def __init__(self, *plane):
            hits = crossings(*plane)
            self.number, self.power, self.y, self.z = hits.number, hits.power, hits.y / 2, hits.z / 2

    monkeypatch.setattr(concentration, "crossings", Squeezed)
    found = readouts("burning-glass")
    assert found["concentration"] == pytest.approx(4 * honest["concentration"])
    assert found["concentration"] > 1 / SUN**2


def test_a_screen_that_cannot_follow_its_slider_says_so():
    assert "touches the lens" in frame_of("burning-glass", shift=-20).note


@pytest.mark.parametrize("acceptance", [4, 8, 20])
def test_a_dragged_concentrator_delivers_only_what_arrives(acceptance):
    assert dragged("concentrator", acceptance=acceptance, angle=0)["delivered"] == 1
    assert dragged("concentrator", acceptance=acceptance, angle=1.02 * acceptance)["delivered"] == 0
    # Unfolded, a cone's exit is a polygon inside a circle about its apex. At this tilt every ray misses it.
    sine = math.sin(math.radians(acceptance))
    wall = math.atan((1 - sine) / ((1 + sine) / math.tan(math.radians(acceptance))))
    tilt = math.degrees(math.asin(sine) + wall) + 0.1
    assert dragged("concentrator", shape="cone", acceptance=acceptance, angle=tilt)["delivered"] == 0


def test_a_guide_that_is_not_filled_says_why_it_falls_short_of_its_aperture():
    assert "steeper rays" in frame_of("numerical-aperture", spread=3).note
    assert not frame_of("numerical-aperture", spread=25, lens=False).note
