"""The "keys" column of the tables in docs/scene-file.md. Run this file to write it anew."""

import json
import re
from pathlib import Path

from sphl_core.elements.blocks import Extruded
from sphl_core.elements.catalog import ELEMENTS, PRIMITIVES
from sphl_core.elements.placed import Placed
from sphl_core.elements.thin import Thin
from sphl_core.files.schema import keys
from sphl_core.geometry.primitives import Primitive
from sphl_core.sources.emitter import Emitter
from sphl_core.sources.shapes import SOURCES

PAGE = Path(__file__).parents[2] / "docs" / "scene-file.md"
KINDS = ELEMENTS | SOURCES | PRIMITIVES
SHARED = (Thin, Extruded, Placed, Emitter, Primitive)  # the page gives their keys once for all


def described(key):
    if key.required:
        return f"`{key.name}`"
    if key.default is None:
        return f"`{key.name}` ({key.blank})"
    if key.default == ():
        return f"`{key.name}` (none)"
    if isinstance(key.default, float):
        return f"`{key.name}` ({key.default:g}{' ' * (key.unit not in ('', '°'))}{key.unit})"
    return f"`{key.name}` ({json.dumps(key.default).strip(chr(34))})"


def cell(kind):
    shared = keys(next(base for base in SHARED if issubclass(kind, base)))
    own = [
        key
        for key in keys(kind).values()
        if key.name not in shared or key.default != shared[key.name].default
    ]
    return ", ".join(map(described, own))


def rewritten(text):
    """The page with the second cell of each kind's row made from its declaration."""
    row = rf"^\| `({'|'.join(KINDS)})` \|[^|\n]*\|"
    return re.sub(row, lambda found: f"| `{found[1]}` | {cell(KINDS[found[1]])} |", text, flags=re.M)


if __name__ == "__main__":
    PAGE.write_text(rewritten(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
