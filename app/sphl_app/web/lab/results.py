"""The lab's table and plot, and what the line through the readings says."""

import io
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, ClassVar

import pandas as pd
import panel.models.tabulator  # noqa: F401  # the page loads Tabulator itself, without `pn.extension`
from panel.pane import Bokeh
from panel.widgets import Button, Checkbox, FileDownload, Select, Tabulator

from sphl_app.kit.frame import Readout
from sphl_app.kit.quantities import quantity, significant
from sphl_app.web.lab.experiments import EXPERIMENTS
from sphl_app.web.lab.fit import TRANSFORMS, Line
from sphl_app.web.lab.graph import Along, Graph
from sphl_app.web.lab.logbook import Logbook
from sphl_app.web.lab.setup import SCALES, Setup
from sphl_app.web.lab.widgets import captioned, card, row, say, styled, words

_WIDE = {"sizing_mode": "stretch_width"}


class _Table(Tabulator):
    _stylesheets: ClassVar[list[str]] = []  # it shows no icons, and needs no font of them


def _cell(value: float | str | None) -> str:
    return significant(value, 5) if isinstance(value, float) else "" if value is None else str(value)


class Results:
    def __init__(self, setup: Setup, book: Logbook, changed: Callable[[], None]) -> None:
        """`changed` is called when the reader changes the axes or the readings."""
        self.setup, self.book, self._changed = setup, book, changed
        self._removed: list[Any] = []  # readings, for Undo
        self.table = styled(_Table, pd.DataFrame(), show_index=False, disabled=True, sortable=False, **_WIDE)
        self.table.param.update(height=300, layout="fit_columns", pagination=None, selectable="toggle")
        self.remove, self.clear, self.undo = (captioned(Button, each) for each in ("Remove", "Clear", "Undo"))
        self.remove.on_click(lambda _: self._drop(self.table.selection))
        self.clear.on_click(lambda _: self._drop(range(len(self.table.value))))
        self.undo.on_click(self._put_back)
        self.table.param.watch(lambda event: self.remove.param.update(disabled=not event.new), "selection")
        self.download = styled(
            FileDownload, label="Download CSV", callback=self._csv, filename="readings.csv"
        )
        self.plot, self.fit, self.result = (
            styled(Bokeh, css_classes=["plot"], **_WIDE),
            words("fit"),
            words("result"),
        )
        self.fitted = captioned(Checkbox, "Fit a straight line", value=setup.choices["fit"] == "on")
        self.axes = {}
        for axis, caption in (("y", "Plot"), ("x", "Against")):
            forms = {each.words.format(axis): name for name, each in TRANSFORMS.items()}
            self.axes[axis] = captioned(Select, caption, width=210)
            for key, label, options in (("as", "axis shows", forms), ("scale", "scale", list(SCALES))):
                chosen = setup.choices[f"{axis}_{key}"]
                select = captioned(Select, f"{axis} {label}", options=options, value=chosen, width=100)
                self.axes[f"{axis}_{key}"] = select
        self._showing = False
        for widget in [self.fitted, *self.axes.values()]:
            widget.param.watch(self._choose, "value")
        selects = list(self.axes.values())
        self.plot_card = card(
            self.plot, self.result, self.fit, row(*selects[:3]), row(*selects[3:]), self.fitted
        )
        self.table_card = card(self.table, row(self.download, self.remove, self.clear, self.undo))

    @property
    def _recorded(self) -> list[Readout]:
        return [self.setup.readouts[name] for name in self.setup.choices["record"].split(",") if name]

    def _csv(self) -> io.BytesIO:
        return io.BytesIO(self.book.csv(self._recorded).encode("utf-8-sig"))

    def _drop(self, rows: Sequence[int]) -> None:
        places = self.book.rows([each.name for each in self._recorded])
        dropped, readings = {places[each][0] for each in rows if each < len(places)}, self.book.readings
        self._removed = [readings[place] for place in sorted(dropped)]
        self.book.readings = [each for place, each in enumerate(readings) if place not in dropped]
        self._changed()

    def _put_back(self, _: object) -> None:
        self.book.readings, self._removed = self._removed + self.book.readings, []
        self._changed()

    def _choose(self, _: object) -> None:
        if not self._showing:
            self.setup.choices |= {key: select.value for key, select in self.axes.items()}
            self.setup.choices["fit"] = "on" if self.fitted.value else "off"
            self._changed()

    def show(self, theme: str) -> None:
        book, choices, table = self.book, self.setup.choices, self.book.table(self._recorded)
        cells = {f"c{n}": [_cell(each) for each in column.cells] for n, column in enumerate(table)}
        self.table.param.update(
            value=pd.DataFrame(cells, dtype=object),
            titles={name: column.caption for name, column in zip(cells, table, strict=True)},
            text_align="right",
            selection=[],
        )
        self.download.param.update(
            filename=f"{book.figure.name}-{book.varied}.csv", disabled=not book.readings
        )
        self.remove.disabled, self.clear.disabled = True, not book.readings
        self.undo.visible = bool(self._removed) and book.has_room(len(self._removed))
        columns = {name: each for name, each in book.columns(self._recorded).items() if each.plotted}
        self._showing = True
        for axis, usual in (("x", book.varied), ("y", list(columns)[-1])):
            shown = choices[axis] if choices[axis] in columns else usual
            options = {f"{each.label}{' ' * name.count('.')}": name for name, each in columns.items()}
            self.axes[axis].param.update(options=options, value=shown)
        self._showing = False
        graph = Graph(
            *(
                Along(
                    columns[self.axes[axis].value], choices[f"{axis}_as"], choices[f"{axis}_scale"] == "log"
                )
                for axis in "xy"
            )
        )
        self.plot.object = graph.plot(theme, self.fitted.value)
        line = graph.line if self.fitted.value else None
        say(self.fit, *self._remarks(graph, line))
        say(self.result, self._constant(line) if line else "")

    def _remarks(self, graph: Graph, line: Line | None) -> list[str]:
        count, placed = len(graph.x.column.cells), graph.points.shape[1]
        if not count:
            return ["Take a reading, or sweep a range."]
        logs = " and ".join(name for name, axis in (("x", graph.x), ("y", graph.y)) if axis.log)
        others = ", ".join(f"“{self.book.figure.kinds[name].label}”" for name in self.book.also_changed())
        return [
            f"Line through {placed} points{f', in log₁₀ of {logs}' * bool(logs)}: {line}."
            if line
            else "A line with an uncertainty needs three points, not all at one x." * self.fitted.value,
            f"No place on these axes for {count - placed} of the {count} rows." * (placed < count),
            f"The readings also differ in {others}." * bool(others),
        ]

    def _constant(self, line: Line) -> str:
        """A ready experiment's result, if all that it holds fixed was the same in every reading."""
        book, values = self.book, self.book.readings[0].values
        for experiment in (each for each in EXPERIMENTS if each.is_set_up(self.setup)):
            kind = book.figure.kinds[experiment.constant]
            moved = [
                book.figure.kinds[name].label
                for name in (experiment.constant, *experiment.fixed)
                if any(each.values[name] != values[name] for each in book.readings)
            ]
            if moved:
                return f"For a result, keep “{moved[0]}” the same in every reading."
            with suppress(ZeroDivisionError):
                unit = getattr(kind, "unit", "")
                found = f"{experiment.found(line, values)} {unit}".rstrip()
                return f"{kind.label}: {found} (set to {quantity(values[experiment.constant], unit, 4)})"
        return ""
