"""The cross-section of a gap with the rays and phasors at a probe, and the profile of its fringes."""

from typing import Literal

import numpy as np

from sphl_app.course.interference._drawing import arrows, circle, xy
from sphl_app.course.interference._gap import Probe
from sphl_app.kit.frame import Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points
from sphl_app.kit.quantities import quantity
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.arrays import Floats

_TOP, _BOTTOM, _SLANT = 0.85, -0.3, 0.13
_DIAL = 1.6 + 0.32j  # where the phasors stand


def _rays(x: float, height: float, probe: Probe) -> list[Mark]:
    """Slanted, so that rays which really lie on one line can be told apart."""
    upper, lower = complex(x - _SLANT * height, height), complex(x, 0)
    marks: list[Mark] = [
        arrows(complex(x - _SLANT * 1.05, 1.05), complex(x + _SLANT * 0.42, -0.42), "amber", 2)
    ]
    for start, name, color, arrow, turned in zip(
        (upper, lower), "12", ("blue", "pink"), probe.arrows, probe.turned, strict=False
    ):
        if arrow:
            end = start + (1.0 - start.imag) * complex(_SLANT * (1 if name == "1" else 1.9), 1)
            marks += [
                arrows(start, end, color, 1.75),
                Points(xy([start]), color, 9 if turned else 5, shape="ring" if turned else "dot"),
                Label((end.real, end.imag), name, color, offset=(8 if name == "2" else 0, 8), size=12),
            ]
            if turned:
                side = -1 if x > 0.3 else 1
                align: Literal["left", "right"] = "right" if side < 0 else "left"
                drop = -12 if name == "2" else 10
                marks.append(
                    Label((start.real, start.imag), "half turn", color, align, (11 * side, drop), 12)
                )
    return marks


def _dial(probe: Probe) -> list[Mark]:
    chain = probe.arrows[:6] * 0.42j / (abs(probe.arrows).sum() or 1)
    joints = _DIAL + np.concatenate([[0], np.cumsum(chain)])
    marks: list[Mark] = [circle(0.42, center=_DIAL), arrows(_DIAL, joints[-1], "amber", 3.5)]
    for number, color in enumerate(("blue", "pink")[: len(chain)]):
        marks.append(arrows(joints[number], joints[number + 1], color, 2))
    return [
        *marks,
        Curve(xy(joints[min(2, len(chain)) :]), "muted", 2),
        Label((_DIAL.real, -0.25), "reflected sum", "amber", size=12),
    ]


def section(
    places: Floats, gaps: Floats, at: float, probe: Probe, name: str, *, propped: bool = False
) -> Stage:
    """The glasses across rising `places` (mm), which fill the range −1 to 1 of the view.

    If they are `propped` apart at the far end, the round prop is stretched with the gap.
    """
    half = float(places[-1] - places[0]) / 2
    x, here = (places - places[0]) / half - 1, (at - places[0]) / half - 1
    scale = 0.8 / (float(gaps.max()) + 0.0015)
    under = x + 1j * scale * gaps
    marks: list[Mark] = [
        Curve(xy([*under, 1 + 1j * _TOP, -1 + 1j * _TOP]), "glass", 0, fill=0.16, closed=True),
        Curve([(-1, 0), (1, 0), (1, _BOTTOM), (-1, _BOTTOM)], "glass", 0, fill=0.16, closed=True),
        Curve(xy(under), "blue", 1.75),
        Lines([(-1, 0, 1, 0)], "pink", 1.75),
        *_rays(here, float(np.interp(here, x, under.imag)), probe),
        *_dial(probe),
        Label((-0.9, _TOP - 0.11), name, "blue", "left", size=12),
        Label((-0.9, _BOTTOM + 0.11), "flat", "pink", "left", size=12),
        Handle("section", (here, _BOTTOM), "The probe", "ink", "x"),
    ]
    if propped:
        turn = np.linspace(0, 2 * np.pi, 37)
        prop = np.stack([1 + 0.04 * np.cos(turn), under[-1].imag / 2 * (1 + np.sin(turn))], 1)
        marks.insert(2, Curve(prop, "green", 1, fill=0.7, closed=True))
    stretched = f"gap stretched {quantity(scale * half, '×', 2)}, rays slanted"
    return Stage(marks, (-1.1, 2.1, -0.47, 1.17), "At the probe", stretched, unit="", tap="section")


def profile(places: Floats, shares: Floats, at: float, axis: Axis) -> Plot:
    """`shares` holds the reflected and the transmitted brightness."""
    reflected, transmitted = 100 * shares
    marks: list[Mark] = [
        Curve(np.stack([places, reflected], 1), "amber", 1.75, name="reflected"),
        Curve(np.stack([places, transmitted], 1), "violet", 1.75, name="transmitted"),
        Curve(np.stack([places, reflected + transmitted], 1), "muted", 1.25, dashed=True, name="sum"),
        Lines([(at, 0, at, 105)], "ink", 1, 0.7),
    ]
    return Plot(marks, axis, Axis("share", 0, 105, "%"), "Of the light", tap="probe")


def path_readout(probe: Probe, wavelength: float) -> Readout:
    waves = None if probe.difference is None else round(probe.difference * 1e6 / wavelength, 4)
    return Readout("path_difference", waves, "Ray 2’s extra path", "λ", color="pink")
