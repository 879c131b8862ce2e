"""One's own scene in a Panel object: its text for the bench, and its pins as controls."""

import keyword
import os
import re
import unicodedata
from collections.abc import Collection
from typing import Any, NamedTuple

from sphl_app.bench.fields import sliders
from sphl_app.bench.packing import document_of, text_of
from sphl_app.engine.gestures import moved
from sphl_app.kit.definition import Figure, Values
from sphl_app.kit.handles import Gesture
from sphl_app.kit.kinds import Slider
from sphl_core.files.document import Document
from sphl_core.files.text import load
from sphl_core.tracing.scene import Scene


class Pinned(NamedTuple):
    place: int
    kind: Slider
    value: float


def as_text(value: Any) -> Any:
    """A scene, a document or a scene file as the bench's `scene` control takes it. All else is left alone."""
    if isinstance(value, os.PathLike):
        value = load(os.fspath(value))
    if isinstance(value, Scene):
        value = Document(value)
    return text_of(value) if isinstance(value, Document) else value


def pins_of(figure: Figure[Any], values: Values, taken: Collection[str]) -> dict[str, Pinned]:
    """Each is named after its label or, where that gives no free name, `pin1` and so on."""
    found: dict[str, Pinned] = {}
    described: list[Any] = sliders(document_of(values["scene"])) if figure.name == "bench" else []
    for place, pin in enumerate(described):
        words = re.sub("['’]", "", unicodedata.normalize("NFKC", pin["label"]).lower())
        name = "_".join(re.findall(r"[^\W_]+", words))
        used = name in (*taken, *figure.kinds, *found) or re.fullmatch(r"pin\d+", name)
        if used or keyword.iskeyword(name) or not name.isidentifier():
            name = f"pin{place + 1}"
        kind = Slider(**{key: pin[key] for key in ("label", "low", "high", "unit", "whole")})
        found[name] = Pinned(place, kind, round(pin["value"]) if kind.whole else pin["value"])
    return found


def slid(figure: Figure[Any], values: Values, pin: Pinned, value: float) -> Values:
    """The bench's values once a pin's slider has been moved."""
    gesture = Gesture(0, 0, {"part": str(pin.place), "value": value})
    return values | moved(figure, values, values, "slide", gesture)
