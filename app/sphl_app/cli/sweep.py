"""`sphl sweep`: a figure's readouts over a range of one control."""

import json
import math
from collections.abc import Sequence
from typing import Any, Literal

from tqdm import tqdm

from sphl_app.engine.catalog import find_figure
from sphl_app.engine.sweep import Pairs, Reading, Sweep, example_range, split_sweep, take_reading
from sphl_app.kit.definition import Figure
from sphl_app.kit.links import complete, plain_values, read_pairs
from sphl_app.render.data import csv_text
from sphl_app.render.report import plain_readouts
from sphl_core.errors import SphlError

USUAL_STEPS = 11


def _json(figure: Figure[Any], readings: Sequence[Reading]) -> str:
    rows = [
        {"controls": plain_values(figure, each.values)}
        | ({"refusal": each.refusal} if each.refusal else {"readouts": plain_readouts(each.readouts)})
        for each in readings
    ]
    return json.dumps(rows, indent=2, allow_nan=False) + "\n"


def _heading(name: str, unit: str) -> str:
    return f"{name} ({'fraction' if unit == '%' else unit})" if unit else name


def _numbers(reading: Reading) -> dict[str, object]:
    """A readout that is a list has a column for each of its items."""
    cells: dict[str, object] = {}
    for readout in reading.readouts:
        for name, value in plain_readouts([readout]).items():
            items = enumerate(value, 1) if isinstance(value, list) else [(0, value)]
            cells |= {_heading(f"{name}_{n}" if n else name, readout.unit): item for n, item in items}
    return cells


def _csv(sweep: Sweep, readings: Sequence[Reading]) -> str:
    rows = [_numbers(each) for each in readings]
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    varied = f"{sweep.name} ({sweep.kind.unit})" if sweep.kind.unit else sweep.name
    lines = [
        [sweep.kind.plain(each.values[sweep.name]), *map(row.get, headings), each.refusal]
        for each, row in zip(readings, rows, strict=True)
    ]
    return csv_text([[varied, *headings, "refusal"], *lines])


def _table(sweep: Sweep, readings: Sequence[Reading]) -> str:
    rows = []
    for each in readings:
        value = each.values[sweep.name]
        row = {sweep.name: "flat" if math.isinf(value) else f"{value:.6g} {sweep.kind.unit}"}
        row[sweep.name] = row[sweep.name].replace(" °", "°").rstrip()
        for readout in each.readouts:
            row[readout.name] = readout.text
            if readout.theory is not None:
                row[f"{readout.name}_theory"] = readout.theory_text.removeprefix("theory ")
        rows.append(row)
    names = list(dict.fromkeys(name for row in rows for name in row))
    widths = {name: max(len(name), *(len(row.get(name, "")) for row in rows)) for name in names}
    lines = ["  ".join(name.rjust(widths[name]) for name in names)]
    for each, row in zip(readings, rows, strict=True):
        cells = [row.get(name, "").rjust(widths[name]) for name in names]
        lines.append("  ".join([cells[0], each.refusal] if each.refusal else cells).rstrip())
    return "\n".join(lines) + "\n"


def sweep_text(
    name: str, pairs: Pairs, steps: int | None, log: bool, form: Literal["table", "json", "csv"]
) -> str:
    figure = find_figure(name)
    sweep, others = split_sweep(figure, pairs)
    values = complete(figure, read_pairs(figure, others).strict().given)
    if not sweep:
        raise SphlError(f"Give one control a range{example_range(figure)}.")
    settings = sweep.settings(USUAL_STEPS if steps is None else steps, log=log)
    progress = tqdm(settings, "Sweeping", unit=" settings", delay=1, leave=False, disable=None)
    readings = [take_reading(figure, values | {sweep.name: each}) for each in progress]
    if form == "json":
        return _json(figure, readings)
    return (_csv if form == "csv" else _table)(sweep, readings)
