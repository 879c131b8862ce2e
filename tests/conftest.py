"""A browser and a running server, for the tests that need them."""

import shutil

import pytest
from pages import QUIET, Visit, require, running_server
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def browser():
    require(["chromium"], "apt install chromium. Elsewhere, link your Chrome or Chromium under that name")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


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
