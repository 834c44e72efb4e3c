"""Pressing and reading the page."""

import os
from pathlib import Path

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def screenshot(page, name):
    """Nothing is wider than the screen. With SCREENSHOTS set to a folder, a picture goes there."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True, animations="disabled")


def key(page, name):
    return page.locator(f'.stage [data-key="{name}"]')


def version(page):
    return page.locator("main[data-version]:has(.stage)").get_attribute("data-version")


def move(page, *keys):
    """Press these, and wait for the server's answer."""
    before = version(page)
    for name in keys:
        (key(page, name) if isinstance(name, str) else name).click()
    expect(page.locator("main")).not_to_have_attribute("data-version", before)


def status(page):
    return page.locator(".status")
