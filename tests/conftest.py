import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.interpreted import PACKAGE, copy_sources

SHARED_DATA = Path(__file__).parent.parent.parent / "shared" / "data"

_UNTIMED = settings(deadline=None, suppress_health_check=list(HealthCheck), database=None)
settings.register_profile("quick", _UNTIMED, derandomize=True, max_examples=40)
settings.register_profile("long", _UNTIMED, derandomize=False, max_examples=2_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_sessionstart(session):
    """The extension shadows its sources, so after an edit the tests would try the old code."""
    headers = [path for suffix in ("pxd", "h") for path in PACKAGE.rglob(f"*.{suffix}")]
    sources = [*headers, *(header.with_suffix(".py") for header in headers)]
    newest = max(sources, key=lambda path: path.stat().st_mtime)
    for module in (path for suffix in ("so", "pyd") for path in PACKAGE.rglob(f"*.{suffix}")):
        if newest.stat().st_mtime > module.stat().st_mtime:
            raise pytest.UsageError(
                f"{module} is older than {newest.name}. Build it again: pip install -e ."
            )


@pytest.fixture(autouse=True, scope="session")
def _signals_are_heeded():
    """A background job ignores these, and so would the programs that the tests interrupt."""
    for name, handler in [("SIGINT", signal.default_int_handler), ("SIGHUP", signal.SIG_DFL)]:
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, handler)


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Keeps the tests away from the saved games of whoever runs them."""
    folder = tmp_path_factory.getbasetemp() / "data" / os.urandom(8).hex()
    monkeypatch.setenv("BOARDGAMES_DATA", str(folder))
    return folder


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("needs other people's data, which is kept outside the project")
    return SHARED_DATA


@pytest.fixture(scope="session")
def uncompiled(tmp_path_factory):
    """A folder for `run_interpreted`."""
    folder = tmp_path_factory.mktemp("uncompiled")
    copy_sources(folder)
    return folder


@pytest.fixture
def register(tmp_path, monkeypatch):
    """Installs an entry point, here and for child processes. The examples can be imported."""

    def install(entry):
        metadata = tmp_path / "other-1.0.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text("Name: other\nVersion: 1.0\n")
        (metadata / "entry_points.txt").write_text(f"[boardgames.games]\n{entry}\n")
        folders = [str(tmp_path), str(PACKAGE.parent / "examples")]
        monkeypatch.setenv("PYTHONPATH", os.pathsep.join(folders))
        for folder in folders:
            monkeypatch.syspath_prepend(folder)

    return install
