"""The reference values for interference."""

import json
from pathlib import Path

CASES = json.loads((Path(__file__).parent / "reference" / "interference.json").read_text())["cases"]


def cases(kind):
    return [case for case in CASES if case["kind"] == kind]


def stack(case):
    """A case's three indices and its wavelength, as a figure's controls."""
    return dict(zip(("n1", "n2", "n3"), case["n"], strict=True)) | {"wavelength": case["wavelength"]}
