"""Every number in a chapter is what its figure shows, or follows from a stated derivation."""

import runpy
from functools import cache
from pathlib import Path

import pytest
from proofreading import agrees, proofread

from sphl_app.web.chapter import FOLDER, chapter_names, read_chapter

# Glass of index 1.5 reflects 4 % head on. At 30° it refracts to asin(1/3) = 19.47°, and at 60° to 35.26°.
GLASS = "# T\n\n![](figure:refraction?angle=30)\n\n"


@cache
def faults(name):
    path = Path(__file__).parent / name / "facts.py"
    facts = runpy.run_path(str(path))["FACTS"] if path.exists() else {}
    return proofread((FOLDER / name / "lesson.md").read_text("utf-8"), facts)


@pytest.mark.parametrize("name", chapter_names())
def test_every_number_is_right(name):
    wrong, _ = faults(name)
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("name", chapter_names())
def test_every_number_has_a_source(name):
    _, loose = faults(name)
    assert not loose, "\n".join(loose)


@pytest.mark.parametrize(
    ("prose", "right", "mistaken"),
    [
        ("[{}](readout:refraction_angle)", "19.5°", "19.4°"),
        ("[{}](theory:refraction_angle)", "19°", "19 mm"),
        ("[{}](value:angle)", "30°", "50°"),
        ("[At 60°](set:refraction?angle=60), [{}](readout:refraction_angle)", "35.3°", "19.5°"),
        ("[At 60°](set:refraction?angle=60), [{}](readout:refraction_angle?)", "19.5°", "35.3°"),
        ("[{}](readout:next.refraction_angle) [at 60°](set:refraction?angle=60)", "35.3°", "19.5°"),
        ("[{}](readout:reflected?angle=0)", "4 %", "0.04"),
        ("[4 %](readout:{}?angle=0)", "reflected", "reflectance"),
        ("![](figure:malus)\n\n[{}](readout:shares[1])", "a quarter", "half"),
        ("[At {}](set:refraction?angle=60)", "60°", "61°"),
        ("[At {}](set:refraction?angle=60&n2=2)", "60°", "2°"),
    ],
)
def test_a_mistaken_number_is_found(prose, right, mistaken):
    assert proofread(GLASS + prose.format(right), {}) == ([], [])
    wrong, loose = proofread(GLASS + prose.format(mistaken), {})
    assert len(wrong + loose) == 1


@pytest.mark.parametrize(
    "prose", ["Some 7 rays.", "## 7 rays", "[7°](color:amber)", "$n = 1.7$", "![7 rays](figure:mirror)"]
)
def test_a_number_without_a_source_is_found(prose):
    assert "7 has no source" in proofread(GLASS + prose, {})[1][0]


def test_a_fact_is_evaluated_where_its_phrase_stands():
    facts = {"passes «96 %»": lambda at: 1 - at("reflected")}
    assert proofread(GLASS + "[Head on](set:refraction?angle=0) it\npasses 96 %.", facts) == ([], [])
    assert proofread(GLASS + "It passes 96 %.", facts)[0][0].startswith("line 5: 96 % should be 0.94")
    assert "no sentence has the fact" in proofread(GLASS, facts)[1][0]


@pytest.mark.parametrize(
    ("before", "words", "inside", "outside"),
    [
        ("", "100", 100.4, 101),
        ("", "5,930", 5934, 5936),
        ("about ", "90", 86, 84),
        ("", "−0.20", -0.204, 0.2),
    ],
)
def test_a_number_is_held_to_the_digits_that_it_shows(before, words, inside, outside):
    assert agrees(words, inside, "", before)
    assert not agrees(words, outside, "", before)


def test_a_marked_number_reads_as_plain_text():
    assert read_chapter(GLASS + "At [30°](value:angle).").prose[1].strip() == "<p>At 30°.</p>"
