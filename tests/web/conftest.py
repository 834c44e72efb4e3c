import os
import shutil
from functools import cache
from pathlib import Path

import pytest

from tests.web.serving import Server

# A test presses faster than a person does, which the page would take for double presses. So events
# are dated `pressGap` milliseconds apart.
_STEADY_PRESSES = """
    window.pressGap = 1000;
    let now = 0;
    const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    addEventListener("click", () => (now += pressGap), { capture: true });
    Object.defineProperty(Event.prototype, "timeStamp", {
        get() { return pressGap === null ? real.call(this) : now; },
    });
"""
_BROWSERS = {
    "chromium": ("chromium", {}),
    # Playwright drives a stock Firefox through WebDriver BiDi.
    "firefox": ("firefox-esr", {"channel": "moz-firefox"}),
}


@pytest.fixture
def start_server(tmp_path):
    """Takes the arguments of `Server`, less the database."""
    pytest.importorskip("boardgames.web")
    servers = []

    def started(*flags, **settings):
        servers.append(Server(tmp_path / "tables.sqlite", *flags, **settings))
        return servers[-1]

    yield started
    for one in servers:
        one.kill()


@pytest.fixture
def examples(monkeypatch):
    """Lets a server import the examples."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2] / "examples"))


@pytest.fixture
def own_server(start_server):
    return start_server()


def _shared_server(tmp_path_factory, *flags, **settings):
    pytest.importorskip("boardgames.web")
    server = Server(tmp_path_factory.mktemp("server") / "tables.sqlite", *flags, **settings)
    yield server
    server.kill()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    yield from _shared_server(tmp_path_factory, "--public-url", "https://games.example.org")


@pytest.fixture(scope="module")
def impatient_server(tmp_path_factory):
    """Whoever has no page open is away at once."""
    yield from _shared_server(tmp_path_factory, before="limits.AWAY_SECONDS = 0")


@pytest.fixture(scope="module")
def launch():
    """Starts each browser on its first use."""
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:

        @cache
        def launched(name):
            program, settings = _BROWSERS[name]
            if not (path := shutil.which(program)):
                pytest.skip(f"needs {program}")
            return getattr(driver, name).launch(executable_path=path, **settings)

        yield launched


@pytest.fixture(params=_BROWSERS)
def browser(request, launch, monkeypatch):
    if request.param == "firefox":  # There a tap does nothing.
        from playwright.sync_api import Locator

        monkeypatch.setattr(Locator, "tap", Locator.click)
    return launch(request.param)


@pytest.fixture
def open_page(browser):
    contexts, errors = [], []

    def opened(url, **device):
        contexts.append(
            browser.new_context(**device or {"viewport": {"width": 1100, "height": 820}})
        )
        page = contexts[-1].new_page()
        page.add_init_script(_STEADY_PRESSES)
        page.on("pageerror", lambda error: errors.append(error))
        page.on(
            "request", lambda sent: sent.url.startswith("http://127.0.0.1") or errors.append(sent)
        )
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    if os.environ.get("SCREENSHOTS"):  # Firefox reports the style that a screenshot injects.
        errors = [error for error in errors if "style-src-elem" not in str(error)]
    # Firefox also reports the failed requests that the page has told its player of.
    assert not [error for error in errors if getattr(error, "name", "") != "RequestError"]
