import csv
import io
import json
import subprocess
import sys

import pytest

from sphl_app.cli import main

PLATE = {"type": "block", "material": 1.5}
RAY = {"type": "ray", "position": [-20, 0, 0], "field": [0, 1, 0]}


@pytest.fixture
def run(tmp_path, capsys):
    def run(scene, *flags):
        path = tmp_path / "scene.json"
        path.write_text(json.dumps(scene))
        assert main(["trace", str(path), *flags]) == 0
        out = capsys.readouterr().out
        return (
            json.loads(out) if "--json" in flags else list(csv.DictReader(io.StringIO(out))) if flags else out
        )

    return run


def test_json_lists_every_end_and_the_ledger(run):
    result = run({"elements": [PLATE], "sources": [RAY], "trace": {"depth": 1}}, "--json")
    ends = [(end["fate"], end["meetings"], end["point"][0], end["optical_path"]) for end in result["ends"]]
    assert ends == [("escaped", 1, 0, 20), ("escaped", 2, 10, 35), ("cut", 2, 10, 35)]
    assert [end["field"][1][0] for end in result["ends"]] == pytest.approx([-0.2, 0.96, 0.2 * 0.96**0.5])
    assert result["ledger"] == pytest.approx({"emitted": 1, "escaped": 0.9616, "absorbed": 0, "cut": 0.0384})


def test_the_main_beam_outlasts_the_budget_and_the_cut_is_told(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("sphl_app.cli.trace.BUDGET", 5000)
    plates = [PLATE | {"position": [20 * place, 0]} for place in range(6)]
    beam = {"type": "beam", "position": [-20, 0], "count": 200}
    path = tmp_path / "scene.json"
    path.write_text(
        json.dumps({"elements": [*plates, {"type": "screen", "position": [150, 0]}], "sources": [beam]})
    )
    main(["trace", str(path), "--json"])
    printed = capsys.readouterr()
    result = json.loads(printed.out)
    assert result["screens"][0]["direct"]["power"] == pytest.approx(0.96**12)
    assert f"cut {100 * result['over_budget']:.3g} % of the light" in printed.err


def test_a_telescope_shows_its_magnification_on_a_screen(run):
    elements = [
        {"type": "thin_lens", "focal_length": 100},
        {"type": "thin_lens", "focal_length": 25, "position": [125, 0, 0]},
        {"type": "screen", "position": [156.25, 0, 0]},
        {"type": "screen", "position": [0, 100, 0]},
    ]
    star = {"type": "beam", "position": [-10, -0.1], "direction": [1, 0.01], "count": 9000, "planar": False}
    lit, dark = run({"elements": elements, "sources": [star]}, "--json")["screens"]
    assert lit["direction"][1] / lit["direction"][0] == pytest.approx(-0.04)
    assert (lit["power"], lit["angle"]) == pytest.approx((1, -2.290610))
    assert lit["centroid"] == pytest.approx([156.25, 0, 0], abs=1e-3)
    assert lit["spot_size"] == pytest.approx(1.25 / 2**0.5, rel=1e-3)
    assert (dark["power"], dark["centroid"]) == (0, None)


def test_a_screen_tells_ghosts_and_sources_apart(run):
    fold = {"type": "beam_splitter", "position": [30, 0], "axis": [1, -1]}
    screen = {"type": "screen", "position": [30, 30], "axis": [0, 1]}
    scene = {"elements": [PLATE, fold, screen], "sources": [RAY, RAY | {"power": 2}]}
    (found,) = run(scene, "--json")["screens"]
    assert (found["power"], found["direct"]["power"]) == pytest.approx((1.5 * 12 / 13, 1.5 * 0.9216))
    assert [each["direct"]["power"] for each in found["sources"]] == pytest.approx([0.4608, 0.9216])


@pytest.mark.parametrize("name", ["=1+1", " @SUM(A1)", "-2+3", "\t+A1", "1/2", "007"])
def test_names_stay_text_in_a_spreadsheet(run, name):
    scene = {"elements": [{"type": "screen", "name": name}], "sources": [RAY | {"name": name}]}
    (row,) = run(scene, "--csv")
    assert row["source_name"] == row["element_name"] == f"'{name}"
    assert (row["optical_path"], row["ey_re"], row["element"]) == ("20.0", "1.0", "0")


def test_only_sources_that_state_one_id_are_coherent(run):
    sources = [RAY | {"coherence": each} for each in (None, 1, None, 1, 0)]
    own, first, other, second, none = (
        end["coherence"] for end in run({"sources": sources}, "--json")["ends"]
    )
    assert (first, none, len({own, first, other, none})) == (second, 0, 4)


def test_the_table_joins_unpolarized_twins_and_shows_faint_ghosts(run):
    source = {"type": "ray", "position": [-20, 0], "name": "\x1b[2Jlamp"}
    table = run({"elements": [PLATE], "sources": [source], "trace": {"depth": 4}})
    assert table.count(" 0.9216 ") == table.count(" 5.89824e-05 ") == 1
    assert "lamp" in table
    assert "\x1b" not in table


def test_an_empty_scene_is_no_mistake(run):
    assert run({}, "--json")["ends"] == run({}, "--csv") == []
    assert "emitted 0" in run({"sources": [RAY | {"power": 0}]})


def test_light_trapped_between_mirrors_is_booked_as_cut(run):
    mirrors = [{"type": "mirror", "position": [x, 0]} for x in (-30, 30)]
    ledger = run({"elements": mirrors, "sources": [RAY], "trace": {"depth": 500}}, "--json")["ledger"]
    assert ledger["cut"] == pytest.approx(1)


def test_a_mistake_ends_with_status_2_and_loads_no_page(tmp_path):
    (tmp_path / "scene.json").write_text('{"element": []}')
    code = (
        "import sys; from sphl_app.cli import main; status = main(['trace', 'scene.json']);"
        "sys.exit(1 if {'panel', 'bokeh'} & set(sys.modules) else status)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert 'scene.json: The key "element" is not known (did you mean "elements"?)' in done.stderr
