"""A scene and its phase space are linked both ways."""

import re

from pages import drag, ready
from playwright.sync_api import expect


def test_dragging_the_point_moves_the_ray(visit, site):
    page = visit(f"{site}figure/one-ray")
    figure = ready(page, "one-ray")
    drag(
        page, figure.locator("[data-view=phase] .handle"), 0, 125
    )  # further, and the ray would start out of view
    expect(figure.locator(".readouts")).to_contain_text("Angle θ −")
    expect(figure.locator(".readouts")).to_contain_text("Height y 12.")


def test_a_brush_selects_rays_and_a_click_clears_it(visit, site):
    page = visit(f"{site}figure/aperture")
    plot = ready(page, "aperture").locator("[data-view=phase]")
    drag(page, plot.locator("canvas.brush"), 70, -60)
    expect(plot).to_contain_text(re.compile(r"[1-9]\d* selected"))
    page.wait_for_url("**box=*")
    plot.locator("canvas.brush").click()
    expect(plot).not_to_contain_text("selected")


def test_pointing_in_either_view_lights_the_ray_in_the_other(visit, site):
    page = visit(f"{site}figure/aperture?plane=20")
    figure = ready(page, "aperture")
    views = [figure.locator(f"[data-view={name}]") for name in ("scene", "phase")]
    for pointed, other in (views, views[::-1]):
        page.mouse.move(0, 0)
        page.wait_for_timeout(300)
        before = other.screenshot()
        assert other.screenshot() == before
        area = pointed.bounding_box()
        page.mouse.move(area["x"] + 0.55 * area["width"], area["y"] + 0.48 * area["height"], steps=2)
        page.wait_for_timeout(300)
        assert other.screenshot() != before
