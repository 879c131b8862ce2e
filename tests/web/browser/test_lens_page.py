"""Real drags, keys and links on the lens figure, computed by the server."""

from urllib.parse import parse_qs, urlsplit

import pytest
from pages import drag, enter, new_frame, ready
from playwright.sync_api import expect


def linked(page, name):
    page.wait_for_url(lambda url: f"{name}=" in url)
    return parse_qs(urlsplit(page.url).query)[name][0]


def test_dragging_changes_the_picture_and_the_address_but_not_the_history(visit, site):
    page = visit(f"{site}figure/lens")
    figure, entries = ready(page, "lens", "server"), page.evaluate("history.length")
    stage = figure.locator("[data-view=scene] canvas")
    before, box = stage.screenshot(), stage.bounding_box()
    per_mm = min(box["width"] / 120, box["height"] / 68)
    drag(page, figure.locator("[data-handle='scene.height']"), 0, -5 * per_mm)
    assert float(linked(page, "height")) == pytest.approx(8 + 5, abs=0.2)
    drag(page, figure.locator("[data-handle='scene.plane']"), -20 * per_mm, 0)
    assert float(linked(page, "plane")) == pytest.approx(40 - 20, abs=0.2)
    drag(page, figure.locator("input[name=r1]"), 20, 0)
    assert float(linked(page, "r1")) > 42
    assert stage.screenshot() != before
    assert page.evaluate("history.length") == entries
    figure.get_by_role("button", name="Reset").click()
    page.wait_for_url(f"{site}figure/lens")


def test_pointing_at_a_row_lights_its_branch(visit, site):
    page = visit(f"{site}figure/lens")
    figure = ready(page, "lens")
    stage = figure.locator("[data-view=scene] canvas")
    before, row = stage.screenshot(), figure.get_by_role("listitem").filter(has_text="Out₃")
    row.hover()
    expect(row).to_contain_class("lit")
    assert stage.screenshot() != before
    page.mouse.move(0, 0)
    expect(row).not_to_contain_class("lit")
    assert stage.screenshot() == before


def test_keys_alone_work_sliders_choices_and_handles(visit, site):
    page = visit(f"{site}figure/lens")
    figure = ready(page, "lens")
    figure.locator("input[name=polarization_angle]").press("ArrowRight")
    assert float(linked(page, "polarization_angle")) == pytest.approx(45 + 180 / 100)
    figure.locator("[data-handle='scene.height']").press("ArrowDown")
    assert 6 < float(linked(page, "height")) < 8
    figure.get_by_label("Biconvex").press("ArrowRight")
    assert linked(page, "type") == "plano-convex"
    expect(figure.locator(".description")).to_contain_text("A plano-convex lens")


def test_an_impossible_value_keeps_the_last_picture_and_says_why(visit, site):
    page = visit(f"{site}figure/lens?rim=cone&rim_angle=120&controls=thickness")
    figure = ready(page, "lens")
    with new_frame(figure):
        enter(figure, "Thickness", "20,5")
    assert linked(page, "thickness") == "20.5"
    frames = figure.get_attribute("data-frame")
    enter(figure, "Thickness", "40")
    expect(figure.locator(".message")).to_contain_text("thickness")
    assert (figure.get_attribute("data-frame"), linked(page, "thickness")) == (frames, "20.5")
    expect(figure.locator("input[name=r1]")).to_be_hidden()


def test_a_link_sets_the_figure_and_its_text_stays_text(visit, site):
    page = visit(f"{site}figure/lens?depth=1&theme=light&tilt=<img src=x onerror=alert(1)>")
    figure = ready(page, "lens")
    expect(figure.locator(".message")).to_contain_text("tilt cannot be “<img src=x")
    assert figure.locator("img").count() == 0
    assert figure.locator("input[name=depth]").input_value() == "1"
    assert page.locator("html").get_attribute("data-theme") == "light"


def test_copy_link_and_embed_give_the_state_on_this_host(visit, site):
    page = visit(site, permissions=["clipboard-read", "clipboard-write"])
    figure = ready(page, "lens")
    with new_frame(figure):
        enter(figure, "First face", "50")
    figure.get_by_role("button", name="Copy link").click()
    expect(figure.get_by_role("button", name="Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.startswith(f"{site}figure/lens?r1=50")
    figure.get_by_role("button", name="Embed").click()
    assert f'<iframe src="{site}figure/lens?r1=50' in figure.locator("textarea").input_value()


def test_a_finger_drags_a_handle_on_a_narrow_dense_screen(visit, site):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "device_scale_factor": 3}
    page = visit(f"{site}figure/lens", **phone)
    figure, touch = ready(page, "lens"), page.context.new_cdp_session(page)
    box = figure.locator("[data-handle='scene.height']").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, down in (("touchStart", 0), ("touchMove", 20), ("touchMove", 45), ("touchEnd", None)):
        fingers = [] if down is None else [{"x": x, "y": y + down}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert float(linked(page, "height")) == pytest.approx(8 - 45 * 120 / 360, abs=0.5)
    assert figure.locator("[data-view=scene] canvas").evaluate("canvas => canvas.width") == 3 * 360
    figure.locator("input[name=depth]").scroll_into_view_if_needed()
    expect(figure.locator("[data-view=scene]")).to_be_in_viewport(ratio=0.9)
