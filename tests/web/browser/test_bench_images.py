"""Forming an image on the bench, and looking at it."""

from bench_page import add, press
from pages import new_frame, ready
from playwright.sync_api import expect


def test_an_eye_looks_at_an_object_through_a_magnifier(visit, site):
    page = visit(f"{site}bench")
    bench = ready(page, "bench")
    press(bench, "New")
    expect(bench.locator(".description")).to_have_text("The bench is empty.")
    add(bench, "Object", x="60")
    add(bench, "Ideal lens", x="110")
    add(bench, "Eye", x="140")
    expect(bench.locator(".readouts")).to_contain_text("Image size 2.000×")
    expect(bench.locator(".readouts")).to_contain_text("Seen at a distance of 130.0 mm")
    with new_frame(bench):
        press(bench, "Images")
    expect(bench.get_by_role("button", name="Images", exact=True)).to_have_attribute("aria-pressed", "false")
