"""A browser and a running server, for the tests that need them."""

import os
import shutil

import pytest
from pages import QUIET, Visit, running_server
from playwright.sync_api import sync_playwright

NO_BROWSER = (
    "Browser tests need `chromium` on PATH. On Debian: apt install chromium. "
    "Elsewhere, link your Chrome or Chromium under that name."
)


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium")
    if not path:
        (pytest.fail if os.environ.get("SPHL_REQUIRE_BROWSER") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def site():
    """The address of a running `sphl serve`, with a slash at its end."""
    with running_server() as (address, _):
        yield address


@pytest.fixture
def visit(browser):
    """Opens pages. A script error or a request to another host fails the test."""
    visit = Visit(browser)
    yield visit
    visit.close()
    assert visit.faults == []
