"""Frames made fit to follow one another: a view that holds still, and a stretch of phase that repeats."""

import math
from collections.abc import Sequence
from dataclasses import replace

from sphl_app.kit.frame import Frame
from sphl_app.kit.marks import Waves
from sphl_app.kit.views import Axis, Pane, Plot, Stage

MOST_PERIODS = 5


def _span(ends: Sequence[Sequence[float]]) -> tuple[float, float]:
    """One that holds them all, and runs the way that the first does."""
    low, high = min(map(min, ends)), max(map(max, ends))
    return (low, high) if ends[0][0] <= ends[0][1] else (high, low)


def _widest_axis(axis: Axis, others: Sequence[Axis]) -> Axis:
    alike = [each for each in others if (each.unit, each.log) == (axis.unit, axis.log)]
    low, high = _span([(each.low, each.high) for each in alike])
    return replace(axis, low=low, high=high)


def _widest(view: Pane, others: Sequence[Pane]) -> Pane:
    if isinstance(view, Stage):
        extents = [each.extent for each in others if isinstance(each, Stage) and each.unit == view.unit]
        across, up = _span([each[:2] for each in extents]), _span([each[2:] for each in extents])
        return replace(view, extent=(*across, *up))
    if isinstance(view, Plot):
        plots = [each for each in others if isinstance(each, Plot)]
        x, y = [each.x for each in plots], [each.y for each in plots]
        return replace(view, x=_widest_axis(view.x, x), y=_widest_axis(view.y, y))
    return view


def steady(frames: Sequence[Frame]) -> list[Frame]:
    """Each view shows, in every frame, all that it shows in any. So rays keep one exposure too."""
    views = {name: [frame.views[name] for frame in frames] for name in frames[0].views}
    return [
        replace(frame, views={name: _widest(view, views[name]) for name, view in frame.views.items()})
        for frame in frames
    ]


def loop_of(frame: Frame) -> tuple[int, float] | None:
    """The periods of its fastest motion, and the phase, after which it is most nearly as it began.

    None if nothing in it moves.
    """
    marks = [mark for view in frame.views.values() for mark in getattr(view, "marks", ())]
    moving = [mark.waves if isinstance(mark, Waves) else getattr(mark, "swings", ()) for mark in marks]
    frequencies = {abs(each.frequency) for motions in moving for each in motions} - {0}
    if not frequencies:
        return None
    fastest = max(frequencies)

    def mismatch(periods: int) -> float:
        return round(max(abs(math.remainder(periods * each / fastest, 1)) for each in frequencies), 6)

    periods = min(range(1, MOST_PERIODS + 1), key=mismatch)
    return periods, math.tau * periods / fastest
