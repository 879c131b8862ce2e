"""The style as the browser reads it. Run this module with the path of `paint/style.js` to write that anew."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

from sphl_app.kit.style import RULES, THEMES

_HEAD = "// deno-fmt-ignore-file\n// Written by render/script.py from kit/style.py, which explains it.\n"


def _plain(value: Any) -> object:
    if isinstance(value, np.ndarray):
        return value.round(4).tolist()
    return {name: each for name, each in vars(value).items() if not name.startswith("_")}


def style_script() -> str:
    constants = {rules.__name__: rules for rules in RULES} | {"THEMES": THEMES}
    lines = (
        f"export const {name} = {json.dumps(value, ensure_ascii=False, default=_plain)};\n"
        for name, value in constants.items()
    )
    return "".join([_HEAD, *lines])


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(style_script().encode())
