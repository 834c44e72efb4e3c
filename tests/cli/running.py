"""Ways to run the command: in this process, and on a real terminal."""

import json
import os
import re
import select
import shlex
import subprocess
import sys
import time

import psutil
import pytest
from click.testing import CliRunner

from boardgames.cli.app import main

_PATIENCE = 60


def run(command, typed=None, status=0):
    arguments = shlex.split(command) if isinstance(command, str) else list(map(str, command))
    result = CliRunner().invoke(main, arguments, typed, {"COLUMNS": "80"}, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def reports(command, typed=None, status=0):
    lines = run(command, typed, status).stdout.splitlines()
    return [json.loads(line) for line in lines]


def words(text):
    """Text without the line breaks that the terminal's width puts in."""
    return " ".join(text.split())


class Terminal:
    """The command on a pseudo-terminal."""

    def __init__(self, command, **environment):
        pty = pytest.importorskip("pty")
        self._ours, theirs = pty.openpty()
        inherited = {key: value for key, value in os.environ.items() if "COLOR" not in key}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "boardgames", *shlex.split(command)],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            process_group=0,  # An orphaned group, as under some CI runners, ignores Ctrl-Z.
            env=inherited | {"TERM": "xterm", "COLUMNS": "80"} | environment,
        )
        os.close(theirs)
        self._unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)

    def type(self, keys):
        os.write(self._ours, keys.encode())

    def wait_until_raw(self):
        """Wait until single keys are read, since a key that is typed earlier is thrown away."""
        termios = pytest.importorskip("termios")
        wait_until(lambda: not termios.tcgetattr(self._ours)[3] & termios.ICANON)

    def wait_until_busy(self):
        """Wait until the program has computed for a while, so that a search is under way."""
        times = psutil.Process(self.process.pid).cpu_times
        before = times().user
        wait_until(lambda: times().user > before + 0.5)

    def until(self, pattern):
        """What is printed up to the end of the next match."""
        while not (match := re.search(pattern.encode(), self._unread)):
            assert select.select([self._ours], [], [], _PATIENCE)[0], self._unread
            self._unread += os.read(self._ours, 65536)
        seen, self._unread = self._unread[: match.end()], self._unread[match.end() :]
        return seen.decode()


def spawn(command):
    """The command in a process of its own, with its real stdout and stderr piped."""
    arguments = [sys.executable, "-m", "boardgames", *shlex.split(command)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(arguments, text=True, **pipes)


def wait_until(condition):
    deadline = time.monotonic() + _PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
