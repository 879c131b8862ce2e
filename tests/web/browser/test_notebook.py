"""The example notebook: live in JupyterLab, and a still where it is only read."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from nbconvert import HTMLExporter
from pages import PATIENCE, enter, ready
from playwright.sync_api import expect

EXAMPLES = Path(__file__).parents[3] / "examples"
SETTINGS = {
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},  # so that every cell is on the page
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
}


@pytest.fixture
def lab(tmp_path):
    """The notebook's address in a JupyterLab that keeps all its files in a temporary folder."""
    for name in ("notebook.ipynb", "keplerian-telescope.json"):
        shutil.copy(EXAMPLES / name, tmp_path)
    for name, settings in SETTINGS.items():
        (path := tmp_path / f"home/lab/user-settings/{name}.jupyterlab-settings").parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    folders = {f"JUPYTER_{each}_DIR": str(tmp_path / "home") for each in ("CONFIG", "DATA", "RUNTIME")}
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
    ]
    command += ["--expose-app-in-browser", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    environment = os.environ | folders | {"IPYTHONDIR": str(tmp_path / "home")}
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as process:
        try:
            while not (found := [each for each in tmp_path.glob("home/jpserver-*.json") if each.read_text()]):
                assert process.poll() is None
                time.sleep(0.1)
            server = json.loads(found[0].read_text())
            yield f"{server['url']}lab/tree/notebook.ipynb?token={server['token']}"
        finally:
            process.terminate()


def test_it_is_live_in_jupyterlab_and_leaves_a_still(visit, lab, tmp_path):
    page = visit(lab, viewport={"width": 1280, "height": 1000})
    kernel = "globalThis.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
    page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'", timeout=3 * PATIENCE)
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(page.get_by_text("n = 1.5: 4.00% is reflected")).to_be_attached()
    figure = ready(page, "fresnel")
    expect(page.locator(".sphl-still").first).to_be_hidden()
    enter(figure, "Angle of incidence", "0")
    expect(page.get_by_text("Python has R_s = 0.0400")).to_be_attached()
    page.locator(".noUi-handle").press("End")
    expect(figure.get_by_label("Angle of incidence, exact value")).to_have_value(re.compile("^90"))
    ready(page, "bench")
    page.evaluate("jupyterapp.commands.execute('docmanager:save')")

    exported = tmp_path / "read.html"
    exported.write_text(
        HTMLExporter(template_name="basic").from_filename(tmp_path / "notebook.ipynb")[0], "utf-8"
    )
    picture = visit(exported.as_uri(), java_script_enabled=False).locator(".sphl-still").first
    expect(picture).to_be_visible()
    assert picture.bounding_box()["height"] > 200
