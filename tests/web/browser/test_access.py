"""axe finds no violation of WCAG 2.2 AA, and pages fit a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from pages import ready
from playwright.sync_api import expect

from sphl_app.course import CHAPTERS

RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def violations(page):
    found = Axe().run(page, options=RULES).response["violations"]
    return [
        (each["id"], node["target"], node["failureSummary"]) for each in found for node in each["nodes"][:3]
    ]


@pytest.mark.parametrize("path", ["", *CHAPTERS, "nowhere"])
def test_a_page_with_all_of_its_figures(visit, site, path):
    """The window is tall enough to start several figures at a time."""
    page = visit(site + path, viewport={"width": 1280, "height": 4000})
    for figure in page.locator("[data-figure]").all():
        figure.evaluate("figure => figure.scrollIntoView({block: 'nearest'})")
        expect(figure).to_have_attribute("data-state", "ready")
        assert figure.locator(".description").text_content()
        assert figure.locator("input[type=range]:enabled").count()
    assert violations(page) == []
    page.set_viewport_size(PHONE["viewport"])
    page.wait_for_function("document.documentElement.scrollWidth <= 360")


@pytest.mark.parametrize("query", ["controls=all", "controls=all&theme=light&projector=on"])
@pytest.mark.parametrize("options", [{}, PHONE], ids=["desk", "phone"])
def test_a_figure_alone(visit, site, query, options):
    page = visit(f"{site}figure/lens?{query}", **options)
    figure = ready(page, "lens")
    assert violations(page) == []
    figure.get_by_role("button", name="Download").click()
    assert violations(page) == []


@pytest.mark.parametrize(("query", "options"), [("", {}), ("?theme=light", PHONE)], ids=["desk", "phone"])
def test_the_bench(visit, site, query, options):
    page = visit(f"{site}bench{query}", **options)
    bench = ready(page, "bench")
    bench.get_by_label("Selected").select_option(label="Objective")
    expect(bench.get_by_role("textbox", name="Focal length", exact=True)).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    bench.get_by_role("button", name="Open", exact=True).click()
    assert violations(page) == []


def test_the_dark_page(visit, site):
    page = visit(site, color_scheme="dark")
    ready(page, "lens")
    assert violations(page) == []
