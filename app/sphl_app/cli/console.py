"""Printing where the encoding is narrow, as it is for a pipe or a file on Windows."""

import codecs
import io
import re
import unicodedata
from typing import TextIO

_SIGNS = dict(zip("−–—′″‘’“”×·\xa0\u202f", "---'\"''\"\"x.  ", strict=True))
_SIGNS |= {"∞": "infinity", "≈": "~", "≤": "<=", "≥": ">=", "→": "->", "√": "sqrt", "°": " deg", "µ": "u"}
_EXPONENT = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")


def _plain(letter: str) -> str:
    """θ as `theta`, ₁ as `1`, and a letter with no such spelling as its escape, so nothing is lost."""
    if letter in _SIGNS:
        return _SIGNS[letter]
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(letter, "")):
        name = greek[2].lower().replace("lamda", "lambda")
        return name if greek[1] == "SMALL" else name.capitalize()
    return (
        unicodedata.normalize("NFKC", letter).replace("−", "-").encode("ascii", "backslashreplace").decode()
    )


def _spelled(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    if exponent := _EXPONENT.match(error.object, error.start):
        return "^" + "".join(map(_plain, exponent[0])), exponent.end()
    return _plain(error.object[error.start]), error.start + 1


codecs.register_error("sphl.spell", _spelled)


def spell_out(stream: TextIO) -> None:
    """What the stream cannot encode is spelled in letters that it can."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="sphl.spell")


def write_utf8(stream: TextIO) -> None:
    """For data, whose names must arrive as they are."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8", errors=stream.errors)
