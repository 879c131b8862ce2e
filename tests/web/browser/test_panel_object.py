"""`sphl_app.figure` in someone's own Panel app."""

import subprocess
import sys

import pytest
from pages import enter, ready
from playwright.sync_api import expect

import sphl_app
from sphl_core.errors import SphlError

APP = """
import panel as pn
from sphl_app import figure

def app():
    lens = figure("lens", depth=2)
    button = pn.widgets.Button(name="Make a ball")
    button.on_click(lambda _: setattr(lens.settings, "type", "ball"))
    return pn.Column(button, pn.pane.Str(lens.settings.param.r1.rx().rx.pipe("Python has {}".format)), lens)

server = pn.serve(app, address="127.0.0.1", websocket_origin="*", show=False, start=False, verbose=False)
server.start()
print(server.port, flush=True)
server.io_loop.start()
"""


def test_its_controls_are_linked_both_ways(visit):
    with subprocess.Popen([sys.executable, "-c", APP], stdout=subprocess.PIPE, text=True) as process:
        try:
            page = visit(f"http://127.0.0.1:{int(process.stdout.readline())}/")
            figure = ready(page, "lens")
            assert figure.locator("input[name=depth]").input_value() == "2"
            expect(figure.locator(".chart canvas").first).to_be_attached()
            enter(figure, "First face", "55")
            expect(page.get_by_text("Python has 55.0")).to_be_visible()
            page.get_by_role("button", name="Make a ball").click()
            expect(figure.locator(".description")).to_contain_text("A ball lens")
            expect(page.get_by_text("Python has 18")).to_be_visible()
        finally:
            process.terminate()


def test_a_bad_value_is_refused_by_name():
    with pytest.raises(SphlError, match="depth cannot be “99”"):
        sphl_app.figure("lens", depth=99)
