"""One reader's lab: a live figure, the controls that take readings from it, and the results."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from panel.io.state import state
from panel.layout import Column
from panel.widgets import Button, CheckBoxGroup, Select, TextInput

import sphl_app
from sphl_app.course import CHAPTERS
from sphl_app.engine.catalog import folders
from sphl_app.engine.sweep import Reading, read_sweep, take_reading
from sphl_app.kit.kinds import quoted, to_number
from sphl_app.kit.links import read_value, with_labels
from sphl_app.web import pane_view  # noqa: F401  # its model must exist before the session's document does
from sphl_app.web.lab.experiments import EXPERIMENTS
from sphl_app.web.lab.files import FOLDER
from sphl_app.web.lab.logbook import Logbook, label_of
from sphl_app.web.lab.results import Results
from sphl_app.web.lab.setup import MOST_STEPS, Setup, figures, read_setup, usual_range, variables
from sphl_app.web.lab.widgets import Keeper, captioned, card, row, say, stack, styled, words
from sphl_app.web.workers import on_thread
from sphl_core.errors import SphlError

_WIDE = {"sizing_mode": "stretch_width"}
_SETTLE = 0.15  # s. Panel holds a typed value back for a moment, but not the click that follows it.


class Lab:
    def __init__(self) -> None:
        self.keeper, self.theme = Keeper(self._hear), "dark"
        self.body = stack()
        self.layout = styled(Column, self.keeper, self.body, **_WIDE)
        self.station: Station | None = None

    async def _hear(self, message: Any) -> None:
        match message:
            case {"open": str(query)}:
                await self.open(query or EXPERIMENTS[0].query)
            case {"theme": "dark" | "light" as theme}:
                self.theme = theme
                if self.station:
                    self.station.show()
            case {"key": str(key), "text": str(text)} if self.station and key == self.station.book.key:
                self.station.restore(text)
                # Only now, since a pane of Panel's fails if it changes while the page is still building it.
                if self.body.objects != [self.station.layout]:
                    self.body.objects = [self.station.layout]

    async def open(self, query: str) -> None:
        setup = await on_thread(read_setup, query, "refraction")
        if self.station:
            self.station.sweeping = False
        station = self.station = Station(self, setup)
        if self.keeper.key == station.book.key:
            self.keeper.param.update(key="")
        self.keeper.key = station.book.key


class Station:
    """One figure with one control to vary. Choosing another makes a new station."""

    def __init__(self, lab: Lab, setup: Setup) -> None:
        self.lab, self.setup, self.sweeping = lab, setup, False
        figure, choices = setup.figure, setup.choices
        self._kept = ""  # the readings as the browser has them
        self.book = Logbook(figure, choices["vary"])
        self.results = Results(setup, self.book, self._changed)
        self.live: Any = sphl_app.figure(figure.name, theme=lab.theme, **setup.values)
        self.live.layout.margin = 0
        self.live.param.watch(self._moved, list(figure.kinds))

        groups: dict[str, dict[str, str]] = {}
        for name, each in figures().items():
            groups.setdefault(CHAPTERS[folders()[name]], {})[each.title] = name
        chooser = captioned(Select, "Figure", groups=groups, value=figure.name, width=300)
        chooser.param.watch(self._choose_figure, "value")
        labels = [figure.kinds[name].label for name in variables(figure)]
        options = {
            label if labels.count(label) == 1 else f"{label} ({name})": name
            for label, name in zip(labels, variables(figure), strict=True)
        }
        varied = captioned(Select, "Vary", options=options, value=self.book.varied, width=220)
        varied.param.watch(self._choose_varied, "value")
        recorded = [name for name in choices["record"].split(",") if name]
        self.record = styled(CheckBoxGroup, options=self._recordable(), value=recorded, inline=True, **_WIDE)
        self.record.param.watch(self._choose_recorded, "value")

        self.kind = figure.kinds[self.book.varied]
        unit = f" ({unit})" if (unit := getattr(self.kind, "unit", "")) else ""
        self.value = captioned(TextInput, f"Set to{unit}", value=self._value_text, width=110)
        self.value.param.watch(self._set, "value")
        self.range = {
            key: captioned(TextInput, key.capitalize(), value=choices[key], width=68)
            for key in ("from", "to", "steps")
        }
        for box in self.range.values():
            box.param.watch(self._choose_range, "value")
        self.take = captioned(Button, "Take a reading", css_classes=["first"])
        self.sweep = captioned(Button, "Sweep")
        self.take.on_click(self._take)
        self.sweep.on_click(self._sweep)
        self.method, self.problem, heading = words("method"), words("problem"), words("fit")
        say(heading, "Record")
        say(self.problem, *setup.faults)
        taking = [
            row(*each, sizing_mode=None, styles={"width": "auto"})
            for each in ((self.value, self.take), (*self.range.values(), self.sweep))
        ]
        heading.param.update(sizing_mode=None)
        desk = card(
            row(chooser, varied, *taking, gap="10px 20px"),
            row(heading, self.record, align_items="baseline", flex_wrap="nowrap"),
            self.method,
            self.problem,
        )
        left, right = stack(self.live.layout, self.results.table_card), stack(self.results.plot_card)
        left.styles, right.styles = left.styles | {"flex": "3 1 46em"}, right.styles | {"flex": "2 1 30em"}
        self.layout = stack(desk, row(left, right, align_items="flex-start", gap="16px"))

    @property
    def _value_text(self) -> str:
        return self.kind.text(self.setup.values[self.book.varied])

    def _recordable(self) -> dict[str, str]:
        labels = [label_of(each) for each in self.setup.readouts.values()]
        return {
            label if labels.count(label) == 1 else f"{label} ({name})": name
            for label, name in zip(labels, self.setup.readouts, strict=True)
        }

    @contextmanager
    def _saying_why_not(self) -> Iterator[None]:
        try:
            say(self.problem)
            yield
        except SphlError as error:
            say(self.problem, with_labels(self.setup.figure, str(error)))

    def show(self) -> None:
        self.live.theme = self.lab.theme
        self.results.show(self.lab.theme)
        say(self.method, *(each.method for each in EXPERIMENTS if each.is_set_up(self.setup)))
        self.lab.keeper.query = self.setup.query

    def restore(self, text: str) -> None:
        self.book.readings = []
        if text:
            try:
                self.book.restore(text)
            except SphlError as error:
                say(self.problem, str(error))
        self._kept = self.book.kept()
        self.show()

    def _changed(self) -> None:
        if (kept := self.book.kept()) != self._kept:
            self._kept = kept
            self.lab.keeper.keep(self.book.key, kept)
        if self.lab.station is self:
            self.show()

    async def _choose_figure(self, event: Any) -> None:
        await self.lab.open(f"figure={event.new}")

    async def _choose_varied(self, event: Any) -> None:
        first, last = usual_range(self.setup.figure, event.new)
        self.setup.choices |= {"vary": event.new, "from": first, "to": last}
        self.setup.choices |= {"x": event.new, "x_as": "plain", "x_scale": "linear"}
        await self.lab.open(self.setup.query)

    def _choose_recorded(self, event: Any) -> None:
        choices = self.setup.choices
        choices["record"] = ",".join(event.new)
        for axis in "xy":
            if choices[axis][0] == "." and choices[axis][1:] not in event.new:
                choices[axis] = f".{event.new[0]}" if event.new and axis == "y" else self.book.varied
        if event.new and not event.old:
            choices["y"] = f".{event.new[0]}"
        self.show()

    def _choose_range(self, _: object) -> None:
        self.setup.choices |= {key: box.value for key, box in self.range.items()}
        self.lab.keeper.query = self.setup.query

    def _moved(self, *_: object) -> None:
        self.setup.values = {name: getattr(self.live, name) for name in self.setup.figure.kinds}
        self.setup.readouts = dict(self.live.readout_details) | self.setup.readouts
        if self.record.options.keys() != self._recordable().keys():
            self.record.options = self._recordable()
        self.value.value = self._value_text
        self.lab.keeper.query = self.setup.query

    def _typed(self) -> Any:
        return read_value(self.setup.figure.kinds, self.book.varied, self.value.value, on_screen=True)

    def _set(self, _: object) -> None:
        with self._saying_why_not():
            setattr(self.live, self.book.varied, self._typed())

    async def _take(self, _: object) -> None:
        await asyncio.sleep(_SETTLE)
        with self._saying_why_not():
            self._typed()
            if self.live.refusal:
                raise SphlError(self.live.refusal)
            self.book.need_room(1)
            self.book.readings.append(Reading(self.setup.values, list(self.live.readout_details.values())))
            self._changed()

    def _settings(self) -> list[float]:
        first, last, typed = (box.value for box in self.range.values())
        sweep = read_sweep(self.setup.figure, self.book.varied, first, last, on_screen=True)
        steps = to_number(typed)
        if not (2 <= steps <= MOST_STEPS and steps.is_integer()):
            raise SphlError(
                f"“Steps” cannot be {quoted(typed)}: it takes a whole number from 2 to {MOST_STEPS}."
            )
        choices = self.setup.choices
        log = choices["x"] == sweep.name and choices["x_scale"] == "log" and sweep.has_ratios
        return sweep.settings(int(steps), log=log)

    async def _sweep(self, _: object) -> None:
        """A second click stops it."""
        if self.take.disabled:
            self.sweeping = False
            return
        self.sweeping = self.take.disabled = True
        await asyncio.sleep(_SETTLE)
        caption = "label" if "label" in self.sweep.param else "name"
        try:
            with self._saying_why_not():
                settings, values = self._settings(), self.setup.values
                self.book.need_room(len(settings))
                for done, each in enumerate(settings):
                    if not self.sweeping:
                        break
                    self.sweep.param.update({caption: f"Stop at {done}"})
                    reading = await on_thread(
                        take_reading, self.setup.figure, values | {self.book.varied: each}
                    )
                    self.book.readings.append(reading)
        finally:
            self.sweeping = self.take.disabled = False
            self.sweep.param.update({caption: "Sweep"})
            self._changed()


def lab() -> Any:
    """The root of a session."""
    assert state.curdoc
    state.curdoc.template_variables["dist_url"] = FOLDER
    return Lab().layout
