"""No work is lost on the bench: not by Undo, Reset, a link or a reload."""

import json

import pytest
from bench_page import add, box, fill, press
from pages import enter, new_frame, ready
from playwright.sync_api import expect

from sphl_app.bench.packing import from_link, to_link


def scene(title, x):
    lens = {"type": "thin_lens", "position": [x, 0, 0], "focal_length": 50, "name": "Lens"}
    pin = {"element": 0, "key": "position.0", "label": "Place", "low": 10, "high": 90}
    return from_link(
        json.dumps({"title": title, "elements": [lens], "sources": [{"type": "beam"}], "pins": [pin]})
    )


def kept(page):
    """The stored scenes, by their keys."""
    stored = page.evaluate("({...localStorage})")
    return {key: json.loads(text)["scene"] for key, text in stored.items() if "-work-" in key}


def title(bench):
    return bench.locator(".words h2")


def open_kept(bench, name):
    press(bench, "Open")
    bench.locator(".work").get_by_role("button", name=name).click()
    expect(title(bench)).to_have_text(name)


@pytest.fixture
def stocked(visit, site):
    """A bench whose browser holds two scenes, as version 1 of the store wrote them."""
    page = visit(f"{site}bench")
    ready(page, "bench")
    for name, x in (("First", 20), ("Second", 30)):
        work = {"title": name, "time": 1.7e12 + x, "scene": scene(name, x), "view": [40, 0, 200, 50]}
        page.evaluate("([key, text]) => localStorage[key] = text", [f"sphl-bench-work-{x}", json.dumps(work)])
    page.evaluate("localStorage['sphl-bench-current'] = '20'")
    page.goto(f"{site}bench")
    return page, ready(page, "bench")


def test_kept_work_opens_whole_and_is_edited_in_place(stocked):
    page, bench = stocked
    expect(title(bench)).to_have_text("First")
    assert "view=40_0_200_50" in page.url
    assert kept(page)["sphl-bench-work-20"] == scene("First", 20)
    fill(bench, title="Changed")
    page.reload()
    fill(ready(page, "bench"), title="Changed again")
    assert sorted(json.loads(each)["title"] for each in kept(page).values()) == ["Changed again", "Second"]


def test_undo_after_opening_overwrites_nothing(stocked):
    page, bench = stocked
    fill(bench, title="First, improved")
    open_kept(bench, "Second")
    before = kept(page)
    for expected in ("First, improved", "First"):
        press(bench, "Undo")
        expect(title(bench)).to_have_text(expected)
    fill(bench, title="Third")
    assert before.items() < kept(page).items()


@pytest.mark.parametrize("path", ["figure/bench", "bench"])
def test_a_link_to_kept_work_does_not_overwrite_it(stocked, site, path):
    page, _ = stocked
    before, preview = kept(page), page.context.new_page()
    preview.goto(f"{site}{path}?scene={to_link(scene('First', 20))}")
    bench = ready(preview, "bench")
    with new_frame(bench):
        enter(bench, "Place", "60")
    assert before.items() <= kept(preview).items()


def test_reset_returns_to_what_was_opened_and_keeps_the_changes(visit, site):
    page = visit(f"{site}bench?scene={to_link(scene('Teacher', 20))}")
    fill(ready(page, "bench"), title="Mine")
    page.reload()
    bench = ready(page, "bench")
    press(bench, "Reset")
    expect(title(bench)).to_have_text("Teacher")
    open_kept(bench, "Mine")
    fill(bench, title="Mine too")
    press(bench, "Reset")
    expect(title(bench)).to_have_text("Mine")


def test_undo_in_a_number_box_changes_box_and_scene_together(visit, site):
    page = visit(f"{site}bench?scene=empty")
    bench = ready(page, "bench")
    add(bench, "Beam")
    add(bench, "Ideal lens")
    field, numbers = box(bench, "focal_length"), bench.locator(".readouts")
    field.fill("70")
    field.press("Enter")
    expect(numbers).to_contain_text("Focal length 70")
    field.press_sequentially("5")
    for key, length in (("z", "70"), ("z", "100"), ("y", "70")):
        field.press(f"Control+{key}")
        expect(field).to_have_value(length)
        expect(numbers).to_contain_text(f"Focal length {length}.")


@pytest.mark.parametrize("edited", [False, True])
def test_a_caption_typed_just_before_a_reload_is_kept(visit, site, edited):
    page = visit(f"{site}bench")
    bench = ready(page, "bench")
    if edited:
        fill(bench, title="Mine")
    box(bench, "caption").evaluate(
        """box => {
            box.value = "Last words";
            box.dispatchEvent(new Event("input", {bubbles: true}));
            setTimeout(() => location.reload());
            window.old = true;
        }"""
    )
    page.wait_for_function("!window.old")
    expect(ready(page, "bench").locator(".words p")).to_have_text("Last words")
    assert [json.loads(each)["caption"] for each in kept(page).values()] == ["Last words"]


def test_kept_scenes_and_downloads_can_be_told_apart(stocked):
    page, bench = stocked
    fill(bench, title="Zoë’s lens")
    press(bench, "Download")
    with page.expect_download() as download:
        bench.get_by_role("button", name="SVG").click()
    assert download.value.suggested_filename == "zoë-s-lens.svg"
    press(bench, "New")
    expect(bench.locator(".description")).to_have_text("The bench is empty.")
    add(bench, "Prism")
    press(bench, "Open")
    works = bench.locator(".work")
    expect(works.locator("strong")).to_have_text(["Prism", "Zoë’s lens", "Second"])
    expect(works.last).to_contain_text("beam, Lens")
    expect(works.last).to_contain_text("2023")
    assert len(set(works.locator("img").evaluate_all("all => all.map(each => each.src)"))) == 2
