import shutil

import pytest

from tests.web.serving import Server


def _running(folder):
    pytest.importorskip("starlette")
    pytest.importorskip("uvicorn")
    server = Server(folder / "tables.sqlite", "--public-url", "https://games.example.org")
    yield server
    server.kill()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    yield from _running(tmp_path_factory.mktemp("server"))


@pytest.fixture
def own_server(tmp_path):
    yield from _running(tmp_path)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("needs Chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def open_page(browser):
    contexts, errors = [], []

    def opened(url, **device):
        contexts.append(
            browser.new_context(**device or {"viewport": {"width": 1100, "height": 820}})
        )
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.on(
            "request", lambda sent: sent.url.startswith("http://127.0.0.1") or errors.append(sent)
        )
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not errors
