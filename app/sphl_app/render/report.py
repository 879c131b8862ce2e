"""A figure's controls and readouts, for the command line."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from sphl_app.kit.definition import Figure, Values
from sphl_app.kit.frame import Readout
from sphl_app.kit.links import plain_values


def plain_readouts(readouts: Sequence[Readout]) -> dict[str, Any]:
    """A readout that is infinite, such as the focal length of a plate, is null: JSON has no such number."""
    numbers = {each.name: each.value for each in readouts}
    numbers |= {f"{each.name}_theory": each.theory for each in readouts if each.theory is not None}
    return {
        name: None if value is None or np.isinf(value).any() else np.asarray(value).tolist()
        for name, value in numbers.items()
    }


def report_json(figure: Figure[Any], values: Values) -> str:
    frame = figure.frame(values)
    readouts = plain_readouts(frame.readouts)
    report = {"controls": plain_values(figure, values), "readouts": readouts, "note": frame.note}
    return json.dumps(report, indent=2, allow_nan=False)


def report_text(figure: Figure[Any], values: Values) -> str:
    frame = figure.frame(values)
    lines = [figure.title, "", frame.description, "", "Controls"]
    for name, kind in figure.kinds.items():
        lines.append(f"  {f'{name}={kind.text(values[name])[:40]}':28} {kind.label}: {kind.allowed}")
    lines += ["", "Readouts"]
    lines += [f"  {each.name:28} {each.text}  {each.theory_text}".rstrip() for each in frame.readouts]
    return "\n".join([*lines, "", frame.note]).rstrip()
