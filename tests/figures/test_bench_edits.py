"""What the bench's page asks of Python: edits, screens, links and exports."""

import json
from xml.etree import ElementTree

import pytest
from drawing import frame_of

from sphl_core.figures.bench._palette import ENTRIES
from sphl_core.figures.catalog import folders
from sphl_core.figures.service import answer
from sphl_core.figures.wire import unpack
from sphl_core.files.view import Show

LIT = {
    "sources": [{"type": "beam", "position": [0, 0], "height": 8, "count": 9}],
    "elements": [{"type": "screen", "position": [200, 0]}],
}


def ask(figure="bench", **request):
    return unpack(answer(json.dumps({"figure": figure} | request)))


def edit(values, name, x=0, y=0, **detail):
    reply = ask(values=values, gesture={"name": name, "x": x, "y": y, "detail": detail})
    assert "frame" in reply, reply["refusal"]
    return values | reply["changed"]


def things(values):
    return len(ask(values=values)["frame"]["extra"]["items"])


@pytest.mark.parametrize("entry", ENTRIES)
def test_everything_in_the_palette_can_be_added_moved_turned_copied_and_deleted(entry):
    values = edit({"scene": json.dumps(LIT)}, "add", entry=entry)
    values = edit(edit(edit(values, "move", 80, 1), "spin", 10), "duplicate")
    assert things(values) == 4
    assert ask(values=values | {"space": True})["frame"]["views"]["scene"]["orbit"]
    assert things(edit(values, "delete")) == 3


@pytest.mark.parametrize("show", Show)
def test_a_screen_shows(show):
    values = edit({"scene": json.dumps(LIT)}, "show", screen=0, show=show.value)
    assert ask(values=values)["frame"]["views"]["screen"]["marks"]


def test_a_block_snaps_into_contact():
    blocks = [{"type": "block", "position": [x, 0], "thickness": 10} for x in (20, 60)]
    values = edit({"scene": json.dumps({"elements": blocks})}, "move", 30.3, 0.2, target="elements.1")
    assert json.loads(values["scene"])["elements"][1]["position"] == pytest.approx([30, 0, 0], abs=1e-11)


@pytest.mark.parametrize(("x", "flagged"), [(25, True), (30, False)])
def test_solids_that_cut_into_each_other_are_flagged(x, flagged):
    blocks = [{"type": "block", "position": [each, 0], "thickness": 10} for each in (20, x)]
    assert ("overlap" in frame_of("bench", scene=json.dumps({"elements": blocks})).note) == flagged


def test_a_heavy_scene_gets_fewer_rays_and_says_so():
    scene = json.dumps(LIT | {"sources": [{"type": "beam", "count": 500_000}]})
    assert "2,000 of its 500,000 rays" in frame_of("bench", scene=scene).note


def test_a_title_stays_text_in_a_still():
    title = "</text><script>1</script> & so on"
    svg = ElementTree.fromstring(ask(op="svg", values={"scene": json.dumps(LIT | {"title": title})})["text"])
    assert title in "".join(svg.itertext())
    assert not svg.findall(".//{*}script")


@pytest.mark.parametrize("name", [name for name in folders() if frame_of(name).scene])
def test_a_traced_figure_opens_on_the_bench(name):
    reply = ask(op="open", query=ask(name, op="bench")["query"])
    assert reply["notes"] == []
    assert len(reply["frame"]["extra"]["items"]) >= len(frame_of(name).scene().elements) + 1
