"""Using the bench as a reader does."""

import re

from pages import new_frame
from playwright.sync_api import expect


def press(bench, name):
    bench.get_by_role("button", name=name, exact=True).click()


def box(bench, name):
    return bench.locator(f".inspector [name='{name}']")


def fill(bench, **values):
    for name, text in values.items():
        field = box(bench, "position.0" if name == "x" else name)
        if field.input_value() != text:
            with new_frame(bench):
                field.fill(text)
                field.press("Tab")


def add(bench, entry, **values):
    bench.locator(".palette").get_by_role("button", name=entry, exact=True).click()
    expect(box(bench, "name")).to_have_value(re.compile(f"^{entry}"))
    fill(bench, **values)
