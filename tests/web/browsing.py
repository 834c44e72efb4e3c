"""Pressing and reading the page."""

import os
from pathlib import Path

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
_PHONE_SIZES = [(390, 720), (360, 640)]


def screenshot(page, name):
    """Nothing is wider than the screen. With SCREENSHOTS set to a folder, pictures go there."""
    own, folder = page.viewport_size, os.environ.get("SCREENSHOTS")
    assert page.evaluate("document.documentElement.scrollWidth") <= own["width"]
    if folder:
        for width, height in _PHONE_SIZES if own == PHONE["viewport"] else [own.values()]:
            page.set_viewport_size({"width": width, "height": height})
            file = f"{page.context.browser.browser_type.name}-{width}-{name}.png"
            page.screenshot(path=Path(folder) / file, animations="disabled")


def button(page, name):
    """The one in the open dialog, if there is a dialog."""
    dialog = page.locator("dialog[open]")  # A closed one stays until its close event.
    within = dialog if dialog.count() else page
    return within.get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        button(page, name).click()


def card(page, words):
    return page.locator(".hand").get_by_label(words, exact=True)


def moves(page):
    return page.locator(".log .move")


def notice(page):
    return page.locator("#notice")


def prompts(page):
    return page.locator(".prompts")


def expect_in_reach(*locators):
    """Each is on the screen, and nothing covers it."""
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=0.99)
        assert locator.evaluate(
            """(node) => {
                const { x, width, bottom } = node.getBoundingClientRect();
                return node.contains(document.elementFromPoint(x + width / 2, bottom - 3));
            }"""
        ), locator


def hold_answers(page, action):
    """The server gets these requests, but the page waits for `held[n].give()` or `.lose()`."""
    page.evaluate(
        """(action) => {
            const send = fetch;
            window.held = [];
            window.fetch = (url, options) => {
                const answer = send(url, options);
                if (!url.endsWith(action)) return answer;
                return new Promise((give, lose) => held.push({ give: () => give(answer), lose }));
            };
        }""",
        action,
    )


def fail_once(page, action):
    """The next such request never reaches the server."""
    page.evaluate(
        """(action) => {
            const send = fetch;
            window.fetch = (url, options) => {
                if (!url.endsWith(action)) return send(url, options);
                window.fetch = send;
                return Promise.reject(new TypeError());
            };
        }""",
        action,
    )


def set_hidden(page, is_hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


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
