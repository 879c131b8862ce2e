"""What was released keeps working: names, the defaults that links leave out, ranges and readouts."""

import json
from pathlib import Path

import pytest

import sphl_core
from sphl_app.engine.catalog import find_figure

RELEASED = json.loads((Path(__file__).parent / "reference/released.json").read_text("utf-8"))


def test_the_librarys_names():
    assert all(callable(getattr(sphl_core, name)) for name in RELEASED["names"])


@pytest.mark.parametrize("name", RELEASED["figures"])
def test_a_figure(name):
    figure, released = find_figure(name), RELEASED["figures"][name]
    for control, (default, *accepted) in released["controls"].items():
        kind = figure.kinds[control]
        assert kind.plain(figure.defaults[control]) == default, control
        assert None not in [kind.read(value) for value in accepted], control
    assert set(released["readouts"]) <= {each.name for each in figure.frame(figure.defaults).readouts}
