"""`sphl sweep`."""

import csv
import json
import math

import pytest

from sphl_app.cli import main
from sphl_app.engine.catalog import find_figure
from sphl_app.engine.sweep import read_sweep
from sphl_app.kit.definition import Figure
from sphl_core.errors import SphlError


def swept(capsys, words):
    assert main(["sweep", *words.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_focal_length_against_index(capsys):
    rows = swept(capsys, "lens material=1.4:1.8 r1=60 r2=flat thickness=8 --steps 5")
    assert [row["controls"]["material"] for row in rows] == [1.4, 1.5, 1.6, 1.7, 1.8]
    assert [row["readouts"]["focal_length"] for row in rows] == pytest.approx([150, 120, 100, 60 / 0.7, 75])


@pytest.mark.parametrize(
    ("words", "settings"),
    [
        ("newton-rings radius=100:900 --steps 3", [100, 500, 900]),
        ("newton-rings radius=100:900 --steps 3 --log", [100, 300, 900]),
        ("lens depth=3:0", [3, 2, 1, 0]),
        ("lens r1=40:80 --steps 3", [40, 60, 80]),
        ("lens r1=50:-50 --steps 5", [50, 100, "flat", -100, -50]),
        ("lens r1=flat:50mm --steps 3", ["flat", 100, 50]),
        ("prism material=water:N-BK7 --steps 2", pytest.approx([1.333, 1.5168], abs=1e-3)),
    ],
)
def test_each_kind_of_control_sweeps(capsys, words, settings):
    name = words.split()[1].partition("=")[0]
    assert [row["controls"][name] for row in swept(capsys, words)] == settings


def test_a_thumb_moves_a_radius_through_its_curvature():
    assert read_sweep(find_figure("lens"), "r1", "30", "90").along_slider(3) == pytest.approx([30, 45, 90])


def test_a_refused_setting_is_a_row(capsys, monkeypatch):
    def frame(figure, values, usual=Figure.frame):
        if values["angle"] == 20:
            raise SphlError("The ray misses.")
        return usual(figure, values)

    monkeypatch.setattr(Figure, "frame", frame)
    words = "fresnel angle=10:30 --steps 3"
    rows = swept(capsys, words)
    assert [list(row) for row in rows] == [["controls", each] for each in ("readouts", "refusal", "readouts")]
    assert main(["sweep", *words.split()]) == 0
    assert "20°  The ray misses." in capsys.readouterr().out


def test_csv_has_units_and_a_column_for_each_ring(capsys):
    assert main(["sweep", "newton-rings", "wavelength=400:600", "--steps", "2", "--csv"]) == 0
    rows = list(csv.DictReader(capsys.readouterr().out.splitlines()))
    assert [float(row["wavelength (nm)"]) for row in rows] == [400, 600]
    assert float(rows[1]["dark_radii_4 (mm)"]) == pytest.approx(math.sqrt(4 * 600e-6 * 1000), rel=1e-3)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fresnel", "Give one control a range"),
        ("fresnel angle=0:200", "“200”"),
        ("fresnel angle=1:2:3", "not a range"),
        ("fresnel angle=5:5", "must differ"),
        ("fresnel angel=1:2", "Did you mean angle?"),
        ("fresnel angle=1:2 n2=1:2", "Only one"),
        ("fresnel angle=1:2 angle=3", "both a range and a value"),
        ("fresnel angle=1:2 --steps 1", "from 2 to"),
        ("fresnel angle=0:2 --log", "one side of zero"),
        ("lens beam=on:off", "not a number"),
    ],
)
def test_mistakes_are_named(capsys, words, cause):
    assert main(["sweep", *words.split()]) == 2
    assert cause in capsys.readouterr().err
