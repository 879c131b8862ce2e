"""What the lab is set up to do, read from its link and written back."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, urlencode

from sphl_app.engine.catalog import find_figure, folders
from sphl_app.engine.sweep import Pairs, sweepable, whole_range
from sphl_app.kit.definition import Figure, Values
from sphl_app.kit.frame import Readout
from sphl_app.kit.kinds import hint, quoted
from sphl_app.kit.links import LONGEST_LINK, complete, read_pairs, write_query
from sphl_app.web.lab.fit import TRANSFORMS
from sphl_app.web.lab.logbook import NUMBER
from sphl_core.errors import SphlError

MOST_STEPS = 200
SCALES = ("linear", "log")


@cache
def figures() -> dict[str, Figure[Any]]:
    """Those that have something to vary."""
    found = (find_figure(name) for name in folders() if name != "bench")
    return {each.name: each for each in found if sweepable(each)}


def variables(figure: Figure[Any]) -> list[str]:
    """The figure's own first, and those that only turn the camera or lie behind More after them."""
    kinds = sweepable(figure)
    return sorted(kinds, key=lambda name: (kinds[name].hidden, kinds[name].more))


def readouts_at(figure: Figure[Any], values: Values) -> dict[str, Readout]:
    return {each.name: each for each in figure.frame(values).readouts}


@dataclass
class Setup:
    figure: Figure[Any]
    values: Values
    readouts: dict[str, Readout]  # all that can be recorded
    # The lab's own choices, as text. In a link each follows `lab.`, so that none is taken for a control.
    choices: dict[str, str]
    faults: list[str] = field(default_factory=list)

    @property
    def query(self) -> str:
        choices = [("figure", self.figure.name), *((f"lab.{a}", b) for a, b in self.choices.items())]
        return "&".join(filter(None, [urlencode(choices, safe=","), write_query(self.figure, self.values)]))


def usual_range(figure: Figure[Any], name: str) -> tuple[str, str]:
    kind = sweepable(figure)[name]
    first, last = whole_range(kind)
    return kind.text(first), kind.text(last)


def _opening(figure: Figure[Any], pairs: Pairs) -> tuple[Values, dict[str, Readout], list[str]]:
    asked, usual = read_pairs(figure, pairs), readouts_at(figure, figure.defaults)
    values = complete(figure, asked.given)
    try:
        return values, usual | readouts_at(figure, values), asked.faults
    except SphlError as error:
        return dict(figure.defaults), usual, [*asked.faults, str(error)]


def read_setup(query: str, usual_figure: str) -> Setup:
    """What is wrong in a link is said and left out."""
    faults = [f"The link is longer than {LONGEST_LINK:,} characters."] * (len(query) > LONGEST_LINK)
    asked = dict(parse_qsl("" if faults else query.replace("?", "&").replace("&amp;", "&")))
    name = asked.pop("figure", usual_figure)
    if name not in figures():
        faults.append(f"The lab has no figure named {quoted(name)}.{hint(name, figures())}")
        name, asked = usual_figure, {}
    figure = figures()[name]
    values, readouts, wrong = _opening(figure, [pair for pair in asked.items() if pair[0][:4] != "lab."])

    def one_of(key: str, options: list[str]) -> str:
        chosen = asked.get(f"lab.{key}", options[0])
        if chosen not in options:
            faults.append(f"lab.{key} cannot be {quoted(chosen)}: it takes {', '.join(options)}.")
        return chosen if chosen in options else options[0]

    varied = one_of("vary", variables(figure))
    named = list(dict.fromkeys(filter(None, asked.get("lab.record", "").split(","))))
    faults += [f"The figure has no readout {quoted(each)} here." for each in named if each not in readouts][
        :1
    ]
    recorded = [each for each in named if each in readouts] or list(readouts)[:1]
    measured, (first, last) = [f".{each}" for each in recorded], usual_range(figure, varied)
    choices = {
        "vary": varied,
        "record": ",".join(recorded),
        "from": asked.get("lab.from", first),
        "to": asked.get("lab.to", last),
        "steps": asked.get("lab.steps", "11"),
    }
    for axis, likely in (("x", [varied, *measured]), ("y", [*measured, varied])):
        choices[axis] = one_of(axis, list(dict.fromkeys([*likely, NUMBER, *sweepable(figure)])))
        choices[f"{axis}_as"] = one_of(f"{axis}_as", list(TRANSFORMS))
        choices[f"{axis}_scale"] = one_of(f"{axis}_scale", list(SCALES))
    choices["fit"] = one_of("fit", ["on", "off"])
    return Setup(figure, values, readouts, choices, faults + wrong)
