"""Turning and zooming a 3D view by mouse, keys and touch."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from pages import drag, ready

START = {"azimuth": -35, "elevation": 20, "zoom": 1}
TURN = 0.35  # degrees a pixel


def open_view(visit, site, query="", **options):
    page = visit(f"{site}figure/lens-3d?rays=50{query}", **options)
    return page, ready(page, "lens-3d").locator("canvas.orbit")


def expect_camera(page, **wanted):
    """The address holds the values of the last frame that came to rest."""

    def arrived(address):
        query = dict(parse_qsl(urlsplit(address).query))
        found = {name: float(query.get(name, start)) for name, start in START.items()}
        return found == pytest.approx(START | wanted, rel=0.01, abs=0.01)

    page.wait_for_url(arrived)


def touch(page, *fingers):
    """Each finger is a start and an end, in the page's pixels."""
    session = page.context.new_cdp_session(page)
    for step in range(6):
        points = [
            {"id": n, "x": x0 + (x1 - x0) * step / 5, "y": y0 + (y1 - y0) * step / 5}
            for n, ((x0, y0), (x1, y1)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_mouse_and_keys(visit, site):
    page, view = open_view(visit, site)
    before = view.evaluate("canvas => canvas.toDataURL()")
    view.hover()
    page.mouse.wheel(0, -300)  # the page keeps the wheel until the view is pressed
    drag(page, view, 80, 40)
    turned = {"azimuth": -35 - 80 * TURN, "elevation": 20 + 40 * TURN}
    expect_camera(page, **turned)
    page.wait_for_function(
        "([canvas, old]) => canvas.toDataURL() !== old", arg=[view.element_handle(), before]
    )
    page.mouse.wheel(0, -416)
    expect_camera(page, **turned, zoom=2)
    view.press("0")
    expect_camera(page)
    for key in ("ArrowLeft", "ArrowUp", "+", "+", "-"):
        view.press(key)
    expect_camera(page, azimuth=-35 + 16 * TURN, elevation=20 - 16 * TURN, zoom=1.15)
    view.dblclick()
    expect_camera(page)


def test_the_view_wraps_round_and_stops_overhead(visit, site):
    page, view = open_view(visit, site, "&azimuth=-170&elevation=80")
    drag(page, view, 80, 80)
    expect_camera(page, azimuth=360 - 170 - 80 * TURN, elevation=90)


def test_touch(visit, site):
    page, view = open_view(
        visit, site, has_touch=True, is_mobile=True, viewport={"width": 400, "height": 700}
    )
    box = view.bounding_box()
    y = box["y"] + box["height"] - 10  # clear of the handles
    touch(page, ((100, y), (200, y)))
    expect_camera(page, azimuth=-35 - 100 * TURN)
    touch(page, ((100, y), (60, y)), ((180, y), (220, y)))
    expect_camera(page, azimuth=-35 - 100 * TURN, zoom=2)
    touch(page, ((300, y), (300, y - 100)))
    expect_camera(page, azimuth=-35 - 100 * TURN, elevation=20 - 100 * TURN, zoom=2)


def test_a_swipe_over_an_untouched_view_scrolls(visit, site):
    page, view = open_view(
        visit, site, has_touch=True, is_mobile=True, viewport={"width": 400, "height": 400}
    )
    top = view.bounding_box()["y"]
    touch(page, ((20, top + 200), (20, top + 40)))
    page.wait_for_function(
        "([canvas, top]) => canvas.getBoundingClientRect().y < top - 50 && !canvas.matches(':focus')",
        arg=[view.element_handle(), top],
    )
