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
