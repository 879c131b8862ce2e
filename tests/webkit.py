"""Safari's engine, as Debian packages it, on a display of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from pages import PATIENCE
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.ui import WebDriverWait

PROGRAMS = ("WebKitWebDriver", "Xvfb")


@contextmanager
def _display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield f":{process.stdout.readline().strip()}"
        finally:
            process.terminate()


@contextmanager
def running_webkit(**environment):
    with _display() as display:
        # Without a graphics processor, compositing only costs time.
        screen = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=os.environ | screen | environment)
        with WebKitGTK(options=WebKitGTKOptions(), service=service) as driver:
            driver.set_window_size(1280, 900)
            yield driver


def until(driver, condition):
    WebDriverWait(driver, 3 * PATIENCE / 1000, 0.1).until(lambda _: condition())


def ready(driver, name, engine):
    """The first figure of this name, once it answers its controls from this engine."""
    figure = driver.find_element("css selector", f"[data-figure={name}]")
    driver.execute_script("arguments[0].scrollIntoView()", figure)
    state = figure.get_dom_attribute
    until(
        driver,
        lambda: (
            state("data-state") == "error" or (state("data-state"), state("data-engine")) == ("ready", engine)
        ),
    )
    assert state("data-state") == "ready", figure.text
    return figure
