"""The `sphl` command, and the files that it exports."""

import csv
import io
import json
import socket
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from pages import SPHL
from PIL import Image

from sphl_app.cli import main
from sphl_app.cli.console import spell_out
from sphl_app.engine.catalog import folders

EXAMPLE = Path(__file__).parents[2] / "examples/michelson.json"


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
        ("figure lens rim=cone rim_angle=120 thickness=40", "thickness"),
        ("serve --port 99999", "from 0 to 65535"),
        ("export lens", "-o FILE"),
        ("export lens -o lens.pdf", ".html, .svg, .png, .csv"),
        ("export lens -o nowhere/lens.svg", "nowhere/lens.svg"),
        ("export lens lens -o two.svg", "one figure"),
        ("export lens rim=cone rim_angle=120 thickness=40 -o lens.html", "thickness"),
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
from sphl_app.cli.console import spell_out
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


FULL_DISK = """
import resource, signal, sys
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))
"""


def on_a_full_disk(script):
    pytest.importorskip("resource")
    return subprocess.run([sys.executable, "-B", "-c", FULL_DISK + script], capture_output=True, text=True)


@pytest.mark.parametrize("name", ["old.svg", "old.png", "old.csv", "old.html", "index.html"])
def test_an_export_that_fails_leaves_the_old_file(name, tmp_path):
    old = tmp_path / name
    old.write_text('id="sphl-config"')
    words = ["export", "--site", "."] if name == "index.html" else ["export", "malus", "-o", name]
    done = on_a_full_disk(f"from sphl_app.cli import main; sys.exit(main({words}))")
    assert (done.returncode, old.read_text()) == (2, 'id="sphl-config"')
    assert "File too large" in done.stderr
    assert [each for each in tmp_path.rglob("*") if each.is_file()] == [old]


def test_a_save_that_fails_leaves_the_old_scene(tmp_path):
    (tmp_path / "old.json").write_text("mine")
    done = on_a_full_disk(
        f"from sphl_core.files.text import load, save; save(load({str(EXAMPLE)!r}), 'old.json')"
    )
    assert "File too large: 'old.json'" in done.stderr
    assert (tmp_path / "old.json").read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are Unix's")
def test_an_export_keeps_a_link_and_the_mode_of_its_file(tmp_path):
    (tmp_path / "real.csv").touch(0o600)
    (tmp_path / "link.csv").symlink_to("real.csv")
    assert main(["export", "malus", "-o", "link.csv"]) == 0
    assert "series" in (tmp_path / "real.csv").read_text("utf-8")
    assert (tmp_path / "real.csv").stat().st_mode & 0o777 == 0o600


def printed_in(encoding, monkeypatch, *words):
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", stream)
    assert main(words) == 0
    return stream.buffer.getvalue()


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_every_command_prints_on_a_narrow_console(encoding, monkeypatch):
    for words in (["figures"], ["trace", str(EXAMPLE)], *(["figure", name] for name in folders())):
        assert printed_in(encoding, monkeypatch, *words)


def test_a_narrow_console_gets_signs_spelled_out():
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    spell_out(stream)
    stream.write("θ₁ = −1.76 × 10⁻¹² µm, Δλ")
    assert stream.buffer.getvalue().decode("cp1252") == "theta1 = -1.76 × 10^-12 µm, Deltalambda"
