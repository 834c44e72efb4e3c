import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

from tests.cli.running import reports, run, spawn, words

MATCH = "match tapatan -p minimax:depth=1 -p random --seed 1"
WORKER = ["worker", "--no-nanny", "--nthreads", "1", "--host", "127.0.0.1", "--no-dashboard"]


def test_json_lists_the_players_in_the_order_given():
    (report,) = reports("match tapatan -p random -p perfect --games 20 --seed 1 --json")
    loser, winner = report["players"]
    assert (report["games"], loser["name"], winner["name"]) == (20, "random", "perfect")
    assert winner["score"] == (winner["wins"] + winner["draws"] / 2) / 20 > 0.8
    assert winner["score_interval"][0] < winner["score"]


def test_a_users_bot_that_prints_and_fails():
    command = "match achi -p tests.arena.bots:Crashes -p random --games 2"
    (report,) = reports(f"{command} --json")
    assert (report["players"][0]["score"], report["players"][0]["elo"]) == (0, None)
    assert "forfeited 2 games, first game 1, as X: ZeroDivision" in words(run(command).stdout)


def test_an_openings_file_as_people_save_it(tmp_path):
    (tmp_path / "clean").write_text("a1 b2\nb1 c3\n")
    (tmp_path / "saved").write_bytes(b"\xef\xbb\xbf# Ours\r\n\r\n1. A1\tB2 \r\nb1, c3 # sharp")
    clean, saved = (
        reports(f"{MATCH} --openings {tmp_path / n} --json") for n in ("clean", "saved")
    )
    assert clean == saved != reports(f"{MATCH} --json")
    (tmp_path / "wrong").write_text("a1\n\nb1 b1\n")
    assert "line 3: cannot read" in run(f"{MATCH} --openings {tmp_path / 'wrong'}", status=1).stderr


def test_processes_give_the_same_result():
    assert reports(f"{MATCH} --jobs 2 --json") == reports(f"{MATCH} --json")


def test_a_process_that_dies_is_reported(tmp_path):
    bot = f"tests.arena.bots:KillsOneWorker:marker={tmp_path / 'died'}"
    assert "a process died" in run(f"match achi -p {bot} -p random --jobs 2", status=1).stderr


@contextmanager
def cluster(folder, workers, worker_path=""):
    """The address of a cluster on this machine, and its processes with the scheduler first."""
    pytest.importorskip("distributed")
    contact = folder / "scheduler.json"
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", contact]
    worker = [*WORKER, "--local-directory", folder]
    scheduler = ["scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:
        processes = []
        for arguments in (scheduler, *[worker] * workers):
            path = {"PYTHONPATH": str(worker_path)} if arguments is worker else {}
            command = [sys.executable, "-m", "dask", *arguments, *shared]
            processes.append(subprocess.Popen(command, env=os.environ | path))
            stack.callback(processes[-1].wait)
            stack.callback(processes[-1].kill)
        while not (contact.exists() and contact.read_text().rstrip().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.1)
        yield json.loads(contact.read_text())["address"], processes


def test_a_cluster_that_loses_a_worker_gives_the_same_result(tmp_path):
    bot = f"tests.arena.bots:KillsOneWorker:marker={tmp_path / 'died'}"
    command = f"match achi -p {bot} -p random --seed 1 --games 40 --json"
    with cluster(tmp_path, workers=2) as (address, processes):
        spread = reports(f"{command} --scheduler {address}")
        assert 9 in [process.poll() for process in processes]
    assert spread == reports(command)


def test_a_lost_scheduler_is_reported(tmp_path):
    with cluster(tmp_path, workers=1) as (address, (scheduler, _)):
        bot = f"tests.arena.bots:Kills:pid={scheduler.pid}"
        failed = run(f"match achi -p {bot} -p random --scheduler {address}", status=1)
    assert "the scheduler was lost" in failed.stderr


@pytest.mark.parametrize(
    ("address", "cause"), [("127.0.0.1", "missing port"), ("ftp://127.0.0.1:1", "scheme 'ftp'")]
)
def test_a_malformed_address_is_refused_with_its_cause(address, cause):
    pytest.importorskip("distributed")
    assert cause in words(run(f"{MATCH} --scheduler {address}", status=2).stderr)


def test_a_match_says_that_it_waits_for_a_worker(tmp_path):
    with cluster(tmp_path, workers=0) as (address, _):
        process = spawn(f"{MATCH} --games 4 --json --scheduler {address}")
        assert "The scheduler has no workers" in process.stderr.readline()
        worker = [sys.executable, "-m", "dask", *WORKER, address, "--local-directory", tmp_path]
        with subprocess.Popen(worker) as late:
            output, _ = process.communicate(timeout=100)
            late.kill()
    assert [json.loads(output)] == reports(f"{MATCH} --games 4 --json")


def test_only_the_workers_need_the_game_and_the_bots(tmp_path, monkeypatch):
    for folder, modules in ("both", ["nim_copy"]), ("client", ["only_game", "only_bot"]):
        (tmp_path / folder).mkdir()
        for module in modules:
            source = "tests/arena/bots.py" if module == "only_bot" else "tests/games.py"
            shutil.copy(source, tmp_path / folder / f"{module}.py")
        monkeypatch.syspath_prepend(tmp_path / folder)
    with cluster(tmp_path, workers=1, worker_path=tmp_path / "both") as (address, _):
        rest = f"-p random --games 2 --scheduler {address}"
        assert reports(f"match nim_copy:Nim -p random {rest} --json")[0]["games"] == 2
        no_game = run(f"match only_game:Nim -p random {rest}", status=1)
        no_bot = run(f"match achi -p only_bot:Tuned {rest}", status=1)
    assert "a worker cannot load the game" in words(no_game.stderr)
    assert "No module named 'only_game'" in words(no_game.stderr)
    assert "the bot 'only_bot:Tuned' is missing or broken on a worker" in words(no_bot.stderr)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-p random", "name at least two players"),
        ("-p human -p random", "this needs a bot, and 'human' is a person"),
        ("-p random -p random --clock fast", "write a clock as 60 or 600+5, not 'fast'"),
        ("-p random -p random --jobs 2 --scheduler x", "give --jobs or --scheduler, not both"),
    ],
)
def test_wrong_usage(arguments, cause):
    assert cause in words(run(f"match achi {arguments}", status=2).stderr)
