import re
import runpy
from pathlib import Path

import pytest
from core.key_tables import KINDS, rewritten

import sphl_core
from sphl_app.cli import main
from sphl_core import paper
from sphl_core.elements.catalog import ELEMENTS, PRIMITIVES, RIMS
from sphl_core.files.pins import Pin
from sphl_core.files.schema import keys
from sphl_core.files.text import dumps, loads
from sphl_core.files.view import View
from sphl_core.sources.shapes import SOURCES

ROOT = Path(__file__).parents[2]
PAGES = {name: (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("library.md", "scene-file.md")}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.M | re.S)


@pytest.mark.parametrize("page", PAGES)
def test_the_snippets_print_what_they_say(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("telescope.json").write_text(blocks("scene-file.md", "json")[1], encoding="utf-8")
    names = {}
    assert blocks(page, "python")
    for snippet in blocks(page, "python"):
        exec(snippet, names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"  # → (.*)", snippet)


@pytest.mark.parametrize("text", blocks("scene-file.md", "json"), ids=lambda text: str(len(text)))
def test_the_scenes_trace_and_survive_saving(text):
    document = loads(text)
    assert len(sphl_core.trace(document.scene)) > len(document.scene.rays())
    assert loads(dumps(document)) == document


def test_the_command_prints_what_the_page_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in zip(["lens.json", "telescope.json"], blocks("scene-file.md", "json"), strict=False):
        Path(name).write_text(text, encoding="utf-8")
    Path("typo.json").write_text(blocks("scene-file.md", "json")[0].replace("radius", "raduis"))
    assert len(blocks("scene-file.md", "console")) == 3
    for session in blocks("scene-file.md", "console"):
        command, *shown = session.splitlines()
        main(command.split()[2:])
        printed = "".join(capsys.readouterr()).splitlines()
        assert [line for line in shown if line not in ("…", *printed)] == []


def test_the_tables_of_keys_are_those_that_the_classes_declare():
    page = PAGES["scene-file.md"]
    assert [kind for kind in KINDS if f"\n| `{kind}` |" not in page] == []
    assert page == rewritten(page), "run tests/core/key_tables.py"
    assert rewritten(page.replace("`focal_length` (50 mm)", "`focal_length` (60 mm)")) == page


def test_every_public_name_and_key_is_documented():
    words = {
        page: set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", text))))
        for page, text in PAGES.items()
    }
    assert {*sphl_core.__all__, *paper.__all__} - words["library.md"] == set()
    classes = ELEMENTS | SOURCES | PRIMITIVES
    named = {key for each in [*classes.values(), *RIMS.values(), Pin, View] for key in keys(each)}
    assert {*classes, *named} - words["scene-file.md"] == set()


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("paper_lens", r"axis: SUCCESS\n  Out0: .* 180 degrees\n(.*\n){5}.*RIM.*\n.*TIR"),
        ("achromat", r"singlet: .* within 1\.\d+ mm.*\ndoublet: .* within 0\.[01]"),
    ],
)
def test_the_examples_run(name, pattern, capsys):
    runpy.run_path(ROOT / "examples" / f"{name}.py")
    assert re.search(pattern, capsys.readouterr().out)
