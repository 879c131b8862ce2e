"""The `sphl` command, and the files that it exports."""

import csv
import json
import socket
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from pages import SPHL
from PIL import Image

from sphl_app.cli import main
from sphl_core.figures.catalog import folders


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_figures_lists_every_figure_with_its_controls(capsys):
    assert main(["figures", "--json"]) == 0
    listed = {each["name"]: each for each in json.loads(capsys.readouterr().out)}
    assert listed.keys() == folders().keys()
    assert {each["name"]: each["default"] for each in listed["lens"]["controls"]}["depth"] == 5


def test_figure_prints_readouts_at_full_precision(capsys):
    assert main(["figure", "lens", "r1=40", "--json", "r2=flat", "material=1.7"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["controls"]["r2"] == "flat"
    assert printed["readouts"]["focal_length"] == pytest.approx(40 / 0.7, rel=1e-8)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("figure lense", "Did you mean lens?"),
        ("figure lens depth=99", "“99”: it takes a whole number from 0 to 12"),
        ("figure lens depth", "control=value"),
        ("figure lens thickness=2", "thickness"),
        ("serve --port 99999", "from 0 to 65535"),
        ("export lens", "-o FILE"),
        ("export lens -o lens.pdf", ".html, .svg, .png, .csv"),
        ("export lens -o nowhere/lens.svg", "nowhere/lens.svg"),
        ("export lens lens -o two.svg", "one figure"),
        ("export lens thickness=2 -o lens.html", "thickness"),
        ("frobnicate", "frobnicate"),
    ],
)
def test_a_mistake_gets_status_2_and_one_message(words, said, capsys, tmp_path):
    assert main(words.split()) == 2
    out, err = capsys.readouterr()
    assert said in err
    assert (out, err.count("\n"), list(tmp_path.iterdir())) == ("", 1, [])


def test_a_port_in_use_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run(
            [*SPHL, "--port", port, "--no-browser"], capture_output=True, text=True, timeout=120
        )
    assert done.returncode == 2
    assert done.stderr.startswith(f"sphl: Port {port} is in use.")


def test_commands_that_need_no_page_import_neither_panel_nor_bokeh():
    script = """
import sys
from sphl_app.cli import main
for words in ("figures", "figure lens", "export lens -o a.svg", "export lens -o a.csv"):
    assert main(words.split()) == 0
assert not {"panel", "bokeh"} & sys.modules.keys()"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


def test_a_drawing_holds_the_scene_the_table_and_the_plot():
    assert main(["export", "lens", "depth=1", "-o", "lens.svg"]) == 0
    words = " ".join(ElementTree.parse("lens.svg").getroot().itertext())
    assert all(each in words for each in ("Out₁", "Sum", "n sin θ", "10 mm", "Focal"))
    assert "Out₂" not in words


@pytest.mark.parametrize(("theme", "corner"), [("dark", (13, 17, 24)), ("light", (255, 255, 255))])
def test_a_picture_takes_the_theme(theme, corner):
    assert main(["export", "lens", "beam=off", f"theme={theme}", "-o", "lens.PNG"]) == 0
    picture = Image.open("lens.PNG").convert("RGB")
    assert picture.getpixel((10, 10)) == corner
    assert len(picture.getcolors(10**6)) > 500


def test_data_has_units_and_the_power_of_each_ray(tmp_path):
    assert main(["export", "lens", "material=1.5", "height=0", "depth=0", "-o", "lens.csv"]) == 0
    rows = list(csv.DictReader((tmp_path / "lens.csv").read_text("utf-8-sig").splitlines()))
    bright = {row["fate"]: float(row["power"]) for row in rows if row["series"] == "bright ray"}
    assert bright == pytest.approx({"continued": 1, "escaped": 0.04, "cut": 0.96})
    assert {"x (mm)", "wavelength (nm)", "height y (mm)"} <= rows[0].keys()


def test_a_site_is_not_written_over_another(tmp_path, capsys):
    (tmp_path / "index.html").write_text("My course")
    assert main(["export", "--site", "."]) == 2
    assert (tmp_path / "index.html").read_text() == "My course"
