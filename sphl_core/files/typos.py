"""The slips of people who type JSON by hand, each named with its cure."""

import json
import re

from sphl_core.errors import SphlError

# Patterns for the text just before the place of a syntax error and for the text from there on, and the cause.
_SLIPS = [
    (r"", r"//|/\*|#", "JSON has no comments"),
    (r"\A\s*", r"", "a scene begins with {"),
    (r"", r"['‘’“”„«]", 'text needs straight double quotes (")'),
    (r",\s*", r"[\]}]", "no comma may follow the last item"),
    (r"", r",\s*[\]}]", "no comma may follow the last item"),
    (r"\d,0?", r"\d", "decimals follow a point, not a comma"),
    (r"[:,\[]\s*", r"-?\.\d", "a number needs a digit before its point, as in 0.5"),
    (r"\d", r"\.(?!\d)", "a number needs a digit after its point, as in 5.0"),
    (r"", r"[eE]?[−–—‐‑－]", "a minus must be the keyboard's hyphen (-), not a typeset sign"),
    (r"", r"\+\.?\d", "a number has no plus sign"),
    (r"[^\d.]0", r"\d", "a number has no leading zeros"),
    (r"\d", r"[_\u00a0\u202f\u2009]\d{3}", "a number has no separators among its digits"),
    (r"\d ", r"\d", "numbers have a comma between them, and no spaces among their digits"),
    (
        r"\d ?",
        r"°|%|(?:[cmnuµμ]?m|deg)\b",
        "a number has no unit: lengths are in mm, wavelengths in nm and angles in degrees",
    ),
    (r"", r"(?i:true|false|none|null)\b", "JSON spells these true, false and null"),
    (r"", r"[^\S \t\r\n]|\u200b", "here is a no-break or other special space: type a plain one"),
    (r"", r";", "items are separated by commas, not semicolons"),
    (r"", r"\(", "a list stands in square brackets […]"),
]
_NUMBERS = r"\[[-+\d.,eE\s]*\]"
_LISTS = re.compile(rf'"(wavelength)"\s*:\s*({_NUMBERS})|"[^"\\]*(?:\\.[^"\\]*)*"|({_NUMBERS})')
_SHORTEST = 100  # nm; a whole number below this, straight after a longer wavelength, reads as its decimals


def explained(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos], error.doc[error.pos :]
    if not error.doc.strip():
        return "The file is empty."
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    cause = cause[0].lower() + cause[1:]
    if not after.strip():
        cause = "the file ends before its brackets are closed"
    elif not cause.startswith(("invalid", "unterminated")):  # those are within text
        near = before[-200:]
        slips = (why for back, on, why in _SLIPS if re.search(rf"{back}\Z", near) and re.match(on, after))
        cause = next(slips, cause)
    return f"Line {error.lineno}, column {error.colno} is not valid JSON: {cause}."


def refuse_decimal_commas(text: str) -> None:
    """Refuse valid JSON with a list of numbers that reads another way if a comma in it is a decimal one."""
    for found in _LISTS.finditer(text):
        written = found[2] or found[3] or ""
        if meant := _with_points(written[1:-1].strip(), wavelengths=bool(found[1])):
            line = text.count("\n", 0, found.end() - len(written)) + 1
            raise SphlError(
                f"Line {line}: {' '.join(written.split())[:60]} can be read in two ways. For decimals use a "
                f"point, as in [{meant[:60]}]. For separate numbers put a space after every comma."
            )


def _with_points(numbers: str, *, wavelengths: bool) -> str | None:
    """The other reading of a list, if it has one that is likely and means something else."""
    items = re.split(r",\s+", numbers)
    pairs = [re.fullmatch(r"(-?\d+),(\d+)", item) for item in items if "," in item]
    if not pairs or not all(pairs):
        return None
    if len(items) == 1:
        whole, decimals = map(float, numbers.split(","))
        if not (wavelengths and decimals < _SHORTEST <= whole):
            return None
    elif not wavelengths and re.fullmatch(r"[^,]+,(0,\s+|\s+[^,]+,)0", numbers):
        return None  # [52,0, 0] and [52, 5,0] are the same point either way
    return ", ".join(item.replace(",", ".") for item in items)
