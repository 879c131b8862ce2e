"""Refusals in the words that the inspector shows. The library words them in the keys of a scene file."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import TypeVar

from sphl_app.bench.controls import Settings
from sphl_app.bench.fields import label_of
from sphl_app.bench.items import name_of, target_in
from sphl_app.kit.handles import Gesture
from sphl_core.errors import SphlError

T = TypeVar("T")

_PLACE = re.compile(r"^[a-z_]+(\[\d+\]|\.[a-z_0-9]+)*: ")  # such as "surfaces[1].radius: "
_SUBJECT = re.compile(r"^[\w.\[\]]+( radius| apex| angle)?(?= (must|cannot|can have) )")
# Quoted text is the reader's own, so it is matched first and left alone.
_KEY = re.compile(r"“.*”|'[^' ]*'|\b(?:r[12]|conic[12]|[a-z]+_[a-z_]+)\b")
_ITEM = re.compile(r"\b(elements|sources)\[(\d+)\](\.[\w.]+)?")
_PHRASES = {
    "low must be less than high": "“From” must be less than “To”",
    "Low must be less than high": "“From” must be less than “To”",
    "(None, or null in a file)": "(leave its box empty)",
    " or null": " or empty",
    "a list […]": "a list",
}


def _labeled(match: re.Match[str]) -> str:
    word = match[0]
    return word if word[0] in "“'" else label_of(word).lower()


def _plain(text: str) -> str:
    for phrase, words in _PHRASES.items():
        text = text.replace(phrase, words)
    return _KEY.sub(_labeled, text)


@contextmanager
def naming(path: str, label: str) -> Iterator[None]:
    """Starts a refusal with the label of the box or slider that was set, whose key is `path`."""
    try:
        yield
    except SphlError as error:
        text = str(error)
        while _PLACE.match(text):
            text = _PLACE.sub("", text)
        subject = _SUBJECT.match(text)
        own = subject and re.split(r"[. ]", subject[0].lower())[-1] in path.split(".")
        if label and subject and own and subject[0].lower() != "low":
            raise SphlError(label + _plain(text[subject.end() :])) from None
        text = _plain(text[0].lower() + text[1:] if subject else text)
        raise SphlError(f"{label}: {text}" if label else text) from None


def in_screen_words(edit: Callable[[Settings, Gesture], T]) -> Callable[[Settings, Gesture], T]:
    """An edit whose refusals call things by their names, and numbers by their labels."""

    @wraps(edit)
    def worded(controls: Settings, gesture: Gesture) -> T:
        def named(match: re.Match[str]) -> str:
            target = target_in(controls.document, f"{match[1]}.{match[2]}")
            return f"“{name_of(controls.document, target)}”" if target else "It"

        try:
            return edit(controls, gesture)
        except SphlError as error:
            text = _plain(_ITEM.sub(named, re.sub(r"^pins\[\d+\]: ", "", str(error))))
            raise SphlError(text[0].upper() + text[1:] if text[1:2].isalpha() else text) from None

    return worded
