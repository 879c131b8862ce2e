"""`sphl trace`: the ends of a scene's rays, written a piece at a time so that any number fits in memory."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from sphl_core.analysis.screens import ScreenTally
from sphl_core.files.document import Document
from sphl_core.files.text import load
from sphl_core.tracing.scene import Scene
from sphl_core.tracing.tracer import trace_in_pieces
from sphl_core.tracing.tree import Fate, Ledger, RayTree

SHOWN = 40  # rows of the table
BUDGET = 1_000_000  # segments of one piece

_BLOCK = 20_000  # ends that are Python objects at one time
_FATES = np.array([fate.name.lower() for fate in Fate])
_NOT_TEXT = re.compile(r"\s*[=+\-@]|[\d\s.,:/%eE+-]+$")  # a spreadsheet reads a formula, number or date

Columns = dict[str, NDArray[Any]]


def print_trace(path: Path, style: Literal["table", "json", "csv"]) -> None:
    document = load(path)
    if isinstance(sys.stdout, io.TextIOWrapper):  # names may be in any script
        sys.stdout.reconfigure(encoding="utf-8")
    {"table": _print_table, "json": _print_json, "csv": _print_csv}[style](document)


def _pieces(scene: Scene) -> Iterator[RayTree]:
    rays = scene.rays()
    total, over_budget = int(rays.number.max(initial=-1)) + 1, 0.0
    with tqdm(total=total, unit=" rays", unit_scale=True, delay=1, leave=False, disable=None) as progress:
        for tree in trace_in_pieces(scene, rays, budget=BUDGET):
            yield tree
            over_budget += tree.over_budget
            progress.update(int(tree.rays.number[-1] - tree.rays.number[0]) + 1)
    if over_budget:
        percent = 100 * over_budget / rays.power.sum()
        print(
            f"sphl: The budget of {BUDGET:,} segments at a time cut {percent:.3g} % "
            "of the light, faintest paths first. Trace fewer rays to follow more of it.",
            file=sys.stderr,
        )


def _ends(tree: RayTree, *, twins_as_one: bool = False) -> Columns:
    """In the order of the rays, and of the meetings along each."""
    ends = tree.ends()
    power, order = ends.power, np.lexsort((ends.meetings, tree.number[ends.row]))
    if twins_as_one:
        _, first, which = np.unique(
            tree.twin[ends.row] * len(Fate) + ends.fate, return_index=True, return_inverse=True
        )
        power = np.bincount(which, power).astype(np.float64)[which]
        order = order[first[which[order]] == order]
    row, fate = ends.row[order], ends.fate[order]
    # A path's last meeting is at the far end of an absorbed segment, and at the start of any other.
    last = np.where(fate == Fate.ABSORBED, row, tree.parent[row])
    return {
        "source": tree.source[row],
        "ray": tree.number[row],
        "wavelength": tree.wavelength[row],
        "coherence": tree.coherence[row],
        "fate": _FATES[fate],
        "meetings": ends.meetings[order],
        "element": np.where(last < 0, -1, tree.element[last]),
        "point": ends.point[order],
        "direction": ends.direction[order],
        "power": power[order],
        "optical_path": ends.optical_path[order],
        "field": np.stack([ends.field.real[order], ends.field.imag[order]], -1),
    }


def _blocks(columns: Columns) -> Iterator[list[dict[str, Any]]]:
    for first in range(0, len(columns["power"]), _BLOCK):
        lists = {name: column[first : first + _BLOCK].tolist() for name, column in columns.items()}
        lists["element"] = [None if each < 0 else each for each in lists["element"]]
        yield [dict(zip(lists, values, strict=True)) for values in zip(*lists.values(), strict=True)]


def _print_json(document: Document) -> None:
    ledger, over_budget, screens, comma = Ledger(), 0.0, ScreenTally(document.scene), ""
    print('{"ends": [', end="")
    for tree in _pieces(document.scene):
        ledger += tree.ledger
        over_budget += tree.over_budget
        screens.add(tree)
        for block in _blocks(_ends(tree)):
            print(comma, ",\n".join(map(json.dumps, block)), sep="\n", end="")
            comma = ","
    print(f'\n],\n"screens": {json.dumps(screens.report())},')
    print(f'"over_budget": {json.dumps(over_budget)},\n"ledger": {json.dumps(asdict(ledger))}}}')


def _print_csv(document: Document) -> None:
    scene = document.scene
    sources, elements = (
        {place: f"'{name}" if _NOT_TEXT.match(name) else name for place, name in enumerate(_names(each))}
        for each in (scene.sources, scene.elements)
    )
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    tags = [
        "source",
        "ray",
        "wavelength",
        "coherence",
        "fate",
        "meetings",
        "element",
        "power",
        "optical_path",
    ]
    fields = [f"e{axis}_{part}" for axis in "xyz" for part in ("re", "im")]
    writer.writerow([*tags, "x", "y", "z", "dx", "dy", "dz", *fields, "source_name", "element_name"])
    for tree in _pieces(scene):
        columns = _ends(tree)
        for block in _blocks(columns | {"field": columns["field"].reshape(-1, 6)}):
            writer.writerows(
                [
                    *(end[tag] for tag in tags),
                    *end["point"],
                    *end["direction"],
                    *end["field"],
                    sources[end["source"]],
                    elements.get(end["element"], ""),
                ]
                for end in block
            )


def _print_table(document: Document) -> None:
    scene = document.scene
    ledger, screens, count = Ledger(), ScreenTally(scene), 0
    brightest: list[dict[str, Any]] = []
    for tree in _pieces(scene):
        ledger += tree.ledger
        screens.add(tree)
        columns = _ends(tree, twins_as_one=True)
        count += len(columns["power"])
        top = np.argsort(-columns["power"], kind="stable")[:SHOWN]
        for block in _blocks({name: column[top] for name, column in columns.items()}):
            brightest = sorted(brightest + block, key=lambda end: -end["power"])[:SHOWN]

    sources, elements = (
        {place: _printable(f"{place} {name}") for place, name in enumerate(_names(each))}
        for each in (scene.sources, scene.elements)
    )
    if document.title:
        print(_printable(document.title), end="\n\n")
    headings = [
        "source",
        "ray",
        "nm",
        "fate",
        "meetings",
        "last met",
        "point (mm)",
        "direction",
        "power",
        "path (mm)",
    ]
    rows = [
        [
            sources[end["source"]],
            *(end[name] for name in ("ray", "wavelength", "fate", "meetings")),
            elements.get(end["element"]),
            *(end[name] for name in ("point", "direction", "power", "optical_path")),
        ]
        for end in sorted(brightest, key=lambda end: (end["ray"], end["meetings"]))
    ]
    _print_rows(headings, rows)
    if count > SHOWN:
        print(f"These are the brightest {SHOWN} of {count:,} ends. Use --json or --csv for all.\n")
    for screen in screens.report():
        readings = {"all": screen, "without ghosts": screen["direct"]}
        if len(scene.sources) > 1:
            readings |= {
                f"  source {sources[each['source']]}": each["direct"] for each in screen["sources"][:SHOWN]
            }
        names = ("power", "centroid", "spot_size", "direction", "angle")
        _print_rows(
            [
                f"screen {elements[screen['element']]}",
                "power",
                "centroid (mm)",
                "rms spot (mm)",
                "direction",
                "angle (deg)",
            ],
            [[label, *(reading[name] for name in names)] for label, reading in readings.items()],
        )
    print(", ".join(f"{name} {power:.7g}" for name, power in asdict(ledger).items()))


def _print_rows(headings: list[str], rows: list[list[Any]]) -> None:
    if rows:
        cells = [headings, *([_cell(each) for each in row] for row in rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        print(*("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells), "", sep="\n")


def _cell(value: object) -> str:
    if isinstance(value, list):
        return f"({', '.join(f'{round(each, 9) + 0.0:.5g}' for each in value)})"
    return "-" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)


def _names(items: Iterable[object]) -> list[str]:
    return [getattr(each, "name", "") for each in items]


def _printable(text: str) -> str:
    """A file's text must not move the cursor or recolor the terminal."""
    return "".join(each if each.isprintable() else " " for each in text).strip()
