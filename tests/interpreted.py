"""Runs code against a copy of the package that has no compiled modules."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import boardgames

PACKAGE = Path(boardgames.__file__).parent


def copy_sources(folder):
    ignored = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(PACKAGE, Path(folder) / "boardgames", ignore=ignored)


def run_interpreted(folder, code, given=b""):
    """The bytes that the code prints, run beside the sources that `copy_sources` put in folder."""
    guard = "import boardgames.tak; assert not boardgames.tak.COMPILED\n"
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parent.parent)}
    return subprocess.run(
        [sys.executable, "-c", guard + code],
        cwd=folder,
        env=environment,
        input=given,
        stdout=subprocess.PIPE,
        check=True,
    ).stdout
