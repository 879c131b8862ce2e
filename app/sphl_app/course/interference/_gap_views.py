"""The cross-section of a gap with the rays and phasors at a probe, and the profile of its fringes."""

import numpy as np

from sphl_app.course.interference._gap import Probe
from sphl_app.kit import Axis, Sketch, quantity
from sphl_app.kit.handles import Gesture
from sphl_app.kit.phasors import arrows, circle, xy
from sphl_app.kit.plot import PlotDrawing
from sphl_app.kit.stage import StageDrawing
from sphl_core.arrays import Floats

_TOP, _BOTTOM, _SLANT = 0.85, -0.3, 0.13
_DIAL = 1.6 + 0.32j  # where the phasors stand


def _rays(stage: StageDrawing, x: float, height: float, probe: Probe) -> None:
    """A diagram of the probe's rays. They really lie on one line, and are slanted to be told apart."""
    stage.arrow((x - _SLANT * 1.05, 1.05), (x + _SLANT * 0.42, -0.42), "amber", 2)
    rays = [("1", "blue", height, _SLANT, 0, 10), ("2", "pink", 0, 1.9 * _SLANT, 8, -12)]
    for (name, color, y, slant, aside, rise), arrow, turned in zip(
        rays, probe.arrows, probe.turned, strict=False
    ):
        if arrow:
            start, side = (x - _SLANT * y, y), -1 if x > 0.3 else 1
            end = (start[0] + (1 - y) * slant, 1)
            stage.arrow(start, end, color, 1.75)
            stage.dot(*start, color, 9 if turned else 5, "ring" if turned else "dot")
            stage.label(end, name, color, offset=(aside, 8), size=12)
            if turned:
                stage.label(start, "half turn", color, "right" if side < 0 else "left", (11 * side, rise), 12)


def _dial(stage: StageDrawing, probe: Probe) -> None:
    chain = probe.arrows[:6] * 0.42j / (abs(probe.arrows).sum() or 1)
    joints = _DIAL + np.concatenate([[0], np.cumsum(chain)])
    stage.add(circle(0.42, center=_DIAL), arrows(_DIAL, joints[-1], "amber", 3.5))
    for number, color in enumerate(("blue", "pink")[: len(chain)]):
        stage.add(arrows(joints[number], joints[number + 1], color, 2))
    stage.curve(xy(joints[min(2, len(chain)) :]), "muted", 2)
    stage.label((_DIAL.real, -0.25), "reflected sum", "amber", size=12)


def section(
    sketch: Sketch, places: Floats, gaps: Floats, at: float, probe: Probe, name: str, *, propped: bool = False
) -> None:
    """The glasses across rising `places` (mm), which fill the range −1 to 1 of the view.

    If they are `propped` apart at the far end, the round prop is stretched with the gap.
    """
    half = float(places[-1] - places[0]) / 2
    x, here = (places - places[0]) / half - 1, (at - places[0]) / half - 1
    scale = 0.8 / (float(gaps.max()) + 0.0015)
    under = x + 1j * scale * gaps
    stretched = f"gap stretched {quantity(scale * half, '×', 2)}, rays slanted"
    stage = sketch.stage("section", (-1.1, 2.1, -0.47, 1.17), "At the probe", stretched, unit="")
    stage.curve(xy([*under, 1 + 1j * _TOP, -1 + 1j * _TOP]), "glass", 0, fill=0.16, closed=True)
    stage.region((-1, 1, _BOTTOM, 0), "glass", 0.16)
    if propped:
        turn = np.linspace(0, 2 * np.pi, 37)
        prop = np.stack([1 + 0.04 * np.cos(turn), under[-1].imag / 2 * (1 + np.sin(turn))], 1)
        stage.curve(prop, "green", 1, fill=0.7, closed=True)
    stage.curve(xy(under), "blue", 1.75)
    stage.line((-1, 0), (1, 0), "pink", 1.75)
    _rays(stage, here, float(np.interp(here, x, under.imag)), probe)
    _dial(stage, probe)
    stage.label((-0.9, _TOP - 0.11), name, "blue", "left", size=12)
    stage.label((-0.9, _BOTTOM + 0.11), "flat", "pink", "left", size=12)

    def move(to: Gesture) -> dict[str, float]:
        return {"probe": float(np.interp(to.x, x, places))}

    stage.grip("probe", (here, _BOTTOM), move, "The probe", "ink", "x")
    stage.on_tap(move)


def profile(sketch: Sketch, places: Floats, shares: Floats, at: float, axis: Axis) -> PlotDrawing:
    """`shares` holds the reflected and the transmitted brightness."""
    reflected, transmitted = 100 * shares
    plot = sketch.plot("plot", axis, Axis("share", 0, 105, "%"), "Of the light")
    plot.graph(places, reflected, "amber", 1.75, name="reflected")
    plot.graph(places, transmitted, "violet", 1.75, name="transmitted")
    plot.graph(places, reflected + transmitted, "muted", 1.25, dashed=True, name="sum")
    plot.upright(at, "ink", 1, 0.7)
    return plot


def path_readout(sketch: Sketch, probe: Probe, wavelength: float, *, shown: bool = True) -> None:
    waves = None if probe.difference is None else round(probe.difference * 1e6 / wavelength, 4)
    sketch.readout("path_difference", waves, "Ray 2’s extra path", "λ", color="pink", shown=shown)
