import shutil
from pathlib import Path

import pytest

INPUTS = Path(__file__).with_name("inputs")


@pytest.fixture(autouse=True)
def _among_the_inputs(tmp_path, monkeypatch):
    shutil.copytree(INPUTS, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
