"""A frame's numbers as one CSV table: a row a point or ray segment, and a column for each quantity."""

import csv
import io

import numpy as np

from sphl_core.figures.kit.frame import Columns, Frame
from sphl_core.figures.kit.marks import Curve, Points
from sphl_core.figures.kit.views import Plot


def _series(frame: Frame) -> list[tuple[str, Columns]]:
    series = list(frame.data().items()) if frame.data else []
    for view in frame.views.values():
        if isinstance(view, Plot):
            for mark in view.marks:
                if isinstance(mark, Curve | Points):
                    x, y = np.asarray(mark.points, dtype=float).reshape(-1, 2).T
                    series.append((mark.name or view.title, {view.x.caption: x, view.y.caption: y}))
    for readout in frame.readouts:
        if readout.value is not None:
            unit = "fraction" if readout.unit == "%" else readout.unit
            series.append(("readout", {readout.name + (f" ({unit})" if unit else ""): readout.value}))
    return series


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@")) else value


def render_csv(frame: Frame) -> str:
    series = _series(frame)
    headings = list(dict.fromkeys(heading for _, columns in series for heading in columns))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_cell, ["series", *headings]))
    for name, columns in series:
        lists = [np.atleast_1d(column).tolist() for column in columns.values()]
        for values in zip(*lists, strict=True):
            row = dict(zip(columns, values, strict=True))
            writer.writerow(map(_cell, [name, *(row.get(heading, "") for heading in headings)]))
    return text.getvalue()
