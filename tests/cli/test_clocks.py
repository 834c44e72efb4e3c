"""Clocks in the terminal."""

import re
import signal
import time

import psutil
import pytest

import boardgames as bg
from tests.cli.running import Terminal, run, wait_until


def clocks_in(path):
    (record,) = bg.read_records(path)
    return [float(word) for word in record.tag("TimeLeft").split()]


@pytest.mark.parametrize("name", ["game.json", "game.ptn"])
def test_clocks_are_shown_saved_and_resumed(name, tmp_path):
    save = tmp_path / name
    screen = run(f"play tak -p human -p random --clock 600+3600 --save {save}", "a1\n").stdout
    assert re.search(r"Clocks: White \d+:\d\d, Black 10:00", screen)
    assert all(3600 < left <= 4200 for left in clocks_in(save))
    run(f"resume {save}", "quit\n")
    assert all(3600 < left <= 4200 for left in clocks_in(save))


def test_a_person_loses_on_time_without_touching_a_key():
    with Terminal("play tapatan --clock 1") as terminal:
        assert "Traceback" not in terminal.until("You ran out of time. O won")


def test_the_clocks_stand_still_while_the_program_is_suspended(tmp_path):
    save = tmp_path / "game.json"
    with Terminal(f"play tapatan --clock 600 --save {save}") as terminal:
        terminal.until(r"X +\d+:\d\d> ")
        began = time.monotonic()
        terminal.process.send_signal(signal.SIGTSTP)
        wait_until(lambda: psutil.Process(terminal.process.pid).status() == psutil.STATUS_STOPPED)
        time.sleep(2)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.until(r"\n[^\n]*X +\d+:\d\d> ")
        terminal.type("quit\n")
        terminal.until("resume")
        assert 600 - clocks_in(save)[0] < time.monotonic() - began - 1
