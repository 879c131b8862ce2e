"""Waves as turning arrows: two of them, and then many."""

import math

import numpy as np

from sphl_app.course.interference._drawing import circle, turning, turning_arrow, xy
from sphl_app.kit.controls import Controls, count, slider
from sphl_app.kit.definition import Figure, Layout, Quality
from sphl_app.kit.frame import Frame, Readout
from sphl_app.kit.marks import Curve, Handle, Label, Lines, Mark, Points, Swing
from sphl_app.kit.quantities import quantity, round_up
from sphl_app.kit.views import Axis, Plot, Stage
from sphl_core.arrays import Complexes, Floats

START, END, PERIOD = 1.25, 3.95, 1.35  # of the drawn waves, in radii of the circle


class Settings(Controls):
    phase = slider(
        "Phase step", 70, -360, 360, "°", color="pink", stops=[(-180, ""), (0, "in step"), (180, "opposed")]
    )
    ratio = slider("Amplitude ratio", 1, 0, 1, "×", color="pink")
    waves = count("Waves", 2, 1, 12, color="blue")


def _arrows(controls: Settings, phase: Floats) -> Complexes:
    """Each wave is the one before, scaled by the ratio and delayed by the phase step. Shaped (..., waves)."""
    order = np.arange(controls.waves)
    return np.asarray(controls.ratio**order * np.exp(1j * np.radians(phase)[..., None] * order))


def _wave(arrow: complex, color: str, width: float, opacity: float = 1) -> Curve:
    """The wave whose left end is as high as the arrow's tip."""
    x = np.linspace(START, END, 91)
    heights = -1j * arrow * np.exp(2j * np.pi * (x - START) / PERIOD)
    return Curve(xy(x), color, width, opacity, swings=[Swing(np.stack([0 * heights, heights], 1))])


def _scene(chain: Complexes) -> Stage:
    chain = chain * np.exp(0.35j) / abs(chain).sum()
    joints = np.concatenate([[0], np.cumsum(chain)])
    total, many = complex(joints[-1]), len(chain) > 2
    level = np.array([[total, -1j * total, 0, -1j * total]])
    marks: list[Mark] = [
        circle(1),
        Lines([(-1, 0, END, 0), (0, -1, 0, 1), (START, -1, START, 1)], "faint", 1),
        Lines([(0, 0, START, 0)], "amber", 1, 0.7, dashed=True, swings=[Swing(level)]),
        turning_arrow({}, {1: total}, "amber", 4),
    ]
    for number, arrow in enumerate(chain):
        color = ("blue", "pink")[number % 2]
        marks += [
            _wave(arrow, color, 1.25 if many else 2, 0.7 if many else 1),
            turning_arrow({1: joints[number]}, {1: joints[number + 1]}, color, 2 if many else 2.5),
        ]
    marks += [
        _wave(total, "amber", 3.5),
        Points([(START, 0)], "amber", 9, swings=[Swing(turning([total]) * [0, 1])]),
    ]
    names = ("odd waves", "even waves") if many else ("first wave", "second wave")
    key = [*list(zip(names, ("blue", "pink"), strict=True))[: len(chain)], ("sum, drawn thick", "amber")]
    marks += [Label((START + 0.4 + 0.9 * place, -1.17), *each) for place, each in enumerate(key)]
    marks.append(Label((0, -1.17), "arrows, head to tail"))
    return Stage(marks, (-1.15, 4.1, -1.3, 1.15), unit="")


def _series(controls: Settings) -> float:
    """The squared size of a geometric series, in closed form."""
    step = controls.ratio * np.exp(1j * math.radians(controls.phase))
    if abs(1 - step) < 1e-7:
        return float(controls.waves**2)
    return round(float(abs((1 - step**controls.waves) / (1 - step)) ** 2), 12)


def draw(controls: Settings, _quality: Quality) -> Frame:
    chain, steps = _arrows(controls, np.array(controls.phase)), np.linspace(-360, 360, 721)
    amplitude = round(float(abs(chain.sum())), 12)
    curve, apart = abs(_arrows(controls, steps).sum(1)) ** 2, float((abs(chain) ** 2).sum())
    plot = Plot(
        [
            Curve(xy(steps + 1j * curve), "amber", 2.25, name="together"),
            Lines([(-360, apart, 360, apart)], "muted", 1.25, dashed=True, name="apart"),
            Handle("phase", (controls.phase, amplitude**2), "The phase step", "pink", "x"),
        ],
        Axis("phase step", -360, 360, "°"),
        Axis("intensity", 0, round_up(1.05 * controls.waves**2)),
        "Intensity",
        tap="phase",
    )
    return Frame(
        {"scene": _scene(chain), "intensity": plot},
        [
            Readout("amplitude", amplitude, "Length of the sum", "×", color="amber"),
            Readout("intensity", amplitude**2, "Intensity", "×", _series(controls), color="amber"),
            Readout("apart", apart, "Intensities added separately", "×"),
        ],
        f"A chain of {controls.waves} turning arrows, each {quantity(controls.phase, '°')} behind the one "
        f"before, adds up to an arrow {quantity(amplitude)} times as long as the first.",
        "Lengths and intensities count in those of the first wave. The circle is the longest possible sum.",
        idle=["phase", "ratio"] if controls.waves == 1 else ["phase"] * (not controls.ratio),
    )


FIGURE = Figure(
    "phasors",
    "Adding waves is adding arrows",
    "Delay the second wave and watch the sum shrink to nothing, then add more waves.",
    Settings,
    draw,
    Layout(("scene intensity",), (2.2, 1), aspect=2.9),
    {"phase": lambda _, to: {"phase": to.x}},
)
