"""`sphl_app.figure` in someone's own Panel app, and saved as a file."""

import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from pages import drag, enter, ready
from playwright.sync_api import expect

import sphl_app

EXAMPLES = Path(__file__).parents[3] / "examples"
LENS = """
import panel as pn
from sphl_app import figure

lens = figure("lens", depth=2, layout={"height": 560})
button = pn.widgets.Button(label="Make a ball")
button.on_click(lambda _: setattr(lens.settings, "type", "ball"))
pn.Column(button, pn.pane.Str(lens.settings.param.r1.rx().rx.pipe("Python has {}".format)), lens).servable()
"""
BENCH = f"""
import panel as pn
from sphl_app import figure

bench = figure({str(EXAMPLES / "keplerian-telescope.json")!r}, width=900, height=480)
pn.widgets.FloatInput.from_param(bench.param.eyepiece_position, css_classes=["mine"]).servable()
bench.servable()
"""


@pytest.fixture(scope="module")
def apps(tmp_path_factory):
    """The address of a plain `panel serve`."""
    folder = tmp_path_factory.mktemp("apps")
    (folder / "lens.py").write_text(LENS)
    (folder / "bench.py").write_text(BENCH)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "panel", "serve", *folder.glob("*.py"), EXAMPLES / "dashboard.py"]
    command += ["--address", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any("Starting Bokeh server with process id" in line for line in process.stderr)
            yield f"http://localhost:{port}/"
        finally:
            process.terminate()


def test_its_controls_are_linked_both_ways(visit, apps):
    page = visit(f"{apps}lens")
    figure = ready(page, "lens")
    assert figure.locator("input[name=depth]").input_value() == "2"
    expect(figure.locator(".chart canvas").first).to_be_attached()
    assert figure.bounding_box()["height"] == figure.evaluate("root => root.scrollHeight") == 560
    enter(figure, "First face", "55")
    expect(page.get_by_text("Python has 55.0")).to_be_visible()
    page.get_by_role("button", name="Make a ball").click()
    expect(figure.locator(".description")).to_contain_text("A ball lens")
    expect(page.get_by_text("Python has 18")).to_be_visible()


def test_a_scene_fits_its_size_and_shares_its_pins(visit, apps):
    page = visit(f"{apps}bench")
    bench, box = ready(page, "bench"), page.locator(".mine input")
    assert [bench.bounding_box()[side] for side in ("width", "height")] == [900, 480]
    assert bench.evaluate("root => root.scrollHeight") == 480
    enter(bench, "Eyepiece position", "160")
    expect(box).to_have_value("160")
    box.fill("190")
    box.press("Enter")
    expect(bench.get_by_label("Eyepiece position, exact value")).to_have_value(re.compile("^190"))
    bench.get_by_role("button", name="Edit").click()
    expect(bench.get_by_role("button", name="Present")).to_be_visible()
    assert bench.bounding_box()["height"] == 480


def test_a_drag_in_the_example_dashboard_moves_its_widget_and_its_other_figure(visit, apps):
    page = visit(f"{apps}dashboard", viewport={"width": 1280, "height": 1200})
    bare, coated = ready(page, "fresnel"), ready(page, "thin-film")
    slider, before = page.locator(".bk-slider-value").first, coated.locator(".description").text_content()
    expect(slider).to_have_text("30")
    drag(page, bare.locator(".handle").first, -30, 20)
    expect(slider).not_to_have_text("30")
    expect(coated.locator(".description")).not_to_have_text(before)
    page.get_by_role("button", name="Go to Brewster’s angle").click()
    expect(slider).to_have_text("56.31")
    expect(page.get_by_text("7.40 %").first).to_be_visible()  # half of ((n² − 1) / (n² + 1))²
    expect(bare.locator(".description")).to_contain_text("56.3")


def test_a_saved_figure_is_live_with_no_python(visit, tmp_path):
    pane = sphl_app.figure("fresnel", theme="light")
    pane.angle = 20
    pane.save(tmp_path / "saved.html")
    figure = ready(visit((tmp_path / "saved.html").as_uri(), engine=True), "fresnel", "browser")
    expect(figure.locator(".description")).to_contain_text("20")
    enter(figure, "Angle of incidence", "0")
    expect(figure).to_contain_text("4.00 %")
