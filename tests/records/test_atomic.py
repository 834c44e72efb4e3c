"""Temporary files, after a writer is killed."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.cli.running import spawn

WRITER = """
import sys, boardgames as bg

def records():
    yield from [bg.LiveGame(bg.load("tak")).record] * 2000  # More than a buffer holds.
    print(flush=True)
    input()

bg.write_records(sys.argv[1], records())
"""


@contextmanager
def halfway_through(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", WRITER, path], **pipes) as writer:
        writer.stdout.readline()
        yield writer


@pytest.mark.skipif(sys.platform == "win32", reason="needs file locks")
def test_the_next_write_removes_a_dead_writers_file_and_no_other(tmp_path):
    (tmp_path / ".boardgames-notes.tmp").write_text("mine")
    with halfway_through(tmp_path / "live.json") as live:
        with halfway_through(tmp_path / "dead.json") as dead:
            dead.kill()
        assert len(list(tmp_path.iterdir())) == 3
        spawn(f"play achi -p random -p random --save {tmp_path / 'new.json'}").communicate()
        live.communicate(b"\n")
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == [".boardgames-notes.tmp", "live.json", "new.json"]
