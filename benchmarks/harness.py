"""A server and a Chromium to measure, both on this machine. They need the `test` extra, and Linux."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

# Moves a slider from end to end, and back if it takes over 1.5 s, at every refresh of the screen. Gives the
# frames painted in a second, and the milliseconds from the release to the refined picture.
SWEEP = """async (slider, seconds) => {
  const root = slider.closest("[data-figure]"), frames = () => Number(root.dataset.frame);
  const home = slider.valueAsNumber, travel = slider.max - slider.min;
  const send = (kind) => slider.dispatchEvent(new Event(kind, { bubbles: true }));
  const start = performance.now(), first = frames();
  for (let time = 0; time < seconds; time = (await new Promise(requestAnimationFrame) - start) / 1000) {
    slider.value = Number(slider.min) + travel * (1 - Math.abs(time / 1.5 % 2 - 1));
    send("input");
  }
  const released = performance.now(), rate = (frames() - first) * 1000 / (released - start);
  send("change");
  let refined = released;
  for (let seen = frames(); performance.now() - refined < 600; await new Promise(requestAnimationFrame)) {
    if (frames() > seen) [seen, refined] = [frames(), performance.now()];
  }
  slider.value = home;
  send("change");
  await new Promise((done) => setTimeout(done, refined - released + 50));
  return [rate, refined - released];
}"""


@contextmanager
def server() -> Iterator[tuple[str, int]]:
    """Its address and its process id."""
    words = [sys.executable, "-m", "sphl_app", "--port", "0", "--no-browser"]
    process = subprocess.Popen(words, stdout=subprocess.PIPE, text=True)
    try:
        yield re.search(r"http\S+", process.stdout.readline())[0], process.pid
    finally:
        process.terminate()
        process.wait()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def new_page(browser: Browser) -> Page:
    """With an empty cache, and with animations paused."""
    return browser.new_page(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")


def live_figure(page: Page, address: str) -> Locator:
    page.goto(address)
    figure = page.locator("[data-figure][data-state=ready][data-engine=browser]")
    figure.wait_for()
    return figure


def megabytes(process: int) -> float:
    """The memory that a process holds."""
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1000
