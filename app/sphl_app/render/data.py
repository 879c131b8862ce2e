"""A frame's numbers as CSV: a row for each readout, point or ray segment, named as on the screen."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from sphl_app.kit.frame import Columns, Frame, Readout
from sphl_app.kit.marks import Curve, Points
from sphl_app.kit.views import Plot
from sphl_app.render.fields import at_phase

_HUES = {"ink": "plain", "muted": "gray", "glass": "pale blue"}  # the other names are plain


def _readout(readout: Readout) -> Columns:
    """A row for each of its values. One that does not exist at this setting is left blank."""
    values = np.atleast_1d("" if readout.value is None else readout.value).tolist() or [""]
    return {
        "quantity": [readout.label or readout.name.replace("_", " ")] * len(values),
        "value": values,
        "theory": ["" if readout.theory is None else float(readout.theory)] * len(values),
        "unit": ["fraction" if readout.unit == "%" else readout.unit] * len(values),
    }


def _plotted(plot: Plot) -> Iterator[tuple[str, Columns]]:
    """A mark that is not in the legend is named for how it looks."""
    for mark in plot.marks:
        if isinstance(mark, Curve | Points) and np.size(mark.points):
            x, y = at_phase(mark.points, mark.swings, 0).reshape(-1, 2).T
            kind = "curve" if isinstance(mark, Curve) else "points" if len(x) > 1 else "point"
            look = f"{_HUES.get(mark.color, mark.color)} {kind}" if mark.color[0] != "#" else kind
            columns: dict[str, ArrayLike] = {plot.x.caption or "x": x, plot.y.caption or "y": y}
            if isinstance(mark, Curve) and len(mark.breaks):
                columns["piece"] = 1 + np.searchsorted(mark.breaks, np.arange(len(x)), "right")
            yield f"{plot.title or plot.y.label}: {mark.name or look}".lstrip(": "), columns


def _series(frame: Frame) -> list[tuple[str, Columns]]:
    series = [("readout", _readout(readout)) for readout in frame.readouts]
    seen: Counter[str] = Counter()
    for plot in (view for view in frame.views.values() if isinstance(view, Plot)):
        for name, columns in _plotted(plot):
            seen[name] += 1
            series.append((name if seen[name] == 1 else f"{name} {seen[name]}", columns))
    own = frame.data().items() if frame.data else ()
    return series + [(name, columns) for name, columns in own if any(map(np.size, columns.values()))]


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(tuple("=+-@")) else value


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def render_csv(frame: Frame) -> str:
    series = _series(frame)
    headings = list(dict.fromkeys(heading for _, columns in series for heading in columns))
    rows = [["series", *headings]]
    for name, columns in series:
        lists = [np.atleast_1d(column).tolist() for column in columns.values()]
        for values in zip(*lists, strict=True):
            row = dict(zip(columns, values, strict=True))
            rows.append([name, *(row.get(heading, "") for heading in headings)])
    return csv_text(rows)
