"""Stages and plots on a phone, and in a browser with an older canvas."""

import pytest
from pages import enter, new_frame, ready

PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 400, "height": 400}}


def touch(page, thing, right, down):
    thing.evaluate("thing => thing.scrollIntoView({ block: 'end' })")
    box, session = thing.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + 0.55 * box["width"], box["y"] + 0.7 * box["height"]
    for step in range(6):
        point = {"x": x + right * step / 5, "y": y + down * step / 5}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize(
    ("name", "thing"),
    [("refraction", ".plot .body > canvas"), ("aperture", "canvas.brush"), ("lens", ".handle[data-axis=x]")],
)
def test_a_scrolling_swipe_changes_nothing_and_a_sideways_one_does(visit, site, name, thing):
    page = visit(f"{site}figure/{name}", **PHONE)
    figure = ready(page, name)
    target, address = figure.locator(thing).first, page.url
    page.evaluate("addEventListener('pointercancel', () => window.scrolled = true)")
    frames = figure.get_attribute("data-frame")
    touch(page, target, 4, -100)
    page.wait_for_function("window.scrolled")
    page.wait_for_timeout(1000)  # for a frame that must not come
    assert (figure.get_attribute("data-frame"), page.url) == (frames, address)
    touch(page, target, -60, -5)
    page.wait_for_url(lambda now: now != address)


def test_a_tap_on_a_plot_sets_its_control(visit, site):
    page = visit(f"{site}figure/refraction", **PHONE)
    touch(page, ready(page, "refraction").locator(".plot .body > canvas").first, 0, 0)
    page.wait_for_url(lambda now: "angle=" in now)


def test_a_canvas_without_reset_is_cleared_between_frames(visit, site):
    page = visit("about:blank", device_scale_factor=2)
    page.add_init_script("delete CanvasRenderingContext2D.prototype.reset")
    page.goto(f"{site}figure/lens?beam=off")
    figure = ready(page, "lens")
    stage, pictures = figure.locator("[data-view=scene] canvas"), []
    for control in ("ArrowUp", "ArrowDown", "ArrowUp"):
        with new_frame(figure):
            figure.locator("input[type=range]").first.press(control)
        pictures.append(stage.evaluate("canvas => canvas.toDataURL()"))
    assert pictures[0] == pictures[2] != pictures[1]


def test_a_plot_keeps_no_gray_trace_of_an_earlier_setting(visit, site):
    def plot(figure):
        figure.page.mouse.move(0, 0)
        figure.page.wait_for_timeout(500)
        return figure.locator("[data-view=plot] .chart").screenshot()

    moved = ready(visit(f"{site}figure/refraction?angle=20"), "refraction")
    with new_frame(moved):
        enter(moved, "Angle of incidence", "70")
    assert plot(moved) == plot(ready(visit(f"{site}figure/refraction?angle=70"), "refraction"))
