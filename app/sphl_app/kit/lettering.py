"""How much room text takes in the figures' typeface, where there is no font to measure."""

import re
import unicodedata

_GROUPS = {
    0.26: "ijl′ \xa0\u202f!',.:I’·",
    0.35: ";t|₁¹()/[]fr",
    0.44: '1-_{}°"₀₂₃₄₅₆₇₈₉⁰²³⁴⁵⁶⁷⁸⁹⁻',
    0.55: "*?s7JLackvxyz",
    0.66: "&BPRSTZ+<=>AKVXY~×−",
    0.76: "CDGHNOQUw",
    0.94: "mM@→%W",
}
_EMS = {letter: ems for ems, letters in _GROUPS.items() for letter in letters}
_PIECES = re.compile(r" *(?:[\u2e80-\ud7ff]|[^ \u2e80-\ud7ff]{1,40})")  # East Asian text may break anywhere


def text_width(text: str, size: float) -> float:
    return size * sum(
        _EMS.get(letter) or (1 if unicodedata.east_asian_width(letter) in "WF" else 0.61) for letter in text
    )


def wrap(text: str, size: float, width: float) -> list[str]:
    lines: list[str] = []
    for piece in _PIECES.findall(re.sub(r"[\t\r\n]", " ", text)):
        if lines and text_width(lines[-1] + piece, size) <= width:
            lines[-1] += piece
        else:
            lines.append(piece.lstrip(" "))
    return lines
