"""Choosing materials and coatings in the bench's inspector."""

from bench_page import add, press
from engine.harness import needs_engine
from pages import ready
from playwright.sync_api import expect


@needs_engine
def test_a_block_takes_a_glass_from_the_catalog_a_coating_and_a_crystal(visit, site):
    page = visit(f"{site}bench", engine=True)
    bench = ready(page, "bench", "browser")
    press(bench, "New")
    add(bench, "Ray", x="-20")
    add(bench, "Block", x="0")
    menu, search = bench.locator("select[name=material]"), bench.get_by_label("Search catalog")
    expect(bench.locator("datalist option[value=S-FPL53]")).to_have_count(1)
    search.fill("lak9")
    search.press("Enter")
    expect(menu).to_have_value("N-LAK9")
    press(bench, "Add a coating")
    expect(bench.locator("[name='coating.0.thickness_nm']")).to_have_value("99.7")
    menu.select_option("crystal")
    expect(bench.locator("[name='material.optic_axis']")).to_have_value("1  1  0")
    expect(bench.locator("datalist")).to_have_count(1)
    expect(bench).to_have_attribute("data-engine", "browser")
