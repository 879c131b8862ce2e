"""The lab, used as a student does."""

import csv
import math
import re

import pytest
from pages import enter, ready
from playwright.sync_api import expect

from sphl_app.engine.catalog import find_figure


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def rows(page):
    return page.locator(".tabulator-row")


def constant(page, label):
    result = page.locator(".result").get_by_text(re.compile(f"^{label}: "))
    return float(re.search(r": (\S+) ±", result.inner_text())[1])


def test_readings_taken_by_hand_give_an_index_and_survive_a_reload(visit, site):
    page = visit(site + "lab")
    figure = ready(page, "refraction")
    for count, angle in enumerate(["20", "40°"], 1):
        page.get_by_label("Set to").fill(angle)
        press(page, "Take a reading")
        expect(rows(page)).to_have_count(count)
    enter(figure, "Angle of incidence", "65")
    expect(page.get_by_label("Set to")).to_have_value("65")
    press(page, "Take a reading")
    assert constant(page, "Index below") == pytest.approx(1.33, abs=1e-4)

    page.get_by_label("Steps").fill("many")
    press(page, "Sweep")
    expect(page.get_by_text("“Steps” cannot be “many”")).to_be_visible()
    page.get_by_label("x scale").select_option("log")
    expect(page).to_have_url(re.compile("lab.x_scale=log.*angle=65"))
    page.reload()
    expect(rows(page)).to_have_count(3)
    expect(page.get_by_text("in log₁₀ of x")).to_be_visible()

    rows(page).first.click()
    press(page, "Remove")
    expect(rows(page)).to_have_count(2)
    press(page, "Undo")
    expect(rows(page)).to_have_count(3)
    with page.expect_download() as download:
        page.get_by_text("Download CSV").click()
    heading, *table = csv.reader(download.value.path().read_text("utf-8-sig").splitlines())
    assert heading[0] == "Angle of incidence (°)"
    assert [float(row[1]) for row in table] == pytest.approx(
        [math.degrees(math.asin(math.sin(math.radians(angle)) / 1.33)) for angle in (20, 40, 65)]
    )


def test_the_ready_experiments_give_their_constants(visit, site):
    page = visit(site + "lab?figure=<img src=x onerror=fail()>&theme=light")
    expect(page.get_by_text("The lab has no figure named “<img src=x")).to_be_visible()
    page.get_by_role("link", name="A focal length").click()
    expect(page.get_by_text("Move the object, and take a reading")).to_be_visible()
    press(page, "Sweep")
    assert constant(page, "Focal length") == pytest.approx(40, rel=0.01)
    page.get_by_role("link", name="Newton’s rings").click()
    press(page, "Take a reading")
    assert constant(page, "Radius of the lens") == pytest.approx(1000, rel=1e-3)

    page.get_by_label("Figure", exact=True).select_option(label=find_figure("fresnel").title)
    ready(page, "fresnel")
    page.get_by_label("Vary").select_option(label=find_figure("fresnel").kinds["n2"].label)
    expect(page).to_have_url(re.compile("figure=fresnel&lab.vary=n2"))
    press(page, "Sweep")
    expect(page.get_by_text("Line through 11 points")).to_be_visible()


def test_the_download_menu_makes_an_animation(visit, site):
    figure = ready(page := visit(site + "figure/lens"), "lens")
    figure.get_by_role("button", name="Download").click()
    page.get_by_label("from", exact=True).fill("far")
    page.get_by_role("button", name="GIF").click()
    expect(page.get_by_role("dialog")).to_contain_text("cannot be “far”")
    page.get_by_label("Vary").select_option("depth")
    page.get_by_role("dialog").get_by_label("to", exact=True).fill("1")
    with page.expect_download() as download:
        page.get_by_role("button", name="GIF").click()
    assert download.value.path().read_bytes().startswith(b"GIF89a")
