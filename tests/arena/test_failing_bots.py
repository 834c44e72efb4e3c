"""One policy for bots that fail, in Python, in the terminal and in a match."""

import json
import operator
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psutil
import pytest

import boardgames as bg
from boardgames.arena import match
from boardgames.arena.workers import IsolatedPlayer, Worker
from boardgames.tapatan import Achi
from tests.cli.running import is_running, reports, run, spawn, wait_until, words

BOTS = "tests.arena.bots"
ERRORS = ["EOFError", "SystemExit", "CancelledError", "GeneratorExit", "StopIteration"]
ERRORS += ["TimeoutError", "BrokenPipeError", "Unprintable"]
FAILURES = [
    *((f"{BOTS}:Raises:error={name}", name) for name in ERRORS),
    (f"{BOTS}:Returns:value=none", "None"),
    (f"{BOTS}:Returns:value=list", "[]"),
    (f"{BOTS}:Returns:value=view", "cannot play"),
    (f"{BOTS}:Returns:value=generator", "generator"),
]
each_failure = pytest.mark.parametrize(("bot", "cause"), FAILURES)


@each_failure
@pytest.mark.parametrize("clock", [None, "600"])
def test_in_a_live_game_it_forfeits(bot, cause, clock):
    live = bg.LiveGame(Achi(), ["random", bot], clock=clock)
    assert len(live.run_bots()) == 1
    assert (live.outcome.winners, live.outcome.reason) == ((0,), "forfeit")
    assert live.record.tag("Forfeit").startswith("O: ")
    assert cause in live.record.tag("Forfeit")


@each_failure
def test_play_raises_with_a_note_that_names_the_bot(bot, cause):
    with pytest.raises(BaseException) as caught:  # noqa: PT011
        bg.play(Achi(), ["random", bot])
    assert cause == caught.typename or cause in str(caught.value)
    assert caught.value.__notes__[0].startswith(f"The player {bot.rpartition(':')[0]}")


@each_failure
@pytest.mark.parametrize("command", ["play achi", "match achi --games 2"])
def test_the_commands_name_the_bot_and_the_cause(command, bot, cause):
    told = words(run(f"{command} -p {bot} -p random").output)
    assert bot.rpartition(":")[0] in told
    assert cause in told.partition("forfeit")[2]
    assert "You left" not in told


def test_a_process_of_its_own_changes_no_cause():
    for bot, cause in FAILURES:
        result = match(Achi(), [bot, "random"], games=2, move_timeout=60, isolate=True)
        assert result.players[0].forfeits == 2
        assert cause in result.players[0].first_forfeit


def on_another_thread(function):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


@pytest.mark.parametrize("how", ["sleep", "spin", "swallow"])
@pytest.mark.parametrize("call", [operator.call, on_another_thread])
def test_a_bot_that_never_returns_forfeits_on_time(how, call):
    before = set(threading.enumerate())
    bot = f"{BOTS}:NeverReturns:how={how}"
    record = call(lambda: bg.play(Achi(), [bot, "random"], clock="0.05"))
    assert record.tag("Forfeit") == "X: ran out of time"
    if how == "spin":
        wait_until(lambda: set(threading.enumerate()) <= before)


def test_traced_code_runs_after_a_bot_is_abandoned():
    code = f"""
import sys, threading, boardgames as bg
play = lambda: bg.play(bg.load("achi"), ["{BOTS}:NeverReturns", "random"], clock="0.05")
thread = threading.Thread(target=play)
thread.start()
thread.join()
sys.settrace(lambda *_: None)
(lambda: print("ran"))()
"""
    assert subprocess.check_output([sys.executable, "-c", code], timeout=60).strip() == b"ran"


@pytest.mark.parametrize(("call", "signals"), [(operator.call, "on"), (on_another_thread, "off")])
def test_a_clock_does_not_move_a_bot_off_its_thread(call, signals):
    bot = f"{BOTS}:BoundToItsThread:signals={signals}"
    result = call(lambda: match(Achi(), [bot, "random"], games=2, clock="60"))
    assert result.players[0].first_forfeit is None


def test_a_process_of_its_own_leaves_a_bot_stdin_and_the_start_method():
    command = f"play achi -p {BOTS}:NeedsDefaults -p random --clock 60 --max-moves 1 --json"
    output, _ = spawn(command).communicate("b2\n", timeout=100)
    assert json.loads(output.splitlines()[-1])["moves"] == ["b2"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play achi --clock 1", "ran out of time"),
        ("match achi --games 2 --move-timeout 1", "took more than 1 s"),
        ("match achi --games 2 --clock 1 --jobs 2", "ran out of time"),
    ],
)
def test_the_commands_kill_a_bot_that_locks_up_and_its_children(command, cause, tmp_path):
    log = tmp_path / "log"
    process = spawn(f"{command} -p {BOTS}:NeverReturns:how=lock,log={log} -p random")
    assert cause in words(process.communicate(timeout=100)[0])
    assert process.returncode == 0
    wait_until(lambda: not any(map(is_running, log.read_text().split())))


def test_a_bot_whose_process_dies_only_forfeits():
    (report,) = reports(f"match achi -p {BOTS}:Dies -p random --games 2 --clock 60 --json")
    assert report["players"][0]["forfeits"] == 2
    assert "its process died" in report["players"][0]["first_forfeit"]


@pytest.mark.parametrize(
    "command",
    [
        "play achi",
        "play achi --clock 60",
        "match achi --games 2",
        "match achi --games 2 --jobs 2",
        "match achi --games 2 --jobs 2 --clock 60",
    ],
)
def test_no_output_of_a_bot_or_its_children_is_among_the_json(command):
    process = spawn(f"{command} -p {BOTS}:Noisy -p random --max-moves 4 --json")
    output, errors = process.communicate(timeout=100)
    assert [json.loads(line) for line in output.splitlines()]
    assert "noise from a child" in errors


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("SIGTERM", ""),
        ("SIGHUP", ""),
        ("SIGTERM", ",swallow=on"),
        ("SIGTERM", " --jobs 2"),
        ("SIGHUP", " --clock 600"),
        ("SIGTERM", " --clock 600 --jobs 2"),
    ],
)
def test_a_signal_ends_a_match_and_is_no_forfeit(name, flags, tmp_path):
    marker, out, number = tmp_path / "waiting", tmp_path / "games.jsonl", getattr(signal, name)
    bot = f"{BOTS}:Waits:marker={marker},moves=6{flags}"
    process = spawn(f"match achi -p random -p {bot} --max-moves 4 --out {out}")
    wait_until(lambda: marker.exists() and out.stat().st_size)
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(number)
    assert process.communicate(timeout=100) == ("", "")
    assert process.returncode == 128 + number
    assert {record.outcome.reason for record in bg.read_records(out)} == {"move-limit"}
    wait_until(lambda: not any(is_running(child.pid) for child in children))


def test_a_signal_leaves_a_game_to_be_resumed(tmp_path):
    marker, save = tmp_path / "waiting", tmp_path / "game.json"
    process = spawn(f"play achi -p random -p {BOTS}:Waits:marker={marker} --save {save}")
    wait_until(marker.exists)
    process.terminate()
    process.communicate(timeout=100)
    (record,) = bg.read_records(save)
    assert (len(record.moves), record.outcome) == (1, None)


def test_no_process_outlives_a_match_that_is_killed(tmp_path):
    log = tmp_path / "log"
    log.touch()
    with spawn(f"match achi -p {BOTS}:NeverReturns:log={log} -p random --jobs 2") as process:
        wait_until(lambda: len(log.read_text().split()) == 4)
        process.kill()
    wait_until(lambda: not any(map(is_running, log.read_text().split())))


@pytest.mark.parametrize("method", ["choose", "close"])
def test_a_worker_is_killed_if_a_signal_comes_right_after_a_call_was_sent(method, monkeypatch):
    player = IsolatedPlayer("random", game := bg.load("achi"), "random")
    pid, submit, sent = player._run(os.getpid), Worker.submit, []

    def interrupted(worker, *call):
        sent.append(submit(worker, *call))
        raise SystemExit

    monkeypatch.setattr(Worker, "submit", interrupted)
    arguments = (game.start(), bg.Context(Random(0))) if method == "choose" else ()
    with pytest.raises(SystemExit):
        getattr(player, method)(*arguments)
    player.close()
    assert (len(sent), is_running(pid)) == (1, False)
