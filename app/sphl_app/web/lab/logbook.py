"""The readings of one experiment: as columns, as CSV, and as the text that a browser keeps."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sphl_app.engine.sweep import Reading, sweepable
from sphl_app.kit.definition import Figure, Values
from sphl_app.kit.frame import Readout
from sphl_app.kit.kinds import Medium
from sphl_app.kit.links import complete, read_query, write_query
from sphl_app.render.data import csv_text
from sphl_core.errors import SphlError

MOST_READINGS = 500
NUMBER = "#"  # the column that counts the items of a readout that is a list, such as rings


@dataclass(frozen=True)
class Column:
    label: str
    unit: str
    cells: Sequence[float | str | None]
    theory: Sequence[float | None] = ()
    plotted: bool = True

    @property
    def caption(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label


def label_of(readout: Readout) -> str:
    """A label in lower case only continues the one before it on the figure's line."""
    stands_alone = readout.label and not re.match("[a-z]{2}", readout.label)
    return readout.label if stands_alone else readout.name.replace("_", " ").capitalize()


def _items(readout: Readout | None) -> list[float | None]:
    return [None] if readout is None else np.atleast_1d(np.asarray(readout.value)).tolist() or [None]


def _is_list(readout: Readout | None) -> bool:
    return readout is not None and np.ndim(np.asarray(readout.value)) > 0


@dataclass
class Logbook:
    figure: Figure[Any]
    varied: str
    readings: list[Reading] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"{self.figure.name}:{self.varied}"

    def has_room(self, count: int) -> bool:
        return len(self.readings) + count <= MOST_READINGS

    def need_room(self, count: int) -> None:
        if not self.has_room(count):
            raise SphlError(f"A table holds {MOST_READINGS} readings. Download these, and clear it.")

    def also_changed(self) -> list[str]:
        """The other controls that are not the same in every reading."""
        return [
            name
            for name, kind in self.figure.kinds.items()
            if name != self.varied and not kind.hidden
            if any(each.values[name] != self.readings[0].values[name] for each in self.readings)
        ]

    def rows(self, recorded: Sequence[str]) -> list[tuple[int, int]]:
        """Each row's reading, and its item: a readout that is a list takes a row for each."""
        return [
            (place, item)
            for place, reading in enumerate(self.readings)
            for item in range(
                max((len(_items(r)) for r in reading.readouts if r.name in recorded), default=1)
            )
        ]

    def _setting(self, name: str, values: Values) -> float | str:
        kind, value = self.figure.kinds[name], values[name]
        if isinstance(kind, Medium):
            return float(kind.names.get(value, value))
        return value if name in sweepable(self.figure) else kind.text(value)

    def columns(self, recorded: Sequence[Readout]) -> dict[str, Column]:
        """Controls by their names, and readouts by theirs after a dot, since the two may share one."""
        rows = [(self.readings[place], item) for place, item in self.rows([each.name for each in recorded])]
        columns = {}
        for name in [self.varied, *self.also_changed()]:
            kind, cells = self.figure.kinds[name], [self._setting(name, each.values) for each, _ in rows]
            unit, number = getattr(kind, "unit", ""), name in sweepable(self.figure)
            columns[name] = Column(kind.label, unit, cells, plotted=number)
        for usual in recorded:
            found = [next((r for r in each.readouts if r.name == usual.name), None) for each, _ in rows]
            if any(map(_is_list, [usual, *found])):
                columns.setdefault(NUMBER, Column("Number", "", [item + 1 for _, item in rows]))
            measured = [
                next(iter(_items(each)[item * _is_list(each) :]), None)
                for each, (_, item) in zip(found, rows, strict=True)
            ]
            theory = [each.theory if each else None for each in found]
            unit = "fraction" if usual.unit == "%" else usual.unit
            known = any(each is not None for each in [usual.theory, *theory])
            columns[f".{usual.name}"] = Column(label_of(usual), unit, measured, theory if known else ())
        if any(each.refusal for each, _ in rows):
            columns["!"] = Column("Refused", "", [each.refusal for each, _ in rows], plotted=False)
        return columns

    def table(self, recorded: Sequence[Readout]) -> list[Column]:
        """With each theory as a column beside its measurement."""
        table = []
        for column in self.columns(recorded).values():
            table.append(column)
            if column.theory:
                table.append(Column(f"{column.label}, theory", column.unit, column.theory))
        return table

    def csv(self, recorded: Sequence[Readout]) -> str:
        table = self.table(recorded)
        return csv_text(
            [[each.caption for each in table], *zip(*(each.cells for each in table), strict=True)]
        )

    def kept(self) -> str:
        """Every readout is kept, so one can be added to the table afterward."""
        readings = [
            {
                "query": write_query(self.figure, each.values),
                "readouts": {r.name: [np.asarray(r.value).tolist(), r.theory] for r in each.readouts},
                "refusal": each.refusal,
            }
            for each in self.readings
        ]
        return json.dumps({"version": 1, "readings": readings}, separators=(",", ":"), default=float)

    def restore(self, text: str) -> None:
        try:
            self.readings = [self._restored(each) for each in json.loads(text)["readings"][:MOST_READINGS]]
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError, SphlError):
            raise SphlError(
                "The readings that this browser kept cannot be read. New ones replace them."
            ) from None

    def _restored(self, kept: dict[str, Any]) -> Reading:
        readouts = [
            Readout(
                name,
                [float(each) for each in value] if isinstance(value, list) else _number(value),
                theory=_number(theory),
            )
            for name, (value, theory) in kept["readouts"].items()
        ]
        values = complete(self.figure, read_query(self.figure, kept["query"]).given)
        return Reading(values, readouts, str(kept["refusal"]))


def _number(value: Any) -> float | None:
    return None if value is None or math.isnan(value) else float(value)
