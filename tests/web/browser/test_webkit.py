"""The explorer in WebKit, the engine of Safari and of every browser on an iPad."""

import subprocess

import pytest
from engine.harness import needs_engine
from pages import SPHL, require
from selenium.webdriver import ActionChains, Keys
from webkit import PROGRAMS, ready, running_webkit, until

pytestmark = needs_engine

N = 1.6203  # N-SK16 at 589 nm; the lensmaker's equation follows, for the default lens with r1 = 55
FOCAL_LENGTH = f"{1 / ((N - 1) * (1 / 55 + 1 / 58 - (N - 1) * 17 / (N * 55 * 58))):.1f} mm"
COLORS = """
const canvas = arguments[0].querySelector(".stage canvas");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
return new Set(new Uint32Array(data.buffer)).size;
"""


@pytest.fixture
def webkit():
    require(PROGRAMS, "apt install webkit2gtk-driver xvfb")
    with running_webkit() as driver:
        yield driver


def bend_the_lens(driver):
    figure = ready(driver, "lens", "browser")
    box = figure.find_element("css selector", "[aria-label='First face, exact value']")
    driver.execute_script("arguments[0].focus(); arguments[0].select()", box)
    ActionChains(driver).send_keys("55", Keys.ENTER).perform()
    until(driver, lambda: FOCAL_LENGTH in figure.text)
    assert driver.execute_script(COLORS, figure) > 100


def test_a_live_file_runs(webkit, tmp_path):
    subprocess.run([*SPHL, "export", "lens", "-o", tmp_path / "lens.html"], check=True)
    webkit.get((tmp_path / "lens.html").as_uri())
    bend_the_lens(webkit)


def test_a_served_chapter_runs(webkit, site):
    webkit.get(f"{site}lenses")
    figure = ready(webkit, "prism", "browser")
    before = figure.find_element("css selector", ".readouts").text
    figure.find_element("css selector", "input[type=range]").send_keys(Keys.PAGE_UP)
    until(webkit, lambda: figure.find_element("css selector", ".readouts").text != before)
    assert webkit.execute_script(COLORS, figure) > 100
