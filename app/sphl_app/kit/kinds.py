"""The kinds of control: how each reads a value from a link, a command line or a page, and writes it back."""

import contextlib
import difflib
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from sphl_app.kit.quantities import round_step
from sphl_core.errors import SphlError

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_WITH_UNIT = re.compile(r"(.*[0-9.])\s*([^\d\s.,_+-]{1,12})")
# Other ways to type a unit, in lower case.
_SPELLINGS = {
    "°": ("º", "˚", "deg", "degree", "degrees"),
    "µm": ("\N{GREEK SMALL LETTER MU}m", "um", "micron", "microns"),
    "×": ("x",),
    "diopters": ("d", "dpt", "diopter"),
    "periods": ("period",),
    "radii": ("radius",),
}


def quoted(raw: object) -> str:
    """Someone's input, short and printable enough to stand in a message."""
    text = "".join(letter if letter.isprintable() else "?" for letter in str(raw)[:41])
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def hint(word: str, known: Iterable[str]) -> str:
    near = difflib.get_close_matches(word[:60].lower(), list(known), n=1)
    return f" Did you mean {near[0]}?" if near else ""


def _without_unit(text: str, unit: str) -> str:
    match = _WITH_UNIT.fullmatch(text) if len(text) < 100 else None
    if not match or not _NUMBER.fullmatch(match[1]):
        return text
    if match[2].lower() not in (unit.lower(), *_SPELLINGS.get(unit, ())):
        wanted = f"in {'degrees' if unit == '°' else unit}" if unit else "a plain number"
        raise SphlError(f"{quoted(text)} has the wrong unit: it must be {wanted}.")
    return match[1]


def to_number(raw: object, unit: str | None = None) -> float:
    """The number that was typed, with a decimal point or comma and perhaps its unit; NaN if there is none."""
    if isinstance(raw, int | float) and not isinstance(raw, bool):
        return float(raw) if abs(raw) < 1e300 else math.nan
    text = raw.strip().replace("−", "-") if isinstance(raw, str) else ""
    if unit is not None:
        text = _without_unit(text, unit)
    if _THOUSANDS.fullmatch(text):
        raise SphlError(f"{quoted(raw)} could mean {text.replace(',', '')} or {text.replace(',', '.')}.")
    return float(text.replace(",", ".")) if len(text) < 100 and _NUMBER.fullmatch(text) else math.nan


def shortest(number: float) -> str:
    return repr(float(number)).removesuffix(".0").replace("e+", "e")


def _loose(name: str) -> str:
    return re.sub(r"[-_ ]", "", name).lower()


@dataclass(frozen=True, kw_only=True)
class Control:
    """What all kinds share. A figure with an unusual value can subclass it."""

    label: str
    color: str = "ink"
    more: bool = False  # behind "More" unless a link or a chapter asks for it
    hidden: bool = False  # set only by gestures and links
    fleeting: bool = False  # part of the reader's work, such as a selection, so left out of links and files
    when: Mapping[str, Sequence[object]] = field(default_factory=dict)  # shown only at these other values

    @property
    def allowed(self) -> str:
        raise NotImplementedError

    def read(self, raw: object) -> Any:
        """The value that text or JSON stands for, or None if this control does not allow it."""
        raise NotImplementedError

    def plain(self, value: Any) -> Any:
        """The value as JSON."""
        return value

    def text(self, value: Any) -> str:
        """The value in a link."""
        return str(self.plain(value))

    def settle(self, value: Any) -> Any:
        """The nearest tidy value, for one that a drag has produced."""
        return value


@dataclass(frozen=True, kw_only=True)
class Slider(Control):
    low: float
    high: float
    unit: str = ""
    scale: Literal["linear", "log"] = "linear"
    whole: bool = False
    stops: Sequence[tuple[float, str]] = ()  # marked values that the thumb catches on
    rate: float = 0  # units a second; above 0 the slider is a clock that plays and wraps around

    @property
    def allowed(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        unit = self.unit if self.unit in ("", "°") else f" {self.unit}"
        return f"{kind} from {self.low:g} to {self.high:g}{unit}"

    def read(self, raw: object) -> Any:
        number = to_number(raw, self.unit)
        if not self.low <= number <= self.high or (self.whole and not number.is_integer()):
            return None
        return int(number) if self.whole else number

    def text(self, value: Any) -> str:
        return shortest(value)

    def settle(self, value: Any) -> Any:
        value = min(max(float(value), self.low), self.high)
        if self.whole:
            return round(value)
        step = round_step(value / 1000 if self.scale == "log" else (self.high - self.low) / 2000)
        return min(max(float(f"{round(value / step) * step:.10g}"), self.low), self.high) + 0.0


@dataclass(frozen=True, kw_only=True)
class Radius(Control):
    """A radius of curvature. Its slider moves the curvature, so it passes through flat (infinity)."""

    least: float
    unit: str = "mm"

    @property
    def allowed(self) -> str:
        return f"flat, or a radius of {self.least:g} {self.unit} or more with either sign"

    def read(self, raw: object) -> Any:
        flat = ("flat", "inf", "-inf", "infinity", "∞", "null", "none")
        if str(raw).strip().lower() in flat:
            return math.inf
        number = to_number(raw, self.unit)
        return number if abs(number) >= self.least else None

    def plain(self, value: Any) -> Any:
        return "flat" if math.isinf(value) else value

    def text(self, value: Any) -> str:
        return "flat" if math.isinf(value) else shortest(value)

    def settle(self, value: Any) -> Any:
        return math.copysign(max(float(f"{abs(value):.4g}"), self.least), value)


@dataclass(frozen=True, kw_only=True)
class Medium(Slider):
    """A material by name, or a plain refractive index."""

    names: Mapping[str, float]  # each with its index in yellow light, where the slider rests

    @property
    def allowed(self) -> str:
        return f"an index from {self.low:g} to {self.high:g}, or one of {', '.join(self.names)}"

    def read(self, raw: object) -> Any:
        return {_loose(name): name for name in self.names}.get(_loose(str(raw))) or super().read(raw)

    def text(self, value: Any) -> str:
        return value if isinstance(value, str) else shortest(value)

    def settle(self, value: Any) -> Any:
        return value if isinstance(value, str) else super().settle(value)


@dataclass(frozen=True, kw_only=True)
class Choice(Control):
    options: Mapping[str, str]  # value: caption
    icons: Mapping[str, str] = field(default_factory=dict)  # value: SVG path in a box of 24 by 24
    presets: Mapping[str, Mapping[str, object]] = field(default_factory=dict)  # value: other controls' values

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.options)}"

    def read(self, raw: object) -> Any:
        return {_loose(name): name for name in self.options}.get(_loose(str(raw)))


@dataclass(frozen=True, kw_only=True)
class Toggle(Control):
    @property
    def allowed(self) -> str:
        return "on or off"

    def read(self, raw: object) -> Any:
        on, off = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
        return (dict.fromkeys(on, True) | dict.fromkeys(off, False)).get(str(raw).strip().lower())

    def text(self, value: Any) -> str:
        return "on" if value else "off"


@dataclass(frozen=True, kw_only=True)
class Numbers(Control):
    """A list of numbers that gestures set: a brushed box, or the path of a drag."""

    group: int
    most: int

    @property
    def allowed(self) -> str:
        return f"up to {self.most} numbers joined by _, in groups of {self.group}"

    def read(self, raw: object) -> Any:
        items = (raw.split("_") if raw else []) if isinstance(raw, str) else raw
        if not isinstance(items, list | tuple) or len(items) > self.most or len(items) % self.group:
            return None
        with contextlib.suppress(SphlError):
            numbers = tuple(to_number(item) for item in items)
            if all(abs(number) < 1e9 for number in numbers):
                return numbers
        return None

    def plain(self, value: Any) -> Any:
        return list(value)

    def text(self, value: Any) -> str:
        return "_".join(shortest(number) for number in value)

    def settle(self, value: Any) -> Any:
        return tuple(float(f"{number:.6g}") for number in value)
